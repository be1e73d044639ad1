//! A starting layout.

use std::ops::RangeInclusive;

use super::cells::{Cells, label, members};
use super::grid::{Grid, MAX_COLOUR};
use super::rules::MAX_POCKETS;
use crate::error::{Result, error};
use crate::lang::join;

pub const MAX_CRYSTALS: usize = 64;
/// The width and height of the machine's cards.
pub const REAL_SIZE: (usize, usize) = (6, 9);
pub const REAL_COLOURS: usize = 4;
/// The colours of a chance card.
pub const CHANCE_COLOURS: usize = 3;
pub const REAL_CRYSTALS: RangeInclusive<usize> = 9..=13;
/// The cells of a real crystal. They rest on the one printed layout.
pub const CRYSTAL_CELLS: RangeInclusive<usize> = 3..=6;
/// With fewer, a card line could be taken for a path.
pub const FEWEST_ROWS_IN_A_LINE: usize = 3;
/// How colours are written, by value. The higher ones have only their digits.
const LETTERS: [char; 6] = ['.', 'R', 'G', 'B', 'P', 'Y'];

pub fn letter(colour: u8) -> Option<char> {
    LETTERS.get(usize::from(colour)).copied()
}

/// A cell as it is written in a card file.
pub fn spell(colour: u8, number: u8) -> String {
    match (letter(colour), number) {
        (Some(letter), 0) => letter.into(),
        (Some(letter), _) => format!("{letter}{number}"),
        (None, 0) => colour.to_string(),
        (None, _) => format!("{colour}:{number}"),
    }
}

/// A starting layout: a colour, and perhaps a number, for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    colours: Grid,
    numbers: Grid,
    numbered: bool,
    crystals: Vec<Cells>,
}

impl Card {
    /// A card from its colours (1 red, 2 green, 3 blue, 4 purple, up to 9) and, if it has any, its
    /// numbers.
    ///
    /// ```
    /// use magical_mine::{Card, Grid};
    ///
    /// let colours = Grid::from_rows([[1, 2], [1, 2], [3, 3]])?;
    /// let numbers = Grid::from_rows([[7, 0], [0, 12], [0, 1]])?;
    /// let card = Card::from_grids(colours, Some(numbers))?;
    /// assert_eq!(card.line().as_deref(), Some("R7G/RG12/BB1"));
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the grids differ in size, a value is out of range, an empty cell has a number, or the
    /// card has no crystal or more than 64.
    pub fn from_grids(colours: Grid, numbers: Option<Grid>) -> Result<Card> {
        let numbers = numbers.unwrap_or_else(|| colours.blank());
        if numbers.blank() != colours.blank() {
            return Err(error!(
                Mismatch,
                "the colours and the numbers differ in size; give both the same rows and columns",
                "色と番号の表の大きさが違います。行と列の数をそろえてください"
            ));
        }
        let bad_colours = colours.holding(|colour| colour > MAX_COLOUR);
        let bad_numbers = numbers.holding(|number| usize::from(number) > MAX_POCKETS);
        if bad_colours != 0 || bad_numbers != 0 {
            return Err(error!(
                OutOfRange,
                "colours run up to {MAX_COLOUR}, and numbers up to {MAX_POCKETS}",
                "色は{MAX_COLOUR}まで、番号は{MAX_POCKETS}までです"
            ));
        }
        let empty = colours.holding(|colour| colour == 0);
        let numbered = numbers.holding(|number| number != 0);
        if empty & numbered != 0 {
            return Err(error!(
                Mismatch,
                "an empty cell has a number; remove it, or give the cell a colour",
                "空のマスに番号があります。番号を消すか、マスに色を書いてください"
            ));
        }
        Card::new(colours, numbers)
    }

    /// Colours are 0 to 9, and only cells with a colour have numbers.
    pub(crate) fn new(colours: Grid, mut numbers: Grid) -> Result<Card> {
        let crystals = label(&colours);
        let count = crystals.len();
        if count == 0 {
            return Err(error!(
                NoGrid,
                "every cell is empty; a card needs at least one crystal",
                "すべてのマスが空です。カードにはクリスタルが1個以上必要です"
            ));
        }
        if count > MAX_CRYSTALS {
            return Err(error!(
                OverLimit,
                "the card has {count} crystals; the limit is {MAX_CRYSTALS}",
                "クリスタルが{count}個あります。上限は{MAX_CRYSTALS}個です"
            ));
        }
        let numbered = numbers.cells().iter().any(|&number| number != 0);
        if !numbered {
            let occupied = colours.holding(|colour| colour != 0);
            for (cell, position) in members(occupied).zip(1..) {
                numbers.cells_mut()[cell] = position;
            }
        }
        Ok(Card {
            colours,
            numbers,
            numbered,
            crystals,
        })
    }

    /// The colours as written: 1 red, 2 green, 3 blue, 4 purple, up to 9.
    pub fn colours(&self) -> &Grid {
        &self.colours
    }

    /// The numbers as written or, on a card that had none, 1, 2, 3… in reading order.
    pub fn numbers(&self) -> &Grid {
        &self.numbers
    }

    /// Whether the card came with numbers of its own.
    pub fn is_numbered(&self) -> bool {
        self.numbered
    }

    /// The card on one line, as in `BRR9/B3R16R/…`. None if a colour has no letter, or there are
    /// fewer than three rows.
    pub fn line(&self) -> Option<String> {
        let lettered = self
            .colours
            .cells()
            .iter()
            .all(|&colour| letter(colour).is_some());
        let rows = self.spelled().map(|row| row.concat());
        (lettered && self.colours.height() >= FEWEST_ROWS_IN_A_LINE).then(|| join(rows, "/"))
    }

    /// Each row's cells as they are written, without the numbers that only name positions.
    pub(crate) fn spelled(&self) -> impl Iterator<Item = Vec<String>> {
        let cell =
            |(&colour, &number): (&u8, &u8)| spell(colour, if self.numbered { number } else { 0 });
        let rows = self.colours.rows().zip(self.numbers.rows());
        rows.map(move |(colours, numbers)| colours.iter().zip(numbers).map(cell).collect())
    }

    /// The count of cells of each colour that the card has.
    pub(crate) fn cells_by_colour(&self) -> Vec<usize> {
        let count = |colour| self.colours.holding(|own| own == colour).count_ones() as usize;
        (1..=MAX_COLOUR)
            .map(count)
            .filter(|&cells| cells > 0)
            .collect()
    }

    pub(crate) fn colour_count(&self) -> usize {
        self.cells_by_colour().len()
    }

    pub(crate) fn colour_of(&self, crystal: Cells) -> u8 {
        self.colours.cells()[crystal.trailing_zeros() as usize]
    }

    pub(crate) fn numbers_on(&self, cells: Cells) -> impl Iterator<Item = u8> {
        members(cells)
            .map(|cell| self.numbers.cells()[cell])
            .filter(|&number| number != 0)
    }

    pub(crate) fn cells_numbered(&self, number: u8) -> Cells {
        self.numbers.holding(|own| own == number)
    }

    /// The crystals with no number.
    pub(crate) fn bare_crystals(&self) -> impl Iterator<Item = Cells> {
        self.crystals
            .iter()
            .copied()
            .filter(|&cells| self.numbers_on(cells).next().is_none())
    }

    pub(crate) fn crystal(&self, label: u8) -> Cells {
        self.crystals[usize::from(label) - 1]
    }

    /// The crystals in reading order: label 1 first.
    pub(crate) fn crystals(&self) -> &[Cells] {
        &self.crystals
    }
}
