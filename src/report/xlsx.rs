//! A report as a workbook: its headline, and a sheet for each table, with numbers as numbers.

use std::io::{Cursor, Read};

use rust_xlsxwriter::{DocProperties, Format, Workbook, Worksheet, XlsxError};

use super::PRODUCT;
use super::blocks::{Block, Cell, Figure, Medium, Report, Table, Value};
use crate::lang::{Lang, Safe, grouped, tr};

const LONGEST_NAME: usize = 31;
const LONGEST_TEXT: usize = 32_000;
const WIDEST_COLUMN: u32 = 420;

/// Whether a workbook is one that was written here and not saved since, which changes its last author or its time.
pub fn is_own(bytes: &[u8]) -> bool {
    const MOST_READ: u64 = 1 << 16;
    let properties = || {
        let (mut archive, mut text) = (
            zip::ZipArchive::new(Cursor::new(bytes)).ok()?,
            String::new(),
        );
        archive
            .by_name("docProps/core.xml")
            .ok()?
            .take(MOST_READ)
            .read_to_string(&mut text)
            .ok()?;
        Some(text)
    };
    let Some(text) = properties() else {
        return false;
    };
    let property = |tag: &str| {
        text.split_once(&format!("<{tag}"))?
            .1
            .split(['>', '<'])
            .nth(1)
    };
    property("cp:lastModifiedBy") == Some(PRODUCT)
        && property("dcterms:modified") == property("dcterms:created")
}

pub fn render(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let lang = report.lang;
    let mut summary = Sheet::new(lang.pick("Summary", "概要"), &[])?;
    summary.line(&report.title, &Format::new().set_bold())?;
    report
        .subtitle
        .iter()
        .try_for_each(|subtitle| summary.line(subtitle, &Format::new()))?;
    let (mut sheets, mut heading) = (Vec::<Sheet>::new(), lang.pick("Table", "表"));
    // Words go with the table before them, or else on the first sheet.
    let mut after_table = false;
    for block in report.blocks(Medium::Workbook) {
        match block {
            Block::Heading(text) => (heading, after_table) = (text, false),
            Block::Figures(figures) => summary.figures(figures)?,
            Block::Table(table) => {
                let taken: Vec<String> = sheets
                    .iter()
                    .chain([&summary])
                    .map(|sheet| sheet.sheet.name())
                    .collect();
                sheets.push(Sheet::new(heading, &taken)?.with_table(lang, table)?);
                after_table = true;
            }
            Block::Basis(text)
            | Block::Caveat(text)
            | Block::Text(text)
            | Block::Verbatim(text)
            | Block::Aside(text) => {
                sheets
                    .last_mut()
                    .filter(|_| after_table)
                    .unwrap_or(&mut summary)
                    .line(text, &Format::new())?;
            }
            Block::Boards(_) | Block::Chart(_) | Block::Player(..) => {}
        }
    }
    summary
        .sheet
        .set_column_width(0, 26)?
        .set_column_width(1, 14)?;

    let mut book = Workbook::new();
    book.set_properties(&DocProperties::new().set_author(PRODUCT));
    std::iter::once(summary)
        .chain(sheets)
        .for_each(|sheet| book.push_worksheet(sheet.sheet));
    book.save_to_buffer()
}

struct Sheet {
    sheet: Worksheet,
    /// The first that is free.
    row: u32,
    percent: Format,
}

impl Sheet {
    fn new(heading: &str, taken: &[String]) -> Result<Sheet, XlsxError> {
        let allowed = heading
            .chars()
            .filter(|c| !c.is_control() && !"[]:*?/\\'".contains(*c));
        // Room is left for a number that tells it from another.
        let stem: String = allowed.take(LONGEST_NAME - 3).collect();
        let mut names = std::iter::once(stem.clone())
            .chain((2..).map(|number: u32| format!("{stem} {number}")));
        let mut sheet = Worksheet::new();
        sheet.set_name(names.find(|name| !taken.contains(name)).unwrap_or_default())?;
        Ok(Sheet {
            sheet,
            row: 0,
            percent: Format::new().set_num_format("0.000%"),
        })
    }

    /// Always as a string, so that nobody's text becomes a formula.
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
                .write_number_with_format(self.row, column, rate, &self.percent)
                .map(drop)
        } else {
            Ok(())
        }
    }

    fn cell(&mut self, column: u16, cell: &Cell) -> Result<(), XlsxError> {
        match cell.value {
            Value::Text => self.text(column, &cell.text, &Format::new()),
            Value::Number(number) => self.sheet.write_number(self.row, column, number).map(drop),
            Value::Rate(rate) => self.rate(column, rate),
            Value::Rates(ends) => self
                .rate(column, ends.low)
                .and_then(|()| self.rate(column + 1, ends.high)),
        }
    }

    fn figures(&mut self, figures: &[Figure]) -> Result<(), XlsxError> {
        self.row += 1;
        for figure in figures {
            self.text(0, &figure.label, &Format::new().set_bold())?;
            self.cell(1, &figure.value)?;
            figure.interval.map_or(Ok(()), |ends| {
                self.cell(
                    2,
                    &Cell {
                        text: String::new(),
                        value: Value::Rates(ends),
                    },
                )
            })?;
            self.text(
                if figure.interval.is_some() { 4 } else { 2 },
                &figure.detail,
                &Format::new(),
            )?;
            self.row += 1;
        }
        self.row += 1;
        Ok(())
    }

    /// A column of intervals becomes two.
    fn with_table(mut self, lang: Lang, table: &Table) -> Result<Sheet, XlsxError> {
        let (mut columns, mut next) = (Vec::new(), 0);
        for (place, name) in table.head.iter().enumerate() {
            let is_double = table
                .rows
                .iter()
                .any(|row| matches!(row[place].value, Value::Rates(_)));
            let ends = [
                tr!(lang, "{name}, from", "{name}（下限）"),
                tr!(lang, "{name}, to", "{name}（上限）"),
            ];
            columns.push(next);
            for name in if is_double {
                &ends[..]
            } else {
                std::slice::from_ref(name)
            } {
                self.text(next, name, &Format::new().set_bold())?;
                next += 1;
            }
        }
        for row in table.rows.iter().take(Report::MOST_ROWS) {
            self.row += 1;
            columns
                .iter()
                .zip(row)
                .try_for_each(|(&column, cell)| self.cell(column, cell))?;
        }
        self.sheet
            .set_freeze_panes(1, 0)?
            .set_autofit_max_width(WIDEST_COLUMN)
            .autofit();
        self.row += 2;
        if table.rows.len() >= Report::MOST_ROWS {
            let most = grouped(Report::MOST_ROWS as u64);
            self.line(
                &tr!(
                    lang,
                    "A sheet stops at {most} rows.",
                    "1シートは{most}行までです。"
                ),
                &Format::new(),
            )?;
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
