//! A whole log's clues, under one reading.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::game::{Multiple, OddsUpMode, Reading, play_draw};
use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::clue::Clue;
use crate::study::check::log::TestableLog;

/// Five odds-ups on a real card. A game with more ways to pick would slow the search and tell it
/// little, so it only tests what is found.
const MOST_WAYS: f64 = 7776.0;

/// The games that give the same clue.
#[derive(Clone)]
pub struct Alike {
    pub clue: Clue,
    /// Their places among the log's games.
    pub games: Vec<usize>,
}

#[derive(Clone)]
pub struct Evidence {
    pub reading: Reading,
    pub alike: Vec<Alike>,
    /// The places of the games that no prizes explain.
    pub hopeless: Vec<usize>,
}

impl Evidence {
    pub fn of(log: &TestableLog, reading: Reading) -> Result<Evidence> {
        let mut by_clue: BTreeMap<Clue, Vec<usize>> = BTreeMap::new();
        let mut hopeless = Vec::new();
        for (place, logged) in log.games.iter().enumerate() {
            if !logged.is_tested() {
                continue;
            }
            let game = &log.cards[logged.card].game.under(reading);
            let standing = play_draw(game, &logged.draw);
            if standing.ending().ways() > MOST_WAYS {
                continue;
            }
            match Clue::of(game, standing.ending(), logged)? {
                Some(clue) => by_clue.entry(clue).or_default().push(place),
                None => hopeless.push(place),
            }
        }
        let alike = by_clue
            .into_iter()
            .map(|(clue, games)| Alike { clue, games })
            .collect();
        Ok(Evidence {
            reading,
            alike,
            hopeless,
        })
    }

    pub fn mode(&self) -> OddsUpMode {
        self.reading.odds_up_mode
    }

    pub fn involving(&self, prize: Prize) -> impl Iterator<Item = &Alike> {
        let involves = move |alike: &&Alike| alike.clue.involves(prize);
        self.alike.iter().filter(involves)
    }

    /// The clues that these amounts do not fit.
    pub fn unexplained(&self, amounts: &Amounts) -> impl Iterator<Item = &Alike> {
        let is_missed = |alike: &&Alike| !alike.clue.fits(self.mode(), amounts);
        self.alike.iter().filter(is_missed)
    }

    /// The clues that fit these amounts, but not once a prize is as it was.
    pub fn calling(
        &self,
        amounts: &Amounts,
        prize: Prize,
        was: Multiple,
    ) -> impl Iterator<Item = &Alike> {
        let undone = amounts.with(prize, was);
        self.alike.iter().filter(move |alike| {
            alike.clue.fits(self.mode(), amounts) && !alike.clue.fits(self.mode(), &undone)
        })
    }

    /// Leaves out the games at some places, which ascend.
    pub fn without(mut self, places: &[usize]) -> Evidence {
        let is_kept = |place: &usize| places.binary_search(place).is_err();
        self.hopeless.retain(is_kept);
        for alike in &mut self.alike {
            alike.games.retain(is_kept);
        }
        self.alike.retain(|alike| !alike.games.is_empty());
        self
    }
}

pub fn count_games<'a>(alike: impl Iterator<Item = &'a Alike>) -> usize {
    alike.map(|alike| alike.games.len()).sum()
}
