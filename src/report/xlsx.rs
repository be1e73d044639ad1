//! A report as a workbook: its headline, and a sheet for each table, with numbers as numbers.

use std::io::{self, Cursor, Read};
use std::panic::{self, AssertUnwindSafe};

use rust_xlsxwriter::{DocProperties, Format, Workbook, Worksheet, XlsxError, cell_autofit_width};

use super::PRODUCT;
use super::blocks::{Block, Cell, Figure, LongTable, Medium, Report, Table, Value};
use crate::lang::{Lang, Safe, grouped, tr};
use crate::odds::Interval;

const LONGEST_NAME: usize = 31;
const LONGEST_TEXT: usize = 32_000;
const WIDEST_COLUMN: u32 = 420;

/// Whether a workbook was written here and has not been saved since. Saving changes its last author
/// or its time.
pub fn is_own(bytes: &[u8]) -> bool {
    let Some(xml) = core_properties(bytes) else {
        return false;
    };
    let last_author = element_text(&xml, "cp:lastModifiedBy");
    let created = element_text(&xml, "dcterms:created");
    let modified = element_text(&xml, "dcterms:modified");
    last_author == Some(PRODUCT) && modified == created
}

fn core_properties(workbook: &[u8]) -> Option<String> {
    const MOST_READ: u64 = 1 << 16;
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).ok()?;
    let file = archive.by_name("docProps/core.xml").ok()?;
    let mut xml = String::new();
    file.take(MOST_READ).read_to_string(&mut xml).ok()?;
    Some(xml)
}

fn element_text<'a>(xml: &'a str, tag: &str) -> Option<&'a str> {
    let (_, after_name) = xml.split_once(&format!("<{tag}"))?;
    // The attributes come first, and then the text.
    after_name.split(['>', '<']).nth(1)
}

/// The library panics if a write to its temporary file fails, as on a full disk.
pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| write(report)));
    panic::set_hook(usual_hook);
    let written = outcome.map_err(|panic| {
        let cause = panic.downcast::<String>().unwrap_or_default();
        // The system's own words are the last thing in quotes.
        let cause = cause.rsplit('"').nth(1).unwrap_or(&cause);
        let folder = std::env::temp_dir();
        io::Error::other(tr!(
            report.lang,
            "{cause}, in a temporary file in {folder}",
            "{cause}（{folder} の一時ファイル）",
            folder = folder.display()
        ))
    })?;
    written.map_err(io::Error::other)
}

fn write(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let lang = report.lang;
    let mut book = Workbook::new();
    let mut summary = SheetWriter::new(Worksheet::new(), lang.pick("Summary", "概要"), [])?;
    summary.line(&report.title, &Format::new().set_bold())?;
    if let Some(subtitle) = &report.subtitle {
        summary.line(subtitle, &Format::new())?;
    }
    let mut sheets: Vec<SheetWriter> = Vec::new();
    let mut heading = lang.pick("Table", "表");
    // Words go with the table before them, or else on the first sheet.
    let mut after_table = false;
    for block in report.blocks(Medium::Workbook) {
        match block {
            Block::Heading(text) => {
                heading = text;
                after_table = false;
            }
            Block::Figures(figures) => summary.figures(figures)?,
            Block::Table(table) => {
                let sheet =
                    SheetWriter::new(Worksheet::new(), heading, sheets.iter().chain([&summary]))?;
                sheets.push(sheet.with_table(lang, table)?);
                after_table = true;
            }
            Block::LongTable(table) => {
                let blank = sheet_for(table, &mut book);
                let sheet = SheetWriter::new(blank, heading, sheets.iter().chain([&summary]))?;
                sheets.push(sheet.with_long_table(lang, table)?);
                after_table = true;
            }
            Block::Basis(text)
            | Block::Caveat(text)
            | Block::Text(text)
            | Block::Verbatim(text)
            | Block::Aside(text) => {
                let sheet = match sheets.last_mut() {
                    Some(last) if after_table => last,
                    _ => &mut summary,
                };
                sheet.line(text, &Format::new())?;
            }
            Block::Boards(_) | Block::Chart(_) | Block::Matrix(..) | Block::Players(_) => {}
        }
    }
    summary
        .sheet
        .set_column_width(0, 26)?
        .set_column_width(1, 14)?;

    book.set_properties(&DocProperties::new().set_author(PRODUCT));
    book.push_worksheet(summary.sheet);
    for table in sheets {
        book.push_worksheet(table.sheet);
    }
    book.save_to_buffer()
}

/// A sheet that keeps its rows in a temporary file, if they are many and such a file can be made.
fn sheet_for(table: &LongTable, book: &mut Workbook) -> Worksheet {
    const MOST_PARTS_IN_MEMORY: usize = 100;
    if table.parts <= MOST_PARTS_IN_MEMORY {
        return Worksheet::new();
    }
    book.new_worksheet_with_low_memory()
        .unwrap_or_else(|_| Worksheet::new())
}

/// The pixels that a cell needs.
fn width_of(cell: &Cell) -> u32 {
    match cell.value {
        Value::Number(number) => cell_autofit_width(&number.to_string()),
        Value::Rate(_) | Value::Rates(_) => cell_autofit_width("1000.000%"),
        Value::Text => cell_autofit_width(&cell.text),
    }
}

/// A name that Excel allows for a sheet, with a number after it if it would repeat another.
fn sheet_name(heading: &str, taken: &[String]) -> String {
    const ROOM_FOR_NUMBER: usize = 3;
    let heading = Safe(heading).to_string();
    let allowed = heading.chars().filter(|c| !"[]:*?/\\'".contains(*c));
    let stem: String = allowed.take(LONGEST_NAME - ROOM_FOR_NUMBER).collect();
    let mut name = stem.clone();
    let mut number = 1;
    while taken.contains(&name) {
        number += 1;
        name = format!("{stem} {number}");
    }
    name
}

struct SheetWriter {
    sheet: Worksheet,
    /// The row that is written next.
    row: u32,
    percent: Format,
}

impl SheetWriter {
    fn new<'a>(
        mut sheet: Worksheet,
        heading: &str,
        others: impl IntoIterator<Item = &'a SheetWriter>,
    ) -> Result<SheetWriter, XlsxError> {
        let taken: Vec<String> = others.into_iter().map(|other| other.sheet.name()).collect();
        sheet.set_name(sheet_name(heading, &taken))?;
        Ok(SheetWriter {
            sheet,
            row: 0,
            percent: Format::new().set_num_format("0.000%"),
        })
    }

    /// Text is always written as a string, so that nobody's text becomes a formula.
    fn text(&mut self, column: u16, text: &str, format: &Format) -> Result<(), XlsxError> {
        let text: String = Safe(text).to_string().chars().take(LONGEST_TEXT).collect();
        self.sheet
            .write_string_with_format(self.row, column, text, format)
            .map(drop)
    }

    fn line(&mut self, text: &str, format: &Format) -> Result<(), XlsxError> {
        self.text(0, text, format)?;
        self.row += 1;
        Ok(())
    }

    fn rate(&mut self, column: u16, rate: f64) -> Result<(), XlsxError> {
        // The last bin of a histogram has no end.
        if rate.is_finite() {
            self.sheet
                .write_number_with_format(self.row, column, rate, &self.percent)?;
        }
        Ok(())
    }

    /// An interval takes two columns.
    fn interval(&mut self, column: u16, interval: Interval) -> Result<(), XlsxError> {
        self.rate(column, interval.low)?;
        self.rate(column + 1, interval.high)
    }

    fn cell(&mut self, column: u16, cell: &Cell) -> Result<(), XlsxError> {
        match cell.value {
            Value::Text => self.text(column, &cell.text, &Format::new()),
            Value::Number(number) => self.sheet.write_number(self.row, column, number).map(drop),
            Value::Rate(rate) => self.rate(column, rate),
            Value::Rates(interval) => self.interval(column, interval),
        }
    }

    fn figures(&mut self, figures: &[Figure]) -> Result<(), XlsxError> {
        self.row += 1;
        for figure in figures {
            self.text(0, &figure.label, &Format::new().set_bold())?;
            self.cell(1, &figure.value)?;
            let mut column = 2;
            if let Some(interval) = figure.interval {
                self.interval(column, interval)?;
                column += 2;
            }
            self.text(column, &figure.detail, &Format::new())?;
            self.row += 1;
        }
        self.row += 1;
        Ok(())
    }

    /// Writes a table's head, and gives the sheet's column for each of the table's. A column of
    /// intervals becomes two.
    fn head(&mut self, lang: Lang, table: &Table) -> Result<Vec<u16>, XlsxError> {
        let bold = Format::new().set_bold();
        let mut columns = Vec::new();
        let mut column = 0;
        for (place, name) in table.head.iter().enumerate() {
            columns.push(column);
            let has_interval = |row: &Vec<Cell>| matches!(row[place].value, Value::Rates(_));
            if table.rows.iter().any(has_interval) {
                let from = tr!(lang, "{name}, from", "{name}（下限）");
                let to = tr!(lang, "{name}, to", "{name}（上限）");
                self.text(column, &from, &bold)?;
                self.text(column + 1, &to, &bold)?;
                column += 2;
            } else {
                self.text(column, name, &bold)?;
                column += 1;
            }
        }
        Ok(columns)
    }

    fn with_table(mut self, lang: Lang, table: &Table) -> Result<SheetWriter, XlsxError> {
        let columns = self.head(lang, table)?;
        for row in table.rows.iter().take(Report::MOST_ROWS) {
            self.row += 1;
            for (&column, cell) in columns.iter().zip(row) {
                self.cell(column, cell)?;
            }
        }
        self.sheet.set_autofit_max_width(WIDEST_COLUMN).autofit();
        self.end_table(lang)
    }

    /// The columns are measured on the way, since the sheet may not keep its rows.
    fn with_long_table(mut self, lang: Lang, table: &LongTable) -> Result<SheetWriter, XlsxError> {
        let mut widths = Vec::new();
        for (column, name) in (0..).zip(&table.head) {
            self.text(column, name, &Format::new().set_bold())?;
            widths.push(cell_autofit_width(name));
        }
        for row in table.rows().take(Report::MOST_ROWS) {
            self.row += 1;
            for ((column, cell), width) in (0..).zip(&row).zip(&mut widths) {
                self.cell(column, cell)?;
                *width = width_of(cell).max(*width);
            }
        }
        for (column, width) in (0..).zip(widths) {
            self.sheet
                .set_column_width_pixels(column, width.min(WIDEST_COLUMN))?;
        }
        self.end_table(lang)
    }

    fn end_table(mut self, lang: Lang) -> Result<SheetWriter, XlsxError> {
        let is_full = self.row as usize >= Report::MOST_ROWS;
        self.sheet.set_freeze_panes(1, 0)?;
        self.row += 2;
        if is_full {
            let most = grouped(Report::MOST_ROWS as u64);
            let note = tr!(
                lang,
                "A sheet stops at {most} rows.",
                "1シートは{most}行までです。"
            );
            self.line(&note, &Format::new())?;
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_workbook_saved_again_under_our_name_is_the_users() {
        let saved_in = |year: u32| {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            archive
                .start_file(
                    "docProps/core.xml",
                    zip::write::SimpleFileOptions::default(),
                )
                .unwrap();
            write!(archive, "<cp:lastModifiedBy>{PRODUCT}</cp:lastModifiedBy>").unwrap();
            write!(
                archive,
                "<dcterms:created>2026</dcterms:created><dcterms:modified>{year}</dcterms:modified>"
            )
            .unwrap();
            archive.finish().unwrap().into_inner()
        };
        assert!(is_own(&saved_in(2026)));
        assert!(!is_own(&saved_in(2027)));
    }
}
