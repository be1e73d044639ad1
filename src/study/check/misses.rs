//! What some rules expect of the games that they do not explain.

use super::likelihood::{Fit, possible_wins, raises_as_recorded};
use super::log::{Testable, TestableLog};
use crate::error::Result;
use crate::game::{Chests, Ending, OddsUp, Payout, Prizes, Raised, Reading, play_draw};

#[derive(Clone, Debug)]
pub struct Miss {
    /// Its place among the log's games.
    pub game: usize,
    pub chests: Chests,
    pub full_clear: bool,
    pub odds_ups: Vec<OddsUp>,
    /// Every win that some picks give, ascending, if the game has a bet.
    pub wins: Vec<u64>,
    /// Whether the odds-ups can have raised the chests that are recorded as raised.
    pub allows_raised: bool,
    /// The odds that the chests would show, if odds are recorded and no picks give them. They are
    /// those of the picks that come nearest.
    pub chest_odds: Option<Vec<Payout>>,
    /// The wins that are left once the raised chests and the odds shown are taken as recorded, as
    /// far as they can be.
    pub wins_as_recorded: Vec<u64>,
}

pub fn misses_under(log: &TestableLog, reading: Reading) -> Result<Vec<Miss>> {
    misses(log, &Fit::of(log, reading)?)
}

pub fn misses(log: &TestableLog, fit: &Fit) -> Result<Vec<Miss>> {
    let miss = |&place: &usize| {
        let logged = &log.games[place];
        let game = log.cards[logged.card].game.under(fit.reading);
        let standing = play_draw(&game, &logged.draw);
        Miss::of(place, &game.prizes, standing.ending(), logged)
    };
    fit.missed.iter().map(miss).collect()
}

impl Miss {
    fn of(place: usize, prizes: &Prizes, ending: Ending<'_>, logged: &Testable) -> Result<Miss> {
        let bet = logged.stake().map(|(bet, _)| bet);
        let wins = match bet {
            Some(bet) => possible_wins(prizes, ending, bet)?,
            None => Vec::new(),
        };
        let mut miss = Miss {
            game: place,
            chests: ending.won,
            full_clear: ending.full_clear,
            odds_ups: ending.odds_ups.to_vec(),
            allows_raised: true,
            chest_odds: None,
            wins_as_recorded: wins.clone(),
            wins,
        };
        if logged.raised.is_none() && logged.chest_odds.is_none() {
            return Ok(miss);
        }

        let picks = raises_as_recorded(ending, logged)?;
        let mut picks: Vec<Raised> = picks.into_iter().map(|(raised, _)| raised).collect();
        let unlike = |raised: &Raised| logged.odds_unlike(prizes, raised);
        let Some(&nearest) = picks.iter().min_by_key(|raised| unlike(raised)) else {
            miss.allows_raised = false;
            return Ok(miss);
        };
        if unlike(&nearest) == 0 {
            picks.retain(|raised| unlike(raised) == 0);
        } else {
            let odds = |column: usize| prizes.chest_pays(column, nearest.0[column]);
            miss.chest_odds = Some(prizes.chests().columns().map(odds).collect());
        }
        if let Some(bet) = bet {
            let win = |raised: &Raised| prizes.payout(ending, raised).medals(bet);
            miss.wins_as_recorded = picks.iter().map(win).collect();
            miss.wins_as_recorded.sort_unstable();
            miss.wins_as_recorded.dedup();
        }
        Ok(miss)
    }
}
