//! Guesses at the base odds, from which a search can start.
//!
//! Most games bear on several chests, and fit only once all of those are right. So where many base
//! odds are wrong, no change of one is a step towards them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::unknowns::Unknowns;
use crate::game::{Chests, Multiple};
use crate::study::check::amounts::{Amounts, Prize};

/// The prizes in force, and those with each guess at the base odds. No two are the same.
pub fn starts(unknowns: &Unknowns, evidence: &Evidence) -> Vec<Amounts> {
    let mut starts = vec![unknowns.in_force.clone()];
    for guess in [as_shown(unknowns, evidence), as_paid(unknowns, evidence)] {
        let start = unknowns.with_base_odds_of(&guess);
        if !starts.contains(&start) {
            starts.push(start);
        }
    }
    starts
}

/// Most often a chest is not raised, and shows its base odds.
fn as_shown(unknowns: &Unknowns, evidence: &Evidence) -> Amounts {
    let mut amounts = unknowns.in_force.clone();
    for &prize in &unknowns.prizes {
        let mut votes: BTreeMap<Multiple, usize> = BTreeMap::new();
        for alike in &evidence.alike {
            if let Some(shown) = alike.clue.shown(prize) {
                *votes.entry(shown).or_default() += alike.games.len();
            }
        }
        let commonest = votes.into_iter().min_by_key(|&(_, games)| Reverse(games));
        if let Some((shown, _)) = commonest {
            amounts.set(prize, shown);
        }
    }
    amounts
}

/// Games that paid the base odds of these chests and nothing more.
struct BaseOddsSum {
    chests: Chests,
    payout: f64,
    games: f64,
}

/// The tenths nearest to the base odds that best add up to the wins of games with no odds-up. It is
/// least squares, in which a game that is far off counts for less and less, since it may be a slip.
fn as_paid(unknowns: &Unknowns, evidence: &Evidence) -> Amounts {
    const ROUNDS: i32 = 200;
    /// A game counts as far off beyond one bet at first, and beyond 0.02 in the last round.
    const NARROWING: f64 = 0.98;
    let mut amounts = unknowns.in_force.clone();
    let [width] = unknowns.widths[..] else {
        return amounts;
    };
    let mut sums = Vec::new();
    for alike in &evidence.alike {
        if let Some((chests, payout)) = alike.clue.sum_of_base_odds() {
            let games = alike.games.len() as f64;
            sums.push(BaseOddsSum {
                chests,
                payout,
                games,
            });
        }
    }

    let prize = |column: usize| Prize::BaseOdds { width, column };
    let mut odds: Vec<f64> = (0..width)
        .map(|column| amounts[prize(column)].to_f64())
        .collect();
    for round in 0..ROUNDS {
        for column in 0..width {
            let step = mean_shortfall(&sums, &odds, column, NARROWING.powi(round));
            odds[column] = (odds[column] + step).clamp(0.0, Multiple::MAX.to_f64());
        }
    }
    for (column, odds) in odds.into_iter().enumerate() {
        amounts.set(prize(column), Multiple((odds * 10.0).round() as u32 * 100));
    }
    amounts
}

/// By how much these odds fall short of the wins of the games that won one chest.
fn mean_shortfall(sums: &[BaseOddsSum], odds: &[f64], column: usize, far_off: f64) -> f64 {
    let mut weighted = 0.0;
    let mut weights = 0.0;
    for sum in sums.iter().filter(|sum| sum.chests.has(column)) {
        let priced: f64 = sum.chests.columns().map(|column| odds[column]).sum();
        let shortfall = sum.payout - priced;
        let weight = sum.games / shortfall.abs().max(far_off);
        weighted += weight * shortfall;
        weights += weight;
    }
    if weights > 0.0 {
        weighted / weights
    } else {
        0.0
    }
}
