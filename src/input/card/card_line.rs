//! A card on one line, with `/` between its rows.

use super::cell::{is_cell, pieces, starts_with_digit};
use super::draft::Draft;
use super::line::Line;
use super::row::CardRow;
use crate::error::At;
use crate::game::{FEWEST_ROWS_IN_A_LINE, REAL_SIZE};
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

/// The only card line in a message, with the number of its line. The rest of the message is words,
/// such as a title or the brackets 「」.
pub fn find_in_message(text: &str) -> Option<(&str, usize)> {
    let is_of_words =
        |c: char| !fold(c.encode_utf8(&mut [0; 4])).is_ascii() || "\"'`()[]".contains(c);
    let mut found = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let parts = line.split(is_of_words).map(str::trim);
        let whole_parts = parts.filter(|part| is_whole(part));
        let before = found.len();
        found.extend(whole_parts.map(|part| (part, number)));
        // A file with rows of cells is a card with a slip, which must be named.
        let is_row = Line::read(number, line).is_ok_and(|line| line.has_cells());
        if is_row && found.len() == before {
            return None;
        }
    }
    match found[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Whether a line holds a whole card line in 「」, which would otherwise be taken for a slip.
pub fn is_in_brackets(typed: &str) -> bool {
    typed.contains(['「', '『']) && find_in_message(typed).is_some()
}

/// Words could have parted a card line, so it is taken only if it has all the rows of a real card.
fn is_whole(part: &str) -> bool {
    let (_, height) = REAL_SIZE;
    is_card_line(part)
        && !part.starts_with('#')
        && fold(part).split_terminator('/').count() == height
}

/// `line` is where the card line stands in its file.
pub fn read_rows(typed: &str, line: usize) -> Draft {
    let mut draft = Draft::default();
    let mut column = 1;
    for row in fold(typed).trim_end_matches(['/', ' ']).split('/') {
        draft
            .colours
            .push(CardRow::compact(row, At { line, column }));
        column += row.chars().count() + 1;
    }
    draft
}
