//! Cards and chain fields from a table of any form.
//!
//! The form is told by looking, and is read once into a `Draft`, which is then checked into grids.
//! JSON (`json`) and a card on one line (`card_line`) say where their rows are. In any other table
//! the grid has to be found:
//!
//! 1. `typed_row` gives the rows of cells, and `remarks` takes out the notes around a real card.
//! 2. `line` classifies each row by its look alone: comment, text, label, cells and so on.
//! 3. `outline` begins the grid at the first line of cells, and passes over what is above it.
//! 4. `grids` parts the colours from the `numbers`, and drops margins and `edge_labels`.
//! 5. `passed_over` guards steps 1 and 3: unless the grid has the real size, whatever was passed over
//!    but could be a part of it is refused.

mod card_line;
mod cell;
mod count;
mod date;
mod draft;
mod edge_labels;
mod grids;
mod json;
pub mod labelled;
mod line;
pub mod list;
mod numbers;
mod outline;
mod passed_over;
mod remarks;
mod row;
mod typed_row;
mod uncalculated;
mod values;

pub use card_line::is_card_line;
pub use cell::{is_cell, read_pair};
pub use count::is_count;
#[cfg(feature = "cli")]
pub use json::is_other_json;
pub use line::has_row_of_letters;

use self::card_line::CardLine;
use self::draft::Draft;
use self::line::is_row_of_cells;
use super::table::TypedTable;
use super::table::lenient_json::{JsonNode, find_start};
use super::table::source::Source;
use crate::error::{Noted, Result, note};
use crate::game::{Board, Card, Grid, MAX_POCKETS, REAL_SIZE};

/// The built-in card's file.
pub const SAMPLE: &str = include_str!("../../../boards/sample.txt");

pub struct NamedCard {
    pub card: Card,
    pub name: Option<String>,
}

/// A card whose numbers are at most `pockets`. Its notes and its fault are tied to the source.
pub fn read_card(source: &Source, pockets: usize) -> Result<Noted<Card>> {
    let (named, notes) = source.read(|table| card_in(table, pockets))?;
    Ok((named.card, notes))
}

/// A field for the chain rule, which may be empty and has no use for numbers.
pub fn read_field(source: &Source) -> Result<Noted<Grid>> {
    source.read(|table| uncalculated::check(table, field_in(table), true))
}

pub fn card_in(table: &TypedTable, pockets: usize) -> Result<Noted<NamedCard>> {
    let read = card_as_shown(table, pockets);
    let is_whole = matches!(&read, Ok((named, _)) if named.card.is_numbered());
    uncalculated::check(table, read, is_whole)
}

fn card_as_shown(table: &TypedTable, pockets: usize) -> Result<Noted<NamedCard>> {
    // `MatrixForm[{{1, 2}}]` is told which forms are read.
    let likelier = |error| match table.lines().find(|(_, line)| line.contains("[{{")) {
        Some((at, _)) => json::not_one_card().at(at),
        None => error,
    };
    let draft = read_draft(table).map_err(likelier)?;
    let grids = draft.check(pockets).map_err(likelier)?;
    let card = Card::new(grids.colours, grids.numbers, grids.unknown)?;
    let shape_notes = draft.shape_notes(card.colours());
    let mut notes = [draft.notes, grids.notes, shape_notes].concat();
    if !Board::of(&card).is_at_rest() {
        notes.push(note!(
            CardCaveat,
            "some crystals have nothing under them, so they fall before the first ball",
            "浮いているクリスタルがあるので、最初のボールの前に落下させます"
        ));
    }
    let name = draft.name;
    Ok((NamedCard { card, name }, notes))
}

pub fn field_in(table: &TypedTable) -> Result<Noted<Grid>> {
    let draft = read_draft(table)?;
    let grids = draft.check(MAX_POCKETS)?;
    // A field has no usual size that would give away a lost row.
    let title_note = draft.title_note();
    let mut notes = draft.notes;
    notes.extend(title_note);
    if grids.numbers != grids.numbers.blank() || grids.unknown != 0 {
        notes.push(note!(
            PassedOver,
            "the numbers play no part in a chain",
            "連鎖では番号を使いません"
        ));
    }
    Ok((grids.colours, notes))
}

pub fn is_real_card(table: &TypedTable) -> bool {
    field_in(table).is_ok_and(|(grid, _)| (grid.width(), grid.height()) == REAL_SIZE)
}

fn read_draft(table: &TypedTable) -> Result<Draft> {
    if let TypedTable::Text(text) = table
        && let Some(start) = find_start(text, |line| !is_row_of_cells(line))
    {
        return json::read_listed(&JsonNode::read_each(text, start)?);
    }
    match CardLine::find(table) {
        Some(line) => Ok(line.draft()),
        None => grids::find_grids(table),
    }
}
