//! The sheets of an `.xlsx` file, each as the text that its CSV would be.

use std::io::{Cursor, Read, sink};

use calamine::{DataRef, ExcelDateTime, Reader, Xlsx};

use super::sheet_error::{BAD_NUMBER, UNCALCULATED};
use super::source::{MAX_LOG_BYTES, Source};
use crate::error::{Address, Error, Result, error};
use crate::lang::{grouped, quote};

const MAX_UNPACKED: u64 = 32 << 20;
/// In the rectangles that hold what is typed, over all sheets.
const MAX_CELLS: u64 = 2_000_000;

pub struct Sheet {
    pub name: String,
    pub source: Source,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(
        Encoding,
        "this is not a workbook that can be opened ({cause}); save it again from Excel as .xlsx, with no password",
        "ブックとして開けません（{cause}）。Excel で、パスワードなしの .xlsx 形式で保存し直してください",
        cause = quote(&cause.to_string())
    )
}

fn too_large() -> Error {
    error!(
        OverLimit,
        "the workbook is too large: the limit is {packed} MiB of file or text, and {unpacked} MiB unpacked",
        "ブックが大きすぎます。上限は、ファイルと文字の量が {packed} MiB、展開後が {unpacked} MiB です",
        packed = MAX_LOG_BYTES >> 20,
        unpacked = MAX_UNPACKED >> 20
    )
}

/// The sheets in which something is typed.
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut room) = (
        Vec::new(),
        Room {
            cells: MAX_CELLS,
            bytes: MAX_LOG_BYTES,
        },
    );
    let worksheets = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    for name in worksheets
        .map(|sheet| sheet.name.clone())
        .collect::<Vec<_>>()
    {
        // Streamed, because asking for the range would allocate every cell between two far ones.
        let (mut reader, mut cells) = (
            book.worksheet_cells_reader(&name).map_err(damaged)?,
            Vec::new(),
        );
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            // A script may save a formula without its value, which is not an empty cell.
            let is_uncalculated = cell.formula.is_some() && cell.value == DataRef::Empty;
            let ((row, column), text) = (
                cell.pos,
                if is_uncalculated {
                    UNCALCULATED.into()
                } else {
                    as_text(&cell.value)
                },
            );
            room.bytes = room
                .bytes
                .checked_sub(text.len() + 1)
                .ok_or_else(too_large)?;
            if !text.trim().is_empty() {
                cells.push(((row as usize, column as usize), text));
            }
        }
        if let Some(source) =
            as_csv(cells, &mut room).map_err(|error| error.about(&quote(&name)))?
        {
            sheets.push(Sheet { name, source });
        }
    }
    Ok(sheets)
}

/// What is left of the limits.
struct Room {
    cells: u64,
    bytes: usize,
}

/// The sizes that an archive states may be false, so its parts are unpacked and counted.
fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_LOG_BYTES {
        return Err(too_large());
    }
    let (mut archive, mut room) = (
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?,
        MAX_UNPACKED,
    );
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
        // Excel keeps 15 digits, so a formula's 69.99999999999999 is shown, and saved to CSV, as 70.
        DataRef::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(*number)
            .to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::DateTime(moment) => as_moment(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

/// A time of day can only have been typed as one, such as the cell `3:13`. What was typed for a date is lost.
fn as_moment(moment: &ExcelDateTime) -> String {
    const SECONDS_IN_A_DAY: f64 = 86_400.0;
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return BAD_NUMBER.into();
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_IN_A_DAY).round() as u64;
        return format!(
            "{}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        );
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, ..) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
    }
}

/// The rectangle that holds the cells, if there are any.
fn as_csv(mut cells: Vec<((usize, usize), String)>, room: &mut Room) -> Result<Option<Source>> {
    cells.sort_by_key(|(place, _)| *place);
    cells.dedup_by_key(|(place, _)| *place);
    let (Some(&((top, _), _)), Some(&((bottom, _), _))) = (cells.first(), cells.last()) else {
        return Ok(None);
    };
    let columns = || cells.iter().map(|&((_, column), _)| column);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let (first, last) = (
        Address {
            row: top + 1,
            column: left + 1,
        },
        Address {
            row: bottom + 1,
            column: right + 1,
        },
    );
    let area = ((bottom - top) as u64 + 1).saturating_mul((right - left) as u64 + 1);
    room.cells = room.cells.checked_sub(area).ok_or_else(|| {
        error!(
            OverLimit,
            "what is typed reaches from {first} to {last}, past the limit of {most} cells; delete the stray ones",
            "{first} から {last} まで入力があり、上限の{most}セルを超えています。離れた場所の不要な入力を消してください",
            most = grouped(MAX_CELLS)
        )
    })?;

    let (mut text, mut cells) = (String::new(), cells.into_iter().peekable());
    for place in (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column))) {
        if let Some((_, typed)) = cells.next_if(|(at, _)| *at == place) {
            let is_plain = typed
                .chars()
                .all(|c| c.is_alphanumeric() || "#!?/:.-_ ".contains(c));
            text += &if is_plain {
                typed
            } else {
                format!("\"{}\"", typed.replace('"', "\"\""))
            };
        }
        text.push(if place.1 == right { '\n' } else { ',' });
    }
    Ok(Some(Source {
        corner: Some(first),
        ..Source::typed(&text)
    }))
}
