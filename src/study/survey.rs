//! Exact odds over many dealt cards.

use rayon::prelude::*;
use serde::Serialize;

use super::{Dealer, PERCENTILES, Progress};
use crate::error::Result;
use crate::game::{Game, Rules};
use crate::odds::{Interval, Means, Position, student_95};

/// At 32 bytes a card.
pub const MAX_CARDS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Dealt {
    pub crystals: usize,
    pub means: Means,
}

/// Means over cards. The intervals are for the mean over every card that could be dealt, and need two cards.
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

#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    #[serde(flatten)]
    pub average: Average,
    pub seed: u64,
    pub by_crystals: Vec<ByCrystals>,
    pub percentiles: Vec<Percentile>,
    pub histogram: Vec<Bin>,
    /// In the order dealt.
    #[serde(skip)]
    pub dealt: Vec<Dealt>,
}

impl Survey {
    /// Solves the dealer's first `cards` cards, at least one.
    pub fn run(dealer: &Dealer, rules: &Rules, cards: u64, progress: Progress<'_>) -> Result<Survey> {
        const ROUND: u64 = 1 << 14;
        let solve = |index| {
            let game = Game::new(&dealer.deal(index)?, rules)?;
            let means = Position::start(&game).means()?;
            progress(1, cards);
            Ok(Dealt { crystals: game.crystal_count(), means })
        };
        let mut dealt = Vec::with_capacity(cards as usize);
        for first in (1..=cards).step_by(ROUND as usize) {
            dealt
                .extend((first..=cards.min(first + ROUND - 1)).into_par_iter().map(solve).collect::<Result<Vec<_>>>()?);
        }

        let by_crystals = dealer.crystals.clone().map(|crystals| ByCrystals {
            crystals,
            average: Average::of(dealt.iter().filter(|card| card.crystals == crystals)),
        });
        let sorted = |figure: fn(&Means) -> f64| {
            let mut figures: Vec<f64> = dealt.iter().map(|card| figure(&card.means)).collect();
            figures.sort_unstable_by(f64::total_cmp);
            figures
        };
        let (rates, clears) = (sorted(|means| means.payout_rate), sorted(|means| means.full_clear));
        Ok(Survey {
            average: Average::of(dealt.iter()),
            seed: dealer.seed,
            by_crystals: by_crystals.filter(|row| row.average.cards > 0).collect(),
            percentiles: PERCENTILES
                .iter()
                .map(|&percentile| Percentile {
                    percentile,
                    means: Means { payout_rate: at(&rates, percentile), full_clear: at(&clears, percentile) },
                })
                .collect(),
            histogram: histogram(&rates),
            dealt,
        })
    }

    /// The share of the cards that pay less.
    pub fn rank(&self, payout_rate: f64) -> f64 {
        self.dealt.iter().filter(|card| card.means.payout_rate < payout_rate).count() as f64 / self.dealt.len() as f64
    }
}

impl Average {
    fn of<'a>(cards: impl Iterator<Item = &'a Dealt> + Clone) -> Average {
        let count = cards.clone().count();
        let estimate = |figure: fn(&Means) -> f64| {
            let figures = || cards.clone().map(|card| figure(&card.means));
            let mean = figures().sum::<f64>() / count as f64;
            let variance = figures().map(|figure| (figure - mean).powi(2)).sum::<f64>() / (count as f64 - 1.0);
            let reach = student_95(count.saturating_sub(1)) * (variance / count as f64).sqrt();
            (mean, Interval { low: (mean - reach).max(0.0), high: mean + reach })
        };
        let (rate, clear) = (estimate(|means| means.payout_rate), estimate(|means| means.full_clear));
        Average {
            cards: count,
            means: Means { payout_rate: rate.0, full_clear: clear.0 },
            intervals: (count > 1).then_some(Spread {
                payout_rate: rate.1,
                full_clear: Interval { high: clear.1.high.min(1.0), ..clear.1 },
            }),
        }
    }
}

/// By nearest rank.
fn at(sorted: &[f64], percentile: u8) -> f64 {
    sorted[(sorted.len() * usize::from(percentile)).div_ceil(100) - 1]
}

/// About a dozen bins of a round width. The last takes the long tail.
fn histogram(sorted: &[f64]) -> Vec<Bin> {
    let reach = at(sorted, 99);
    let mut widths = (0..18).flat_map(|power| [10, 20, 25, 50].map(|step| step * 10u64.pow(power)));
    let thousandths = widths.find(|&width| width as f64 * 16.0 > reach * 1e3).unwrap_or(u64::MAX);
    let edge = |bin: usize| bin as f64 * thousandths as f64 / 1e3;
    let last = (reach / edge(1)) as usize;
    let below = |edge: f64| sorted.partition_point(|&rate| rate < edge);
    let bin = |bin| {
        let (from, to) = (edge(bin), (bin < last).then(|| edge(bin + 1)));
        Bin { from, to, cards: to.map_or(sorted.len(), below) - below(from) }
    };
    (0..=last).map(bin).collect()
}
