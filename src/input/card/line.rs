//! A card on one line, with `/` between its rows.

use super::cell::{cell, pieces};
use super::draft::Draft;
use super::words::{CardRow, Word};
use crate::error::At;
use crate::game::FEWEST_ROWS_IN_A_LINE;
use crate::input::typed::fold;

/// Whether it is meant as a card line, even if it has a slip. A date or a draw has no letters, and a path few cells.
pub fn is_card_line(typed: &str) -> bool {
    let folded = fold(typed.trim());
    let rows: Vec<&str> = folded.trim_end_matches('/').split('/').collect();
    let (cells, others): (Vec<&str>, Vec<&str>) = rows
        .iter()
        .flat_map(|row| pieces(row))
        .filter(|&piece| piece != " ")
        .partition(|piece| cell(piece).is_some());
    let lettered = cells
        .iter()
        .filter(|cell| !cell.starts_with(|c: char| c.is_ascii_digit()))
        .count();
    rows.len() >= FEWEST_ROWS_IN_A_LINE
        && !folded.contains('\n')
        && !rows.contains(&"")
        && 2 * lettered > cells.len()
        && cells.len() > 4 * others.len()
}

pub fn read_line(typed: &str, line: usize) -> Draft {
    let (mut rows, mut column) = (Vec::new(), 1);
    for row in fold(typed).trim_end_matches(['/', ' ']).split('/') {
        let (at, mut words) = (At { line, column }, Vec::new());
        for piece in pieces(row) {
            if !piece.trim().is_empty() {
                words.push(Word {
                    index: words.len(),
                    at: At { line, column },
                    text: piece.to_owned(),
                });
            }
            column += piece.chars().count();
        }
        column += 1;
        rows.push(CardRow {
            at,
            len: words.len(),
            words,
            delimited: false,
        });
    }
    Draft {
        colours: rows,
        ..Draft::default()
    }
}
