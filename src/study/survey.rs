//! Exact odds over many dealt cards.

use rayon::prelude::*;
use serde::Serialize;

use super::deal::Dealer;
use super::progress::Progress;
use super::summary::{self, Average, Bin, ByCrystals, Dealt, Percentile};
use super::what_if::{Variant, WhatIf};
use crate::error::Result;
use crate::game::{Card, Draw, Game, Rules};
use crate::odds::{Interval, Means, Position, Stats, means, stats};

/// The figures of every card are kept, at about 32 bytes each.
pub const MAX_CARDS: u64 = 10_000_000;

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
    /// The squares of the difference that it makes to a card's payout rate.
    squares: f64,
}

impl Surveyor<'_> {
    pub fn study(&self, index: u64) -> Result<Findings> {
        let game = Game::new(&self.dealer.deal(index)?, self.rules)?;
        let dealt = Dealt {
            crystals: game.card.crystals().len(),
            means: means(&Position::start(&game))?,
        };
        let mut under_variants = Vec::new();
        for variant in self.variants {
            under_variants.push(variant.means(&game.card, &Draw::default())?);
        }
        let stats = if self.stats {
            Some(stats(&game)?)
        } else {
            None
        };
        Ok(Findings {
            dealt,
            under_variants,
            stats,
        })
    }

    /// Solves the dealer's first `cards` cards, at least one.
    pub fn run(&self, cards: u64, progress: Progress<'_>) -> Result<Survey> {
        /// The cards whose findings are held at one time.
        const ROUND: u64 = 1 << 12;
        let mut dealt = Vec::with_capacity(cards as usize);
        let mut totals = vec![Totals::default(); self.variants.len()];
        let mut stats = Stats::default();
        for first in (1..=cards).step_by(ROUND as usize) {
            let last = cards.min(first + ROUND - 1);
            let round: Vec<Findings> = (first..=last)
                .into_par_iter()
                .map(|index| self.study(index).inspect(|_| progress(1, cards)))
                .collect::<Result<_>>()?;
            for found in round {
                for (total, means) in totals.iter_mut().zip(found.under_variants) {
                    total.add(means, found.dealt.means);
                }
                if let Some(own) = &found.stats {
                    stats.add_share(own, 1.0 / cards as f64);
                }
                dealt.push(found.dealt);
            }
        }
        self.sum_up(dealt, &totals, stats)
    }

    fn sum_up(&self, dealt: Vec<Dealt>, totals: &[Totals], stats: Stats) -> Result<Survey> {
        let rates = summary::sorted(&dealt, |means| means.payout_rate);
        let clears = summary::sorted(&dealt, |means| means.full_clear);
        let average = Average::of(dealt.iter());
        let what_if = totals
            .iter()
            .zip(self.variants)
            .map(|(totals, variant)| totals.row(variant, &average))
            .collect();
        Ok(Survey {
            seed: self.dealer.seed,
            by_crystals: summary::by_crystals(&dealt),
            percentiles: summary::percentiles(&rates, &clears),
            histogram: summary::histogram(&rates),
            std_dev: summary::std_dev(&rates),
            best: self.paying(rates[rates.len() - 1], &dealt)?,
            worst: self.paying(rates[0], &dealt)?,
            what_if,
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
        let index = place as u64 + 1;
        let card = self.dealer.deal(index)?;
        Ok(Extreme {
            index,
            line: card.line(),
            means: dealt[place].means,
            card,
        })
    }
}

impl Totals {
    /// Adds one card's figures under the variant, given those under the rules in force.
    fn add(&mut self, means: Means, in_force: Means) {
        self.means.payout_rate += means.payout_rate;
        self.means.full_clear += means.full_clear;
        self.squares += (means.payout_rate - in_force.payout_rate).powi(2);
    }

    /// The cards are the same under both rules, so their difference is known better than either
    /// rate.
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
        let pays_less = |card: &&Dealt| card.means.payout_rate < payout_rate;
        let below = self.dealt.iter().filter(pays_less).count();
        let all = self.dealt.len();
        Rank {
            rank: below as f64 / all as f64,
            rank_interval: Interval::of_chance(below as u64, all as u64),
            payout_rate,
        }
    }
}
