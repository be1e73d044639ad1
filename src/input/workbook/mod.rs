//! The sheets of an `.xlsx` file, each as a table of its typed cells.
//!
//! A table has no merged cells, so `merged_card` and `merged_log` write out what they stand for.

mod cells;
mod fills;
mod limits;
mod merged_card;
mod merged_log;
mod values;

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use self::cells::{Area, address};
use self::limits::{Room, check_size};
use super::log::has_log_header;
use super::sheet_error::UNCALCULATED;
use super::source::Source;
use super::table::{Place, Table, Typed};
use crate::error::{Error, Note, Result, error, note};
use crate::lang::quote;

pub struct Sheet {
    pub name: String,
    pub source: Source,
    pub is_hidden: bool,
    /// Whether it has a log's header.
    pub is_log: bool,
}

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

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

/// The sheets in which something is typed. There is at least one.
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut tabs = book.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.typ == SheetType::WorkSheet);

    let mut sheets = Vec::new();
    let mut room = Room::new();
    for tab in &tabs {
        let sheet = read_sheet(&mut book, tab, &mut room);
        sheets.extend(sheet.map_err(|error| error.about(&quote(&tab.name)))?);
    }
    if !sheets.is_empty() {
        return Ok(sheets);
    }
    for tab in &tabs {
        if fills::is_painted_card(&mut book, &tab.name, &Typed::new())? {
            return Err(fills::not_read());
        }
    }
    Err(error!(
        NoGrid,
        "the workbook is empty: nothing is typed in any cell",
        "ブックが空です。どのセルにも入力がありません"
    ))
}

/// None if nothing is typed in it.
fn read_sheet(
    book: &mut Book<'_>,
    tab: &calamine::Sheet,
    room: &mut Room,
) -> Result<Option<Sheet>> {
    let (mut cells, zero_formulas) = read_cells(book, &tab.name, room)?;
    let Some(typed) = Area::around(&cells) else {
        return Ok(None);
    };
    room.take_cells(&typed)?;

    let merges = read_merges(book, &tab.name)?;
    clear_covered(&mut cells, &merges, &typed, room)?;
    let is_log = merged_log::fill(&mut cells, &merges, room)?
        || has_log_header(&Table::Sheet(cells.clone()));
    if !is_log {
        merged_card::fill(&mut cells, &merges, room)?;
    }

    if cells.is_empty() {
        return Ok(None);
    }
    let is_painted = !is_log && fills::is_painted_card(book, &tab.name, &cells)?;
    let mut source = Source::of_cells(cells);
    source.refusal = is_painted.then(fills::not_read);
    if !is_log {
        source.notes.extend(zero_formula_note(&zero_formulas));
    }
    Ok(Some(Sheet {
        name: tab.name.clone(),
        source,
        is_hidden: tab.visible != SheetVisible::Visible,
        is_log,
    }))
}

/// A sheet's typed cells, and the places of the formulas whose value is 0.
fn read_cells(book: &mut Book<'_>, name: &str, room: &mut Room) -> Result<(Typed, Vec<Place>)> {
    // Cells are streamed, because asking for the range would allocate all between two far ones.
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    let mut zero_formulas = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let is_formula = cell.formula.is_some();
        // A script may save a formula without its value, which is not an empty cell.
        let text = if is_formula && cell.value == DataRef::Empty {
            UNCALCULATED.into()
        } else {
            Source::typed(&values::as_text(&cell.value))
                .text()
                .to_owned()
        };
        room.take_text(&text)?;
        let place = (cell.pos.0 as usize, cell.pos.1 as usize);
        if is_formula && text == "0" {
            zero_formulas.push(place);
        }
        if !text.trim().is_empty() {
            cells.push((place, text));
        }
    }
    Ok((cells.into_iter().collect(), zero_formulas))
}

/// In the reading order of their corners.
fn read_merges(book: &mut Book<'_>, name: &str) -> Result<Vec<Area>> {
    let merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let mut merges: Vec<Area> = merges.into_iter().map(Area::from).collect();
    merges.sort_by_key(Area::corner);
    Ok(merges)
}

/// Some programs keep the values that a merge covers, though nobody can see them.
fn clear_covered(cells: &mut Typed, merges: &[Area], typed: &Area, room: &mut Room) -> Result<()> {
    for merge in merges {
        let among_typed = Area {
            top: merge.top.max(typed.top),
            left: merge.left.max(typed.left),
            ..merge.up_to(typed.bottom, typed.right)
        };
        if among_typed.size() == 0 {
            continue;
        }
        room.take_merge(&among_typed)?;
        for place in among_typed.places() {
            if place != merge.corner() {
                cells.remove(&place);
            }
        }
    }
    Ok(())
}

/// XlsxWriter saves 0 for every formula, and in a card that is an empty cell or no number.
fn zero_formula_note(places: &[Place]) -> Option<Note> {
    let first = address(*places.first()?);
    Some(note!(
        CardCaveat,
        "a formula whose saved value is 0 is read as empty ({count} in all, first in {first}); \
         if Excel shows something else there, save the file again from Excel",
        "値が 0 で保存された数式は空として読みました（{first} など{count}個）。Excel での表示と違う場合は、Excel で保存し直してください",
        count = places.len()
    ))
}
