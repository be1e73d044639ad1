//! Odds and payouts as whole numbers, so that the rules need no floating point.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};

use serde::{Serialize, Serializer};

/// Odds, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Multiple(pub u32);

impl Multiple {
    pub const ONE: Multiple = Multiple(1000);
    /// The largest that a setting may hold. An odds-up of 128 cells is at most 128 times this,
    /// which fits.
    pub const MAX: Multiple = Multiple(10_000_000);

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1e3
    }
}

/// A multiple of the bet, in millionths. Within the limits no game pays 2^54.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Payout(pub u64);

impl Payout {
    pub const ZERO: Payout = Payout(0);
    pub const BET: Payout = Payout(1_000_000);

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Compares these odds with recorded ones, which stop at three decimals.
    pub fn compare_with_shown(self, shown: Multiple) -> Ordering {
        let thousandths = self.0 / u64::from(Multiple::ONE.0);
        thousandths.cmp(&shown.0.into())
    }

    /// The medals won on a bet, rounded down (assumed). No bet is above a million, so they fit.
    pub fn medals(self, bet: u64) -> u64 {
        let whole_bets = self.0 / Payout::BET.0;
        let millionths = self.0 % Payout::BET.0;
        whole_bets * bet + millionths * bet / Payout::BET.0
    }
}

impl From<Multiple> for Payout {
    fn from(odds: Multiple) -> Payout {
        odds * Multiple::ONE
    }
}

impl Mul for Multiple {
    type Output = Payout;

    fn mul(self, other: Multiple) -> Payout {
        Payout(u64::from(self.0) * u64::from(other.0))
    }
}

impl Add for Payout {
    type Output = Payout;

    fn add(self, other: Payout) -> Payout {
        Payout(self.0 + other.0)
    }
}

impl Sum for Payout {
    fn sum<I: Iterator<Item = Payout>>(payouts: I) -> Payout {
        payouts.fold(Payout::ZERO, Add::add)
    }
}

impl fmt::Display for Multiple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Serialize for Multiple {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(Multiple::ONE.0) {
            serializer.serialize_u32(self.0 / Multiple::ONE.0)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}
