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
/// Stands for a number that is not known.
pub const UNKNOWN_MARK: &str = "?";

pub fn letter(colour: u8) -> Option<char> {
    LETTERS.get(usize::from(colour)).copied()
}

/// A cell as it is written in a card file. With no number, it may still be marked as having one.
pub fn spell(colour: u8, number: u8, is_marked: bool) -> String {
    let number = match number {
        0 if is_marked => UNKNOWN_MARK.to_owned(),
        0 => String::new(),
        _ => number.to_string(),
    };
    match letter(colour) {
        Some(letter) => format!("{letter}{number}"),
        None if number.is_empty() => colour.to_string(),
        None => format!("{colour}:{number}"),
    }
}

/// A starting layout: a colour, and perhaps a number, for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    colours: Grid,
    numbers: Grid,
    /// The cells that have a number, though which is not known.
    unknown: Cells,
    /// `numbers`, with the lowest unused ones on the unknown cells. On an even wheel any would do.
    in_play: Grid,
    numbered: bool,
    /// Whether it has numbers that could not be read, so that balls are never cells' positions.
    is_unread: bool,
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
        Card::new(colours, numbers, 0)
    }

    /// Colours are 0 to 9, and only cells with a colour have numbers, known or `unknown`.
    pub(crate) fn new(colours: Grid, mut numbers: Grid, unknown: Cells) -> Result<Card> {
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
        let numbered = unknown != 0 || numbers.cells().iter().any(|&number| number != 0);
        if !numbered {
            let occupied = colours.holding(|colour| colour != 0);
            for (cell, position) in members(occupied).zip(1..) {
                numbers.cells_mut()[cell] = position;
            }
        }
        let mut in_play = numbers.clone();
        let unused = (1..=u8::MAX).filter(|number| !numbers.cells().contains(number));
        for (cell, number) in members(unknown).zip(unused) {
            in_play.cells_mut()[cell] = number;
        }
        Ok(Card {
            colours,
            numbers,
            unknown,
            in_play,
            numbered,
            is_unread: false,
            crystals,
        })
    }

    /// Says that it came from a picture, so that any numbers that it lacks were not made out.
    #[cfg(feature = "cli")]
    pub(crate) fn set_pictured(&mut self) {
        self.is_unread = !self.numbered;
    }

    /// Refuses whatever depends on which number is where, unless that is known.
    pub(crate) fn check_numbers(&self) -> Result<()> {
        if self.is_unread {
            return Err(error!(
                Mismatch,
                "no numbers were read from the picture, so the card takes no balls; add the \
                 numbers to the card line that show prints, and give that instead",
                "画像から番号を読み取れなかったので、入賞番号は使えません。show で表示される1行形式のカードに番号を足して、それを指定してください"
            ));
        }
        if self.unknown == 0 {
            return Ok(());
        }
        let width = self.colours.width();
        let places = || members(self.unknown).map(|cell| (cell / width + 1, cell % width + 1));
        let english = places().map(|(row, column)| format!("row {row}, column {column}"));
        let japanese = places().map(|(row, column)| format!("{row}段目{column}列目"));
        let (english, japanese) = (join(english, "; "), join(japanese, "、"));
        Err(error!(
            Mismatch,
            "this needs every number of the card; type the number in place of the ? at {english}",
            "この計算にはカードのすべての番号が必要です。{japanese}の ? を番号に直してください"
        ))
    }

    /// The colours as written: 1 red, 2 green, 3 blue, 4 purple, up to 9.
    pub fn colours(&self) -> &Grid {
        &self.colours
    }

    /// The numbers as written or, on a card that had none, 1, 2, 3… in reading order. A number
    /// that is not known, as that of `R?`, is 0.
    pub fn numbers(&self) -> &Grid {
        &self.numbers
    }

    pub(crate) fn unknown(&self) -> Cells {
        self.unknown
    }

    /// The cells with a number of their own, known or not.
    pub(crate) fn marked(&self) -> Cells {
        self.in_play.holding(|number| self.numbered && number != 0)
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
        let cell = |cell: usize| {
            let number = if self.numbered {
                self.numbers.cells()[cell]
            } else {
                0
            };
            spell(
                self.colours.cells()[cell],
                number,
                self.unknown >> cell & 1 == 1,
            )
        };
        let width = self.colours.width();
        (0..self.colours.height()).map(move |row| (row * width..).take(width).map(cell).collect())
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

    /// With stand-ins for those that are not known.
    pub(crate) fn numbers_on(&self, cells: Cells) -> impl Iterator<Item = u8> {
        members(cells)
            .map(|cell| self.in_play.cells()[cell])
            .filter(|&number| number != 0)
    }

    pub(crate) fn cells_numbered(&self, number: u8) -> Cells {
        self.in_play.holding(|own| own == number)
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
