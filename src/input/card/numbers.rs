//! Finds the grid of numbers that may follow the colours.

use super::cell::number;
use super::count::{Count, is_label_row};
use super::draft::row_counts_differ;
use super::edge_labels::{EndLabels, between_label_rows, label_row_note, labels_of_numbers};
use super::outline::{Gap, Outline, SpacedRow};
use super::row::{CardRow, Word};
use super::values::are_group_numbers;
use crate::error::{At, Note, Noted, Result, error, note};
use crate::game::{MAX_COLOUR, MAX_POCKETS};

/// How many of the rows are colours and their labels, if the rest are numbers.
pub fn colours_height(outline: &Outline) -> Result<Option<usize>> {
    if let Some(divider) = outline.divider {
        return Ok(Some(divider.rows_above));
    }
    let rows = &outline.rows;
    if are_group_numbers(rows.iter().map(|spaced| &spaced.row)) {
        return Ok(None);
    }
    // With no divider, a gap parts the grids, but only if the lower one could not be colours.
    let is_high = |index: &usize| has_high_number(rows, *index);
    let Some(first_high) = (0..rows.len()).find(is_high) else {
        return Ok(None);
    };
    let gaps = (1..=first_high).filter(|&index| {
        let gap = rows[index].gap_above;
        gap.has_blank_line || gap.empty_rows > 0
    });
    let fits = |height: &usize| number_rows(outline, *height).is_ok();
    let mut fitting: Vec<usize> = gaps.clone().filter(fits).collect();
    // A label between the grids is dropped whichever of them it belongs to.
    fitting.dedup_by_key(|split| between_label_rows(&rows[..*split]).rows.len());
    fitting.truncate(2);
    match fitting[..] {
        // With no fit, the gap nearest the middle gives the most telling error.
        [] => Ok(gaps.rev().min_by_key(|gap| (2 * gap).abs_diff(rows.len()))),
        [height] => Ok(Some(height)),
        [.., lower] => Err(error!(
            Ambiguous,
            "it is not clear where the colours end and the numbers begin; type \"numbers\" \
             between the two grids",
            "色の表と番号の表の境目が分かりません。2つの表の間に「番号」という行を入れてください"
        )
        .at(rows[lower].row.at)),
    }
}

/// Whether a row holds a value that no colour has, other than as a label.
fn has_high_number(rows: &[SpacedRow], index: usize) -> bool {
    let row = &rows[index].row;
    if is_label_row(row) {
        return false;
    }
    // A lone first word may be a whole row of colours, typed without spaces.
    if let [only] = &row.words[..]
        && only.index == 0
    {
        let is_past_any_wheel = number(&only.text).is_some_and(|value| value > MAX_POCKETS);
        if !row.delimited || is_past_any_wheel {
            return false;
        }
    }
    let skipped = usize::from(is_in_side_count(rows, index, <[Word]>::first));
    let kept = row.words.len() - usize::from(is_in_side_count(rows, index, <[Word]>::last));
    let mut values = row.words[..kept]
        .iter()
        .skip(skipped)
        .filter_map(|word| number(&word.text));
    values.any(|value| value > usize::from(MAX_COLOUR))
}

/// Whether the word at one side of a row counts on from a 1 in the rows above or below.
fn is_in_side_count(rows: &[SpacedRow], index: usize, side: fn(&[Word]) -> Option<&Word>) -> bool {
    let value_in = |index: usize| number(&side(&rows.get(index)?.row.words)?.text);
    let Some(value) = value_in(index) else {
        return false;
    };
    let from_above =
        (1..value).all(|step| index.checked_sub(step).and_then(value_in) == Some(value - step));
    let from_below = (1..value).all(|step| value_in(index + step) == Some(value - step));
    from_above || from_below
}

/// The grid below the first `split` rows, with as many rows as the colours. Rows of empty cells
/// count where they are needed.
pub fn number_rows(outline: &Outline, split: usize) -> Result<Noted<Vec<CardRow>>> {
    let (upper, lower) = outline.rows.split_at(split);
    let colours = between_label_rows(upper);
    let height = colours.rows.len();
    let mut notes = Vec::new();
    let mut rows = below_titles(lower, height);
    let labels = label_rows(rows, height, colours.labels);
    let mut gap_below = outline.last_gap;
    if let (Some(_), [first, rest @ ..]) = (labels.first, rows) {
        notes.push(label_row_note(first.row.at));
        rows = rest;
    }
    let has_titles = rows.len() < lower.len();
    if let (Some(_), [rest @ .., last]) = (labels.last, rows) {
        notes.push(label_row_note(last.row.at));
        gap_below = last.gap_above;
        rows = rest;
    }
    if rows.len() == height {
        let grid = rows.iter().map(|spaced| spaced.row.clone());
        return Ok((grid.collect(), notes));
    }
    let at = match (rows.first(), outline.divider) {
        (Some(first), _) => first.row.at,
        (None, Some(divider)) => divider.at,
        (None, None) => outline.rows[0].row.at,
    };
    let top_is_marked = outline.divider.is_some() || has_titles;
    let empty = EmptyRows::around(rows, gap_below, top_is_marked);
    let (on_top, doubt) = empty.on_top(rows.len(), height, at)?;
    notes.extend(doubt);

    let empty_row = CardRow::of_empty_cells(at);
    let mut grid = vec![empty_row.clone(); on_top];
    for (index, spaced) in rows.iter().enumerate() {
        if index > 0 {
            grid.resize(grid.len() + spaced.gap_above.empty_rows, empty_row.clone());
        }
        grid.push(spaced.row.clone());
    }
    grid.resize(height, empty_row);
    Ok((grid, notes))
}

/// The rows of the lower grid, without its own titles.
fn below_titles(mut rows: &[SpacedRow], height: usize) -> &[SpacedRow] {
    while let [first, rest @ ..] = rows {
        // A line with a numeral may be a row with a slip, so it is a title only if there are rows
        // enough without it.
        let words = &first.row.words;
        let has_numeral = words
            .iter()
            .any(|word| word.text.contains(char::is_numeric));
        let is_row = is_label_row(&first.row) || first.row.is_mostly_numbers();
        if is_row || has_side_label(rows, height) || (has_numeral && rest.len() < height) {
            break;
        }
        rows = rest;
    }
    rows
}

/// Whether the first `height` rows have a count down either side.
fn has_side_label(rows: &[SpacedRow], height: usize) -> bool {
    let counts = |side: fn(&[Word]) -> Option<&Word>| {
        let words = rows
            .iter()
            .take(height)
            .filter_map(|spaced| side(&spaced.row.words));
        let texts: Vec<&str> = words.map(|word| word.text.as_str()).collect();
        Count::of(&texts).is_some()
    };
    counts(<[Word]>::first) || counts(<[Word]>::last)
}

/// The labels above and below the numbers.
fn label_rows(rows: &[SpacedRow], height: usize, of_colours: EndLabels) -> EndLabels {
    let count = |spaced: &SpacedRow| Count::of_row(&spaced.row);
    let counts = EndLabels {
        first: rows.first().and_then(count),
        last: rows.last().and_then(count),
    };
    labels_of_numbers(counts, of_colours, rows.len().saturating_sub(height))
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
    fn around(rows: &[SpacedRow], gap_below: Gap, top_is_marked: bool) -> EmptyRows {
        let mut empty = EmptyRows {
            above: 0,
            between: 0,
            below: gap_below.empty_rows,
            top_is_marked,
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
    fn on_top(&self, typed: usize, height: usize, at: At) -> Result<(usize, Option<Note>)> {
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
            return Ok((most, None));
        }
        if !self.top_is_marked || most < self.above {
            return Err(error!(
                Ambiguous,
                "the numbers have fewer rows than the colours; type 0 in a cell of each row that \
                 has no number",
                "番号の表の行が、色の表より少なくなっています。\
                 番号のない行には 0 を1つ入れてください"
            )
            .at(at));
        }
        let note = note!(
            LikelySlip,
            "the empty rows just above are read as the top of the numbers",
            "すぐ上の空の行は、番号の表の先頭として読みました"
        );
        Ok((most, Some(note.at(at))))
    }
}
