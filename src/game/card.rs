//! A starting layout.

use super::{Cells, Game, Grid, MAX_POCKETS, Rules, label};
use crate::error::{Result, error};

pub const MAX_CRYSTALS: usize = 64;
/// The width and height of the machine's cards.
pub const REAL_SIZE: (usize, usize) = (6, 9);
/// How colours are written, by value.
pub const LETTERS: [char; 10] = ['.', 'R', 'G', 'B', 'P', 'Y', '6', '7', '8', '9'];

/// A starting layout: a colour, and perhaps a number, for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    colours: Grid,
    numbers: Grid,
    numbered: bool,
    crystals: Vec<Cells>,
}

impl Card {
    /// Colours are 0 to 9, and only cells with a colour have numbers.
    pub(crate) fn new(colours: Grid, mut numbers: Grid) -> Result<Card> {
        let crystals = label(&colours);
        let count = crystals.len();
        if count == 0 {
            return Err(error!(
                "every cell is empty; a card needs at least one crystal",
                "すべてのマスが空です。カードにはクリスタルが1個以上必要です"
            ));
        }
        if count > MAX_CRYSTALS {
            return Err(error!(
                "the card has {count} crystals; the limit is {MAX_CRYSTALS}",
                "クリスタルが{count}個あります。上限は{MAX_CRYSTALS}個です"
            ));
        }
        let numbered = numbers.cells().iter().any(|&number| number != 0);
        if !numbered {
            let occupied = numbers.cells_mut().iter_mut().zip(colours.cells()).filter(|(_, colour)| **colour != 0);
            for ((number, _), position) in occupied.zip(1..) {
                *number = position;
            }
        }
        Ok(Card { colours, numbers, numbered, crystals })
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
    pub(crate) fn is_numbered(&self) -> bool {
        self.numbered
    }

    pub(crate) fn colour_count(&self) -> usize {
        (1..LETTERS.len() as u8).filter(|colour| self.colours.cells().contains(colour)).count()
    }

    /// Whether no crystal would fall.
    pub(crate) fn is_at_rest(&self) -> bool {
        let rules = Rules { pockets: MAX_POCKETS, ..Rules::default() };
        Game::new(self, &rules).is_ok_and(|game| game.start() == game.written())
    }

    /// The crystals in reading order: label 1 first.
    pub(crate) fn crystals(&self) -> &[Cells] {
        &self.crystals
    }
}
