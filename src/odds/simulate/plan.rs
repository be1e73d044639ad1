//! Monte Carlo on all threads, in numbered chunks, so that one seed gives one result.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::Serialize;

use super::lookup::Lookup;
use super::results::Results;
use super::worker::Worker;
use crate::error::{Note, Result, error, note};
use crate::game::Game;
use crate::lang::grouped;
use crate::odds::cpu::Instructions;
use crate::odds::interval::Interval;
use crate::odds::random::generator;
use crate::odds::summary::Odds;

pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
/// The games that share a generator. Changing it changes every seeded result.
const CHUNK: u64 = 1 << 14;
/// Fewer games are played sooner than a table is made.
const WORTH_A_TABLE: u64 = 2 * CHUNK;

/// 95% intervals for a simulation's two main figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Intervals {
    /// For the payout rate.
    pub payout_rate: Interval,
    /// For the full-clear chance.
    pub full_clear: Interval,
}

/// Estimated odds. It serializes as `simulate --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The games played.
    pub games: u64,
    /// The seed that plays them again.
    pub seed: u64,
    /// Whether the run was stopped before its end.
    pub interrupted: bool,
    /// How far off the figures may be.
    pub intervals: Intervals,
    /// Where there were too many distinct payouts to keep, the significant digits that those of the
    /// distribution are rounded down to. No other figure is changed.
    pub binned: Option<u32>,
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
    /// The estimates on the way, if they were asked for.
    #[serde(skip)]
    pub(crate) course: Vec<Estimate>,
}

/// The payout rate that a run of so many games gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub games: u64,
    pub payout_rate: f64,
    pub interval: Interval,
}

impl Simulation {
    fn estimate(&self) -> Estimate {
        Estimate {
            games: self.games,
            payout_rate: self.odds.payout_rate,
            interval: self.intervals.payout_rate,
        }
    }

    pub(crate) fn binning_note(&self) -> Option<Note> {
        self.binned.map(|digits| {
            note!(
                Incomplete,
                "there are too many distinct payouts to keep, so the distribution's are rounded down to {digits} significant digits; the other figures are not",
                "配当の種類が多すぎるため、分布の配当は有効数字{digits}桁に切り捨ててまとめています（ほかの数値には影響しません）"
            )
        })
    }

    /// The distance from the payout rate to the farther end of its interval.
    pub(crate) fn reach(&self) -> f64 {
        self.intervals.payout_rate.reach(self.odds.payout_rate)
    }
}

pub struct Plan<'a> {
    /// From 1 to [`MAX_GAMES`]. With a precision it is the most to play, and none is as many as it
    /// takes.
    pub games: Option<u64>,
    pub seed: u64,
    /// Stop once the payout rate's interval is within this of it.
    pub precision: Option<f64>,
    /// Whether to keep the estimates on the way.
    pub keeps_course: bool,
    /// Set to end the run with the games finished so far.
    pub stop: &'a AtomicBool,
    /// Told of each chunk's games as they finish, and of the total now aimed at.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// A simulation under way.
struct Run<'a> {
    plan: &'a Plan<'a>,
    game: &'a Game,
    lookup: Option<Lookup>,
    results: Results,
    course: Vec<Estimate>,
}

impl<'a> Plan<'a> {
    /// So many games, with nobody watching.
    pub fn quiet(games: u64, seed: u64) -> Plan<'a> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Plan {
            games: Some(games),
            seed,
            precision: None,
            keeps_course: false,
            stop: &NEVER,
            progress: &|_, _| (),
        }
    }

    pub fn run(&self, game: &Game) -> Result<Simulation> {
        let most = self.games.unwrap_or(MAX_GAMES);
        // A game too large for a table is played directly, with the same results.
        let lookup = if most >= WORTH_A_TABLE {
            Lookup::new(game).ok()
        } else {
            None
        };
        let mut run = Run {
            plan: self,
            game,
            lookup,
            results: Results::default(),
            course: Vec::new(),
        };
        let mut goal = if self.precision.is_some() {
            most.min(4 * CHUNK)
        } else {
            most
        };
        let mut expected = goal;
        loop {
            let simulation = run.play_until(goal, expected)?;
            let goes_on = |&precision: &f64| {
                simulation.reach() > precision && goal < most && !simulation.interrupted
            };
            let Some(precision) = self.precision.filter(goes_on) else {
                return Ok(Simulation {
                    course: run.course,
                    ..simulation
                });
            };
            let needed = Interval::games_needed(
                simulation.odds.std_dev,
                game.payout_ceiling().to_f64(),
                precision,
            );
            if self.games.is_none() && needed > MAX_GAMES as f64 {
                return Err(error!(
                    OverLimit,
                    "a precision of {precision:e} needs about {needed:.0e} games, and the limit is {limit}",
                    "誤差 {precision:e} には約 {needed:.0e} ゲームが必要ですが、上限は{limit}ゲームです",
                    limit = grouped(MAX_GAMES)
                ));
            }
            // An interval narrows with the root of the games. An early, rough estimate is not
            // trusted far.
            let growth = (simulation.reach() / precision).powi(2).clamp(1.01, 16.0);
            goal = most.min(((goal as f64 * growth) as u64).next_multiple_of(CHUNK));
            expected = (needed as u64).clamp(goal, most);
        }
    }
}

impl Run<'_> {
    /// `expected` is the count of games that the whole run is likely to take.
    fn play_until(&mut self, goal: u64, expected: u64) -> Result<Simulation> {
        /// The first estimate that is kept, and the factor from each to the next.
        const FIRST_KEPT: u64 = 100;
        const SPACING: f64 = 1.5;
        while self.plan.keeps_course && !self.plan.stop.load(Relaxed) {
            let next = self
                .course
                .last()
                .map_or(FIRST_KEPT, |last| (last.games as f64 * SPACING) as u64);
            // A run can be taken up again only at the end of a chunk, so a shorter one is played by
            // itself.
            let estimate = match next {
                _ if next.next_multiple_of(if next < CHUNK { 1 } else { CHUNK }) >= goal => break,
                ..CHUNK => Plan::quiet(next, self.plan.seed).run(self.game)?.estimate(),
                _ => self
                    .play_chunks(next.next_multiple_of(CHUNK), expected)
                    .estimate(),
            };
            self.course.push(estimate);
        }
        let simulation = self.play_chunks(goal, expected);
        self.course.retain(|kept| kept.games < simulation.games);
        self.course
            .extend(self.plan.keeps_course.then(|| simulation.estimate()));
        Ok(simulation)
    }

    /// Each chunk that is begun is finished, so an interrupted run equals a shorter run with the
    /// same seed.
    fn play_chunks(&mut self, goal: u64, expected: u64) -> Simulation {
        let (plan, next) = (self.plan, AtomicU64::new(self.results.tally.count / CHUNK));
        let shares = rayon::broadcast(|_| {
            let mut worker = Worker::new(self.game, self.lookup.as_ref());
            while !plan.stop.load(Relaxed) || next.load(Relaxed) == 0 {
                let chunk = next.fetch_add(1, Relaxed);
                let games = goal.saturating_sub(chunk * CHUNK).min(CHUNK);
                if games == 0 {
                    break;
                }
                worker.play(
                    generator(plan.seed, chunk),
                    games as usize,
                    Instructions::Widest,
                );
                (plan.progress)(games, expected);
            }
            worker.finish()
        });
        shares
            .into_iter()
            .for_each(|share| self.results.merge(share));

        let (tally, odds) = (&self.results.tally, self.results.odds(&self.game.prizes));
        let intervals = Intervals {
            payout_rate: Interval::of_mean(
                odds.payout_rate,
                odds.std_dev,
                tally.count,
                self.game.payout_ceiling().to_f64(),
            ),
            full_clear: Interval::of_chance(tally.full_clears, tally.count),
        };
        let (games, binned) = (tally.count, self.results.digits);
        Simulation {
            games,
            seed: plan.seed,
            interrupted: games < goal,
            intervals,
            binned,
            odds,
            course: Vec::new(),
        }
    }
}
