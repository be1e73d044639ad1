//! Dates and times as titles. They are mostly digits, so they would pass for rows of colours.

use super::cell::{cell, is_cell, pieces};
use super::row::CardRow;
use crate::input::typed::is_date;

/// The colours that have letters. A higher digit before a colon is likelier an hour.
const USUAL_COLOURS: u8 = 5;

/// Whether the line is a date, a time, or a date and then a time.
pub fn is_date_line(row: &CardRow) -> bool {
    match row.texts()[..] {
        [only] => begins_with_date(only) || (is_time(only) && !is_usual_cell(only)),
        [date, time] => begins_with_date(date) && is_time(time) && !is_usual_cell(time),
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

/// Anything may follow the date, as in `1/4(日)` or `20260104_2`.
fn begins_with_date(word: &str) -> bool {
    // `R8/1/4` counts its year by the era.
    let word = word
        .strip_prefix('R')
        .filter(|rest| rest.contains(['/', '年']))
        .unwrap_or(word);
    let (first, rest) = split_digits(word);
    let mut after_first = rest.chars();
    let mark = after_first.next();
    let (second, _) = split_digits(after_first.as_str());
    match mark {
        _ if is_date(word) || is_run_together_date(first) => true,
        Some('年' | '月' | '日' | '時') => !first.is_empty(),
        Some('/' | '-') => (is_year(first) || is_up_to(first, 31)) && is_up_to(second, 31),
        Some('.' | '_') => is_year(first) && is_up_to(second, 12),
        _ => false,
    }
}

/// `20260104`, perhaps with its time.
fn is_run_together_date(digits: &str) -> bool {
    matches!(digits.len(), 8 | 12 | 14)
        && is_year(&digits[..4])
        && is_up_to(&digits[4..6], 12)
        && is_up_to(&digits[6..8], 31)
}

fn is_time(word: &str) -> bool {
    let Some((hour, rest)) = word.split_once(':') else {
        return false;
    };
    let (minute, after) = split_digits(rest);
    let ends_there = !after.starts_with(|c: char| is_cell(c.encode_utf8(&mut [0; 4])));
    is_up_to(hour, 24) && minute.len() == 2 && is_up_to(minute, 59) && ends_there
}

fn is_year(digits: &str) -> bool {
    digits.len() == 4 && digits.starts_with("20")
}

fn is_up_to(digits: &str, most: u8) -> bool {
    digits.len() <= 2 && digits.parse().is_ok_and(|value: u8| value <= most)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
