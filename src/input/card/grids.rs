//! From the outline of a text or CSV card to its grids, without margins and labels.

use super::cell::is_cell;
use super::draft::Draft;
use super::labels::{drop_label_column, has_label_column};
use super::numbers::{colours_height, number_rows};
use super::outline::Outline;
use super::passed_over::spaces_for_cells;
use super::row::CardRow;
use crate::error::{Note, Result};
use crate::game::REAL_SIZE;

pub fn find_grids(text: &str, notes: &mut Vec<Note>) -> Result<Draft> {
    let mut outline = Outline::read(text, notes)?;
    let mut numbers = None;
    if let Some(height) = colours_height(&outline)? {
        numbers = Some(number_rows(&outline, height, notes)?);
        outline.rows.truncate(height);
    }
    let mut draft = Draft {
        name: outline.passed_over.name.take(),
        passed_over: outline.passed_over,
        compact: false,
        colours: outline.rows.into_iter().map(|spaced| spaced.row).collect(),
        numbers,
    };

    drop_margin(&mut draft);
    let colours_are_labelled = has_label_column(&draft.colours);
    if colours_are_labelled {
        drop_label_column(&mut draft.colours, notes);
    }
    expand_compact_rows(&mut draft)?;

    // Numbers may well count 1, 2, 3, so they are a label only if the colours have one or there is
    // a column to spare.
    if let Some(numbers) = &mut draft.numbers {
        let width = draft.colours.iter().map(|row| row.len).max().unwrap_or(0);
        let has_spare_column = numbers.iter().any(|row| row.extent() > width);
        if has_label_column(numbers) && (colours_are_labelled || has_spare_column) {
            drop_label_column(numbers, notes);
        }
    }
    Ok(draft)
}

/// Drops the columns on the left in which nothing is typed.
fn drop_margin(draft: &mut Draft) {
    let numbers = draft.numbers.iter_mut().flatten();
    let rows = draft.colours.iter_mut().chain(numbers);
    let typed_rows: Vec<&mut CardRow> = rows.filter(|row| !row.words.is_empty()).collect();
    let indents = typed_rows.iter().map(|row| row.words[0].index);
    let margin = indents.min().unwrap_or(0);
    for row in typed_rows {
        row.drop_first_cells(margin);
    }
}

/// Parts the rows of colours that are typed as one word into their cells.
fn expand_compact_rows(draft: &mut Draft) -> Result<()> {
    // A spreadsheet pads a row typed into one cell, so there a lone word is a whole row only if
    // every row is a lone word.
    let all_lone_words = draft.colours.iter().all(|row| row.words.len() == 1);
    for row in &mut draft.colours {
        if !row.delimited || (all_lone_words && !is_cell(&row.words[0].text)) {
            let words_before = row.words.len();
            row.expand();
            draft.compact |= row.words.len() > words_before;
        }
    }
    if all_lone_words {
        refuse_uneven_indents(&draft.colours)?;
    }
    Ok(())
}

/// Narrow rows that begin at different places are a picture, with spaces for its empty cells.
fn refuse_uneven_indents(rows: &[CardRow]) -> Result<()> {
    let is_narrow = |row: &CardRow| !row.delimited && row.len < REAL_SIZE.0;
    if !rows.iter().all(is_narrow) {
        return Ok(());
    }
    let indent = |row: &CardRow| row.words[0].at.column;
    for row in rows {
        // A difference of one may be a stray space or a quote.
        if indent(row).abs_diff(indent(&rows[0])) > 1 {
            return Err(spaces_for_cells().at(row.at));
        }
    }
    Ok(())
}
