//! Cards and chain fields from text of any form.
//!
//! Each form is read into a `Draft`, which is then checked into grids. JSON (`listed`) and a card
//! on one line (`card_line`) say where their rows are. In other text the rows have to be found:
//!
//! 1. `line` classifies each line by its look alone: comment, text, label, cells and so on.
//! 2. `outline` begins the grid at the first line of cells, and passes over what is above it.
//! 3. `grids` parts the colours from the `numbers`, and drops margins and `labels`.
//! 4. `passed_over` makes the one decision that guards step 2: unless the grid has the real size,
//!    a line that was passed over but could be one of its rows is refused.
//!
//! A text that this refuses is read once more without its `remarks`, and is taken if it then has the
//! real size.

mod card_line;
mod cell;
mod count;
mod date;
mod draft;
mod grids;
mod labels;
mod line;
mod listed;
mod numbers;
mod outline;
mod passed_over;
mod remarks;
mod row;
mod values;

pub use card_line::is_card_line;
pub use cell::{is_cell, read_pair};

use self::draft::Draft;
use self::line::Line;
use super::lenient_json::{Node, find_start};
use crate::error::{Note, Result, note};
use crate::game::{Board, Card, Grid, MAX_POCKETS, REAL_SIZE};

/// The built-in card's file.
pub const SAMPLE: &str = include_str!("../../../boards/sample.txt");

/// A card whose numbers are at most `pockets`, and its name if it has one.
pub fn read_card(
    text: &str,
    pockets: usize,
    notes: &mut Vec<Note>,
) -> Result<(Card, Option<String>)> {
    let draft = read_draft(text, notes)?;
    let grids = draft.check(pockets, notes)?;
    let card = Card::new(grids.colours, grids.numbers)?;
    draft.note_shape(card.colours(), notes);
    if !Board::of(&card).is_at_rest() {
        notes.push(note!(
            CardCaveat,
            "some crystals have nothing under them, so they fall before the first ball",
            "浮いているクリスタルがあるので、最初のボールの前に落下させます"
        ));
    }
    Ok((card, draft.name))
}

/// A field for the chain rule, which may be empty and has no use for numbers.
pub fn read_field(text: &str, notes: &mut Vec<Note>) -> Result<Grid> {
    let draft = read_draft(text, notes)?;
    let grids = draft.check(MAX_POCKETS, &mut Vec::new())?;
    // A field has no usual size that would give away a lost row.
    draft.note_title(notes);
    if grids.numbers != grids.numbers.blank() {
        notes.push(note!(
            PassedOver,
            "the numbers play no part in a chain",
            "連鎖では番号を使いません"
        ));
    }
    Ok(grids.colours)
}

fn read_draft(text: &str, notes: &mut Vec<Note>) -> Result<Draft> {
    let may_precede_list = |typed: &str| Line::read(1, typed).is_ok_and(|line| !line.has_cells());
    if let Some(start) = find_start(text, may_precede_list) {
        return listed::read_listed(&Node::read(text, start)?, notes);
    }
    let mut typed = text.lines().zip(1..).filter(|(line, _)| has_content(line));
    if let Some((first, number)) = typed.next()
        && typed.next().is_none()
        && is_card_line(first)
        && !card_line::is_in_brackets(first)
    {
        return Ok(card_line::read_rows(first, number));
    }
    let mut own_notes = Vec::new();
    let mut draft = grids::find_grids(text, &mut own_notes);
    if draft.as_ref().ok().and_then(Draft::size).is_none() {
        let mut other_notes = Vec::new();
        if let Some(bare) = remarks::without_remarks(text, &mut other_notes)
            && let Ok(other) = grids::find_grids(&bare, &mut other_notes)
            && other.size() == Some(REAL_SIZE)
        {
            draft = Ok(other);
            own_notes = other_notes;
        }
    }
    if draft.as_ref().ok().and_then(Draft::size).is_none()
        && let Some((line, number)) = card_line::find_in_message(text)
    {
        notes.push(note!(
            PassedOver,
            "only the card on line {number} is read, and not the words around it",
            "{number}行目のカードだけを読み、まわりの文は読み飛ばしました"
        ));
        return Ok(card_line::read_rows(line, number));
    }
    notes.append(&mut own_notes);
    draft
}

/// Whether a line is more than a blank, a comment or a code fence.
fn has_content(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !line.starts_with(['#', '`'])
}
