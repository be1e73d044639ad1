//! Scales prizes until cards pay a target.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cards::deck::{Deck, numberings};
use super::progress::Progress;
use crate::error::{Error, ErrorKind, Result, error};
use crate::game::{Multiple, Prizes, Rules, Setting};
use crate::lang::join;
use crate::odds::{Mixer, Odds, Position, Terms, means, solve, solve_with_terms};

pub const SCALABLE: [Setting; 3] = [Setting::ChestOdds, Setting::FullClear, Setting::OddsUp];
/// A factor is a whole number of these parts.
const ONE: u64 = 1_000_000;
/// Each card is solved before and after.
const PASSES: u64 = 2;

#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    pub factor: f64,
    /// Under `rules`, whose odds are rounded to three decimals.
    pub payout_rate: f64,
    pub target: f64,
    /// Under the rules in force.
    pub payout_rate_before: f64,
    /// This and the next three are of one game on a card picked at random. They are missing if a
    /// card's payouts are too many to list.
    pub win_rate: Option<f64>,
    pub win_rate_before: Option<f64>,
    pub std_dev: Option<f64>,
    pub std_dev_before: Option<f64>,
    pub cards: u64,
    pub rules: Rules,
}

pub struct Tuner<'a> {
    pub rules: &'a Rules,
    /// Some of [`SCALABLE`].
    pub scaled: &'a [Setting],
    /// It has at least one card.
    pub deck: Deck<'a>,
    pub progress: Progress<'a>,
}

/// The search for a factor.
struct FactorSearch<'a> {
    tuner: &'a Tuner<'a>,
    unscaled: Rules,
    /// By the cards' width. With these, a rate needs no card to be solved.
    terms: Option<BTreeMap<usize, Terms>>,
}

/// A factor that has been tried.
#[derive(Clone)]
struct Try {
    factor: u64,
    rules: Rules,
    rate: f64,
}

/// Two tries whose rates lie on either side of the target.
struct Bracket {
    low: Try,
    high: Try,
}

/// Odds that are scaled, and the most that they may be.
struct Scalable<'r> {
    odds: &'r mut Multiple,
    limit: Multiple,
}

impl Tuner<'_> {
    pub fn tune(&self, target: f64) -> Result<Tuned> {
        let unscaled = self.with_odds_listed()?;
        let (odds_before, terms) = self.odds_and_terms(&unscaled)?.unzip();
        let search = FactorSearch {
            tuner: self,
            unscaled,
            terms,
        };
        let before = search.attempt(ONE, &[])?;
        let nearest = search.narrow(search.bracket(&before, target)?, target)?;
        let odds = self.odds(&nearest.rules)?;
        let (odds, odds_before) = (odds.as_ref(), odds_before.as_ref());
        // A sum of terms may be off in its last digit.
        let exact =
            |odds: Option<&Odds>, tried: &Try| odds.map_or(tried.rate, |odds| odds.payout_rate);
        Ok(Tuned {
            factor: nearest.factor as f64 / ONE as f64,
            payout_rate: exact(odds, &nearest),
            target,
            payout_rate_before: exact(odds_before, &before),
            win_rate: odds.map(|odds| odds.win_rate),
            win_rate_before: odds_before.map(|odds| odds.win_rate),
            std_dev: odds.map(|odds| odds.std_dev),
            std_dev_before: odds_before.map(|odds| odds.std_dev),
            cards: self.deck.count(),
            rules: nearest.rules,
        })
    }
}

impl FactorSearch<'_> {
    fn rate(&self, rules: &Rules) -> Result<f64> {
        let Some(terms) = &self.terms else {
            return self.tuner.rate(rules);
        };
        let of_width = |(&width, terms): (&usize, &Terms)| terms.rate(&Prizes::new(rules, width)?);
        let sum: Result<f64> = terms.iter().map(of_width).sum();
        Ok(sum? / self.tuner.deck.count() as f64)
    }

    /// Tries a factor. If it rounds to the same rules as a known try, the cards are not solved
    /// again.
    fn attempt(&self, factor: u64, known: &[&Try]) -> Result<Try> {
        let rules = self.tuner.scale(&self.unscaled, factor);
        let rate = match known.iter().find(|known| known.rules == rules) {
            Some(same) => same.rate,
            None => self.rate(&rules)?,
        };
        Ok(Try {
            factor,
            rules,
            rate,
        })
    }

    /// Raises the factor until the target is passed. The rate never falls as the factor rises.
    fn bracket(&self, before: &Try, target: f64) -> Result<Bracket> {
        const GROWTH: u64 = 4;
        let most = self.tuner.largest_factor(&self.unscaled);
        let mut low = self.attempt(0, &[before])?;
        let mut high = before.clone();
        let lowest_rate = low.rate;
        while high.rate < target && high.factor < most {
            let higher = self.attempt(most.min(high.factor * GROWTH), &[&high])?;
            low = high;
            high = higher;
        }
        if !(lowest_rate..=high.rate).contains(&target) {
            let highest = self.attempt(most, &[&high])?;
            return Err(self.tuner.out_of_reach(target, lowest_rate, highest.rate));
        }
        Ok(Bracket { low, high })
    }

    /// Finds the try that is nearest to the target by false position, with the Illinois rule: an
    /// end that keeps its place counts for half as much each time.
    fn narrow(&self, bracket: Bracket, target: f64) -> Result<Try> {
        let Bracket { mut low, mut high } = bracket;
        let mut below = target - low.rate;
        let mut above = high.rate - target;
        let mut last_was_low = None;
        while high.factor - low.factor > 1 && below > 0.0 && above > 0.0 {
            let step = ((high.factor - low.factor) as f64 * below / (below + above)) as u64;
            let factor = (low.factor + step).clamp(low.factor + 1, high.factor - 1);
            let between = self.attempt(factor, &[&low, &high])?;
            let is_low = between.rate < target;
            let fade = if last_was_low == Some(is_low) {
                0.5
            } else {
                1.0
            };
            last_was_low = Some(is_low);
            if is_low {
                below = target - between.rate;
                above *= fade;
                low = between;
            } else {
                above = between.rate - target;
                below *= fade;
                high = between;
            }
        }
        let low_is_nearer = target - low.rate < high.rate - target;
        Ok(if low_is_nearer { low } else { high })
    }
}

impl Tuner<'_> {
    /// The rules in force, with the chests' odds spelled out if they are to be scaled.
    fn with_odds_listed(&self) -> Result<Rules> {
        let mut rules = self.rules.clone();
        if self.scaled.contains(&Setting::ChestOdds) {
            let width = self.deck.card(1)?.colours().width();
            rules.chest_odds = Some(rules.base_odds(width)?);
        }
        Ok(rules)
    }

    fn scalables<'r>(&self, rules: &'r mut Rules) -> Vec<Scalable<'r>> {
        let mut all = Vec::new();
        if self.scaled.contains(&Setting::ChestOdds) {
            let limit = rules.odds_cap.unwrap_or(Multiple::MAX);
            for odds in rules.chest_odds.iter_mut().flatten() {
                all.push(Scalable { odds, limit });
            }
        }
        let uncapped = |odds| Scalable {
            odds,
            limit: Multiple::MAX,
        };
        if self.scaled.contains(&Setting::FullClear) {
            all.push(uncapped(&mut rules.full_clear));
        }
        if self.scaled.contains(&Setting::OddsUp) {
            all.extend(rules.odds_up.values_mut().map(uncapped));
            all.push(uncapped(&mut rules.odds_up_step));
        }
        all
    }

    /// The factor at which the first odds reach their limit. Odds of 0 never do.
    fn largest_factor(&self, rules: &Rules) -> u64 {
        let room = |Scalable { odds, limit }| (u64::from(limit.0) * ONE).checked_div(odds.0.into());
        self.scalables(&mut rules.clone())
            .into_iter()
            .filter_map(room)
            .min()
            .unwrap_or(ONE)
    }

    /// The rules with their odds scaled, each to the nearest thousandth.
    fn scale(&self, rules: &Rules, factor: u64) -> Rules {
        let mut rules = rules.clone();
        for Scalable { odds, .. } in self.scalables(&mut rules) {
            odds.0 = ((u64::from(odds.0) * factor + ONE / 2) / ONE) as u32;
        }
        rules
    }

    /// The cards' mean payout rate.
    fn rate(&self, rules: &Rules) -> Result<f64> {
        let mut sum = 0.0;
        self.on_each_card(rules, means, |means, share| {
            sum += means.payout_rate * share
        })?;
        Ok(sum / self.deck.count() as f64)
    }

    /// Of one game on a card picked at random. It needs every payout, which a limit may forbid where
    /// the mean alone is within reach.
    fn odds(&self, rules: &Rules) -> Result<Option<Odds>> {
        let mut mixer = Mixer::default();
        let outcome = self.on_each_card(rules, solve, |solution, share| {
            mixer.add_share(&solution.odds, share)
        });
        mixed(outcome, mixer)
    }

    fn odds_and_terms(&self, rules: &Rules) -> Result<Option<(Odds, BTreeMap<usize, Terms>)>> {
        let mut mixer = Mixer::default();
        let mut all: BTreeMap<usize, Terms> = BTreeMap::new();
        let study = |start: &Position<'_>| Ok((start.game.width(), solve_with_terms(start)?));
        let outcome = self.on_each_card(rules, study, |(width, (solution, terms)), share| {
            mixer.add_share(&solution.odds, share);
            all.entry(width).or_default().add_share(&terms, share);
        });
        Ok(mixed(outcome, mixer)?.map(|odds| (odds, all)))
    }

    /// `take` gets the result of each numbering, with its share of its card.
    fn on_each_card<T: Send>(
        &self,
        rules: &Rules,
        work: impl Fn(&Position<'_>) -> Result<T> + Sync,
        mut take: impl FnMut(T, f64),
    ) -> Result<()> {
        let on_game = |game| {
            (self.progress)(1, self.deck.count() * PASSES);
            let games = numberings(&game, self.deck.count())?;
            games
                .iter()
                .map(|game| work(&Position::start(game)))
                .collect()
        };
        // Dealt numbers fall on any pocket alike, so weights do not change what they pay on average.
        let rules = match self.deck {
            Deck::Dealt { .. } => &rules.on_an_even_wheel(),
            Deck::Given { .. } => rules,
        };
        self.deck.each_game(rules, on_game, |results: Vec<T>| {
            let share = 1.0 / results.len() as f64;
            results.into_iter().for_each(|result| take(result, share));
        })
    }

    fn out_of_reach(&self, target: f64, lowest: f64, highest: f64) -> Error {
        error!(
            OutOfRange,
            "{target:.2}% is out of reach; scaling {settings} gives payout rates from \
             {lowest:.2}% to {highest:.2}%",
            "{target:.2}% にはできません。{settings} を調整して届くペイアウト率は {lowest:.2}% から {highest:.2}% までです",
            target = target * 100.0,
            settings = join(self.scaled.iter().map(|setting| setting.name()), ", "),
            lowest = lowest * 100.0,
            highest = highest * 100.0
        )
    }
}

/// None if a card was too large to solve.
fn mixed(outcome: Result<()>, mixer: Mixer) -> Result<Option<Odds>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
        outcome => outcome.map(|()| mixer.finish().map(|mixture| mixture.odds)),
    }
}
