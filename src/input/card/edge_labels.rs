//! Decides which counts at the edges of a grid are labels, and drops them.
//!
//! At an edge of the colours a count is a label, unless it could well be crystals. Numbers may well
//! count, so there it is a label only if it is worded, repeats the colours' label, or is to spare.

use super::cell::begins_with_lettered_colour;
use super::count::Count;
use super::outline::SpacedRow;
use super::row::CardRow;
use crate::error::{At, Note, note};
use crate::game::REAL_SIZE;

/// The labels at the two ends of a grid: above and below, or left and right.
#[derive(Clone, Copy, Default)]
pub struct EndLabels {
    pub first: Option<Count>,
    pub last: Option<Count>,
}

/// The test that a count at an edge of these colours must pass to be a label.
fn label_test(rows: Vec<&CardRow>) -> impl Fn(&Count) -> bool + use<> {
    let (width, height) = REAL_SIZE;
    let is_real_size = rows.len() == height && rows.iter().all(|row| row.cells_spanned() == width);
    let mut words = rows.iter().flat_map(|row| &row.words);
    let is_lettered = words.any(|word| begins_with_lettered_colour(&word.text));
    move |count| count.is_worded || is_lettered || (count.stands_out() && !is_real_size)
}

/// The rows of colours between their labels.
pub struct Between<'a> {
    pub rows: &'a [SpacedRow],
    pub labels: EndLabels,
    pub notes: Vec<Note>,
}

pub fn between_label_rows(mut rows: &[SpacedRow]) -> Between<'_> {
    let mut notes = Vec::new();
    let is_label = label_test(rows.iter().map(|spaced| &spaced.row).collect());
    let mut labels = EndLabels::default();
    while let [first, rest @ ..] = rows
        && let Some(count) = Count::of_row(&first.row).filter(&is_label)
    {
        notes.push(label_row_note(first.row.at));
        labels.first = Some(count);
        rows = rest;
    }
    while let [rest @ .., last] = rows
        && let Some(count) = Count::of_row(&last.row).filter(&is_label)
    {
        notes.push(label_row_note(last.row.at));
        labels.last = Some(count);
        rows = rest;
    }
    Between {
        rows,
        labels,
        notes,
    }
}

/// Which ends of the numbers are labels, given their counts, the colours' labels, and how many more
/// rows or columns the numbers have than the colours.
pub fn labels_of_numbers(counts: EndLabels, of_colours: EndLabels, spare: usize) -> EndLabels {
    let sure = |count: Option<Count>, label| count.filter(|own| own.is_worded || count == label);
    let mut labels = EndLabels {
        first: sure(counts.first, of_colours.first),
        last: sure(counts.last, of_colours.last),
    };
    let has_spare = |labels: EndLabels| spare > labels.first.iter().chain(&labels.last).count();
    if has_spare(labels) {
        labels.first = counts.first;
    }
    if has_spare(labels) {
        labels.last = counts.last;
    }
    labels
}

/// The counts that the rows' first words and last words make.
fn side_counts(rows: &[CardRow]) -> EndLabels {
    let first = rows.iter().map(|row| {
        let word = row.words.first().filter(|word| word.index == 0)?;
        Some(word.text.as_str())
    });
    let last = rows.iter().map(|row| {
        let word = row.words.last().filter(|word| word.index > 0)?;
        Some(word.text.as_str())
    });
    let count = |column: Option<Vec<&str>>| Count::of(&column?);
    EndLabels {
        first: count(first.collect()),
        last: count(last.collect()),
    }
}

/// The labels on either side of the colours.
pub fn label_columns(rows: &[CardRow]) -> EndLabels {
    let is_label = label_test(rows.iter().collect());
    let counts = side_counts(rows);
    EndLabels {
        first: counts.first.filter(&is_label),
        last: counts.last.filter(&is_label),
    }
}

/// The colours have lost their own labels, `of_colours`.
pub fn drop_columns_of_numbers(
    rows: &mut [CardRow],
    colours: &mut [CardRow],
    of_colours: EndLabels,
) -> Vec<Note> {
    let width = colours.iter().map(CardRow::extent).max().unwrap_or(0);
    let extent = rows.iter().map(CardRow::extent).max().unwrap_or(0);
    let counts = side_counts(rows);
    // Numbers cannot stand under a column that has no colours.
    let colours_are_indented = is_indented(colours) && of_colours.first.is_none();
    let spare =
        extent.saturating_sub(width) + usize::from(colours_are_indented && counts.first.is_some());
    let labels = labels_of_numbers(counts, of_colours, spare);
    let notes = drop_columns(rows, labels);

    // In a sheet, the grid without labels leaves their column empty.
    let reaches_past_colours = rows.iter().all(|row| row.len > width);
    match (of_colours.first, labels.first) {
        (Some(_), None) if is_indented(rows) && reaches_past_colours => drop_first_column(rows),
        (None, Some(_)) if colours_are_indented => drop_first_column(colours),
        _ => {}
    }
    notes
}

fn is_indented(rows: &[CardRow]) -> bool {
    rows.iter()
        .flat_map(|row| &row.words)
        .all(|word| word.index > 0)
}

fn drop_first_column(rows: &mut [CardRow]) {
    for row in rows {
        row.drop_first_cells(1);
    }
}

pub fn drop_columns(rows: &mut [CardRow], labels: EndLabels) -> Vec<Note> {
    let mut notes = Vec::new();
    if labels.first.is_some() {
        let note = note!(
            PassedOver,
            "the first column only counts the rows, so it is dropped as a label",
            "左端の列は連番なので、見出しとして読み飛ばしました"
        );
        notes.push(note.at(rows[0].at));
        drop_first_column(rows);
    }
    if labels.last.is_some() {
        let note = note!(
            PassedOver,
            "the last column only counts the rows, so it is dropped as a label",
            "右端の列は連番なので、見出しとして読み飛ばしました"
        );
        notes.push(note.at(rows[0].words.last().map_or(rows[0].at, |word| word.at)));
        rows.iter_mut().for_each(CardRow::drop_last_word);
    }
    notes
}

pub fn label_row_note(at: At) -> Note {
    note!(
        PassedOver,
        "this row only counts the columns, so it is dropped as a label",
        "この行は連番なので、見出しとして読み飛ばしました"
    )
    .at(at)
}
