//! Reads the words of a draft as colours and numbers, and says why a word is neither.

use super::cell::{Square, UNKNOWN, are_halves_of_a_cell, cell, number};
use super::row::{CardRow, Word};
use crate::error::{At, Error, Note, Result, error, note};
use crate::game::{Cells, Grid, MAX_COLOUR, MAX_CRYSTALS, UNKNOWN_MARK, off_the_wheel};
use crate::input::date::{is_date, turned_into_date};
use crate::lang::quote;

/// What a word says, with its place in the grid and in the file.
pub struct Placed<T> {
    pub value: T,
    /// The row and the column.
    pub place: (usize, usize),
    pub at: At,
}

pub fn read_cells(rows: &[CardRow]) -> Result<Vec<Placed<Square>>> {
    read_words(rows, |word| {
        cell(word).ok_or_else(|| not_a_cell(word, rows))
    })
}

pub fn read_numbers(rows: &[CardRow]) -> Result<Vec<Placed<usize>>> {
    read_words(rows, |word| number(word).ok_or_else(|| not_a_number(word)))
}

fn read_words<T>(rows: &[CardRow], read: impl Fn(&str) -> Result<T>) -> Result<Vec<Placed<T>>> {
    let mut values = Vec::new();
    for (row_index, row) in rows.iter().enumerate() {
        for Word { index, at, text } in &row.words {
            values.push(Placed {
                value: read(text).map_err(|error| error.at(*at))?,
                place: (row_index, *index),
                at: *at,
            });
        }
    }
    Ok(values)
}

/// A card's two grids, of one size.
pub struct CheckedGrids {
    pub colours: Grid,
    pub numbers: Grid,
    /// The cells with a `?`, and no number in the other grid.
    pub unknown: Cells,
    /// On the numbers that are used twice.
    pub notes: Vec<Note>,
}

impl CheckedGrids {
    /// Puts a number on the cell at `place`. A 0 is no number, and changes nothing.
    pub fn put_number(&mut self, typed: &Placed<usize>, pockets: usize) -> Result<()> {
        let number = typed.value;
        if number == 0 {
            return Ok(());
        }
        if number > pockets && number != UNKNOWN {
            return Err(off_the_wheel(number, pockets).at(typed.at));
        }
        if self.colours[typed.place] == 0 {
            return Err(error!(
                Mismatch,
                "the number {number} is on an empty cell; type 0 here, or give the cell a colour",
                "番号 {number} が空のマスにあります。ここを 0 にするか、マスに色を書いてください",
                number = if number == UNKNOWN {
                    UNKNOWN_MARK.to_owned()
                } else {
                    number.to_string()
                }
            )
            .at(typed.at));
        }
        let earlier = usize::from(self.numbers[typed.place]);
        let cell: Cells = 1 << (typed.place.0 * self.colours.width() + typed.place.1);
        if number == UNKNOWN {
            self.unknown |= if earlier == 0 { cell } else { 0 };
            return Ok(());
        }
        self.unknown &= !cell;
        if earlier != 0 && earlier != number {
            return Err(error!(
                Mismatch,
                "this cell's number is {number} here, but {earlier} among the colours; make them \
                 the same",
                "このマスの番号は {number} ですが、色の表では {earlier} です。\
                 どちらかに合わせてください"
            )
            .at(typed.at));
        }
        if earlier == 0 && self.uses_of(number) == 1 {
            let note = note!(
                CardCaveat,
                "the number {number} is used twice; its ball hits both",
                "番号 {number} が重複しています。入賞するとどちらもHITします"
            );
            self.notes.push(note.at(typed.at));
        }
        self.numbers[typed.place] = number as u8;
        Ok(())
    }

    fn uses_of(&self, number: usize) -> usize {
        let cells = self.numbers.cells().iter();
        cells.filter(|&&cell| usize::from(cell) == number).count()
    }
}

/// Whether the rows number the card's groups instead of giving their colours: they count on past
/// the last colour, and each such number stands on several cells.
pub fn are_group_numbers<'a>(rows: impl Iterator<Item = &'a CardRow>) -> bool {
    let mut uses = [0_usize; MAX_CRYSTALS + 1];
    let mut highest = 0;
    for word in rows.flat_map(|row| &row.words) {
        let Some(group @ 1..=MAX_CRYSTALS) = number(&word.text) else {
            return false;
        };
        uses[group] += 1;
        highest = highest.max(group);
    }
    let last_colour = usize::from(MAX_COLOUR);
    highest > last_colour && (last_colour + 1..=highest).all(|group| uses[group] > 1)
}

/// The refusal of `R 9` typed for `R9`, if that explains why the rows cannot be read.
pub fn parted_cell(rows: &[CardRow]) -> Option<Error> {
    let is_parted = |pair: &&[Word]| are_halves_of_a_cell(&pair[0].text, &pair[1].text);
    let mended_len = |row: &CardRow| row.len - row.words.windows(2).filter(is_parted).count();
    let are_uneven = rows.iter().any(|row| row.len != rows[0].len);
    let joining_evens_them = are_uneven
        && rows
            .iter()
            .all(|row| mended_len(row) == mended_len(&rows[0]));
    let mut pairs = rows
        .iter()
        .flat_map(|row| row.words.windows(2))
        .filter(is_parted);
    let pair = pairs.find(|pair| joining_evens_them || cell(&pair[1].text).is_none())?;
    let colour = &pair[0].text;
    let number = &pair[1].text;
    let error = error!(
        Syntax,
        "{typed} is a colour and its number typed apart; type them together, as {joined}",
        "{typed} は色と番号が離れています。{joined} のように続けて入力してください",
        typed = quote(&format!("{colour} {number}")),
        joined = quote(&format!("{colour}{number}"))
    );
    Some(error.at(pair[0].at))
}

pub fn not_a_cell(word: &str, rows: &[CardRow]) -> Error {
    let typed = quote(word);
    let is_high = number(word).is_some_and(|number| number > usize::from(MAX_COLOUR));
    if is_high && are_group_numbers(rows.iter()) {
        error!(
            Syntax,
            "{typed} is not a colour; these look like the numbers of groups, but a card needs its \
             colours (R G B P, or 1 to 4), since crystals of one colour join",
            "{typed} は色ではありません。グループの番号の表のようですが、同じ色どうしはつながるので、色（赤 緑 青 紫、または1から4）で書いてください"
        )
    } else if is_high {
        error!(
            Syntax,
            "{typed} is not a colour; this grid needs colours (R G B P Y or 1-9), and a grid of \
             numbers needs the heading \"numbers\" above it",
            "{typed} は色（1から9）ではありません。この表には色を書き、番号の表の上には「番号」という行を入れてください"
        )
    } else if is_date(word) {
        turned_into_date(word)
    } else {
        error!(
            Syntax,
            "{typed} is not a cell; expected a colour (R G B P Y or 1-9) and perhaps a number, as \
             in R13 or 1:13, or . for empty; if it is a note, move it above the card",
            "{typed} はマスとして読めません。色（R G B P Y、赤 緑 青 紫 黄、1から9）を書き、番号があれば R13 や 1:13 のように続けます。空のマスは . です。メモならカードの上に移してください"
        )
    }
}

fn not_a_number(word: &str) -> Error {
    if is_date(word) {
        return turned_into_date(word);
    }
    error!(
        Syntax,
        "{typed} is not a number; expected a pocket's number, or 0 for none; if it is a note, \
         move it above the card",
        "{typed} は番号として読めません。番号か、番号がなければ 0 を書いてください。メモならカードの上に移してください",
        typed = quote(word)
    )
}
