//! What some rules expect of the games that they do not explain.

use super::likelihood::{Fit, possible_wins};
use super::log::Log;
use crate::error::Result;
use crate::game::{Chests, OddsUp, play_draw};

#[derive(Clone, Debug)]
pub struct Miss {
    /// Its place among the log's games.
    pub game: usize,
    pub chests: Chests,
    pub odds_ups: Vec<OddsUp>,
    /// Every win that some picks give, ascending, if the game has a bet.
    pub wins: Vec<u64>,
}

pub fn misses(log: &Log, fit: &Fit) -> Result<Vec<Miss>> {
    let miss = |&index: &usize| {
        let logged = &log.games[index];
        let game = log.cards[logged.card].game.under(fit.reading);
        let standing = play_draw(&game, &logged.draw);
        let wins = match logged.stake() {
            Some((bet, _)) => possible_wins(&game.prizes, standing.ending(), bet)?,
            None => Vec::new(),
        };
        Ok(Miss {
            game: index,
            chests: standing.won,
            odds_ups: standing.odds_ups,
            wins,
        })
    };
    fit.missed.iter().map(miss).collect()
}
