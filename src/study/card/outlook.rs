//! What a game under way is worth, answered while a player waits: exactly if that is quick, and by
//! simulation if not.

use super::live::{Next, next_balls, next_balls_by};
use crate::error::{ErrorKind, Result};
use crate::odds::{Interval, Means, Position, estimate_means, solve};

/// On an uneven wheel, a position with more balls to come than this is too slow to solve.
const MOST_WEIGHTED_BALLS: usize = 5;
/// The games that are simulated from the position itself.
const GAMES: usize = 100_000;
/// The games that are simulated after each next ball.
const GAMES_FOR_A_BALL: usize = 10_000;
const SEED: u64 = 1;

/// The figures for the rest of a game, exact or simulated.
pub struct Outlook {
    pub means: Means,
    pub chest_rates: Vec<f64>,
    /// Given only for a bet, and only if the figures are exact.
    pub mean_medals: Option<f64>,
    /// Empty unless it was wanted.
    pub next: Vec<Next>,
    /// The payout rate's interval, if the figures are simulated.
    pub interval: Option<Interval>,
}

impl Outlook {
    pub fn of(position: &Position<'_>, wants_next: bool, bet: Option<u64>) -> Result<Outlook> {
        if is_slow_to_solve(position) {
            return Outlook::simulated(position, wants_next);
        }
        match Outlook::solved(position, wants_next, bet) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                Outlook::simulated(position, wants_next)
            }
            solved => solved,
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.interval.is_some()
    }

    fn solved(position: &Position<'_>, wants_next: bool, bet: Option<u64>) -> Result<Outlook> {
        let odds = solve(position)?.odds;
        let next = if wants_next {
            next_balls(position)?
        } else {
            Vec::new()
        };
        Ok(Outlook {
            means: Means::from(&odds),
            mean_medals: bet.map(|bet| odds.mean_medals(bet)),
            chest_rates: odds.chest_rates,
            next,
            interval: None,
        })
    }

    fn simulated(position: &Position<'_>, wants_next: bool) -> Result<Outlook> {
        let (means, chest_rates, interval) = estimate_means(position, GAMES, SEED);
        let next = if wants_next {
            next_balls_by(position, estimate_each)?
        } else {
            Vec::new()
        };
        Ok(Outlook {
            means,
            chest_rates,
            mean_medals: None,
            next,
            interval: Some(interval),
        })
    }
}

fn is_slow_to_solve(position: &Position<'_>) -> bool {
    let rules = &position.game.rules;
    let balls_to_come = rules.balls() - position.balls.len();
    rules.is_slow_to_solve() && balls_to_come > MOST_WEIGHTED_BALLS
}

fn estimate_each(positions: &[Position<'_>]) -> Result<Vec<Means>> {
    let estimate = |position| {
        let (means, _, _) = estimate_means(position, GAMES_FOR_A_BALL, SEED);
        means
    };
    Ok(positions.iter().map(estimate).collect())
}
