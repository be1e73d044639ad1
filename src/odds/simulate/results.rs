//! Games counted by how they ended and what they paid, in bounded memory.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::game::{Ending, Payout, Prizes};
use crate::odds::bins::{ALL_DIGITS, MOST_PAYOUTS, cut};
use crate::odds::summary::{Odds, Outcome};
use crate::odds::tally::{Rate, Tally, nearest};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub tally: Tally,
    /// The sum of the payouts, in millionths.
    paid: u128,
    /// The sum of the payouts' squares would overflow, so their high and low 64 bits are added
    /// apart.
    squares_high: u128,
    squares_low: u128,
    highest: Payout,
    pub payouts: FxHashMap<Payout, u64>,
    /// The significant digits that each payout is cut down to: as many as keep them within the
    /// limit. That depends only on which payouts were seen, so threads cannot change it.
    pub digits: Option<u32>,
}

impl Results {
    pub fn record(&mut self, prizes: &Prizes, ending: Ending<'_>, payout: Payout, games: u64) {
        let exact = u128::from(payout.0);
        let square = exact * exact;
        let times = u128::from(games);
        self.tally.add(prizes, ending, games);
        self.paid += exact * times;
        self.squares_high += (square >> u64::BITS) * times;
        self.squares_low += u128::from(square as u64) * times;
        self.highest = self.highest.max(payout);
        self.count(payout, games);
    }

    pub fn merge(&mut self, other: Results) {
        self.tally.merge(&other.tally);
        self.paid += other.paid;
        self.squares_high += other.squares_high;
        self.squares_low += other.squares_low;
        self.highest = self.highest.max(other.highest);
        if other.digits_kept() < self.digits_kept() {
            self.bin(other.digits_kept());
        }
        for (payout, games) in other.payouts {
            self.count(payout, games);
        }
    }

    fn digits_kept(&self) -> u32 {
        self.digits.unwrap_or(ALL_DIGITS)
    }

    fn count(&mut self, payout: Payout, games: u64) {
        let binned = self.digits.map_or(payout, |digits| cut(payout, digits));
        *self.payouts.entry(binned).or_default() += games;
        while self.payouts.len() > MOST_PAYOUTS {
            self.bin(self.digits_kept() - 1);
        }
    }

    #[cold]
    fn bin(&mut self, digits: u32) {
        self.digits = Some(digits);
        for (payout, games) in std::mem::take(&mut self.payouts) {
            *self.payouts.entry(cut(payout, digits)).or_default() += games;
        }
    }

    pub fn odds(&self, prizes: &Prizes) -> Odds {
        let games = self.tally.count;
        let outcome =
            |(&payout, &seen): (&Payout, &u64)| Outcome::new(payout, seen as f64 / games as f64);
        let mut distribution: Vec<Outcome> = self.payouts.iter().map(outcome).collect();
        distribution.sort_unstable_by_key(|outcome| outcome.exact);
        let odds = self
            .tally
            .odds(prizes, &self.tally.mean(self.paid), distribution);
        match self.digits {
            None => odds,
            // A binned distribution would give these two wrongly.
            Some(_) => Odds {
                std_dev: self.variance().sqrt(),
                max_payout: self.highest.to_f64(),
                ..odds
            },
        }
    }

    fn variance(&self) -> f64 {
        let squares = (BigUint::from(self.squares_high) << u64::BITS) + self.squares_low;
        let whole = BigUint::from(self.tally.count) * Payout::BET.0;
        nearest(&Rate::new_raw(
            squares * self.tally.count - BigUint::from(self.paid).pow(2),
            whole.pow(2),
        ))
    }
}
