//! The medals that a bet returns.

use std::collections::BTreeMap;

use crate::odds::Odds;

pub const MAX_MEDALS: u64 = 1_000_000_000_000;
pub const MAX_BET: u64 = 1_000_000;

/// Counts of medals, ascending, each with its chance.
pub type Wins = Vec<(u64, f64)>;

pub fn wins(odds: &Odds, bet: u64) -> Wins {
    let each: Wins = odds
        .distribution
        .iter()
        .map(|outcome| (outcome.exact.medals(bet), outcome.probability))
        .collect();
    // Mixing adds up the payouts that round down to the same win.
    mixed([&each].into_iter())
}

/// The wins of a bet on one of several cards, at random.
pub fn mixed<'a>(cards: impl ExactSizeIterator<Item = &'a Wins>) -> Wins {
    let count = cards.len() as f64;
    let mut all = BTreeMap::new();
    for &(win, chance) in cards.flatten() {
        *all.entry(win).or_default() += chance / count;
    }
    all.into_iter().collect()
}

pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals
        .iter()
        .map(|&(medals, chance)| medals as f64 * chance)
        .sum()
}
