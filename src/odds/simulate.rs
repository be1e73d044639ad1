//! Monte Carlo on all threads, in numbered chunks, so that one seed gives one result.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::Serialize;

use super::player::{Player, Results};
use super::table::Table;
use super::vector::Instructions;
use super::{Interval, Odds, Outcome, generator};
use crate::game::Game;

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
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
}

pub struct Plan<'a> {
    /// From 1 to [`MAX_GAMES`]. With a precision, the most to play.
    pub games: u64,
    pub seed: u64,
    /// Stop once the payout rate's interval is within this of it.
    pub precision: Option<f64>,
    /// Set to end the run with the games finished so far.
    pub stop: &'a AtomicBool,
    /// Told of each chunk's games as they finish, and of the total now aimed at.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl Plan<'_> {
    pub fn run(&self, game: &Game) -> Simulation {
        let table = if self.games >= WORTH_A_TABLE { Table::new(game).ok() } else { None };
        let mut results = Results::default();
        let mut goal = if self.precision.is_some() { self.games.min(4 * CHUNK) } else { self.games };
        loop {
            self.play_until(goal, game, table.as_ref(), &mut results);
            let simulation = self.summarise(game, &results, goal);
            let reach = simulation.intervals.payout_rate.reach(simulation.odds.payout_rate);
            match self.precision {
                Some(precision) if reach > precision && goal < self.games && !simulation.interrupted => {
                    // An interval narrows with the root of the games. An early, rough estimate is not trusted far.
                    let growth = (reach / precision).powi(2).clamp(1.01, 16.0);
                    goal = self.games.min(((goal as f64 * growth) as u64).next_multiple_of(CHUNK));
                }
                _ => return simulation,
            }
        }
    }

    /// Each chunk that is begun is finished, so an interrupted run equals a shorter run with the same seed.
    fn play_until(&self, goal: u64, game: &Game, table: Option<&Table>, results: &mut Results) {
        let next = AtomicU64::new(results.tally.count / CHUNK);
        let shares = rayon::broadcast(|_| {
            let mut player = Player::new(game, table);
            while !self.stop.load(Relaxed) || next.load(Relaxed) == 0 {
                let chunk = next.fetch_add(1, Relaxed);
                let games = goal.saturating_sub(chunk * CHUNK).min(CHUNK);
                if games == 0 {
                    break;
                }
                player.play(generator(self.seed, chunk), games as usize, Instructions::Widest);
                (self.progress)(games, goal);
            }
            player.finish()
        });
        shares.into_iter().for_each(|share| results.merge(share));
    }

    fn summarise(&self, game: &Game, Results { tally, payouts }: &Results, goal: u64) -> Simulation {
        let games = tally.count;
        let mut distribution: Vec<Outcome> =
            payouts.iter().map(|(&payout, &seen)| Outcome::new(payout, seen as f64 / games as f64)).collect();
        distribution.sort_unstable_by_key(|outcome| outcome.exact);
        let odds = tally.odds(game, distribution);
        let intervals = Intervals {
            payout_rate: Interval::of_mean(odds.payout_rate, odds.std_dev, games, game.payout_ceiling().to_f64()),
            full_clear: Interval::of_chance(tally.full_clears, games),
        };
        Simulation { games, seed: self.seed, interrupted: games < goal, intervals, odds }
    }
}
