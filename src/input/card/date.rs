//! Dates and times as titles. They are mostly digits, so they would pass for rows of colours.

use super::cell::{cell, is_cell, pieces};
use super::row::CardRow;
use crate::input::date::{Spelt, is_month};

/// The colours that have letters. A higher digit before a colon is likelier an hour.
const USUAL_COLOURS: u8 = 5;

/// Whether the line is a date, a time, or a date and then a time.
pub fn is_date_line(row: &CardRow) -> bool {
    match row.texts()[..] {
        [only] => begins_with_date(only) || is_time(only),
        [date, time] => begins_with_date(date) && is_time(time),
        _ => false,
    }
}

/// Whether a date such as `20260104` is also a row of cells, typed like the row below it.
pub fn is_row_like(date: &CardRow, below: &CardRow) -> bool {
    let cells = |row: &CardRow| row.words.iter().flat_map(|word| pieces(&word.text)).count();
    let only_cells = date
        .words
        .iter()
        .all(|word| pieces(&word.text).all(is_cell));
    only_cells && date.words.len() == below.words.len() && cells(date) == cells(below)
}

fn is_usual_cell(word: &str) -> bool {
    cell(word).is_some_and(|cell| cell.colour <= USUAL_COLOURS)
}

/// A counter may follow the date, as in `20260104_2`, or its time, as in `202601041930`.
fn begins_with_date(word: &str) -> bool {
    const YEAR_MONTH_DAY: usize = 8;
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let date = match digits {
        8 | 12 | 14 => &word[..YEAR_MONTH_DAY],
        _ => word.split_once('_').map_or(word, |(date, _)| date),
    };
    // Digits and dots are cells, unless they begin with a year.
    let is_marked = date.contains(['/', '-', '月']) || (digits >= 4 && date.starts_with("20"));
    let has_day = |text: &str| Spelt::read(text).is_some_and(|spelt| spelt.day.is_some());
    is_marked && (has_day(date) || has_day(word) || is_month(date))
}

fn is_time(word: &str) -> bool {
    let is_lettered_cell = |c: char| !c.is_ascii_digit() && is_cell(c.encode_utf8(&mut [0; 4]));
    let is_clock = Spelt::read(word).is_some_and(|spelt| spelt.day.is_none());
    is_clock && !is_usual_cell(word) && !word.contains(is_lettered_cell)
}
