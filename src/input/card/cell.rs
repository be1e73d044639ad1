//! How one cell is written.

use crate::error::{Result, error};
use crate::game::UNKNOWN_MARK;
use crate::game::chain::Pair;
use crate::input::typed::{fold, is_dash, scaled};
use crate::lang::quote;

/// What `?` is read as. Like most numbers, it is past every colour.
pub const UNKNOWN: usize = usize::MAX;

/// What a card's cell says: 0 for no colour and for no number. The number is not yet checked against the
/// wheel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub colour: u8,
    pub number: usize,
}

fn colour(c: char) -> Option<u8> {
    Some(match c.to_ascii_uppercase() {
        '.' | '_' | '・' => 0,
        'R' | '赤' | '〇' | '○' | '◯' => 1,
        'G' | '緑' | '×' => 2,
        'B' | '青' | '△' => 3,
        'P' | '紫' | '□' => 4,
        'Y' | '黄' => 5,
        digit => digit.to_digit(10)? as u8,
    })
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn starts_with_number(text: &str) -> bool {
    starts_with_digit(text) || text.starts_with(UNKNOWN_MARK)
}

/// The cell at the start of folded text, and the text after it.
fn first_cell(text: &str) -> Option<(Square, &str)> {
    let first = text.chars().next()?;
    let colour = colour(first)?;
    let rest = &text[first.len_utf8()..];

    if colour != 0
        && let Some(after_colon) = rest.strip_prefix(':')
        && starts_with_number(after_colon)
    {
        let (number, rest) = first_number(after_colon)?;
        // A spreadsheet takes `3:13` for a time, and adds the seconds.
        let rest = rest.strip_prefix(":00").unwrap_or(rest);
        return Some((Square { colour, number }, rest));
    }
    // After an empty cell or a colour written as a digit, a digit begins the next cell.
    if colour != 0 && !first.is_ascii_digit() && starts_with_number(rest) {
        let (number, rest) = first_number(rest)?;
        return Some((Square { colour, number }, rest));
    }
    Some((Square { colour, number: 0 }, rest))
}

/// The number at the start of text, and the text after it.
fn first_number(text: &str) -> Option<(usize, &str)> {
    if let Some(rest) = text.strip_prefix(UNKNOWN_MARK) {
        return Some((UNKNOWN, rest));
    }
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(length);
    Some((digits.parse().ok()?, rest))
}

/// A word that is exactly one cell. Spreadsheets also write `03:13:00` and `3.0`.
pub fn cell(mut word: &str) -> Option<Square> {
    if word.contains(':') {
        word = word.strip_prefix('0').unwrap_or(word);
    }
    if let Some(whole) = word.strip_suffix(".0")
        && whole.parse::<u8>().is_ok()
    {
        word = whole;
    }
    let (cell, rest) = first_cell(word)?;
    rest.is_empty().then_some(cell)
}

pub fn is_cell(word: &str) -> bool {
    cell(word).is_some()
}

/// Whether it begins with a colour that is no digit, as `R13` and `赤` do.
pub fn begins_with_lettered_colour(word: &str) -> bool {
    let first = word.chars().next().and_then(colour);
    first.is_some_and(|colour| colour != 0) && !starts_with_digit(word)
}

/// Whether two words are the colour and the number of one cell: `R` and `9`.
pub fn are_halves_of_a_cell(colour: &str, number: &str) -> bool {
    let is_bare_colour = begins_with_lettered_colour(colour) && colour.chars().count() == 1;
    is_bare_colour
        && first_number(number).is_some_and(|(number, rest)| number > 0 && rest.is_empty())
}

/// Whether it is one cell with a space in it: `R 9`.
pub fn is_spaced_cell(text: &str) -> bool {
    let halves = text.trim().split_once(' ');
    halves.is_some_and(|(colour, number)| are_halves_of_a_cell(colour, number.trim()))
}

/// The pieces of a row typed without spaces: each cell, and each character that is part of none.
pub fn pieces(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match first_cell(word) {
            Some((_, rest)) => word.len() - rest.len(),
            None => word.chars().next()?.len_utf8(),
        };
        let (piece, rest) = word.split_at(length);
        word = rest;
        Some(piece)
    })
}

/// How many of a word's characters are part of a cell.
pub fn characters_in_cells(word: &str) -> usize {
    pieces(word)
        .filter(|piece| first_cell(piece).is_some())
        .map(|cell| cell.chars().count())
        .sum()
}

/// A word of a grid of numbers, with 0 for none.
pub fn number(word: &str) -> Option<usize> {
    let is_one_dash = word.chars().count() == 1 && word.chars().all(is_dash);
    if is_one_dash || matches!(word, "." | "_" | "・") {
        return Some(0);
    }
    if word == UNKNOWN_MARK {
        return Some(UNKNOWN);
    }
    if word.starts_with('+') {
        return None;
    }
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// `RG:3:1`: the pivot's and the second cell's colours, the column, and the turn.
pub fn read_pair(typed: &str) -> Result<Pair> {
    pair(fold(typed).trim()).ok_or_else(|| {
        error!(
            Syntax,
            "{typed} is not a pair; expected two colours, a column from 1 and a turn from 0 to 3, \
             as in RG:3:1",
            "{typed} は読めません。RG:3:1 のように、色2つ・列（1から）・回転（0から3）を指定してください",
            typed = quote(typed)
        )
    })
}

fn pair(folded: &str) -> Option<Pair> {
    let parts: Vec<&str> = folded.split(':').collect();
    let [colours, column, turn] = parts[..] else {
        return None;
    };
    let colours: Vec<Option<u8>> = colours.chars().map(colour).collect();
    let [Some(pivot @ 1..), Some(second @ 1..)] = colours[..] else {
        return None;
    };
    let Some(turn @ 0..=3) = scaled(turn, 0) else {
        return None;
    };
    Some(Pair {
        pivot,
        second,
        column: scaled(column, 0)?.try_into().ok()?,
        turn: turn as u8,
    })
}
