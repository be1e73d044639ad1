//! Recorded games against every reading of the assumed rules.

use rayon::prelude::*;
use serde::Serialize;

use super::lottery::{Lottery, mean, wins};
use crate::error::{Result, error};
use crate::game::{Chests, Draw, Ending, Falling, Game, OddsUpMode, OddsUpTarget, Rules, Setting};
use crate::odds::{Interval, Position, generator};

/// One game of a log.
#[derive(Clone, Debug)]
pub struct Record {
    pub line: usize,
    /// Its place in the log's cards.
    pub card: usize,
    pub draw: Draw,
    pub chests: Option<Chests>,
    /// The bet and the win.
    pub stake: Option<(u64, u64)>,
}

/// A value for each assumed rule that a log can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    falling: Falling,
    chest_line: usize,
    odds_up_mode: OddsUpMode,
    odds_up_target: OddsUpTarget,
}

impl Reading {
    pub const SETTINGS: [Setting; 4] =
        [Setting::Falling, Setting::ChestLine, Setting::OddsUpMode, Setting::OddsUpTarget];

    pub fn all() -> Vec<Reading> {
        let mut all = Vec::new();
        for &falling in Falling::ALL {
            for chest_line in 0..=4 {
                for &odds_up_mode in OddsUpMode::ALL {
                    all.extend(OddsUpTarget::ALL.iter().map(|&odds_up_target| Reading {
                        falling,
                        chest_line,
                        odds_up_mode,
                        odds_up_target,
                    }));
                }
            }
        }
        all
    }

    pub fn over(self, rules: &Rules) -> Rules {
        let Reading { falling, chest_line, odds_up_mode, odds_up_target } = self;
        Rules { falling, chest_line, odds_up_mode, odds_up_target, ..rules.clone() }
    }
}

/// What some rules expect of a game that they do not explain.
#[derive(Clone, Debug)]
pub struct Miss {
    /// Its place among the records.
    pub record: usize,
    pub chests: Chests,
    /// Every win that some picks give, ascending, if the game has a bet.
    pub wins: Vec<u128>,
}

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

pub struct Check {
    /// Under the rules in force.
    pub misses: Vec<Miss>,
    /// Those that explain every game.
    pub readings: Vec<Reading>,
    /// The reading that misses fewest games and, of those, is nearest the rules in force, then the defaults.
    pub closest: (Reading, Vec<Miss>),
}

impl Check {
    pub fn run(cards: &[&Game], records: &[Record], rules: &Rules) -> Result<Check> {
        let tried = Reading::all()
            .into_par_iter()
            .map(|reading| Ok((reading, misses(cards, records, &reading.over(rules))?.len())));
        let tried: Vec<(Reading, usize)> = tried.collect::<Result<_>>()?;
        let distances =
            |reading: &Reading| [rules, &Rules::default()].map(|from| reading.over(rules).changed_from(from).len());
        let closest = tried.iter().min_by_key(|(reading, missed)| (missed, distances(reading)));
        let (closest, _) = *closest.expect("there are forty readings");
        Ok(Check {
            misses: misses(cards, records, rules)?,
            readings: tried.iter().filter(|(_, missed)| *missed == 0).map(|&(reading, _)| reading).collect(),
            closest: (closest, misses(cards, records, &closest.over(rules))?),
        })
    }
}

fn misses(cards: &[&Game], records: &[Record], rules: &Rules) -> Result<Vec<Miss>> {
    let games = cards.iter().map(|game| Game::new(&game.card, rules)).collect::<Result<Vec<_>>>()?;
    let mut misses = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let game = &games[record.card];
        let (mut board, mut odds_ups) = (game.start(), Vec::new());
        for balls in record.draw.lottas() {
            let struck = balls.iter().fold(0, |struck, &ball| struck | game.holders()[usize::from(ball) - 1]);
            game.play(&mut board, &[struck], |_, odds_up| odds_ups.push(odds_up));
        }
        let ending = Ending { odds_ups: &odds_ups, ..game.endings(&board)[0] };
        let wins = record.stake.map(|(bet, _)| possible_wins(game, ending, bet)).transpose()?.unwrap_or_default();
        if record.chests.is_some_and(|chests| chests != ending.won)
            || record.stake.is_some_and(|(_, win)| !wins.contains(&win.into()))
        {
            misses.push(Miss { record: index, chests: ending.won, wins });
        }
    }
    Ok(misses)
}

fn possible_wins(game: &Game, ending: Ending<'_>, bet: u64) -> Result<Vec<u128>> {
    const MOST_PAYOUTS: usize = 200_000;
    let mut payouts = vec![game.sure_payout(ending)];
    for &odds_up in ending.odds_ups {
        if payouts.len() > MOST_PAYOUTS {
            return Err(error!(
                "a game's odds-ups can be picked for more than {MOST_PAYOUTS} payouts, too many to check; leave out the wins",
                "オッズアップの付き方による配当が{MOST_PAYOUTS}通りを超え、照合できません。WIN の列を外してください"
            ));
        }
        payouts =
            game.gains(odds_up, ending.won).flat_map(|gain| payouts.iter().map(move |&payout| payout + gain)).collect();
        payouts.sort();
        payouts.dedup();
    }
    let mut wins: Vec<u128> = payouts.into_iter().map(|payout| payout.medals(bet)).collect();
    wins.dedup();
    Ok(wins)
}

impl Returns {
    /// None if no win is recorded. The range is from seeded logs drawn from the exact distributions, since a few games'
    /// total is far from normal.
    pub fn of(cards: &[&Game], records: &[Record]) -> Result<Option<Returns>> {
        const LOGS: usize = 20_000;
        let mut stakes: Vec<(usize, u64, u64)> =
            records.iter().filter_map(|record| record.stake.map(|(bet, win)| (record.card, bet, win))).collect();
        stakes.sort_unstable();
        let (mut totals, mut expected, mut rng) = (vec![0u64; LOGS], 0.0, generator(0, 0));
        for on_card in stakes.chunk_by(|a, b| a.0 == b.0) {
            let odds = [Position::start(cards[on_card[0].0]).solve()?.odds];
            for alike in on_card.chunk_by(|a, b| a.1 == b.1) {
                let wins = wins(&odds, alike[0].1)?;
                expected += alike.len() as f64 * mean(&wins);
                let lottery = Lottery::new(&wins);
                totals.iter_mut().for_each(|total| *total += alike.iter().map(|_| lottery.draw(&mut rng)).sum::<u64>());
            }
        }
        totals.sort_unstable();
        let staked = stakes.iter().map(|stake| stake.1).sum::<u64>() as f64;
        Ok((!stakes.is_empty()).then(|| Returns {
            games: stakes.len(),
            observed: stakes.iter().map(|stake| stake.2).sum::<u64>() as f64 / staked,
            exact: expected / staked,
            luck: Interval {
                low: totals[LOGS / 40] as f64 / staked,
                high: totals[LOGS - 1 - LOGS / 40] as f64 / staked,
            },
        }))
    }
}
