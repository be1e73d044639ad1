//! Counts of games or draws by how they ended. Integers add in any order, so threads cannot change a total.

use num_rational::Ratio;
use num_traits::ToPrimitive;

use super::{Odds, Outcome, Sources};
use crate::game::{Chests, Ending, Game, MAX_SIDE, Payout};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: u64,
    pub full_clears: u64,
    pub chests: [u64; MAX_SIDE],
    /// The sum of the payouts, in [`Ending::PARTS`] of a millionth. At most 2^53 counts of 2^54 by 2^20 fit.
    paid: u128,
}

impl Tally {
    /// Counts an ending. What it pays goes to [`Tally::pay`].
    pub fn count(&mut self, won: Chests, full_clear: bool, times: u64) {
        self.count += times;
        self.full_clears += u64::from(full_clear) * times;
        won.columns().for_each(|column| self.chests[column] += times);
    }

    pub fn pay(&mut self, parts: u128, times: u64) {
        self.paid += parts * u128::from(times);
    }

    pub fn merge(&mut self, other: &Tally) {
        self.count += other.count;
        self.full_clears += other.full_clears;
        self.paid += other.paid;
        self.chests.iter_mut().zip(other.chests).for_each(|(own, other)| *own += other);
    }

    fn rate(&self, parts: u128) -> Ratio<u128> {
        Ratio::new(parts, u128::from(self.count) * u128::from(Payout::BET.0) * Ending::PARTS)
    }

    pub fn exact_payout_rate(&self) -> Ratio<u128> {
        self.rate(self.paid)
    }

    pub fn payout_rate(&self) -> f64 {
        nearest(&self.exact_payout_rate())
    }

    pub fn full_clear(&self) -> f64 {
        self.full_clears as f64 / self.count as f64
    }

    pub fn odds(&self, game: &Game, distribution: Vec<Outcome>) -> Odds {
        let parts = |payout: Payout, times: u64| u128::from(payout.0) * Ending::PARTS * u128::from(times);
        let chests = &self.chests[..game.width()];
        let from_chests =
            chests.iter().enumerate().map(|(column, &won)| parts(game.chests_pay(Chests::only(column)), won)).sum();
        let from_full_clears = parts(game.full_clear_pays(), self.full_clears);
        let sources = Sources {
            chests: nearest(&self.rate(from_chests)),
            odds_ups: nearest(&self.rate(self.paid - from_chests - from_full_clears)),
            full_clear: nearest(&self.rate(from_full_clears)),
        };
        let chest_rates = chests.iter().map(|&won| won as f64 / self.count as f64).collect();
        Odds::new(self.payout_rate(), self.full_clear(), chest_rates, sources, distribution)
    }
}

fn nearest(ratio: &Ratio<u128>) -> f64 {
    ratio.to_f64().expect("a tally is read only once it has counted something")
}
