//! Cards and chain fields from text of any form.

mod cell;
mod draft;
mod grids;
mod line;
mod listed;
mod titles;
mod words;

pub use cell::read_pair;
pub use line::is_card_line;

use self::draft::Draft;
use self::words::Line;
use super::lenient_json::{Node, find_start};
use crate::error::{Note, Result, note};
use crate::game::{Board, Card, Grid, MAX_POCKETS};

/// The built-in card's file.
pub const SAMPLE: &str = include_str!("../../../boards/sample.txt");

fn read_draft(text: &str, notes: &mut Vec<Note>) -> Result<Draft> {
    let is_title = |line: &str| {
        Line::read(1, line)
            .is_ok_and(|line| !matches!(line, Line::CardRow(row) if !row.is_title(false)))
    };
    if let Some(start) = find_start(text, is_title) {
        return listed::read_listed(&Node::read(text, start)?, notes);
    }
    let is_typed =
        |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '`']);
    let mut typed = text.lines().zip(1..).filter(|(line, _)| is_typed(line));
    match (typed.next(), typed.next()) {
        (Some((only, number)), None) if is_card_line(only) => Ok(line::read_line(only, number)),
        _ => grids::find_grids(text, notes),
    }
}

/// A card whose numbers are at most `pockets`, and its name if it has one.
pub fn read_card(
    text: &str,
    pockets: usize,
    notes: &mut Vec<Note>,
) -> Result<(Card, Option<String>)> {
    let draft = read_draft(text, notes)?;
    let (colours, numbers) = draft.grids(pockets, notes)?;
    let card = Card::new(colours, numbers)?;
    draft.note_shape(card.colours(), notes);
    if !Board::of(&card).is_at_rest() {
        let note = note!(
            CardCaveat,
            "the card is not at rest, so it falls before the first ball",
            "浮いているクリスタルがあるので、最初のボールの前に落下させます"
        );
        notes.push(note);
    }
    Ok((card, draft.name))
}

/// A field for the chain rule, which may be empty and has no use for numbers.
pub fn read_field(text: &str, notes: &mut Vec<Note>) -> Result<Grid> {
    let draft = read_draft(text, notes)?;
    let (colours, numbers) = draft.grids(MAX_POCKETS, &mut Vec::new())?;
    // A field has no usual size that would give away a lost row.
    draft.note_title(notes);
    if numbers != numbers.blank() {
        notes.push(note!(
            PassedOver,
            "the numbers play no part in a chain",
            "連鎖では番号を使いません"
        ));
    }
    Ok(colours)
}
