//! The cards of a session, added up one by one so that none has to be kept.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Card, Game};
use crate::odds::{Position, solve};
use crate::study::wins::{MixedWins, Wins, wins};

/// Cards differ so much that the mean payout rate of fewer is often off by ten points or more.
const ENOUGH_CARDS: usize = 100;

/// What a bet wins on one card.
pub struct CardWins {
    card: Card,
    wins: Wins,
    unrounded_rate: f64,
}

impl CardWins {
    pub fn new(game: Game, bet: u64) -> Result<CardWins> {
        let odds = solve(&Position::start(&game))?.odds;
        Ok(CardWins {
            card: game.card,
            wins: wins(&odds, bet),
            unrounded_rate: odds.payout_rate,
        })
    }
}

#[derive(Default)]
pub struct Played {
    pub(super) mixed: MixedWins,
    unrounded_rates: f64,
    /// No more than [`ENOUGH_CARDS`].
    different: Vec<Card>,
}

impl Played {
    pub fn add(&mut self, card: CardWins) {
        self.mixed.add(&card.wins);
        self.unrounded_rates += card.unrounded_rate;
        if self.different.len() < ENOUGH_CARDS && !self.different.contains(&card.card) {
            self.different.push(card.card);
        }
    }

    pub(super) fn summary(&self) -> PlayedSummary {
        let different = self.different.len();
        PlayedSummary {
            cards: self.mixed.cards,
            payout_rate_unrounded: self.unrounded_rates / self.mixed.cards as f64,
            few_different: (different < ENOUGH_CARDS).then_some(different),
        }
    }
}

/// What a result says of its cards.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct PlayedSummary {
    pub cards: u64,
    pub payout_rate_unrounded: f64,
    /// How many of the cards differ, if they are too few to stand for the game.
    #[serde(skip)]
    pub few_different: Option<usize>,
}
