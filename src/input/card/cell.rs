//! How one cell is written.

use crate::error::{Result, error};
use crate::game::chain::Pair;
use crate::input::typed::{fold, is_dash, scaled};
use crate::lang::quote;

/// A cell as typed: 0 for no colour and for no number. The number is not yet checked against the wheel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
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

/// The cell at the start of folded text, and the text after it.
pub fn first_cell(text: &str) -> Option<(Cell, &str)> {
    let first = text.chars().next()?;
    let (colour, rest) = (colour(first)?, &text[first.len_utf8()..]);
    let after_colon = rest
        .strip_prefix(':')
        .filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()));
    let digits = match after_colon {
        Some(digits) if colour != 0 => digits,
        _ if colour == 0 || first.is_ascii_digit() => {
            return Some((Cell { colour, number: 0 }, rest));
        }
        _ => rest,
    };
    let (digits, mut rest) = digits.split_at(
        digits
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(digits.len()),
    );
    if after_colon.is_some() {
        // A spreadsheet takes `3:13` for a time, and adds the seconds.
        rest = rest.strip_prefix(":00").unwrap_or(rest);
    }
    Some((
        Cell {
            colour,
            number: if digits.is_empty() {
                0
            } else {
                digits.parse().ok()?
            },
        },
        rest,
    ))
}

/// A word that is exactly one cell. Spreadsheets also write `03:13:00` and `3.0`.
pub fn cell(word: &str) -> Option<Cell> {
    let word = word
        .strip_prefix('0')
        .filter(|time| time.contains(':'))
        .unwrap_or(word);
    let word = word
        .strip_suffix(".0")
        .filter(|digit| digit.parse::<u8>().is_ok())
        .unwrap_or(word);
    first_cell(word)
        .filter(|(_, rest)| rest.is_empty())
        .map(|(cell, _)| cell)
}

/// The pieces of a row typed without spaces: each cell, and each character that is part of none.
pub fn pieces(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match first_cell(word) {
            Some((_, rest)) => word.len() - rest.len(),
            None => word.chars().next()?.len_utf8(),
        };
        let piece;
        (piece, word) = word.split_at(length);
        Some(piece)
    })
}

/// A word of a grid of numbers.
pub fn number(word: &str) -> Option<usize> {
    if matches!(word, "." | "_" | "・") || (word.chars().count() == 1 && word.chars().all(is_dash))
    {
        return Some(0);
    }
    word.strip_suffix(".0")
        .unwrap_or(word)
        .parse()
        .ok()
        .filter(|_| !word.starts_with('+'))
}

/// `RG:3:1`: the pivot's and the second cell's colours, the column, and the turn.
pub fn read_pair(typed: &str) -> Result<Pair> {
    let folded = fold(typed);
    let pair = || {
        let [colours, column, turn] = folded.trim().split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [Some(pivot @ 1..), Some(second @ 1..)] =
            colours.chars().map(colour).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Pair {
            pivot,
            second,
            column: scaled(column, 0)?.try_into().ok()?,
            turn: scaled(turn, 0).filter(|&turn| turn < 4)? as u8,
        })
    };
    pair().ok_or_else(|| {
        error!(
            Syntax,
            "{typed} is not a pair; expected two colours, a column from 1 and a turn from 0 to 3, as in RG:3:1",
            "{typed} は読めません。RG:3:1 のように、色2つ・列（1から）・回転（0から3）を指定してください",
            typed = quote(typed)
        )
    })
}
