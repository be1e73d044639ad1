//! A card on one line, with `/` between its rows.

use super::cell::{is_cell, pieces, starts_with_digit};
use super::draft::Draft;
use super::row::CardRow;
use crate::error::At;
use crate::game::FEWEST_ROWS_IN_A_LINE;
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
