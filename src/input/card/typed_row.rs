//! The rows of a table as a card needs them: all of them, blank or not.

use crate::error::{At, Result};
use crate::input::table::csv::{CsvRecord, CsvRecords};
use crate::input::table::{TypedCell, TypedTable, whole_rows};
use crate::input::typed::fold;
use crate::lang::join;

/// What parts cells, beside a tab.
pub const COMMAS: [char; 3] = [',', ';', '、'];
const SEPARATORS: [char; 4] = [',', ';', '、', '\t'];

pub struct TypedRow {
    /// At least one.
    pub cells: Vec<TypedCell>,
    /// The whole of it, as the name that it would give a card.
    pub caption: String,
    /// Whether only tabs part its cells, which may then be no more than space.
    pub is_tabbed: bool,
    pub is_in_sheet: bool,
}

impl TypedRow {
    pub fn at(&self) -> At {
        self.cells[0].at
    }

    fn of_sheet(cells: Vec<TypedCell>) -> TypedRow {
        TypedRow {
            caption: join(cells.iter().map(|cell| &cell.text), ",").replace('\n', " "),
            cells,
            is_tabbed: false,
            is_in_sheet: true,
        }
    }

    /// The lines of its only cell, each as a row. None if it has other cells, or only one line.
    pub fn lines_of_lone_cell(&self) -> Option<Vec<TypedRow>> {
        let mut typed = self.cells.iter().filter(|cell| !cell.text.is_empty());
        let only = typed.next().filter(|cell| cell.text.contains('\n'))?;
        if typed.next().is_some() {
            return None;
        }
        let mut rows = rows_of_lines(&only.text, only.at.line).ok()?;
        if self.is_in_sheet {
            for row in &mut rows {
                row.is_in_sheet = true;
                row.cells.iter_mut().for_each(|cell| cell.at = only.at);
            }
        }
        Some(rows)
    }
}

/// Rows are made as they are asked for, so that a huge file is refused early.
pub fn typed_rows(table: &TypedTable) -> Box<dyn Iterator<Item = Result<TypedRow>> + '_> {
    let text = match table {
        TypedTable::Sheet(typed, looks) => {
            return Box::new(whole_rows(typed, looks).map(TypedRow::of_sheet).map(Ok));
        }
        TypedTable::Text(text) => text,
    };
    let records = CsvRecords::new(text, 1, &SEPARATORS);
    Box::new(
        records.flat_map(|record| match record.and_then(rows_of_record) {
            Ok(rows) => rows.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }),
    )
}

fn rows_of_record(record: CsvRecord<'_>) -> Result<Vec<TypedRow>> {
    let line = record.fields[0].at.line;
    // A quote in a comment opens no cell, so it joins no lines.
    let first_mark = record.typed.chars().find(|c| matches!(c, '#' | '"'));
    if first_mark == Some('#') {
        rows_of_lines(record.typed, line)
    } else {
        rows_of_text(record.typed, line)
    }
}

fn rows_of_lines(text: &str, first: usize) -> Result<Vec<TypedRow>> {
    let mut rows = Vec::new();
    for (typed, line) in text.split('\n').zip(first..) {
        rows.extend(rows_of_text(typed, line)?);
    }
    Ok(rows)
}

/// Where commas part the cells, a tab is only more space.
pub fn rows_of_text(typed: &str, line: usize) -> Result<Vec<TypedRow>> {
    let folded = fold(typed);
    let before_comment = folded.split('#').next().unwrap_or_default();
    let mut outside_quotes = before_comment.split('"').step_by(2);
    let has_commas = outside_quotes.any(|part| part.contains(COMMAS));
    let separators: &[char] = if has_commas { &COMMAS } else { &SEPARATORS };
    let row = |record: CsvRecord<'_>| TypedRow {
        cells: record.fields,
        caption: record.typed.replace('\n', " "),
        is_tabbed: !has_commas && typed.contains('\t'),
        is_in_sheet: false,
    };
    // The line end makes a row of a blank line.
    let ended = format!("{typed}\n");
    let records = CsvRecords::new(&ended, line, separators);
    records.map(|record| record.map(row)).collect()
}
