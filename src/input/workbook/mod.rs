//! The sheets of an `.xlsx` file, each as the text that its CSV would be.

use std::io::{Cursor, Read, sink};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};

use super::sheet_error::{BAD_NUMBER, UNCALCULATED};
use super::source::{MAX_LOG_BYTES, Source};
use crate::error::{Address, Error, Result, error};
use crate::lang::{grouped, quote};

const MAX_UNPACKED: u64 = 32 << 20;
/// The limit on the rectangles that hold what is typed, summed over all sheets.
const MAX_CELLS: u64 = 2_000_000;

pub struct Sheet {
    pub name: String,
    pub source: Source,
}

/// A cell in which something is typed. Its row and column count from 0.
struct Cell {
    row: usize,
    column: usize,
    text: String,
}

impl Cell {
    fn place(&self) -> (usize, usize) {
        (self.row, self.column)
    }
}

/// A workbook is a zip archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(
        Encoding,
        "this is not a workbook that can be opened ({cause}); \
         save it again from Excel as .xlsx, with no password",
        "ブックとして開けません（{cause}）。Excel で、パスワードなしの .xlsx 形式で保存し直してください",
        cause = quote(&cause.to_string())
    )
}

fn too_large() -> Error {
    error!(
        OverLimit,
        "the workbook is too large: the limit is {packed} MiB of file or text, \
         and {unpacked} MiB unpacked",
        "ブックが大きすぎます。上限は、ファイルと文字の量が {packed} MiB、展開後が {unpacked} MiB です",
        packed = MAX_LOG_BYTES >> 20,
        unpacked = MAX_UNPACKED >> 20
    )
}

/// The sheets in which something is typed.
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    let mut room = Room {
        cells: MAX_CELLS,
        bytes: MAX_LOG_BYTES,
    };
    for name in worksheet_names(&book) {
        let cells = read_cells(&mut book, &name, &mut room)?;
        let Some(bounds) = Bounds::of(&cells) else {
            continue;
        };
        room.take_cells(&bounds)
            .map_err(|error| error.about(&quote(&name)))?;
        let mut source = Source::typed(&as_csv(cells, &bounds));
        source.corner = Some(bounds.first());
        sheets.push(Sheet { name, source });
    }
    Ok(sheets)
}

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

fn worksheet_names(book: &Book<'_>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter();
    let worksheets = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| sheet.name.clone()).collect()
}

/// A sheet's typed cells, in reading order.
fn read_cells(book: &mut Book<'_>, name: &str, room: &mut Room) -> Result<Vec<Cell>> {
    // Cells are streamed, because asking for the range would allocate all between two far ones.
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        // A script may save a formula without its value, which is not an empty cell.
        let is_uncalculated = cell.formula.is_some() && cell.value == DataRef::Empty;
        let text = if is_uncalculated {
            UNCALCULATED.into()
        } else {
            as_text(&cell.value)
        };
        room.take_text(&text)?;
        if !text.trim().is_empty() {
            let (row, column) = cell.pos;
            cells.push(Cell {
                row: row as usize,
                column: column as usize,
                text,
            });
        }
    }
    cells.sort_by_key(Cell::place);
    cells.dedup_by_key(|cell| cell.place());
    Ok(cells)
}

/// The smallest rectangle that holds a sheet's typed cells. Its sides count from 0.
struct Bounds {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl Bounds {
    /// The cells are in reading order.
    fn of(cells: &[Cell]) -> Option<Bounds> {
        Some(Bounds {
            top: cells.first()?.row,
            bottom: cells.last()?.row,
            left: cells.iter().map(|cell| cell.column).min()?,
            right: cells.iter().map(|cell| cell.column).max()?,
        })
    }

    fn first(&self) -> Address {
        Address {
            row: self.top + 1,
            column: self.left + 1,
        }
    }

    fn last(&self) -> Address {
        Address {
            row: self.bottom + 1,
            column: self.right + 1,
        }
    }

    fn area(&self) -> u64 {
        let height = (self.bottom - self.top) as u64 + 1;
        let width = (self.right - self.left) as u64 + 1;
        height.saturating_mul(width)
    }
}

/// What is left of the limits.
struct Room {
    cells: u64,
    bytes: usize,
}

impl Room {
    /// A cell takes its text and a separator.
    fn take_text(&mut self, text: &str) -> Result<()> {
        self.bytes = self
            .bytes
            .checked_sub(text.len() + 1)
            .ok_or_else(too_large)?;
        Ok(())
    }

    fn take_cells(&mut self, bounds: &Bounds) -> Result<()> {
        if bounds.area() > self.cells {
            return Err(error!(
                OverLimit,
                "what is typed reaches from {first} to {last}, past the limit of {most} cells; \
                 delete the stray ones",
                "{first} から {last} まで入力があり、上限の{most}セルを超えています。離れた場所の不要な入力を消してください",
                first = bounds.first(),
                last = bounds.last(),
                most = grouped(MAX_CELLS)
            ));
        }
        self.cells -= bounds.area();
        Ok(())
    }
}

/// The sizes that an archive states may be false, so its parts are unpacked and counted.
fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_LOG_BYTES {
        return Err(too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut part.take(room + 1), &mut sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn as_text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => as_shown(*number).to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(true) => "TRUE".to_owned(),
        DataRef::Bool(false) => "FALSE".to_owned(),
        DataRef::DateTime(moment) => as_moment(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Excel keeps 15 digits, so it shows a formula's 69.99999999999999 as 70. Printing is the exact
/// way to round to decimal digits.
fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A time comes back as `3:13:00`, which a card can still read as the cell `3:13`. A date comes
/// back as `2026-01-04`, whatever was typed for it.
fn as_moment(moment: &ExcelDateTime) -> String {
    const SECONDS_IN_A_DAY: f64 = 86_400.0;
    /// The last day of the year 9999, where Excel's calendar ends.
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return BAD_NUMBER.into();
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_IN_A_DAY).round() as u64;
        let minutes = seconds / 60;
        let hours = minutes / 60;
        return format!("{hours}:{:02}:{:02}", minutes % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, ..) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
    }
}

/// The cells are in reading order.
fn as_csv(cells: Vec<Cell>, bounds: &Bounds) -> String {
    let mut csv = String::new();
    let mut cells = cells.into_iter().peekable();
    for row in bounds.top..=bounds.bottom {
        for column in bounds.left..=bounds.right {
            if let Some(cell) = cells.next_if(|cell| cell.place() == (row, column)) {
                csv += &as_field(cell.text);
            }
            csv.push(if column == bounds.right { '\n' } else { ',' });
        }
    }
    csv
}

/// Text is quoted unless it has nothing that a reader could take for a separator.
fn as_field(text: String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "#!?/:.-_ ".contains(c);
    if text.chars().all(is_plain) {
        return text;
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}
