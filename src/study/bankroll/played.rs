//! The cards of a session, added up one by one so that none has to be kept.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Card, Game};
use crate::odds::{Position, means, solve};
use crate::study::cards::deck::numberings;
use crate::study::cards::wins::{MixedWins, Wins, wins};

/// Cards differ so much that the mean payout rate of fewer is often off by ten points or more.
const ENOUGH_CARDS: usize = 100;

/// What a bet wins on one card.
pub struct CardWins {
    card: Card,
    numberings: Vec<Round>,
}

impl CardWins {
    /// For one of so many `cards`. A numbering that pays less than `min_rate` is sat out, since a
    /// player at the machine sees the numbers.
    pub fn new(game: Game, cards: u64, bet: u64, min_rate: Option<f64>) -> Result<CardWins> {
        let round = |game: &Game| Round::new(game, bet, min_rate);
        let rounds: Result<_> = numberings(&game, cards)?.iter().map(round).collect();
        Ok(CardWins {
            card: game.card,
            numberings: rounds?,
        })
    }
}

struct Round {
    /// None if it is sat out.
    wins: Option<Wins>,
    unrounded_rate: f64,
}

impl Round {
    fn new(game: &Game, bet: u64, min_rate: Option<f64>) -> Result<Round> {
        /// `110%` is not quite 1.1 in floating point.
        const ROUNDING: f64 = 1e-12;
        let start = Position::start(game);
        if let Some(min_rate) = min_rate
            && let unrounded_rate = means(&start)?.payout_rate
            && unrounded_rate < min_rate - ROUNDING
        {
            return Ok(Round {
                wins: None,
                unrounded_rate,
            });
        }
        let odds = solve(&start)?.odds;
        Ok(Round {
            wins: Some(wins(&odds, bet)),
            unrounded_rate: odds.payout_rate,
        })
    }
}

#[derive(Default)]
pub struct SessionCards {
    /// Of the cards that are bet on.
    pub(super) mixed: MixedWins,
    unrounded_rates: f64,
    cards: u64,
    /// In cards, as `mixed` counts them.
    sat_out: f64,
    best_rate: f64,
    /// No more than [`ENOUGH_CARDS`].
    different: Vec<Card>,
}

impl SessionCards {
    pub fn add(&mut self, card: CardWins) {
        self.cards += 1;
        let share = 1.0 / card.numberings.len() as f64;
        for round in &card.numberings {
            match &round.wins {
                Some(wins) => {
                    self.mixed.add_share(wins, share);
                    self.unrounded_rates += round.unrounded_rate * share;
                }
                None => self.sat_out += share,
            }
            self.best_rate = self.best_rate.max(round.unrounded_rate);
        }
        if self.different.len() < ENOUGH_CARDS && !self.different.contains(&card.card) {
            self.different.push(card.card);
        }
    }

    /// What a round may win. One that is sat out leaves the medals as they were.
    pub(super) fn wins_of_a_round(&self, bet: u64) -> Wins {
        let played = self.summary().played;
        let mut wins = self.mixed.wins();
        wins.iter_mut().for_each(|(_, chance)| *chance *= played);
        if self.sat_out > 0.0 {
            match wins.binary_search_by_key(&bet, |&(win, _)| win) {
                Ok(place) => wins[place].1 += 1.0 - played,
                Err(place) => wins.insert(place, (bet, 1.0 - played)),
            }
        }
        wins
    }

    pub(super) fn summary(&self) -> PlayedSummary {
        let different = self.different.len();
        PlayedSummary {
            cards: self.cards,
            played: self.mixed.cards / (self.mixed.cards + self.sat_out),
            best_rate: self.best_rate,
            payout_rate_unrounded: self.unrounded_rates / self.mixed.cards,
            few_different: (different < ENOUGH_CARDS).then_some(different),
        }
    }
}

/// What a result says of its cards.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct PlayedSummary {
    pub cards: u64,
    /// The share of rounds with a bet.
    pub played: f64,
    /// Of the cards that are bet on. With none it is not a number, which JSON gives as null.
    pub payout_rate_unrounded: f64,
    #[serde(skip)]
    pub best_rate: f64,
    /// How many of the cards differ, if they are too few to stand for the game.
    #[serde(skip)]
    pub few_different: Option<usize>,
}
