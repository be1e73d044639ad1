//! A card on one line, with `/` between its rows.

use super::cell::{is_cell, pieces, starts_with_digit};
use super::draft::Draft;
use super::line::is_row_of_cells;
use super::row::CardRow;
use crate::error::{At, note};
use crate::game::{FEWEST_ROWS_IN_A_LINE, REAL_SIZE};
use crate::input::table::TypedTable;
use crate::input::typed::fold;

/// Whether it is meant as a card line, even if it has a slip.
pub fn is_card_line(typed: &str) -> bool {
    let folded = fold(typed.trim());
    let rows: Vec<&str> = folded.trim_end_matches('/').split('/').collect();
    if rows.len() < FEWEST_ROWS_IN_A_LINE || rows.contains(&"") || folded.contains('\n') {
        return false;
    }
    let (cells, others): (Vec<&str>, Vec<&str>) = rows
        .iter()
        .flat_map(|row| pieces(row))
        .filter(|&piece| piece != " ")
        .partition(|piece| is_cell(piece));
    let lettered = cells.iter().filter(|cell| !starts_with_digit(cell)).count();
    // A date or a draw has no letters, and a path has few cells.
    let mostly_lettered = 2 * lettered > cells.len();
    let nearly_all_cells = cells.len() > 4 * others.len();
    mostly_lettered && nearly_all_cells
}

/// A table's only card line.
pub struct CardLine<'a> {
    typed: &'a str,
    at: At,
    is_in_sheet: bool,
    /// Whether it stands in a message, with a title or the brackets 「」.
    has_words_around: bool,
}

impl<'a> CardLine<'a> {
    pub fn find(table: &'a TypedTable) -> Option<CardLine<'a>> {
        let mut lines = table.lines().filter(|(_, line)| has_content(line));
        let (at, first) = lines.next()?;
        let is_alone =
            lines.next().is_none() && is_card_line(first) && !first.contains(['「', '『']);
        let (at, typed) = if is_alone {
            (at, first)
        } else {
            find_in_message(table)?
        };
        Some(CardLine {
            typed,
            at,
            is_in_sheet: table.is_sheet(),
            has_words_around: !is_alone,
        })
    }

    pub fn draft(&self) -> Draft {
        let mut draft = Draft::default();
        let mut at = self.at;
        for typed in fold(self.typed).trim_end_matches(['/', ' ']).split('/') {
            let mut row = CardRow::empty(at);
            row.is_in_sheet = self.is_in_sheet;
            row.push_compact(typed, at);
            at = row.after(row.after(at, typed), "/");
            draft.colours.push(row);
        }
        if self.has_words_around {
            draft.notes.push(note!(
                PassedOver,
                "only the card on line {number} is read, and not the words around it",
                "{number}行目のカードだけを読み、まわりの文は読み飛ばしました",
                number = self.at.line
            ));
        }
        draft
    }
}

/// Whether a line is more than a blank, a comment or a code fence.
fn has_content(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && !line.starts_with(['#', '`'])
}

fn find_in_message(table: &TypedTable) -> Option<(At, &str)> {
    let is_of_words =
        |c: char| !fold(c.encode_utf8(&mut [0; 4])).is_ascii() || "\"'`()[]".contains(c);
    let mut found = Vec::new();
    for (at, line) in table.lines() {
        let parts = line.split(is_of_words).map(str::trim);
        let whole_parts = parts.filter(|part| is_whole(part));
        let before = found.len();
        found.extend(whole_parts.map(|part| (at, part)));
        // A table with other rows of cells holds a grid.
        if found.len() == before && is_row_of_cells(line) {
            return None;
        }
    }
    match found[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Words could have parted a card line, so it is taken only if it has all the rows of a real card.
fn is_whole(part: &str) -> bool {
    let (_, height) = REAL_SIZE;
    is_card_line(part)
        && !part.starts_with('#')
        && fold(part).split_terminator('/').count() == height
}
