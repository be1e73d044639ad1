//! What a log's games paid, beside what they should have.

use rayon::prelude::*;
use serde::Serialize;

use super::log::Log;
use crate::error::Result;
use crate::game::Reading;
use crate::odds::{Alias, Interval, Position, generator, solve};
use crate::study::progress::Progress;
use crate::study::wins::{mean, wins};

/// The logs that are drawn to find the range of luck, and how many of them lie beyond each of its ends.
const LOGS: usize = 20_000;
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
    /// What holds 95% of such logs.
    pub luck: Interval,
}

struct Stake {
    card: usize,
    bet: u64,
    win: u64,
}

impl Returns {
    /// None if no win is recorded. The range is from seeded logs drawn from the exact distributions, since a few games'
    /// total is far from normal.
    pub fn of(log: &Log, reading: Reading, progress: Progress<'_>) -> Result<Option<Returns>> {
        let staked = log.records.iter().filter_map(|record| {
            record.stake().map(|(bet, win)| Stake {
                card: record.card,
                bet,
                win,
            })
        });
        let mut stakes: Vec<Stake> = staked.collect();
        stakes.sort_unstable_by_key(|stake| (stake.card, stake.bet));
        let by_card: Vec<&[Stake]> = stakes.chunk_by(|a, b| a.card == b.card).collect();

        let (mut totals, mut expected, mut rng) = (vec![0u128; LOGS], 0.0, generator(0, 0));
        for round in by_card.chunks(ROUND) {
            let solved = round.par_iter().map(|stakes| {
                let card = &log.cards[stakes[0].card];
                progress(1, by_card.len() as u64);
                solve(&Position::start(&card.game.under(reading)))
                    .map_err(|error| error.within(card.label.origin()))
            });
            for (stakes, solution) in round.iter().zip(solved.collect::<Result<Vec<_>>>()?) {
                for alike in stakes.chunk_by(|a, b| a.bet == b.bet) {
                    let wins = wins(&solution.odds, alike[0].bet);
                    expected += alike.len() as f64 * mean(&wins);
                    let wins = Alias::new(&wins);
                    for total in &mut totals {
                        *total += alike
                            .iter()
                            .map(|_| u128::from(wins.draw(&mut rng)))
                            .sum::<u128>();
                    }
                }
            }
        }
        totals.sort_unstable();
        let bets = stakes.iter().map(|stake| stake.bet).sum::<u64>() as f64;
        Ok((!stakes.is_empty()).then(|| Returns {
            games: stakes.len(),
            observed: stakes.iter().map(|stake| stake.win).sum::<u64>() as f64 / bets,
            exact: expected / bets,
            luck: Interval {
                low: totals[BEYOND] as f64 / bets,
                high: totals[LOGS - 1 - BEYOND] as f64 / bets,
            },
        }))
    }
}
