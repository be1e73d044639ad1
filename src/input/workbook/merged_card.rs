//! Merged cells in a card. The colour stands for every cell covered, and the number for the first.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cells::{Area, in_row};
use super::limits::Room;
use crate::error::Result;
use crate::game::{MAX_COLOUR, MAX_SIDE, REAL_SIZE};
use crate::input::card::{is_cell, is_count};
use crate::input::table::SheetCells;
use crate::input::typed::fold;

pub fn fill(cells: &mut SheetCells, merges: &[Area], room: &mut Room) -> Result<()> {
    // One cell past the limit is enough to have the card refused.
    let within_reach = |merge: &Area| merge.up_to(merge.top + MAX_SIDE, merge.left + MAX_SIDE);
    let typed = merges
        .iter()
        .filter(|merge| cells.contains_key(&merge.corner()));
    let merges: Vec<Area> = typed.map(within_reach).collect();
    let Some(first) = merges.first() else {
        return Ok(());
    };

    for merge in &merges {
        room.take_merge(merge)?;
    }

    let is_on_top = cells.keys().next() == Some(&first.corner());
    let is_alone_in_row = in_row(cells, first.top).count() == 1;
    let looks_like_a_row =
        is_on_top && is_alone_in_row && colour(&cells[&first.corner()]).is_some();
    let numbers_top = numbers_top(cells, &merges);
    spread(cells, &merges, numbers_top);

    // A title such as `1` or `B3` looks like a row. It is a title if the card is whole without it.
    let below = first.bottom + 1..numbers_top.unwrap_or(usize::MAX);
    if looks_like_a_row && count_real_rows(cells, below) == REAL_SIZE.1 {
        for place in first.places() {
            cells.remove(&place);
        }
    }
    Ok(())
}

/// How many of these rows have a real card's count of colours, and are no labels.
fn count_real_rows(cells: &SheetCells, rows: Range<usize>) -> usize {
    let is_real_row = |&row: &usize| {
        let texts = in_row(cells, row).map(|(_, text)| text);
        let colours: Vec<&str> = texts.filter(|text| colour(text).is_some()).collect();
        colours.len() >= REAL_SIZE.0 && !is_count(&colours)
    };
    rows.take(2 * MAX_SIDE).filter(is_real_row).count()
}

/// Titles and remarks stay in their first cell.
fn spread(cells: &mut SheetCells, merges: &[Area], numbers_top: Option<usize>) {
    for merge in merges {
        let text = &cells[&merge.corner()];
        let is_among_numbers = numbers_top.is_some_and(|top| merge.top >= top);
        let covering = if is_among_numbers && number(text).is_some() {
            Some('0')
        } else {
            colour(text)
        };
        let Some(covering) = covering else {
            continue;
        };
        for place in merge.places().skip(1) {
            cells.insert(place, covering.into());
        }
    }
}

/// The colour of a card's cell, as it is typed.
pub fn colour(text: &str) -> Option<char> {
    let word: String = fold(text).split_whitespace().collect();
    if !is_cell(&word) {
        return None;
    }
    // A time may be written `03:13`.
    word.chars().find(|&c| c != '0').or(Some('0'))
}

pub fn number(text: &str) -> Option<usize> {
    fold(text).trim().parse().ok()
}

/// The row from which a digit is a number and no longer a colour.
///
/// That is a line of text below the colours, or a gap with a number below it that no colour has.
fn numbers_top(cells: &SheetCells, merges: &[Area]) -> Option<usize> {
    let is_high = |text: &str| number(text).is_some_and(|value| value > usize::from(MAX_COLOUR));
    let last_high = cells.iter().rfind(|(_, text)| is_high(text));
    let last_high_row = last_high.map(|(&(row, _), _)| row);

    let is_value = |text: &str| colour(text).is_some() || is_high(text);
    let of_values = merges
        .iter()
        .filter(|merge| is_value(&cells[&merge.corner()]));
    let covered_rows: BTreeSet<usize> = of_values.flat_map(Area::rows).collect();
    let mut rows = covered_rows.clone();
    rows.extend(cells.keys().map(|&(row, _)| row));

    let mut grid_rows = 0;
    let mut next_row = 0;
    for row in rows {
        let texts: Vec<&str> = in_row(cells, row).map(|(_, text)| text).collect();
        let is_comment = texts.first().is_some_and(|text| text.starts_with('#'));
        let has_values = covered_rows.contains(&row) || texts.iter().any(|text| is_value(text));
        let is_text = !has_values && !is_comment;
        let follows_gap = row > next_row && last_high_row.is_some_and(|high| high >= row);
        // One row alone may be a label or a title.
        if grid_rows > 1 && (is_text || follows_gap) {
            return Some(row);
        }
        if has_values {
            grid_rows += 1;
        }
        next_row = row + 1;
    }
    None
}
