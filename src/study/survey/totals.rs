//! Adds up a survey a card at a time, keeping only a few figures of each.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::figures::{Extreme, PRECISION, SurveyFigures};
use super::likeness::is_like_dealt;
use super::mix::Mix;
use super::summary;
use super::summary::{Average, Surveyed, Variety};
use crate::error::{Result, error};
use crate::game::Card;
use crate::odds::{Interval, Means, Mixer, Odds, Stats, cards_needed};
use crate::study::card::what_if::{Variant, WhatIf};
use crate::study::cards::deal::{Dealer, Layouts};

/// All that is asked about one card.
pub struct Findings {
    pub(super) card: Card,
    pub(super) means: Means,
    /// Of each numbering, if they are asked for.
    pub(super) odds: Vec<Odds>,
    pub(super) under_variants: Vec<Means>,
    pub(super) stats: Option<Stats>,
}

pub struct SurveyTotals<'a> {
    variants: &'a [Variant],
    /// None for given cards.
    dealer: Option<&'a Dealer>,
    each: Vec<Surveyed>,
    /// Of each given card, to find those that repeat.
    fingerprints: Vec<u64>,
    best: Option<Extreme>,
    worst: Option<Extreme>,
    under_variants: Vec<VariantTotals>,
    stats: Option<Stats>,
    game: Mixer,
}

impl<'a> SurveyTotals<'a> {
    pub(super) fn new(variants: &'a [Variant], dealer: Option<&'a Dealer>) -> SurveyTotals<'a> {
        SurveyTotals {
            variants,
            dealer,
            each: Vec::new(),
            fingerprints: Vec::new(),
            best: None,
            worst: None,
            under_variants: vec![VariantTotals::default(); variants.len()],
            stats: None,
            game: Mixer::default(),
        }
    }

    pub fn add(&mut self, found: Findings) {
        let card = &found.card;
        self.each.push(Surveyed {
            crystals: card.crystals().len() as u8,
            colours: card.colour_count() as u8,
            is_like_dealt: is_like_dealt(card),
            copies: 1,
            means: found.means,
        });
        self.keep_if_extreme(card, found.means);
        if self.dealer.is_none() {
            self.fingerprints.push(fingerprint(card));
        }
        for (totals, &means) in self.under_variants.iter_mut().zip(&found.under_variants) {
            totals.add(means, found.means);
        }
        if let Some(stats) = &found.stats {
            self.stats.get_or_insert_default().add_share(stats, 1.0);
        }
        for odds in &found.odds {
            self.game.add_share(odds, 1.0 / found.odds.len() as f64);
        }
    }

    fn keep_if_extreme(&mut self, card: &Card, means: Means) {
        let extreme = || Extreme {
            index: self.each.len() as u64,
            line: card.line(),
            means,
            card: card.clone(),
        };
        let is_beaten = |best: &Extreme| means.payout_rate > best.means.payout_rate;
        if self.best.as_ref().is_none_or(is_beaten) {
            self.best = Some(extreme());
        }
        let is_undercut = |worst: &Extreme| means.payout_rate < worst.means.payout_rate;
        if self.worst.as_ref().is_none_or(is_undercut) {
            self.worst = Some(extreme());
        }
    }

    /// Tells each card how often it was given, and counts those that repeat an earlier one.
    fn count_copies(&mut self) -> usize {
        let mut copies: FxHashMap<u64, u32> = FxHashMap::default();
        for &fingerprint in &self.fingerprints {
            *copies.entry(fingerprint).or_default() += 1;
        }
        for (card, fingerprint) in self.each.iter_mut().zip(&self.fingerprints) {
            card.copies = copies[fingerprint];
        }
        self.fingerprints.len() - copies.len()
    }

    pub fn finish(mut self) -> Result<SurveyFigures> {
        let repeats = self.count_copies();
        let Some((best, worst)) = self.best.zip(self.worst) else {
            return Err(error!(
                Usage,
                "a survey needs at least one card", "集計するカードが1枚もありません"
            ));
        };
        let seed = self.dealer.map(|dealer| dealer.seed);
        let variety = match self.dealer.map(|dealer| &dealer.layouts) {
            Some(Layouts::Kept(_)) => Variety::Numberings,
            Some(Layouts::Dealt { .. }) | None => Variety::Cards,
        };
        let each = self.each;
        let rates = summary::sorted(&each, |means| means.payout_rate);
        let clears = summary::sorted(&each, |means| means.full_clear);
        let rate = summary::sample(each.iter(), |means| means.payout_rate);
        let average = Average::of(each.iter(), variety);
        let variants = self.under_variants.iter().zip(self.variants);
        let what_if = variants
            .map(|(totals, variant)| totals.row(variant, &average, rate.count))
            .collect();
        let stats = self.stats.map(|sum| {
            let mut mean = Stats::default();
            mean.add_share(&sum, 1.0 / each.len() as f64);
            mean
        });
        Ok(SurveyFigures {
            average,
            cards_needed: cards_needed(variety.variance(rate), PRECISION),
            seed,
            by_crystals: summary::by_crystals(&each, variety),
            by_colours: summary::by_colours(&each, variety),
            percentiles: summary::percentiles(&rates, &clears),
            histogram: summary::histogram(&rates),
            std_dev: rate.variance.sqrt(),
            best,
            worst,
            what_if,
            stats,
            game: self.game.finish(),
            mix: seed.map_or_else(|| Mix::of(&each), |_| None),
            repeats,
            each,
        })
    }
}

fn fingerprint(card: &Card) -> u64 {
    let mut hasher = DefaultHasher::new();
    card.hash(&mut hasher);
    hasher.finish()
}

/// One variant's figures, added up over the cards.
#[derive(Clone, Copy, Default)]
struct VariantTotals {
    means: Means,
    /// The squares of the difference that it makes to a card's payout rate.
    squares: f64,
}

impl VariantTotals {
    /// Adds one card's figures under the variant, given those under the rules in force.
    fn add(&mut self, means: Means, in_force: Means) {
        self.means.payout_rate += means.payout_rate;
        self.means.full_clear += means.full_clear;
        self.squares += (means.payout_rate - in_force.payout_rate).powi(2);
    }

    /// The cards are the same under both rules, so their difference is known better than either
    /// rate. They are worth so many `independent` ones.
    fn row(self, variant: &Variant, in_force: &Average, independent: f64) -> WhatIf {
        let count = in_force.cards as f64;
        let means = Means {
            payout_rate: self.means.payout_rate / count,
            full_clear: self.means.full_clear / count,
        };
        let row = variant.row(means, in_force.means);
        let mean = row.difference.payout_rate;
        let variance = (self.squares - count * mean * mean).max(0.0) / (count - 1.0);
        WhatIf {
            difference_interval: (independent > 1.0)
                .then(|| Interval::of_sample(mean, variance, independent)),
            ..row
        }
    }
}
