//! Where the exact figures of a log's cards come from.

use crate::error::Result;
use crate::game::{Game, Payout};
use crate::odds::{Position, means, solve};

pub trait Solver: Sync {
    fn payout_rate(&self, game: &Game) -> Result<f64>;

    /// Each payout, with its chance.
    fn payouts(&self, game: &Game) -> Result<Vec<(Payout, f64)>>;
}

/// Solves a card each time that it is asked.
pub struct Afresh;

impl Solver for Afresh {
    fn payout_rate(&self, game: &Game) -> Result<f64> {
        Ok(means(&Position::start(game))?.payout_rate)
    }

    fn payouts(&self, game: &Game) -> Result<Vec<(Payout, f64)>> {
        let odds = solve(&Position::start(game))?.odds;
        let outcomes = odds.distribution.iter();
        Ok(outcomes
            .map(|outcome| (outcome.exact, outcome.probability))
            .collect())
    }
}
