//! Rows and columns that only count the cells beside them.

use super::cell::{cell, number, pieces};
use super::row::CardRow;
use crate::error::{At, Note, note};

/// A row or column is a label once it counts this far.
const SHORTEST_LABEL: usize = 6;

/// Whether the words count 1, 2, 3…
fn is_count(words: &[&str]) -> bool {
    let mut numbered = words.iter().zip(1..);
    words.len() >= SHORTEST_LABEL && numbered.all(|(word, ordinal)| number(word) == Some(ordinal))
}

/// Whether the row is a count, perhaps after a corner cell.
pub fn is_label_row(row: &CardRow) -> bool {
    let mut words = row.texts();
    if let [only] = words[..] {
        words = pieces(only).collect();
    }
    match &words[..] {
        [first, rest @ ..] if is_corner(first) => is_count(rest),
        words => is_count(words),
    }
}

/// Where a row and a column of labels meet, anything may stand but a number or a colour.
fn is_corner(word: &str) -> bool {
    let is_number = number(word).is_some_and(|number| number != 0);
    let is_colour = cell(word).is_some_and(|cell| cell.colour != 0);
    !is_number && !is_colour
}

/// Whether the rows' first cells are a count.
pub fn has_label_column(rows: &[CardRow]) -> bool {
    let mut column = Vec::new();
    for row in rows {
        match row.words.first() {
            Some(word) if word.index == 0 => column.push(word.text.as_str()),
            _ => return false,
        }
    }
    is_count(&column)
}

pub fn label_row_note(at: At) -> Note {
    note!(
        PassedOver,
        "this row counts 1, 2, 3..., so it is dropped as a label",
        "この行は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
    )
    .at(at)
}

pub fn drop_label_column(rows: &mut [CardRow], notes: &mut Vec<Note>) {
    let note = note!(
        PassedOver,
        "the first column counts 1, 2, 3..., so it is dropped as a label",
        "左端の列は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
    );
    notes.push(note.at(rows[0].at));
    for row in rows {
        row.drop_first_cells(1);
    }
}
