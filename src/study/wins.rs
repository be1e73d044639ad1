//! The medals that a bet returns.

use std::collections::BTreeMap;

use crate::odds::Odds;

pub const MAX_MEDALS: u64 = 1_000_000_000_000;
pub const MAX_BET: u64 = 1_000_000;

/// Counts of medals, ascending, each with its chance.
pub type Wins = Vec<(u64, f64)>;

pub fn wins(odds: &Odds, bet: u64) -> Wins {
    // Several payouts may round down to the same win.
    let mut all = BTreeMap::new();
    for outcome in &odds.distribution {
        *all.entry(outcome.exact.medals(bet)).or_default() += outcome.probability;
    }
    all.into_iter().collect()
}

pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals
        .iter()
        .map(|&(medals, chance)| medals as f64 * chance)
        .sum()
}
