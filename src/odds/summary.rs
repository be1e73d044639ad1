//! The figures that `solve` and `simulate` both give.

use serde::Serialize;

use crate::game::Payout;

const ALL_BUT_SURE: f64 = 1.0f64.next_down();

/// One payout and its chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// As a multiple of the bet.
    pub payout: f64,
    /// Above 0.
    pub probability: f64,
    #[serde(skip)]
    pub(crate) exact: Payout,
}

impl Outcome {
    pub(crate) fn new(payout: Payout, probability: f64) -> Outcome {
        Outcome {
            payout: payout.to_f64(),
            probability,
            exact: payout,
        }
    }
}

/// The parts of the payout rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sources {
    /// From the chests' base odds.
    pub chests: f64,
    /// From odds-ups on chests that were won.
    pub odds_ups: f64,
    /// From the prize for an empty board.
    pub full_clear: f64,
}

/// What a card is worth. Rates and chances are fractions, and payouts are multiples of the bet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The mean payout.
    pub payout_rate: f64,
    /// The standard deviation of one game's payout.
    pub std_dev: f64,
    /// The chance of an empty board.
    pub full_clear: f64,
    /// The chance of a payout above 0.
    pub win_rate: f64,
    /// The chance of each chest, from the left.
    pub chest_rates: Vec<f64>,
    /// The highest payout: possible if solved, seen if simulated.
    pub max_payout: f64,
    /// Where the payout rate comes from.
    pub sources: Sources,
    /// Every payout, ascending.
    pub distribution: Vec<Outcome>,
}

impl Odds {
    pub(super) fn new(
        payout_rate: f64,
        full_clear: f64,
        chest_rates: Vec<f64>,
        sources: Sources,
        distribution: Vec<Outcome>,
    ) -> Odds {
        let spread =
            |outcome: &Outcome| outcome.probability * (outcome.payout - payout_rate).powi(2);
        let mut odds = Odds {
            payout_rate,
            std_dev: distribution.iter().map(spread).sum::<f64>().sqrt(),
            full_clear,
            win_rate: 0.0,
            chest_rates,
            max_payout: distribution.last().map_or(0.0, |outcome| outcome.payout),
            sources,
            distribution,
        };
        odds.win_rate = odds.at_least(Payout(1));
        odds
    }

    /// The chance of at least one full clear in so many games.
    pub(crate) fn full_clear_within(&self, games: u64) -> f64 {
        // 1 - (1 - p)^n, in a form that keeps the digits of a tiny p.
        let chance = (games as f64 * (-self.full_clear).ln_1p()).exp_m1().abs();
        // Rounding must not make it look sure, unless a full clear is sure in every game.
        if self.full_clear < 1.0 {
            chance.min(ALL_BUT_SURE)
        } else {
            chance
        }
    }

    /// The mean of the medals won on a bet, each win rounded down.
    pub(crate) fn mean_medals(&self, bet: u64) -> f64 {
        self.distribution
            .iter()
            .map(|outcome| outcome.exact.medals(bet) as f64 * outcome.probability)
            .sum()
    }

    /// The chance of this payout or more.
    pub(crate) fn at_least(&self, payout: Payout) -> f64 {
        let first = self
            .distribution
            .partition_point(|outcome| outcome.exact < payout);
        // A sure thing is exactly 1, which a sum of rounded chances need not be.
        if first == 0 {
            return 1.0;
        }
        let mut chance = 0.0;
        for outcome in &self.distribution[first..] {
            chance += outcome.probability;
        }
        chance.min(ALL_BUT_SURE)
    }
}
