//! The medals that a bet returns.

use std::collections::BTreeMap;

use crate::game::Payout;
use crate::odds::Odds;

pub const MAX_MEDALS: u64 = 1_000_000_000_000;
pub const MAX_BET: u64 = 1_000_000;

/// Counts of medals, ascending, each with its chance.
pub type Wins = Vec<(u64, f64)>;

pub fn wins(odds: &Odds, bet: u64) -> Wins {
    let outcomes = odds.distribution.iter();
    wins_of(
        outcomes.map(|outcome| (outcome.exact, outcome.probability)),
        bet,
    )
}

pub fn wins_of(payouts: impl Iterator<Item = (Payout, f64)>, bet: u64) -> Wins {
    // Several payouts may round down to the same win.
    let mut all = BTreeMap::new();
    for (payout, chance) in payouts {
        *all.entry(payout.medals(bet)).or_default() += chance;
    }
    all.into_iter().collect()
}

/// The wins of a game on one of several cards, at random.
#[cfg(any(test, feature = "phone"))]
pub fn mixed(cards: &[Wins]) -> Wins {
    let mut all = BTreeMap::new();
    for &(win, chance) in cards.iter().flatten() {
        *all.entry(win).or_default() += chance / cards.len() as f64;
    }
    all.into_iter().collect()
}

pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals
        .iter()
        .map(|&(medals, chance)| medals as f64 * chance)
        .sum()
}
