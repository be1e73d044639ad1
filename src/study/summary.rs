//! The statistics that sum up many cards' figures.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::odds::{Interval, Means};

pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// What is kept of one dealt card.
#[derive(Clone, Copy, Debug)]
pub struct Dealt {
    pub crystals: usize,
    pub means: Means,
}

/// Means over cards. The intervals are for the mean over every card that could be dealt, and need
/// two cards.
#[derive(Clone, Debug, Serialize)]
pub struct Average {
    pub cards: usize,
    #[serde(flatten)]
    pub means: Means,
    pub intervals: Option<Spread>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub payout_rate: Interval,
    pub full_clear: Interval,
}

#[derive(Clone, Debug, Serialize)]
pub struct ByCrystals {
    pub crystals: usize,
    #[serde(flatten)]
    pub average: Average,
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

struct Sample {
    mean: f64,
    /// 0 for a single value.
    variance: f64,
    highest: f64,
}

impl Sample {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Sample {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.clone().map(|value| (value - mean).powi(2)).sum();
        Sample {
            mean,
            variance: squares / (count - 1.0).max(1.0),
            highest: values.fold(0.0, f64::max),
        }
    }
}

impl Average {
    pub(super) fn of<'a>(cards: impl Iterator<Item = &'a Dealt> + Clone) -> Average {
        let count = cards.clone().count();
        let rate = Sample::of(cards.clone().map(|card| card.means.payout_rate));
        let clear = Sample::of(cards.map(|card| card.means.full_clear));
        let intervals = (count > 1).then(|| {
            let of_rate = Interval::of_sample(rate.mean, rate.variance, count);
            let of_clear =
                Interval::of_skewed_sample(clear.mean, clear.variance, count, clear.highest);
            Spread {
                payout_rate: of_rate.not_negative(),
                full_clear: of_clear.not_negative(),
            }
        });
        Average {
            cards: count,
            means: Means {
                payout_rate: rate.mean,
                full_clear: clear.mean,
            },
            intervals,
        }
    }
}

/// The average for each count of crystals, fewest first.
pub fn by_crystals(dealt: &[Dealt]) -> Vec<ByCrystals> {
    let counts: BTreeSet<usize> = dealt.iter().map(|card| card.crystals).collect();
    let of_count = |crystals| ByCrystals {
        crystals,
        average: Average::of(dealt.iter().filter(|card| card.crystals == crystals)),
    };
    counts.into_iter().map(of_count).collect()
}

/// One figure of every card, ascending.
pub fn sorted(dealt: &[Dealt], figure: fn(&Means) -> f64) -> Vec<f64> {
    let mut figures: Vec<f64> = dealt.iter().map(|card| figure(&card.means)).collect();
    figures.sort_unstable_by(f64::total_cmp);
    figures
}

pub fn std_dev(values: &[f64]) -> f64 {
    Sample::of(values.iter().copied()).variance.sqrt()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::odds::{below, generator};
    use crate::study::deal::{Dealer, Layouts};
    use crate::study::progress::QUIET;
    use crate::study::survey::Surveyor;

    #[test]
    fn the_full_clears_interval_covers_the_mean_of_the_hardest_cards() {
        const SAMPLES: usize = 2000;
        let rules = Rules::default();
        let dealer = Dealer::new(
            1,
            Layouts::Dealt {
                crystals: 13..=13,
                colours: 4,
            },
            &rules,
        )
        .unwrap();
        let all = Surveyor {
            dealer: &dealer,
            rules: &rules,
            variants: &[],
            stats: false,
        }
        .run(1000, QUIET)
        .unwrap();
        let rng = &mut generator(1, 0);
        for cards in [200, 1000] {
            let covers = |_: &usize| {
                let sample: Vec<Dealt> = (0..cards)
                    .map(|_| all.dealt[below(rng, 1000) as usize])
                    .collect();
                let Interval { low, high } =
                    Average::of(sample.iter()).intervals.unwrap().full_clear;
                (low..=high).contains(&all.average.means.full_clear)
            };
            // 95% is 1,900, with a standard deviation of 10.
            let covered = (0..SAMPLES).filter(covers).count();
            assert!(
                (1880..1995).contains(&covered),
                "{cards} cards: {covered} of {SAMPLES}"
            );
        }
    }

    #[test]
    fn students_t_is_the_tables() {
        for (count, t) in [(2, 12.7062), (8, 2.3646), (31, 2.0423), (5_000_000, 1.96)] {
            assert!(
                (Interval::of_sample(0.0, count as f64, count).high - t).abs() < 1e-4,
                "{count}"
            );
        }
    }
}
