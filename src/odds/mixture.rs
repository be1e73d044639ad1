//! The odds of one game on a card picked at random from several.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::bins::{ALL_DIGITS, MOST_PAYOUTS, binning_note, cut};
use super::summary::{Odds, Outcome, Sources};
use crate::error::Note;
use crate::game::Payout;

/// The odds of one game on a card picked at random. It serializes as the `game` of `survey --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mixture {
    /// The figures. A chest that a card lacks counts as not won.
    #[serde(flatten)]
    pub odds: Odds,
    /// If there were too many distinct payouts to keep, the significant digits that those of the
    /// distribution are rounded down to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binned: Option<u32>,
}

impl Mixture {
    pub(crate) fn binning_note(&self) -> Option<Note> {
        self.binned.map(binning_note)
    }
}

/// Cards' odds, added up in bounded memory.
#[derive(Default)]
pub struct Mixer {
    cards: f64,
    payout_rate: f64,
    /// The sum of each card's mean squared payout.
    squares: f64,
    full_clear: f64,
    chest_rates: Vec<f64>,
    from_chests: f64,
    from_odds_ups: f64,
    from_full_clear: f64,
    max_payout: f64,
    chances: FxHashMap<Payout, f64>,
    digits: Option<u32>,
}

impl Mixer {
    /// Adds odds that count as that share of a card.
    pub fn add_share(&mut self, odds: &Odds, share: f64) {
        self.cards += share;
        self.payout_rate += odds.payout_rate * share;
        self.squares += (odds.std_dev.powi(2) + odds.payout_rate.powi(2)) * share;
        self.full_clear += odds.full_clear * share;
        self.from_chests += odds.sources.chests * share;
        self.from_odds_ups += odds.sources.odds_ups * share;
        self.from_full_clear += odds.sources.full_clear * share;
        self.max_payout = self.max_payout.max(odds.max_payout);

        let widest = self.chest_rates.len().max(odds.chest_rates.len());
        self.chest_rates.resize(widest, 0.0);
        for (sum, rate) in self.chest_rates.iter_mut().zip(&odds.chest_rates) {
            *sum += rate * share;
        }
        for outcome in &odds.distribution {
            self.count(outcome.exact, outcome.probability * share);
        }
        while self.chances.len() > MOST_PAYOUTS {
            self.drop_a_digit();
        }
    }

    fn count(&mut self, payout: Payout, chance: f64) {
        let binned = self.digits.map_or(payout, |digits| cut(payout, digits));
        *self.chances.entry(binned).or_default() += chance;
    }

    fn drop_a_digit(&mut self) {
        self.digits = Some(self.digits.unwrap_or(ALL_DIGITS) - 1);
        for (payout, chance) in std::mem::take(&mut self.chances) {
            self.count(payout, chance);
        }
    }

    /// None if no card was added.
    pub fn finish(self) -> Option<Mixture> {
        if self.cards == 0.0 {
            return None;
        }
        let mean = |sum: f64| sum / self.cards;
        let outcome = |(&payout, &sum): (&Payout, &f64)| Outcome::new(payout, mean(sum).min(1.0));
        let mut distribution: Vec<Outcome> = self.chances.iter().map(outcome).collect();
        distribution.sort_unstable_by_key(|outcome| outcome.exact);
        let sources = Sources {
            chests: mean(self.from_chests),
            odds_ups: mean(self.from_odds_ups),
            full_clear: mean(self.from_full_clear),
        };
        let mut odds = Odds::new(
            mean(self.payout_rate),
            mean(self.full_clear),
            self.chest_rates.iter().copied().map(mean).collect(),
            sources,
            distribution,
        );
        // A binned distribution would give these two wrongly.
        if self.digits.is_some() {
            let variance = mean(self.squares) - odds.payout_rate.powi(2);
            odds.std_dev = variance.max(0.0).sqrt();
            odds.max_payout = self.max_payout;
        }
        Some(Mixture {
            odds,
            binned: self.digits,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card that pays each of these millionths equally often.
    fn evenly(payouts: std::ops::Range<u64>) -> Odds {
        let chance = 1.0 / (payouts.end - payouts.start) as f64;
        let mean = (payouts.start + payouts.end - 1) as f64 / 2e6;
        let sources = Sources {
            chests: mean,
            odds_ups: 0.0,
            full_clear: 0.0,
        };
        let outcomes = payouts.map(|payout| Outcome::new(Payout(payout), chance));
        Odds::new(mean, 0.0, vec![1.0], sources, outcomes.collect())
    }

    #[test]
    fn binning_changes_only_the_distribution() {
        let mut mixer = Mixer::default();
        mixer.add_share(&evenly(0..150_000), 1.0);
        mixer.add_share(&evenly(150_000..300_000), 1.0);
        let mixed = mixer.finish().unwrap();
        let whole = evenly(0..300_000);

        assert_eq!(mixed.binned, Some(5));
        assert_eq!(mixed.odds.distribution.len(), 120_000);
        assert_eq!(mixed.odds.max_payout, whole.max_payout);
        assert!((mixed.odds.std_dev - whole.std_dev).abs() < 1e-10);
        assert!((mixed.odds.win_rate - whole.win_rate).abs() < 1e-10);
    }
}
