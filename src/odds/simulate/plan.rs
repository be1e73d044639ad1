//! Monte Carlo on all threads, in numbered chunks, so that one seed gives one result.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::lookup::Lookup;
use super::results::Results;
use super::simulation::{Estimate, Intervals, Simulation};
use super::worker::Worker;
use crate::error::{Result, error};
use crate::game::Game;
use crate::lang::grouped;
use crate::odds::cpu::Instructions;
use crate::odds::interval::Interval;
use crate::odds::random::generator;

pub const MAX_GAMES: u64 = 1_000_000_000_000_000;
/// The games that share a generator. Changing it changes every seeded result.
const CHUNK: u64 = 1 << 14;
/// With fewer games than this, making a table takes longer than playing them without one.
const WORTH_A_TABLE: u64 = 2 * CHUNK;
/// The games that a run to a precision plays before it first looks at its interval.
const FIRST_GOAL: u64 = 4 * CHUNK;
/// The factor from each goal to the next is within these. An early estimate is too rough to trust
/// far.
const LEAST_GROWTH: f64 = 1.01;
const MOST_GROWTH: f64 = 16.0;
/// The games behind the first estimate that is kept on the way.
const FIRST_KEPT: u64 = 100;
/// The factor from each kept estimate's games to the next one's.
const SPACING: f64 = 1.5;

/// What to simulate, and when to stop.
pub struct Plan<'a> {
    /// From 1 to [`MAX_GAMES`]. With a precision it is the most to play, and `None` plays as many
    /// as it takes.
    pub games: Option<u64>,
    pub seed: u64,
    /// Stop once the payout rate's interval is within this of it.
    pub precision: Option<f64>,
    /// Whether to keep the estimates on the way.
    pub keeps_trace: bool,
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
    trace: Vec<Estimate>,
}

impl<'a> Plan<'a> {
    /// So many games, with no progress reports and no way to stop early.
    pub fn quiet(games: u64, seed: u64) -> Plan<'a> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Plan {
            games: Some(games),
            seed,
            precision: None,
            keeps_trace: false,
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
            trace: Vec::new(),
        };
        let mut goal = if self.precision.is_some() {
            most.min(FIRST_GOAL)
        } else {
            most
        };
        let mut expected = goal;
        loop {
            let simulation = run.play_until(goal, expected)?;
            let can_go_on = goal < most && !simulation.interrupted;
            let precision = match self.precision {
                Some(precision) if can_go_on && simulation.reach() > precision => precision,
                _ => {
                    return Ok(Simulation {
                        trace: run.trace,
                        ..simulation
                    });
                }
            };
            let needed = self.games_needed(game, &simulation, precision)?;
            // An interval narrows with the square root of the games.
            let growth = (simulation.reach() / precision).powi(2);
            let grown = goal as f64 * growth.clamp(LEAST_GROWTH, MOST_GROWTH);
            goal = most.min((grown as u64).next_multiple_of(CHUNK));
            expected = needed.clamp(goal, most);
        }
    }

    /// Roughly the games that a precision takes. It refuses a run that would never end.
    fn games_needed(&self, game: &Game, so_far: &Simulation, precision: f64) -> Result<u64> {
        let ceiling = game.payout_ceiling().to_f64();
        let needed = Interval::games_needed(so_far.odds.std_dev, ceiling, precision);
        if self.games.is_none() && needed > MAX_GAMES as f64 {
            return Err(error!(
                OverLimit,
                "a precision of {precision:e} needs about {needed:.0e} games, and the limit is \
                 {limit}; ask for less precision",
                "誤差 {precision:e} には約 {needed:.0e} ゲームが必要ですが、\
                 上限は{limit}ゲームです。誤差を大きくしてください",
                limit = grouped(MAX_GAMES)
            ));
        }
        Ok(needed as u64)
    }
}

impl Run<'_> {
    /// `expected` is the count of games that the whole run is likely to take.
    fn play_until(&mut self, goal: u64, expected: u64) -> Result<Simulation> {
        while self.plan.keeps_trace {
            let games = self.next_kept();
            // The first chunk is played even after a stop, so its estimates are kept too.
            if games >= goal || games >= CHUNK && self.plan.stop.load(Relaxed) {
                break;
            }
            // A run can be taken up again only at the end of a chunk, so a shorter one is played by
            // itself.
            let simulation = if games < CHUNK {
                Plan::quiet(games, self.plan.seed).run(self.game)?
            } else {
                self.play_chunks(games, expected)
            };
            self.trace.push(simulation.estimate());
        }
        let simulation = self.play_chunks(goal, expected);
        self.trace.retain(|kept| kept.games < simulation.games);
        if self.plan.keeps_trace {
            self.trace.push(simulation.estimate());
        }
        Ok(simulation)
    }

    /// The games after which the next estimate is kept.
    fn next_kept(&self) -> u64 {
        let Some(last) = self.trace.last() else {
            return FIRST_KEPT;
        };
        let games = (last.games as f64 * SPACING) as u64;
        if games < CHUNK {
            games
        } else {
            games.next_multiple_of(CHUNK)
        }
    }

    /// Each chunk that is begun is finished, so an interrupted run equals a shorter run with the
    /// same seed.
    fn play_chunks(&mut self, goal: u64, expected: u64) -> Simulation {
        let plan = self.plan;
        let next = AtomicU64::new(self.results.tally.count / CHUNK);
        // On an uneven wheel most of the work is in drawing the balls, one by one.
        let instructions = match self.game.rules.pocket_weights {
            Some(_) => Instructions::Wide,
            None => Instructions::Widest,
        };
        let shares = rayon::broadcast(|_| {
            let mut worker = Worker::new(self.game, self.lookup.as_ref());
            // The first chunk is played even after a stop, so that there are figures to give.
            while !plan.stop.load(Relaxed) || next.load(Relaxed) == 0 {
                let chunk = next.fetch_add(1, Relaxed);
                let games = goal.saturating_sub(chunk * CHUNK).min(CHUNK);
                if games == 0 {
                    break;
                }
                let rng = generator(plan.seed, chunk);
                worker.play(rng, games as usize, instructions);
                (plan.progress)(games, expected);
            }
            worker.finish()
        });
        for share in shares {
            self.results.merge(share);
        }
        self.simulation(goal)
    }

    /// The figures from the games so far.
    fn simulation(&self, goal: u64) -> Simulation {
        let tally = &self.results.tally;
        let games = tally.count;
        let odds = self.results.odds(&self.game.prizes);
        let ceiling = self.game.payout_ceiling().to_f64();
        let intervals = Intervals {
            payout_rate: Interval::of_mean(odds.payout_rate, odds.std_dev, games, ceiling),
            full_clear: Interval::of_chance(tally.full_clears(), games),
        };
        Simulation {
            games,
            seed: self.plan.seed,
            interrupted: games < goal,
            intervals,
            binned: self.results.digits,
            odds,
            trace: Vec::new(),
        }
    }
}
