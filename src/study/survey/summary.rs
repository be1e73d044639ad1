//! The statistics that sum up many cards' figures.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::odds::{Interval, Means, Sample};

pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// What is kept of one card.
#[derive(Clone, Copy, Debug)]
pub struct Surveyed {
    pub crystals: u8,
    pub colours: u8,
    /// Whether our dealer deals cards of its size and counts.
    pub is_like_dealt: bool,
    /// How many times the survey was given this card.
    pub copies: u32,
    pub means: Means,
}

/// How the cards of a survey differ.
#[derive(Clone, Copy, Debug)]
pub enum Variety {
    /// Each has its own layout, and a few pay far more than the rest.
    Cards,
    /// They share one layout, and pay much alike.
    Numberings,
}

impl Variety {
    fn interval(self, rates: Sample) -> Interval {
        match self {
            Variety::Cards => rates.payout_rate_interval(),
            Variety::Numberings => rates.student_interval(),
        }
    }

    /// The variance that the interval allows for.
    pub fn variance(self, rates: Sample) -> f64 {
        match self {
            Variety::Cards => rates.payout_rate_variance(),
            Variety::Numberings => rates.variance,
        }
    }

    fn full_clear_interval(self, clears: Sample) -> Interval {
        match self {
            Variety::Cards => clears.full_clear_interval(),
            Variety::Numberings => clears.mild_full_clear_interval(),
        }
    }
}

/// Means over cards. The intervals are for the mean over all cards like them, and need two
/// different cards.
#[derive(Clone, Debug, Serialize)]
pub struct Average {
    pub cards: usize,
    #[serde(flatten)]
    pub means: Means,
    pub intervals: Option<MeanIntervals>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MeanIntervals {
    pub payout_rate: Interval,
    pub full_clear: Interval,
}

/// The cards that share a count of crystals or of colours.
#[derive(Clone, Debug, Serialize)]
pub struct Split {
    #[serde(flatten)]
    pub average: Average,
    /// Beside given cards, what our dealer's cards of the same counts pay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealt_payout_rate: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ByCrystals {
    pub crystals: u8,
    #[serde(flatten)]
    pub split: Split,
}

#[derive(Clone, Debug, Serialize)]
pub struct ByColours {
    pub colours: u8,
    #[serde(flatten)]
    pub split: Split,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Percentile {
    pub percentile: u8,
    #[serde(flatten)]
    pub means: Means,
}

/// The cards whose payout rate is at least `from` and below `to`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bin {
    pub from: f64,
    pub to: Option<f64>,
    pub cards: usize,
}

/// One figure of some cards. Copies of a card tell no more than the card does, so the count is
/// Kish's effective one.
pub fn sample<'a>(
    cards: impl Iterator<Item = &'a Surveyed> + Clone,
    figure: fn(&Means) -> f64,
) -> Sample {
    let all = Sample::of(cards.clone().map(|card| figure(&card.means)));
    let copies: f64 = cards.map(|card| f64::from(card.copies)).sum();
    Sample {
        count: all.count * all.count / copies,
        ..all
    }
}

impl Average {
    pub(super) fn of<'a>(
        cards: impl Iterator<Item = &'a Surveyed> + Clone,
        variety: Variety,
    ) -> Average {
        let rates = sample(cards.clone(), |means| means.payout_rate);
        let clears = sample(cards.clone(), |means| means.full_clear);
        let intervals = (rates.count > 1.0).then(|| MeanIntervals {
            payout_rate: variety.interval(rates),
            full_clear: variety.full_clear_interval(clears),
        });
        Average {
            cards: cards.count(),
            means: Means {
                payout_rate: rates.mean,
                full_clear: clears.mean,
            },
            intervals,
        }
    }
}

pub fn by_crystals(cards: &[Surveyed], variety: Variety) -> Vec<ByCrystals> {
    splits(cards, variety, |card| card.crystals)
        .map(|(crystals, split)| ByCrystals { crystals, split })
        .collect()
}

pub fn by_colours(cards: &[Surveyed], variety: Variety) -> Vec<ByColours> {
    splits(cards, variety, |card| card.colours)
        .map(|(colours, split)| ByColours { colours, split })
        .collect()
}

/// Each count that some card has, fewest first, with the cards that have it.
fn splits(
    cards: &[Surveyed],
    variety: Variety,
    count_of: fn(&Surveyed) -> u8,
) -> impl Iterator<Item = (u8, Split)> {
    let counts: BTreeSet<u8> = cards.iter().map(count_of).collect();
    counts.into_iter().map(move |count| {
        let alike = cards.iter().filter(|card| count_of(card) == count);
        let split = Split {
            average: Average::of(alike, variety),
            dealt_payout_rate: None,
        };
        (count, split)
    })
}

/// One figure of every card, ascending.
pub fn sorted(cards: &[Surveyed], figure: fn(&Means) -> f64) -> Vec<f64> {
    let mut figures: Vec<f64> = cards.iter().map(|card| figure(&card.means)).collect();
    figures.sort_unstable_by(f64::total_cmp);
    figures
}

/// Each of [`PERCENTILES`]. The two figures are ranked apart, so a row need not be one card's.
pub fn percentiles(sorted_rates: &[f64], sorted_clears: &[f64]) -> Vec<Percentile> {
    let row = |percentile| Percentile {
        percentile,
        means: Means {
            payout_rate: at(sorted_rates, percentile),
            full_clear: at(sorted_clears, percentile),
        },
    };
    PERCENTILES.map(row).to_vec()
}

/// The value at a percentile, by nearest rank.
fn at(sorted: &[f64], percentile: u8) -> f64 {
    let rank = (sorted.len() * usize::from(percentile)).div_ceil(100);
    sorted[rank - 1]
}

/// About a dozen bins of a round width. The last takes the long tail.
pub fn histogram(sorted: &[f64]) -> Vec<Bin> {
    let reach = at(sorted, 99);
    let thousandths = bin_width(reach);
    let edge = |bin: usize| bin as f64 * thousandths as f64 / 1e3;
    let last = (reach / edge(1)) as usize;
    let cards_below = |edge: f64| sorted.partition_point(|&rate| rate < edge);
    let bin = |bin| {
        let from = edge(bin);
        let to = (bin < last).then(|| edge(bin + 1));
        let cards = to.map_or(sorted.len(), cards_below) - cards_below(from);
        Bin { from, to, cards }
    };
    (0..=last).map(bin).collect()
}

/// The narrowest round width, in thousandths, at which the bins pass `reach`.
fn bin_width(reach: f64) -> u64 {
    const MOST_BINS: f64 = 16.0;
    /// The powers of ten at which the widths still fit in 64 bits.
    const POWERS: u32 = 18;
    (0..POWERS)
        .flat_map(|power| [10, 20, 25, 50].map(|step| step * 10u64.pow(power)))
        .find(|&width| width as f64 * MOST_BINS > reach * 1e3)
        .unwrap_or(u64::MAX)
}
