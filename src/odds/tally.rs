//! Counts of games or draws by how they ended. Integers add in any order, so threads cannot change
//! a total.

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::ToPrimitive;

use super::summary::{Odds, Outcome, Sources};
use crate::game::{Ending, Payout, Prizes, Sure, SurePay, Times};

/// An exact multiple of the bet.
pub type Rate = Ratio<BigUint>;

pub fn nearest(rate: &Rate) -> f64 {
    rate.to_f64()
        .expect("a rate is over at least one game or draw")
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: u64,
    times: Times<u64>,
}

impl Tally {
    pub fn of(prizes: &Prizes, endings: &[(Ending<'_>, u64)]) -> Tally {
        let mut tally = Tally::default();
        for &(ending, times) in endings {
            tally.add(prizes, ending, times);
        }
        tally
    }

    pub fn add(&mut self, prizes: &Prizes, ending: Ending<'_>, times: u64) {
        self.count += times;
        self.times.add(prizes.won(ending), times);
    }

    pub fn merge(&mut self, other: &Tally) {
        self.count += other.count;
        self.times.merge(&other.times);
    }

    pub fn full_clears(&self) -> u64 {
        self.times[Sure::FullClear]
    }

    /// The mean of payouts that add up to so many millionths.
    pub fn mean(&self, paid: u128) -> Rate {
        Rate::new_raw(paid.into(), BigUint::from(self.count) * Payout::BET.0)
    }

    /// Whatever the base odds and the full clears do not explain of the payout rate comes from
    /// odds-ups.
    pub fn odds(&self, prizes: &Prizes, payout_rate: &Rate, distribution: Vec<Outcome>) -> Odds {
        let paid = |prize, pays: Payout| u128::from(pays.0) * u128::from(self.times[prize]);
        let SurePay { chests, full_clear } = prizes.sure_pay(paid);
        let sources = Sources {
            chests: nearest(&self.mean(chests)),
            odds_ups: nearest(&(payout_rate - self.mean(chests + full_clear))),
            full_clear: nearest(&self.mean(full_clear)),
        };
        let columns = prizes.chests().columns();
        let share = |prize| self.times[prize] as f64 / self.count as f64;
        let chest_rates = columns.map(Sure::Chest).map(share).collect();
        Odds::new(
            nearest(payout_rate),
            share(Sure::FullClear),
            chest_rates,
            sources,
            distribution,
        )
    }
}
