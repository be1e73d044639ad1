//! Notes that people type in the cells around a card.

use std::ops::Range;

use super::cell::{is_cell, is_spaced_cell, number};
use super::count::could_count;
use super::line::is_heading;
use super::row::SEPARATORS;
use crate::error::{Note, note};
use crate::game::{MAX_SIDE, REAL_SIZE};
use crate::input::csv::{Field, Record, Records};
use crate::input::typed::{fold, is_dash, plain};
use crate::lang::quote;

/// A card and its notes take fewer rows and columns than this.
const MOST_SEARCHED: usize = 8 * MAX_SIDE;

/// The text with spaces for the notes beside and below a block of cells of the real size, so that
/// every position stays true. None if there is no such block, or no note.
pub fn without_remarks(text: &str, notes: &mut Vec<Note>) -> Option<String> {
    let records = Records::new(text, 1, &SEPARATORS).map_while(Result::ok);
    let records: Vec<Record> = records.take(MOST_SEARCHED).collect();
    let (top, columns) = find_block(&records)?;
    let last_row = records.iter().rposition(|record| {
        let mut inside = record.fields.iter().take(columns.end).skip(columns.start);
        let has_data = inside.clone().any(|field| is_data(&fold(&field.text)));
        has_data && !inside.next().is_some_and(|field| is_wordy(&field.text))
    })?;

    let mut lines: Vec<Vec<char>> = text
        .split('\n')
        .map(|line| line.chars().collect())
        .collect();
    let notes_before = notes.len();
    for (row, record) in records.iter().enumerate().skip(top) {
        let mut follows_remark = false;
        for (column, field) in record.fields.iter().enumerate().take(MOST_SEARCHED) {
            let folded = fold(&field.text);
            if folded.starts_with('#') {
                break;
            }
            let is_beside = !columns.contains(&column);
            let is_below = row > last_row;
            // A number after a note belongs to it, as in `BET`, `100`.
            let is_its_figure =
                follows_remark && (is_below || column >= columns.end) && number(&folded).is_some();
            let is_in_place = is_beside || (is_below && is_wordy(&folded));
            follows_remark = is_in_place && is_remark(&folded);
            if follows_remark || is_its_figure {
                blank_out(&mut lines, record, column);
                notes.push(remark_note(field));
            }
        }
    }
    let lines: Vec<String> = lines.into_iter().map(String::from_iter).collect();
    (notes.len() > notes_before).then(|| lines.join("\n"))
}

/// The top row and the columns of the block with the most lettered cells, which leaves out labels.
fn find_block(records: &[Record]) -> Option<(usize, Range<usize>)> {
    let (width, height) = REAL_SIZE;
    let mut blocks = Vec::new();
    for (top, rows) in records.windows(height).enumerate() {
        for left in 0..rows[0].fields.len().min(MOST_SEARCHED) {
            let columns = left..left + width;
            let fields = rows
                .iter()
                .filter_map(|row| row.fields.get(columns.clone()))
                .flatten();
            let cells: Vec<String> = fields
                .map(|field| fold(&field.text))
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

fn is_data(folded: &str) -> bool {
    is_cell(folded) || is_spaced_cell(folded) || number(folded).is_some()
}

fn is_remark(folded: &str) -> bool {
    let is_divider = is_heading(folded) || folded.chars().all(is_dash);
    !is_data(folded) && !is_divider && !could_count(folded)
}

/// Whether it is more than a cell or a number with a slip in it.
fn is_wordy(text: &str) -> bool {
    let others = text.chars().filter(|c| !c.is_numeric());
    others.count() > 1 && !is_data(&fold(text))
}

/// Puts spaces for a field and its quotes.
fn blank_out(lines: &mut [Vec<char>], record: &Record, column: usize) {
    let start = record.fields[column].at;
    let next = record.fields.get(column + 1).map(|field| field.at);
    let record_end = record.fields[0].at.line + record.typed.matches('\n').count();
    let last_line = next.map_or(record_end, |at| at.line);
    for number in start.line..=last_line {
        let line = &mut lines[number - 1];
        let from = if number == start.line {
            start.column - 1
        } else {
            0
        };
        let mut to = line.len();
        if let Some(next) = next
            && number == last_line
        {
            let before_next = &line[..next.column - 1];
            let separator = before_next
                .iter()
                .rposition(|&c| SEPARATORS.contains(&plain(c)));
            to = separator.unwrap_or(from);
        }
        line[from..to].fill(' ');
    }
    // The quotes stay around a note of several lines, so that its row stays one row.
    if last_line > start.line {
        lines[start.line - 1][start.column - 1] = '"';
        lines[last_line - 1][0] = '"';
    }
}

fn remark_note(field: &Field) -> Note {
    note!(
        PassedOver,
        "{typed} is outside the card, so it is passed over as a note",
        "{typed} はカードの外にあるので、メモとして読み飛ばしました",
        typed = quote(&field.text)
    )
    .at(field.at)
}
