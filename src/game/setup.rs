//! A card and rules that fit each other.

use super::crystals::Crystals;
use super::{Card, Chests, CrystalSet, MAX_CELLS, Multiple, Rules, members};
use crate::error::{Error, Result, error};

/// A card under a set of rules, ready to be played, solved or simulated.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) card: Card,
    pub(crate) rules: Rules,
    pub(super) crystals: Crystals,
    pub(super) base_odds: Vec<Multiple>,
    /// By the size of a group.
    pub(super) odds_ups: [Option<Multiple>; MAX_CELLS + 1],
    pub(super) smallest_odds_up: u8,
    /// The crystals that hold each of the wheel's numbers, number 1 first.
    holders: Vec<CrystalSet>,
}

impl Game {
    /// Joins a card and rules.
    ///
    /// # Errors
    ///
    /// If a number on the card is not on the wheel, the wheel has fewer pockets than the game has balls, or
    /// `chest_odds` does not have one entry for each column.
    pub fn new(card: &Card, rules: &Rules) -> Result<Game> {
        let highest = usize::from(card.numbers().cells().iter().copied().max().unwrap_or(0));
        if card.is_numbered() && highest > rules.pockets {
            return Err(Game::off_the_wheel(highest, rules.pockets));
        }
        let pockets = rules.pockets.max(highest);
        rules.check_balls_fit(pockets)?;
        let crystals = Crystals::new(card);
        let mut holders = vec![0; pockets];
        for (index, crystal) in crystals.list.iter().enumerate() {
            for number in members(crystal.cells).map(|cell| card.numbers().cells()[cell]).filter(|&number| number != 0)
            {
                holders[usize::from(number) - 1] |= 1 << index;
            }
        }
        Ok(Game {
            base_odds: rules.base_odds(card.colours().width())?,
            odds_ups: std::array::from_fn(|size| rules.odds_up_for(size)),
            smallest_odds_up: rules.odds_up.keys().next().map_or(u8::MAX, |&size| size as u8),
            card: card.clone(),
            rules: rules.clone(),
            crystals,
            holders,
        })
    }

    pub(crate) fn off_the_wheel(number: usize, pockets: usize) -> Error {
        error!(
            "the number {number} is not on the wheel, which runs from 1 to {pockets} (the setting pockets)",
            "番号 {number} はホイールにありません。番号は1から{pockets}までです（設定 pockets）"
        )
    }

    /// The size of the wheel, which grows to fit a card with no numbers.
    pub(crate) fn pockets(&self) -> usize {
        self.holders.len()
    }

    /// For each pocket, number 1 first, the crystals that hold its number.
    pub(crate) fn holders(&self) -> &[CrystalSet] {
        &self.holders
    }

    pub(crate) fn crystal_count(&self) -> usize {
        self.crystals.list.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.base_odds.len()
    }

    pub(crate) fn chests(&self) -> Chests {
        Chests::all(self.width())
    }

    pub(crate) fn base_odds(&self) -> &[Multiple] {
        &self.base_odds
    }
}
