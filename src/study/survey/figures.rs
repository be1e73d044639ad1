//! What a survey found.

use serde::Serialize;

use super::mix::Mix;
use super::summary::{Average, Bin, ByColours, ByCrystals, Percentile, Surveyed};
use crate::game::Card;
use crate::odds::{Interval, Means, Mixture, Stats};
use crate::study::card::what_if::WhatIf;

/// The half-width of the payout rate's interval that [`SurveyFigures::cards_needed`] is for.
pub const PRECISION: f64 = 0.05;

#[derive(Clone, Debug, Serialize)]
pub struct SurveyFigures {
    #[serde(flatten)]
    pub average: Average,
    /// In all, for an interval of ±5 points on the payout rate.
    pub cards_needed: u64,
    /// The dealer's, if the cards were dealt.
    pub seed: Option<u64>,
    pub by_crystals: Vec<ByCrystals>,
    pub by_colours: Vec<ByColours>,
    pub percentiles: Vec<Percentile>,
    pub histogram: Vec<Bin>,
    /// Of the cards' payout rates. A game's volatility is in `game`.
    pub std_dev: f64,
    pub best: Extreme,
    pub worst: Extreme,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub what_if: Vec<WhatIf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// For given cards, and for dealt ones with `stats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Mixture>,
    /// For given cards, if any is like a real one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mix: Option<Mix>,
    /// How many of the given cards are the same as an earlier one.
    #[serde(skip)]
    pub repeats: usize,
    /// In the order dealt or given.
    #[serde(skip)]
    pub each: Vec<Surveyed>,
}

/// The first card that pays most, or least.
#[derive(Clone, Debug, Serialize)]
pub struct Extreme {
    /// Its place among the cards, from 1.
    pub index: u64,
    pub line: Option<String>,
    #[serde(flatten)]
    pub means: Means,
    #[serde(skip)]
    pub card: Card,
}

/// Where a card stands among those surveyed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rank {
    /// The share of them that pay less.
    pub rank: f64,
    /// For that share among all cards like them.
    pub rank_interval: Interval,
    #[serde(skip)]
    pub payout_rate: f64,
}

impl Rank {
    pub fn among(rates: impl ExactSizeIterator<Item = f64>, payout_rate: f64) -> Rank {
        let all = rates.len();
        let below = rates.filter(|&rate| rate < payout_rate).count();
        Rank {
            rank: below as f64 / all as f64,
            rank_interval: Interval::of_chance(below as u64, all as u64),
            payout_rate,
        }
    }

    /// A poor card is in the bottom 13%, and never in the top 87%.
    pub fn is_near_top(self) -> bool {
        self.rank >= 0.5
    }

    /// The share of the cards between it and the nearer end.
    pub fn to_nearer_end(self) -> f64 {
        self.rank.min(1.0 - self.rank)
    }
}

impl SurveyFigures {
    pub fn rank(&self, payout_rate: f64) -> Rank {
        Rank::among(
            self.each.iter().map(|card| card.means.payout_rate),
            payout_rate,
        )
    }
}
