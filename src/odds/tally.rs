//! Counts of games or draws by how they ended. Integers add in any order, so threads cannot change
//! a total.

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::ToPrimitive;

use super::summary::{Odds, Outcome, Sources};
use crate::game::{Ending, MAX_SIDE, Payout, Prizes, Sure, SurePay};

/// An exact multiple of the bet.
pub type Rate = Ratio<BigUint>;

pub fn nearest(rate: &Rate) -> f64 {
    rate.to_f64()
        .expect("a rate is over at least one game or draw")
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: u64,
    pub full_clears: u64,
    chests: [u64; MAX_SIDE],
}

impl Tally {
    pub fn of(endings: &[(Ending<'_>, u64)]) -> Tally {
        let mut tally = Tally::default();
        for &(ending, times) in endings {
            tally.add(ending, times);
        }
        tally
    }

    pub fn add(&mut self, ending: Ending<'_>, times: u64) {
        self.count += times;
        if ending.full_clear {
            self.full_clears += times;
        }
        for column in ending.won.columns() {
            self.chests[column] += times;
        }
    }

    pub fn merge(&mut self, other: &Tally) {
        self.count += other.count;
        self.full_clears += other.full_clears;
        for (own, other) in self.chests.iter_mut().zip(other.chests) {
            *own += other;
        }
    }

    /// The mean of payouts that add up to so many millionths.
    pub fn mean(&self, paid: u128) -> Rate {
        Rate::new_raw(paid.into(), BigUint::from(self.count) * Payout::BET.0)
    }

    /// Whatever the base odds and the full clears do not explain of the payout rate comes from
    /// odds-ups.
    pub fn odds(&self, prizes: &Prizes, payout_rate: &Rate, distribution: Vec<Outcome>) -> Odds {
        let times = |prize| match prize {
            Sure::Chest(column) => self.chests[column],
            Sure::FullClear => self.full_clears,
        };
        let paid = |prize, pays: Payout| u128::from(pays.0) * u128::from(times(prize));
        let SurePay { chests, full_clear } = prizes.sure_pay(paid);
        let sources = Sources {
            chests: nearest(&self.mean(chests)),
            odds_ups: nearest(&(payout_rate - self.mean(chests + full_clear))),
            full_clear: nearest(&self.mean(full_clear)),
        };
        let columns = prizes.chests().columns();
        let share = |times: u64| times as f64 / self.count as f64;
        let chest_rates = columns.map(|column| share(self.chests[column])).collect();
        Odds::new(
            nearest(payout_rate),
            share(self.full_clears),
            chest_rates,
            sources,
            distribution,
        )
    }
}
