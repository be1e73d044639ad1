//! From the outline of a card's table to its grids, without margins and labels.

use super::cell::is_cell;
use super::draft::Draft;
use super::edge_labels::{
    between_label_rows, drop_columns, drop_columns_of_numbers, label_columns,
};
use super::numbers::{colours_height, number_rows};
use super::outline::Outline;
use super::passed_over::spaces_for_cells;
use super::remarks::remark_note;
use super::row::CardRow;
use crate::error::Result;
use crate::game::REAL_SIZE;
use crate::input::table::TypedTable;

pub fn find_grids(table: &TypedTable) -> Result<Draft> {
    let mut outline = Outline::read(table)?;
    let split = colours_height(&outline)?;
    let upper = between_label_rows(&outline.rows[..split.unwrap_or(outline.rows.len())]);
    let mut draft = Draft {
        name: outline.passed_over.name.take(),
        colours: upper.rows.iter().map(|spaced| spaced.row.clone()).collect(),
        notes: outline
            .passed_over
            .remarks
            .iter()
            .map(remark_note)
            .collect(),
        ..Draft::default()
    };
    draft.notes.extend(upper.notes);
    if let Some(split) = split {
        let (numbers, notes) = number_rows(&outline, split)?;
        draft.numbers = Some(numbers);
        draft.notes.extend(notes);
    }
    draft.passed_over = outline.passed_over;

    drop_margin(&mut draft);
    let labels = label_columns(&draft.colours);
    draft.notes.extend(drop_columns(&mut draft.colours, labels));
    expand_compact_rows(&mut draft)?;
    if let Some(numbers) = &mut draft.numbers {
        let notes = drop_columns_of_numbers(numbers, &mut draft.colours, labels);
        draft.notes.extend(notes);
    }
    // An empty column may have stood between the labels and the card.
    drop_margin(&mut draft);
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
