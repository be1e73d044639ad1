//! Exact odds over many dealt cards.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::deal::Dealer;
use super::progress::Progress;
use super::what_if::{Variant, WhatIf};
use crate::error::Result;
use crate::game::{Card, Draw, Game, Rules};
use crate::odds::{Interval, Means, Position, Stats, means, stats};

pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];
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
    /// Of the cards' payout rates.
    pub std_dev: f64,
    pub best: Extreme,
    pub worst: Extreme,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub what_if: Vec<WhatIf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// In the order dealt.
    #[serde(skip)]
    pub dealt: Vec<Dealt>,
}

/// The card that pays most or least.
#[derive(Clone, Debug, Serialize)]
pub struct Extreme {
    /// Its place in the pack, from 1.
    pub index: u64,
    pub line: Option<String>,
    #[serde(flatten)]
    pub means: Means,
    #[serde(skip)]
    pub card: Card,
}

/// Where a card stands among those dealt.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rank {
    /// The share of them that pay less.
    pub rank: f64,
    /// For that share among all the cards that could be dealt.
    pub rank_interval: Interval,
    #[serde(skip)]
    pub payout_rate: f64,
}

pub struct Surveyor<'a> {
    pub dealer: &'a Dealer,
    pub rules: &'a Rules,
    pub variants: &'a [Variant],
    pub stats: bool,
}

/// All that is asked about one card.
pub struct Findings {
    dealt: Dealt,
    under_variants: Vec<Means>,
    stats: Option<Stats>,
}

/// One variant's figures, added up over the cards.
#[derive(Clone, Copy, Default)]
struct Totals {
    means: Means,
    /// Of the difference that it makes to a card's payout rate.
    squares: f64,
}

impl Surveyor<'_> {
    pub fn study(&self, index: u64) -> Result<Findings> {
        let game = Game::new(&self.dealer.deal(index)?, self.rules)?;
        Ok(Findings {
            dealt: Dealt {
                crystals: game.card.crystals().len(),
                means: means(&Position::start(&game))?,
            },
            under_variants: self
                .variants
                .iter()
                .map(|variant| variant.means(&game.card, &Draw::default()))
                .collect::<Result<_>>()?,
            stats: self.stats.then(|| stats(&game)).transpose()?,
        })
    }

    /// Solves the dealer's first `cards` cards, at least one.
    pub fn run(&self, cards: u64, progress: Progress<'_>) -> Result<Survey> {
        /// The cards whose findings are held at one time.
        const ROUND: u64 = 1 << 12;
        let (mut dealt, mut totals) = (
            Vec::with_capacity(cards as usize),
            vec![Totals::default(); self.variants.len()],
        );
        let mut stats = Stats::default();
        for first in (1..=cards).step_by(ROUND as usize) {
            let round = (first..=cards.min(first + ROUND - 1)).into_par_iter();
            for found in round
                .map(|index| self.study(index).inspect(|_| progress(1, cards)))
                .collect::<Result<Vec<_>>>()?
            {
                for (total, means) in totals.iter_mut().zip(found.under_variants) {
                    total.means.payout_rate += means.payout_rate;
                    total.means.full_clear += means.full_clear;
                    total.squares += (means.payout_rate - found.dealt.means.payout_rate).powi(2);
                }
                found
                    .stats
                    .iter()
                    .for_each(|own| stats.add_share(own, 1.0 / cards as f64));
                dealt.push(found.dealt);
            }
        }

        let sorted = |figure: fn(&Means) -> f64| {
            let mut figures: Vec<f64> = dealt.iter().map(|card| figure(&card.means)).collect();
            figures.sort_unstable_by(f64::total_cmp);
            figures
        };
        let (rates, clears) = (
            sorted(|means| means.payout_rate),
            sorted(|means| means.full_clear),
        );
        let percentile = |percentile| Percentile {
            percentile,
            means: Means {
                payout_rate: at(&rates, percentile),
                full_clear: at(&clears, percentile),
            },
        };
        let counts: BTreeSet<usize> = dealt.iter().map(|card| card.crystals).collect();
        let of_count = |crystals| ByCrystals {
            crystals,
            average: Average::of(dealt.iter().filter(|card| card.crystals == crystals)),
        };
        let average = Average::of(dealt.iter());
        Ok(Survey {
            seed: self.dealer.seed,
            by_crystals: counts.into_iter().map(of_count).collect(),
            percentiles: PERCENTILES.map(percentile).to_vec(),
            histogram: histogram(&rates),
            std_dev: Sample::of(rates.iter().copied()).variance.sqrt(),
            best: self.paying(rates[rates.len() - 1], &dealt)?,
            worst: self.paying(rates[0], &dealt)?,
            what_if: self
                .variants
                .iter()
                .zip(totals)
                .map(|(variant, totals)| totals.row(variant, &average))
                .collect(),
            stats: self.stats.then_some(stats),
            average,
            dealt,
        })
    }

    /// The first card with this payout rate.
    fn paying(&self, payout_rate: f64, dealt: &[Dealt]) -> Result<Extreme> {
        let place = dealt
            .iter()
            .take_while(|card| card.means.payout_rate != payout_rate)
            .count();
        let card = self.dealer.deal(place as u64 + 1)?;
        Ok(Extreme {
            index: place as u64 + 1,
            line: card.line(),
            means: dealt[place].means,
            card,
        })
    }
}

impl Totals {
    /// The cards are the same under both rules, so their difference is known better than either rate.
    fn row(self, variant: &Variant, in_force: &Average) -> WhatIf {
        let count = in_force.cards as f64;
        let means = Means {
            payout_rate: self.means.payout_rate / count,
            full_clear: self.means.full_clear / count,
        };
        let row = variant.row(means, in_force.means);
        let mean = row.difference.payout_rate;
        let variance = (self.squares - count * mean * mean).max(0.0) / (count - 1.0);
        WhatIf {
            difference_interval: (count > 1.0)
                .then(|| Interval::of_sample(mean, variance, in_force.cards)),
            ..row
        }
    }
}

impl Survey {
    pub fn rank(&self, payout_rate: f64) -> Rank {
        let (below, all) = (
            self.dealt
                .iter()
                .filter(|card| card.means.payout_rate < payout_rate)
                .count(),
            self.dealt.len(),
        );
        Rank {
            rank: below as f64 / all as f64,
            rank_interval: Interval::of_chance(below as u64, all as u64),
            payout_rate,
        }
    }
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
        let variance = values
            .clone()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / (count - 1.0).max(1.0);
        Sample {
            mean,
            variance,
            highest: values.fold(0.0, f64::max),
        }
    }
}

impl Average {
    fn of<'a>(cards: impl Iterator<Item = &'a Dealt> + Clone) -> Average {
        let count = cards.clone().count();
        let rate = Sample::of(cards.clone().map(|card| card.means.payout_rate));
        let clear = Sample::of(cards.map(|card| card.means.full_clear));
        Average {
            cards: count,
            means: Means {
                payout_rate: rate.mean,
                full_clear: clear.mean,
            },
            intervals: (count > 1).then(|| Spread {
                payout_rate: Interval::of_sample(rate.mean, rate.variance, count).not_negative(),
                full_clear: Interval::of_skewed_sample(
                    clear.mean,
                    clear.variance,
                    count,
                    clear.highest,
                )
                .not_negative(),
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
    let thousandths = widths
        .find(|&width| width as f64 * 16.0 > reach * 1e3)
        .unwrap_or(u64::MAX);
    let edge = |bin: usize| bin as f64 * thousandths as f64 / 1e3;
    let last = (reach / edge(1)) as usize;
    let below = |edge: f64| sorted.partition_point(|&rate| rate < edge);
    let bin = |bin| {
        let (from, to) = (edge(bin), (bin < last).then(|| edge(bin + 1)));
        Bin {
            from,
            to,
            cards: to.map_or(sorted.len(), below) - below(from),
        }
    };
    (0..=last).map(bin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::{below, generator};
    use crate::study::deal::Layouts;
    use crate::study::progress::QUIET;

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
