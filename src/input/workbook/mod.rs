//! The sheets of an `.xlsx` file, each as a table of its typed cells.
//!
//! A table has no merged cells, so `merged_card` and `merged_log` write out what they stand for.

mod book;
mod cells;
mod fills;
mod gathering;
mod hidden;
mod holds;
mod limits;
mod markup;
mod merged_card;
mod merged_log;
mod runs;
mod saved;
mod values;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::book::{Book, damaged};
use self::cells::Area;
use self::fills::Fills;
use self::gathering::MoneyColumns;
pub use self::holds::Holds;
use self::limits::{Room, check_size};
use self::markup::{Markup, Paint};
use self::saved::Saved;
use super::log::has_log_header;
use super::table::source::Source;
use super::table::{SheetCells, TypedTable};
use crate::error::{Result, error};
use crate::lang::quote;

pub struct Sheet {
    pub name: String,
    pub source: Source,
    pub is_hidden: bool,
    /// Whether it has a log's header.
    pub is_log: bool,
    has_formulas: bool,
    holds: OnceCell<Holds>,
}

impl Sheet {
    /// For a sheet that is no log. To find this out is to read its grid, so it is done once.
    pub fn holds(&self) -> Holds {
        *self.holds.get_or_init(|| Holds::of(&self.source))
    }
}

/// A workbook is a zip archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheets in which something is typed. There is at least one.
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut tabs = book.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.typ == SheetType::WorkSheet);

    let mut markup = Markup::read(bytes)?;
    let mut room = Room::new();
    let mut saved = Vec::new();
    for tab in &tabs {
        let sheet = Saved::read(&mut book, &mut markup, &tab.name, &mut room);
        saved.push(sheet.map_err(|error| error.about(&quote(&tab.name)))?);
    }
    let is_calculated = markup.is_calculated || saved.iter().any(|sheet| sheet.has_results);

    let own_paints = markup.own_paints()?;
    let mut sheets = Vec::new();
    for (tab, mut saved) in tabs.iter().zip(saved) {
        if !is_calculated {
            saved.mark_uncalculated(&mut room)?;
        }
        let sheet = read_sheet(&mut book, tab, saved, &own_paints, &mut room);
        sheets.extend(sheet.map_err(|error| error.about(&quote(&tab.name)))?);
    }
    if sheets.iter().any(|sheet| sheet.has_formulas) {
        mark_gathering(&mut book, &mut sheets)?;
    }
    if !sheets.is_empty() {
        return Ok(sheets);
    }
    Err(error!(
        NoGrid,
        "the workbook is empty: nothing is typed in any cell",
        "ブックが空です。どのセルにも入力がありません"
    ))
}

/// None if nothing is typed in it, and no card is painted.
fn read_sheet(
    book: &mut Book<'_>,
    tab: &calamine::Sheet,
    Saved {
        mut cells,
        mut looks,
        formulas,
        has_merges,
        ..
    }: Saved,
    own_paints: &BTreeMap<usize, Paint>,
    room: &mut Room,
) -> Result<Option<Sheet>> {
    let typed = Area::around(&cells).unwrap_or_default();
    room.take_cells(&typed)?;

    let merges = if has_merges {
        read_merges(book, &tab.name)?
    } else {
        Vec::new()
    };
    clear_covered(&mut cells, &merges, &typed, room)?;
    let is_log = merged_log::fill(&mut cells, &merges, room)?
        || has_log_header(&Source::of_cells(cells.clone()).table);
    let mut refusal = None;
    if is_log {
        // A struck value is struck in every game that it covers.
        for merge in &merges {
            if looks.struck.contains(&merge.corner()) {
                let covered = merge.up_to(typed.bottom, typed.right).places();
                looks
                    .struck
                    .extend(covered.filter(|place| cells.contains_key(place)));
            }
        }
    } else {
        for place in std::mem::take(&mut looks.struck) {
            cells.remove(&place);
        }
        match Fills::read(book, &tab.name, &merges, own_paints)?.as_typed(&cells) {
            Ok(Some(painted)) => cells = painted,
            Ok(None) => merged_card::fill(&mut cells, &merges, room)?,
            Err(error) => refusal = Some(error),
        }
    }

    if cells.is_empty() && refusal.is_none() {
        return Ok(None);
    }
    let mut source = if is_log {
        Source::of_sheet(cells, looks)
    } else {
        hidden::as_seen(cells, looks)
    };
    source.refusal = refusal.or(source.refusal);
    Ok(Some(Sheet {
        name: tab.name.clone(),
        source,
        is_hidden: tab.visible != SheetVisible::Visible,
        is_log,
        has_formulas: !formulas.is_empty(),
        holds: OnceCell::new(),
    }))
}

/// Marks the cells of a log whose formulas gather its money.
fn mark_gathering(book: &mut Book<'_>, sheets: &mut [Sheet]) -> Result<()> {
    let mut money = MoneyColumns::default();
    for sheet in sheets.iter().filter(|sheet| sheet.is_log) {
        money.add(&sheet.name, &sheet.source.table);
    }
    for sheet in sheets
        .iter_mut()
        .filter(|sheet| sheet.is_log && sheet.has_formulas)
    {
        let TypedTable::Sheet(_, looks) = &mut sheet.source.table else {
            continue;
        };
        let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = reader.next_formula().map_err(damaged)? {
            if money.are_gathered_by(cell.get_value(), &sheet.name) {
                let (row, column) = cell.get_position();
                looks.gathering.insert((row as usize, column as usize));
            }
        }
    }
    Ok(())
}

/// In the reading order of their corners.
fn read_merges(book: &mut Book<'_>, name: &str) -> Result<Vec<Area>> {
    let merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let mut merges: Vec<Area> = merges.into_iter().map(Area::from).collect();
    merges.sort_by_key(Area::corner);
    Ok(merges)
}

/// Some programs keep the values that a merge covers, though nobody can see them.
fn clear_covered(
    cells: &mut SheetCells,
    merges: &[Area],
    typed: &Area,
    room: &mut Room,
) -> Result<()> {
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
