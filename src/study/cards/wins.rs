//! The medals that a bet returns.

use std::collections::BTreeMap;

use rand_pcg::Pcg64Mcg;

use crate::game::Payout;
use crate::odds::{Alias, Odds};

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

/// What a card pays, held once for all the bets that were made on it.
pub struct Payouts {
    chances: Vec<(Payout, f64)>,
    alias: Alias<Payout>,
    /// Of the payout, in bets.
    pub variance: f64,
}

impl Payouts {
    pub fn new(chances: Vec<(Payout, f64)>) -> Payouts {
        let moment = |power: i32| -> f64 {
            let share = |&(payout, chance): &(Payout, f64)| payout.to_f64().powi(power) * chance;
            chances.iter().map(share).sum()
        };
        Payouts {
            variance: (moment(2) - moment(1).powi(2)).max(0.0),
            alias: Alias::new(&chances),
            chances,
        }
    }

    pub fn wins(&self, bet: u64) -> Wins {
        wins_of(self.chances.iter().copied(), bet)
    }

    pub fn mean_win(&self, bet: u64) -> f64 {
        let share = |&(payout, chance): &(Payout, f64)| payout.medals(bet) as f64 * chance;
        self.chances.iter().map(share).sum()
    }

    #[inline]
    pub fn draw_win(&self, bet: u64, rng: &mut Pcg64Mcg) -> u64 {
        self.alias.draw(rng).medals(bet)
    }
}

/// A short distribution with the same mean, for a game on one of several cards, at random. Payouts
/// within a tenth or so of each other are pooled, but for the small ones, whose rounding to medals
/// matters.
pub fn pooled(cards: &[Vec<(Payout, f64)>]) -> Vec<(Payout, f64)> {
    const SMALL: f64 = 3.0;
    const RATIO: f64 = 1.1;
    let mut kept: BTreeMap<Payout, f64> = BTreeMap::new();
    let mut pools: BTreeMap<u32, (f64, f64)> = BTreeMap::new();
    for &(payout, chance) in cards.iter().flatten() {
        let chance = chance / cards.len() as f64;
        if payout.to_f64() < SMALL {
            *kept.entry(payout).or_default() += chance;
        } else {
            let pool = pools.entry(payout.to_f64().log(RATIO) as u32).or_default();
            pool.0 += payout.0 as f64 * chance;
            pool.1 += chance;
        }
    }
    let pool = |(sum, chance): (f64, f64)| (Payout((sum / chance).round() as u64), chance);
    let pools = pools.into_values().map(pool);
    kept.into_iter().chain(pools).collect()
}

/// The wins of a game on one of several cards, at random.
#[derive(Default)]
pub struct MixedWins {
    pub cards: f64,
    /// Each win's chance, summed over the cards.
    chances: BTreeMap<u64, f64>,
}

impl MixedWins {
    pub fn add(&mut self, card: &Wins) {
        self.add_share(card, 1.0);
    }

    /// Adds wins that count as that share of a card.
    pub fn add_share(&mut self, card: &Wins, share: f64) {
        self.cards += share;
        for &(win, chance) in card {
            *self.chances.entry(win).or_default() += chance * share;
        }
    }

    pub fn wins(&self) -> Wins {
        let mean = |(&win, sum): (&u64, &f64)| (win, sum / self.cards);
        self.chances.iter().map(mean).collect()
    }
}

pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals
        .iter()
        .map(|&(medals, chance)| medals as f64 * chance)
        .sum()
}
