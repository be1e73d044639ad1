//! The medals that a bet returns.

use std::collections::BTreeMap;

use crate::odds::Odds;

pub const MAX_MEDALS: u64 = 1_000_000_000_000;
pub const MAX_BET: u64 = 1_000_000;

/// Counts of medals, ascending, each with its chance.
pub type Wins = Vec<(u64, f64)>;

pub fn wins(odds: &Odds, bet: u64) -> Wins {
    let each = odds
        .distribution
        .iter()
        .map(|outcome| (outcome.exact.medals(bet), outcome.probability));
    mixed([each.collect::<Wins>()].iter())
}

/// The wins of a bet on one of several cards, at random.
pub fn mixed<'a>(cards: impl ExactSizeIterator<Item = &'a Wins>) -> Wins {
    let (count, mut all) = (cards.len() as f64, BTreeMap::new());
    cards
        .flatten()
        .for_each(|&(win, chance)| *all.entry(win).or_default() += chance / count);
    all.into_iter().collect()
}

pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals
        .iter()
        .map(|&(medals, chance)| medals as f64 * chance)
        .sum()
}
