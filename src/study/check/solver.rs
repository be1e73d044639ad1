//! Where the exact figures of a log's cards come from.

use crate::error::Result;
use crate::game::Game;
use crate::odds::{Position, means, solve};
use crate::study::wins::{Wins, wins};

pub trait Solver: Sync {
    fn payout_rate(&self, game: &Game) -> Result<f64>;

    /// What each of these bets may win.
    fn wins(&self, game: &Game, bets: &[u64]) -> Result<Vec<Wins>>;
}

/// Solves a card each time that it is asked.
pub struct Afresh;

impl Solver for Afresh {
    fn payout_rate(&self, game: &Game) -> Result<f64> {
        Ok(means(&Position::start(game))?.payout_rate)
    }

    fn wins(&self, game: &Game, bets: &[u64]) -> Result<Vec<Wins>> {
        let odds = solve(&Position::start(game))?.odds;
        Ok(bets.iter().map(|&bet| wins(&odds, bet)).collect())
    }
}
