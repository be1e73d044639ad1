//! Notes that people type in the cells around a card of the real size.

use std::ops::Range;

use super::cell::{is_cell, is_spaced_cell, number};
use super::count::could_count;
use super::line::{Line, Look, is_heading};
use super::typed_row::TypedRow;
use crate::error::{Note, note};
use crate::game::{MAX_SIDE, REAL_SIZE};
use crate::input::table::TypedCell;
use crate::input::table::sheet_error::UNCALCULATED;
use crate::input::typed::{fold, is_dash};
use crate::lang::quote;

/// A card and its notes take fewer rows and columns than this.
pub const MOST_SEARCHED: usize = 8 * MAX_SIDE;

/// Empties the cells with notes beside and below a block of the real size, and returns them.
pub fn take_remarks(rows: &mut [TypedRow]) -> Vec<TypedCell> {
    let Some((top, columns)) = find_block(rows) else {
        return Vec::new();
    };
    let bottom = rows.iter().rposition(|row| has_data(row, &columns));
    let mut remarks = Vec::new();
    for (index, row) in rows.iter_mut().enumerate().skip(top) {
        if has_a_part_of_its_own(row) {
            continue;
        }
        let is_below = Some(index) > bottom;
        // Words on the left between the grids are the title of the lower one.
        let is_between = !is_below && !has_data(row, &columns);
        let mut follows_remark = false;
        for (column, cell) in row.cells.iter_mut().enumerate().take(MOST_SEARCHED) {
            let folded = fold(&cell.text);
            let is_left = column < columns.start && !is_between;
            let is_right = column >= columns.end;
            let is_aside = is_left || is_right || (is_below && follows_remark);
            let is_unused_formula = is_aside && folded == UNCALCULATED;
            if folded.starts_with('#') && !is_unused_formula {
                break;
            }
            // A number after a note belongs to it, as in `BET`, `100`.
            let is_its_figure =
                follows_remark && (is_below || is_right) && number(&folded).is_some();
            let is_in_place = is_left || is_right || (is_below && is_wordy(&folded));
            follows_remark = is_in_place && is_remark(&folded);
            if follows_remark || is_its_figure {
                remarks.push(cell.clone());
                cell.text.clear();
            }
        }
    }
    remarks
}

/// The top row and the columns of the block with the most lettered cells, which leaves out labels.
fn find_block(rows: &[TypedRow]) -> Option<(usize, Range<usize>)> {
    let (width, height) = REAL_SIZE;
    let mut blocks = Vec::new();
    for (top, rows) in rows.windows(height).enumerate() {
        for left in 0..rows[0].cells.len().min(MOST_SEARCHED) {
            let columns = left..left + width;
            let inside = rows.iter().filter_map(|row| row.cells.get(columns.clone()));
            let cells: Vec<String> = inside
                .flatten()
                .map(|cell| fold(&cell.text))
                .take_while(|text| is_cell(text) || is_spaced_cell(text))
                .collect();
            if cells.len() == width * height {
                let lettered = cells.iter().filter(|cell| number(cell).is_none()).count();
                blocks.push((lettered, top, columns));
            }
        }
    }
    let (_, top, columns) = blocks.into_iter().rev().max_by_key(|block| block.0)?;
    Some((top, columns))
}

/// Whether it is a label, a comment, or a row of a grid that is typed with spaces.
fn has_a_part_of_its_own(row: &TypedRow) -> bool {
    Line::read(row).is_ok_and(|line| {
        let is_spaced_row = row.cells.len() == 1 && line.row.is_mostly_numbers();
        is_spaced_row || matches!(line.look, Look::Label | Look::Comment)
    })
}

/// Whether a row has cells or numbers in these columns, and does not begin there with words.
fn has_data(row: &TypedRow, columns: &Range<usize>) -> bool {
    let inside = row.cells.iter().take(columns.end).skip(columns.start);
    let texts: Vec<String> = inside.map(|cell| fold(&cell.text)).collect();
    texts.iter().any(|text| is_data(text)) && !is_wordy(&texts[0])
}

fn is_data(folded: &str) -> bool {
    is_cell(folded) || is_spaced_cell(folded) || number(folded).is_some()
}

fn is_remark(folded: &str) -> bool {
    let is_divider = is_heading(folded) || folded.chars().all(is_dash);
    !is_data(folded) && !is_divider && !could_count(folded)
}

/// Whether it is more than a cell or a number with a slip in it.
fn is_wordy(folded: &str) -> bool {
    let others = folded.chars().filter(|c| !c.is_numeric());
    others.count() > 1 && !is_data(folded)
}

pub fn remark_note(cell: &TypedCell) -> Note {
    note!(
        PassedOver,
        "{typed} is outside the card, so it is passed over as a note",
        "{typed} はカードの外にあるので、メモとして読み飛ばしました",
        typed = quote(&cell.text)
    )
    .at(cell.at)
}
