//! What a log's games paid, beside what they should have.

use rayon::prelude::*;
use serde::Serialize;

use super::log::Log;
use super::solver::Solver;
use crate::error::Result;
use crate::game::{Reading, Rules};
use crate::odds::{Alias, Interval, generator};
use crate::study::labelled::LabelledCard;
use crate::study::progress::Progress;
use crate::study::wins::{Wins, mean};

/// The logs that are drawn to find the range of luck.
const LOGS: usize = 20_000;
/// How many of them lie beyond each end of that range: 2.5%.
const BEYOND: usize = LOGS / 40;
/// The cards that are solved, and held, at one time.
const ROUND: usize = 256;

/// The payout rate of the games with a recorded win.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Returns {
    pub games: usize,
    pub observed: f64,
    /// Of the same cards and bets, with wins rounded down.
    pub exact: f64,
    /// The range that holds the payout rates of 95% of such logs.
    pub luck: Interval,
}

/// What a log's cards pay, as the mean over its games.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub fitted: f64,
    /// None if the rules in force are the fitted ones.
    pub in_force: Option<f64>,
    /// Under the fitted rules.
    pub returns: Option<Returns>,
}

impl Rates {
    /// The log's cards are under the rules in force.
    pub fn of(
        log: &Log,
        in_force: &Rules,
        fitted: &Rules,
        solver: &dyn Solver,
        progress: Progress<'_>,
    ) -> Result<Rates> {
        let under_fitted = log.under(fitted)?;
        let other_rate = (in_force != fitted).then(|| mean_rate(log, solver, progress));
        Ok(Rates {
            fitted: mean_rate(&under_fitted, solver, progress)?,
            in_force: other_rate.transpose()?,
            returns: Returns::of(&under_fitted, Reading::of(fitted), solver, progress)?,
        })
    }
}

fn mean_rate(log: &Log, solver: &dyn Solver, progress: Progress<'_>) -> Result<f64> {
    let rate = |card: &LabelledCard| {
        progress(1, log.cards.len() as u64);
        let rate = solver.payout_rate(&card.game);
        rate.map_err(|error| error.within(card.label.origin()))
    };
    let rates: Vec<f64> = log.cards.par_iter().map(rate).collect::<Result<_>>()?;
    let sum: f64 = log.games.iter().map(|game| rates[game.card]).sum();
    Ok(sum / log.games.len() as f64)
}

struct Stake {
    card: usize,
    bet: u64,
    win: u64,
}

impl Returns {
    /// None if no win is recorded. The range is from seeded logs drawn from the exact
    /// distributions, since a few games' total is far from normal.
    pub fn of(
        log: &Log,
        reading: Reading,
        solver: &dyn Solver,
        progress: Progress<'_>,
    ) -> Result<Option<Returns>> {
        let stakes = sorted_stakes(log);
        if stakes.is_empty() {
            return Ok(None);
        }
        let by_card: Vec<&[Stake]> = stakes.chunk_by(|a, b| a.card == b.card).collect();
        let solve_card = |stakes: &&[Stake]| {
            let card = &log.cards[stakes[0].card];
            progress(1, by_card.len() as u64);
            let mut bets: Vec<u64> = stakes.iter().map(|stake| stake.bet).collect();
            bets.dedup();
            solver
                .wins(&card.game.under(reading), &bets)
                .map_err(|error| error.within(card.label.origin()))
        };

        let mut rng = generator(0, 0);
        let mut drawn_totals = vec![0u128; LOGS];
        let mut expected = 0.0;
        for round in by_card.chunks(ROUND) {
            let solved: Vec<Vec<Wins>> = round.par_iter().map(solve_card).collect::<Result<_>>()?;
            for (stakes, by_bet) in round.iter().zip(solved) {
                for (same_bet, wins) in stakes.chunk_by(|a, b| a.bet == b.bet).zip(by_bet) {
                    expected += same_bet.len() as f64 * mean(&wins);
                    let wins = Alias::new(&wins);
                    for total in &mut drawn_totals {
                        for _ in same_bet {
                            *total += u128::from(wins.draw(&mut rng));
                        }
                    }
                }
            }
        }
        drawn_totals.sort_unstable();

        let bets = stakes.iter().map(|stake| stake.bet).sum::<u64>() as f64;
        let won = stakes.iter().map(|stake| stake.win).sum::<u64>() as f64;
        Ok(Some(Returns {
            games: stakes.len(),
            observed: won / bets,
            exact: expected / bets,
            luck: Interval {
                low: drawn_totals[BEYOND] as f64 / bets,
                high: drawn_totals[LOGS - 1 - BEYOND] as f64 / bets,
            },
        }))
    }
}

/// The games with a recorded win, by card and then by bet.
fn sorted_stakes(log: &Log) -> Vec<Stake> {
    let mut stakes = Vec::new();
    for logged in &log.games {
        if let Some((bet, win)) = logged.stake() {
            stakes.push(Stake {
                card: logged.card,
                bet,
                win,
            });
        }
    }
    stakes.sort_unstable_by_key(|stake| (stake.card, stake.bet));
    stakes
}
