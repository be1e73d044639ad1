//! Finds the grid of numbers that may follow the colours.

use super::cell::number;
use super::draft::row_counts_differ;
use super::labels::{is_label_row, label_row_note};
use super::outline::{Outline, SpacedRow};
use super::row::CardRow;
use super::values::are_group_numbers;
use crate::error::{At, Note, Result, error, note};
use crate::game::{MAX_COLOUR, MAX_POCKETS};

/// How many of the rows are colours, if the rest are numbers.
pub fn colours_height(outline: &Outline) -> Result<Option<usize>> {
    if let Some(divider) = outline.divider {
        return Ok(Some(divider.rows_above));
    }
    let rows = &outline.rows;
    if are_group_numbers(rows.iter().map(|spaced| &spaced.row)) {
        return Ok(None);
    }
    // With no divider, a gap parts the grids, but only if the lower one could not be colours.
    let is_high = |index: &usize| has_high_number(&rows[*index].row, index + 1);
    let Some(first_high) = (0..rows.len()).find(is_high) else {
        return Ok(None);
    };
    let gaps = (1..=first_high).filter(|&index| {
        let gap = rows[index].gap_above;
        gap.has_blank_line || gap.empty_rows > 0
    });
    let fits = |height: &usize| number_rows(outline, *height, &mut Vec::new()).is_ok();
    let fitting: Vec<usize> = gaps.clone().filter(fits).take(2).collect();
    match fitting[..] {
        // With no fit, the gap nearest the middle gives the most telling error.
        [] => Ok(gaps.rev().min_by_key(|gap| (2 * gap).abs_diff(rows.len()))),
        [height] => Ok(Some(height)),
        [.., lower] => Err(error!(
            Ambiguous,
            "the numbers could begin here or higher up; put a line \"numbers\" between the two \
             grids",
            "番号の表の始まりが、ここかもっと上か決められません。2つの表の間に「番号」という行を入れてください"
        )
        .at(rows[lower].row.at)),
    }
}

/// Whether the row holds a value that no colour has. `ordinal` may stand first, as its label.
fn has_high_number(row: &CardRow, ordinal: usize) -> bool {
    // A lone first word may be a whole row of colours, typed without spaces.
    if let [only] = &row.words[..]
        && only.index == 0
    {
        let is_past_any_wheel = number(&only.text).is_some_and(|value| value > MAX_POCKETS);
        if !row.delimited || is_past_any_wheel {
            return false;
        }
    }
    row.words.iter().any(|word| {
        let value = number(&word.text).unwrap_or(0);
        let is_label = word.index == 0 && value == ordinal;
        value > usize::from(MAX_COLOUR) && !is_label
    })
}

/// The grid below the first `height` rows, with as many rows as they have. Rows of empty cells
/// count where they are needed.
pub fn number_rows(
    outline: &Outline,
    height: usize,
    notes: &mut Vec<Note>,
) -> Result<Vec<CardRow>> {
    let lower = &outline.rows[height..];
    let rows = below_titles(lower, height, outline.has_top_label, notes);
    if rows.len() == height {
        return Ok(rows.iter().map(|spaced| spaced.row.clone()).collect());
    }
    let at = match (rows.first(), outline.divider) {
        (Some(first), _) => first.row.at,
        (None, Some(divider)) => divider.at,
        (None, None) => outline.rows[0].row.at,
    };
    let has_titles = rows.len() < lower.len();
    let empty = EmptyRows::around(rows, outline, has_titles);
    let on_top = empty.on_top(rows.len(), height, at, notes)?;

    let empty_row = CardRow::of_empty_cells(at);
    let mut grid = vec![empty_row.clone(); on_top];
    for (index, spaced) in rows.iter().enumerate() {
        if index > 0 {
            grid.resize(grid.len() + spaced.gap_above.empty_rows, empty_row.clone());
        }
        grid.push(spaced.row.clone());
    }
    grid.resize(height, empty_row);
    Ok(grid)
}

/// The rows of the lower grid, without its own titles and label.
fn below_titles<'a>(
    mut rows: &'a [SpacedRow],
    height: usize,
    colours_have_label: bool,
    notes: &mut Vec<Note>,
) -> &'a [SpacedRow] {
    while let [first, rest @ ..] = rows {
        // A line with a numeral may be a row with a slip, so it is a title only if there are rows
        // enough without it.
        let words = &first.row.words;
        let has_numeral = words
            .iter()
            .any(|word| word.text.contains(char::is_numeric));
        if first.row.is_mostly_numbers() || (has_numeral && rest.len() < height) {
            break;
        }
        rows = rest;
    }
    if let [first, rest @ ..] = rows
        && is_label_row(&first.row)
        && (colours_have_label || rest.len() >= height)
    {
        notes.push(label_row_note(first.row.at));
        return rest;
    }
    rows
}

/// The counts of the rows of empty cells that could be part of the grid of numbers.
struct EmptyRows {
    above: usize,
    between: usize,
    below: usize,
    /// Whether a divider, title or label shows where the grid begins.
    top_is_marked: bool,
}

impl EmptyRows {
    fn around(rows: &[SpacedRow], outline: &Outline, has_titles: bool) -> EmptyRows {
        let mut empty = EmptyRows {
            above: 0,
            between: 0,
            below: outline.last_gap.empty_rows,
            top_is_marked: outline.divider.is_some() || has_titles,
        };
        if let [first, rest @ ..] = rows {
            empty.above = first.gap_above.empty_rows;
            empty.between = rest.iter().map(|spaced| spaced.gap_above.empty_rows).sum();
            // With nothing else to part the grids, one of the empty rows does.
            if !empty.top_is_marked && !first.gap_above.has_blank_line {
                empty.above -= 1;
            }
        }
        empty
    }

    /// How many of them begin a grid of `height` rows, of which `typed` have something in them.
    fn on_top(&self, typed: usize, height: usize, at: At, notes: &mut Vec<Note>) -> Result<usize> {
        let shortest = typed + self.between;
        let tallest = shortest + self.above + self.below;
        if !(shortest..=tallest).contains(&height) {
            let nearest = height.clamp(shortest, tallest);
            return Err(row_counts_differ(nearest, height).at(at));
        }
        let missing = height - shortest;
        let fewest = missing.saturating_sub(self.below);
        let most = missing.min(self.above);
        if fewest == most {
            return Ok(most);
        }
        if !self.top_is_marked || most < self.above {
            return Err(error!(
                Ambiguous,
                "the empty rows of numbers could lie above or below these; type 0 in a cell of each",
                "番号のない行が、この上か下か決められません。番号のない行には 0 を1つ入れてください"
            )
            .at(at));
        }
        let note = note!(
            LikelySlip,
            "the empty rows just above are read as the top of the numbers",
            "すぐ上の空の行は、番号の表の先頭として読みました"
        );
        notes.push(note.at(at));
        Ok(most)
    }
}
