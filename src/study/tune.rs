//! Scales prizes until cards pay a target.

use rayon::prelude::*;
use serde::Serialize;

use super::progress::Progress;
use crate::error::{Result, error};
use crate::game::{Card, Game, Multiple, REAL_SIZE, Rules, Setting};
use crate::lang::join;
use crate::odds::{Position, means};

pub const SCALABLE: [Setting; 3] = [Setting::ChestOdds, Setting::FullClear, Setting::OddsUp];
/// A factor is a whole number of these parts.
const ONE: u64 = 1_000_000;
/// About the tries that a search takes, for showing its progress.
const LIKELY_TRIES: u64 = 12;

#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    pub factor: f64,
    /// Under `rules`, whose odds are rounded to three decimals.
    pub payout_rate: f64,
    pub target: f64,
    /// Under the rules in force.
    pub payout_rate_before: f64,
    pub cards: u64,
    pub rules: Rules,
}

pub struct Tuner<'a> {
    pub rules: &'a Rules,
    /// Some of [`SCALABLE`].
    pub scaled: &'a [Setting],
    pub cards: u64,
    /// By its place, from 0.
    pub card: &'a (dyn Fn(u64) -> Result<Card> + Sync),
    pub progress: Progress<'a>,
}

/// A factor that has been tried.
#[derive(Clone)]
struct Try {
    factor: u64,
    rules: Rules,
    rate: f64,
}

impl Tuner<'_> {
    pub fn tune(&self, target: f64) -> Result<Tuned> {
        let unscaled = self.with_odds_listed()?;
        let most = self.largest_factor(&unscaled);
        let attempt = |factor: u64, known: &[&Try]| {
            let rules = self.scale(&unscaled, factor);
            let rate = known
                .iter()
                .find(|known| known.rules == rules)
                .map_or_else(|| self.rate(&rules), |known| Ok(known.rate));
            rate.map(|rate| Try {
                factor,
                rules,
                rate,
            })
        };
        let before = attempt(ONE, &[])?;
        let (lowest, mut high) = (attempt(0, &[&before])?, before.clone());
        let mut low = lowest.clone();
        while high.rate < target && high.factor < most {
            let higher = attempt(most.min(high.factor * 4), &[&high])?;
            low = std::mem::replace(&mut high, higher);
        }
        if !(lowest.rate..=high.rate).contains(&target) {
            return Err(self.out_of_reach(target, lowest.rate, attempt(most, &[&high])?.rate));
        }

        // The rate never falls as the factor rises. False position, with the Illinois rule: an end that keeps its place
        // counts for half as much each time.
        let (mut below, mut above, mut moved_low) = (target - low.rate, high.rate - target, None);
        while high.factor - low.factor > 1 && below > 0.0 && above > 0.0 {
            let step = ((high.factor - low.factor) as f64 * below / (below + above)) as u64;
            let between = attempt(
                (low.factor + step).clamp(low.factor + 1, high.factor - 1),
                &[&low, &high],
            )?;
            let is_low = between.rate < target;
            let fade = if moved_low.replace(is_low) == Some(is_low) {
                0.5
            } else {
                1.0
            };
            if is_low {
                (below, above, low) = (target - between.rate, above * fade, between);
            } else {
                (below, above, high) = (below * fade, between.rate - target, between);
            }
        }
        let Try {
            factor,
            rules,
            rate,
        } = if target - low.rate < high.rate - target {
            low
        } else {
            high
        };
        Ok(Tuned {
            factor: factor as f64 / ONE as f64,
            payout_rate: rate,
            target,
            payout_rate_before: before.rate,
            cards: self.cards,
            rules,
        })
    }

    /// The rules in force, with the chests' odds spelled out if they are to be scaled.
    fn with_odds_listed(&self) -> Result<Rules> {
        let mut rules = self.rules.clone();
        if self.scaled.contains(&Setting::ChestOdds) {
            let width = if self.cards > 0 {
                (self.card)(0)?.colours().width()
            } else {
                REAL_SIZE.0
            };
            rules.chest_odds = Some(rules.base_odds(width)?);
        }
        Ok(rules)
    }

    /// Each odds that is scaled, with the most that it may be.
    fn odds_of<'r>(&self, rules: &'r mut Rules) -> Vec<(&'r mut Multiple, Multiple)> {
        let (mut odds, chest_limit) = (Vec::new(), rules.odds_cap.unwrap_or(Multiple::MAX));
        if self.scaled.contains(&Setting::ChestOdds) {
            odds.extend(
                rules
                    .chest_odds
                    .iter_mut()
                    .flatten()
                    .map(|odds| (odds, chest_limit)),
            );
        }
        if self.scaled.contains(&Setting::FullClear) {
            odds.push((&mut rules.full_clear, Multiple::MAX));
        }
        if self.scaled.contains(&Setting::OddsUp) {
            odds.extend(
                rules
                    .odds_up
                    .values_mut()
                    .chain([&mut rules.odds_up_step])
                    .map(|odds| (odds, Multiple::MAX)),
            );
        }
        odds
    }

    fn largest_factor(&self, rules: &Rules) -> u64 {
        let room = |(odds, limit): (&mut Multiple, Multiple)| {
            (u64::from(limit.0) * ONE).checked_div(odds.0.into())
        };
        self.odds_of(&mut rules.clone())
            .into_iter()
            .filter_map(room)
            .min()
            .unwrap_or(ONE)
    }

    fn scale(&self, rules: &Rules, factor: u64) -> Rules {
        let mut rules = rules.clone();
        for (odds, _) in self.odds_of(&mut rules) {
            odds.0 = ((u64::from(odds.0) * factor + ONE / 2) / ONE) as u32;
        }
        rules
    }

    fn rate(&self, rules: &Rules) -> Result<f64> {
        let rate = |index| {
            (self.progress)(1, self.cards * LIKELY_TRIES);
            Ok(means(&Position::start(&Game::new(&(self.card)(index)?, rules)?))?.payout_rate)
        };
        // Added in order, so that threads cannot change the sum.
        let rates: Vec<f64> = (0..self.cards)
            .into_par_iter()
            .map(rate)
            .collect::<Result<_>>()?;
        Ok(rates.iter().sum::<f64>() / self.cards as f64)
    }

    fn out_of_reach(&self, target: f64, lowest: f64, highest: f64) -> crate::error::Error {
        error!(
            OutOfRange,
            "{target:.2}% is out of reach; scaling {settings} gives payout rates from {lowest:.2}% to {highest:.2}%",
            "{target:.2}% にはできません。{settings} を調整して届くペイアウト率は {lowest:.2}% から {highest:.2}% までです",
            target = target * 100.0,
            settings = join(self.scaled.iter().map(|setting| setting.name()), ", "),
            lowest = lowest * 100.0,
            highest = highest * 100.0
        )
    }
}
