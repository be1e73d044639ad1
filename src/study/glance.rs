//! What cards pay in our model, known only by their counts or by their colours.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::deal::{Dealer, Layouts, REAL_CRYSTALS};
use super::deck::each_index;
use super::wins::{Payouts, Wins, wins_of};
use crate::error::Result;
use crate::game::{CHANCE_COLOURS, Card, Game, Payout, REAL_COLOURS, Rules};
use crate::odds::{Means, Mixer, Odds, Position, Sample, means, solve};

/// The ordinary machine deals so many cards: those of `survey --seed 1`.
const ORDINARY_CARDS: u64 = 1000;
const CHANCE_CARDS: u64 = 500;
const SEED: u64 = 1;
/// A distribution is slow to find, so only so many cards of a kind give theirs.
const STAND_INS: usize = 12;
const NUMBERINGS: u64 = 40;

/// Our dealer's cards under some rules.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Model {
    /// The mean payout rate of ordinary cards, which are not chance cards.
    pub payout_rate: f64,
    /// Each ordinary card's, ascending.
    pub rates: Vec<f64>,
    pub kinds: Vec<Kind>,
}

/// The dealt cards with the same counts.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kind {
    pub crystals: usize,
    pub colours: usize,
    /// The mean of their payout rates, and the variance.
    pub payout_rate: f64,
    pub variance: f64,
    pub usual: Usual,
    pub full_clear: f64,
    /// Roughly what a game on one of them pays, in millionths of the bet, with the chances.
    pub payouts: Vec<(u64, f64)>,
}

/// One payout rate in ten is below `low`, and one in ten above `high`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Usual {
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

impl Usual {
    fn of(ascending: &[f64]) -> Usual {
        let last = ascending.len() - 1;
        let tenth = ascending.len() / 10;
        Usual {
            low: ascending[tenth],
            middle: ascending[last / 2],
            high: ascending[last - tenth],
        }
    }
}

struct Dealt {
    game: Game,
    means: Means,
}

/// The wanted ones of the first cards of a pack, with the one that pays least first.
fn deal(
    layouts: Layouts,
    count: u64,
    rules: &Rules,
    is_wanted: impl Fn(&Card) -> bool + Sync,
) -> Result<Vec<Dealt>> {
    let dealer = &Dealer::new(SEED, layouts, rules)?;
    let solve_card = |card: Card| {
        let game = Game::new(&card, rules)?;
        let means = means(&Position::start(&game))?;
        Ok(Dealt { game, means })
    };
    let solve_wanted = |index| {
        let card = Some(dealer.deal(index)?).filter(&is_wanted);
        card.map(solve_card).transpose()
    };
    let mut cards: Vec<Dealt> = Vec::new();
    each_index(count, solve_wanted, |card| cards.extend(card))?;
    cards.sort_by(|one, other| one.means.payout_rate.total_cmp(&other.means.payout_rate));
    Ok(cards)
}

/// The model's cards with so many colours, and with one of these counts of crystals.
fn pack(colours: usize, counts: &[usize], rules: &Rules) -> Result<Vec<Dealt>> {
    let crystals = REAL_CRYSTALS;
    let count = match colours {
        CHANCE_COLOURS => CHANCE_CARDS,
        _ => ORDINARY_CARDS,
    };
    let is_wanted = |card: &Card| counts.contains(&card.crystals().len());
    deal(
        Layouts::Dealt { crystals, colours },
        count,
        rules,
        is_wanted,
    )
}

fn kinds_in(pack: &[Dealt], colours: usize, counts: &[usize]) -> Result<Vec<Kind>> {
    let kind = |&crystals: &usize| {
        let is_alike = |card: &&Dealt| card.game.card.crystals().len() == crystals;
        let alike: Vec<&Dealt> = pack.iter().filter(is_alike).collect();
        Kind::of(crystals, colours, &alike)
    };
    counts.iter().map(kind).collect()
}

fn rates<'a>(cards: impl IntoIterator<Item = &'a Dealt>) -> Vec<f64> {
    let rate = |card: &Dealt| card.means.payout_rate;
    cards.into_iter().map(rate).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// What a layout usually pays, over the numbers that our dealer could give it.
pub fn over_numberings(layout: &Card, rules: &Rules) -> Result<Usual> {
    let cards = deal(Layouts::Kept(layout.clone()), NUMBERINGS, rules, |_| true)?;
    Ok(Usual::of(&rates(&cards)))
}

/// Those of the model's kinds that have these counts of crystals and colours.
pub fn kinds(wanted: &BTreeSet<(u64, u64)>, rules: &Rules) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for colours in [REAL_COLOURS, CHANCE_COLOURS] {
        let is_wanted = |&crystals: &usize| wanted.contains(&(crystals as u64, colours as u64));
        let counts: Vec<usize> = REAL_CRYSTALS.filter(is_wanted).collect();
        if !counts.is_empty() {
            kinds.extend(kinds_in(&pack(colours, &counts, rules)?, colours, &counts)?);
        }
    }
    Ok(kinds)
}

impl Model {
    pub fn of(rules: &Rules) -> Result<Model> {
        let counts: Vec<usize> = REAL_CRYSTALS.collect();
        let ordinary = pack(REAL_COLOURS, &counts, rules)?;
        let chance = pack(CHANCE_COLOURS, &counts, rules)?;
        let mut kinds = kinds_in(&ordinary, REAL_COLOURS, &counts)?;
        kinds.extend(kinds_in(&chance, CHANCE_COLOURS, &counts)?);
        let rates = rates(&ordinary);
        Ok(Model {
            payout_rate: mean(&rates),
            rates,
            kinds,
        })
    }
}

impl Kind {
    /// The cards are in the order of their payout rates.
    fn of(crystals: usize, colours: usize, cards: &[&Dealt]) -> Result<Kind> {
        let rates = rates(cards.iter().copied());
        let sample = Sample::of(rates.iter().copied());
        let full_clears: Vec<f64> = cards.iter().map(|card| card.means.full_clear).collect();
        let mut mixer = Mixer::default();
        for part in 0..STAND_INS {
            let first = part * cards.len() / STAND_INS;
            let end = (part + 1) * cards.len() / STAND_INS;
            let stand_in = &cards[first + nearest_to_mean(&rates[first..end])];
            mixer.add(&solve(&Position::start(&stand_in.game))?.odds);
        }
        let mixture = mixer.finish().expect("there are stand-ins");
        Ok(Kind {
            crystals,
            colours,
            payout_rate: sample.mean,
            variance: sample.variance,
            usual: Usual::of(&rates),
            full_clear: mean(&full_clears),
            payouts: pooled(&mixture.odds),
        })
    }

    /// Its crystals and its colours.
    pub fn counts(&self) -> (u64, u64) {
        (self.crystals as u64, self.colours as u64)
    }

    fn chances(&self) -> impl Iterator<Item = (Payout, f64)> {
        let payouts = self.payouts.iter();
        payouts.map(|&(payout, chance)| (Payout(payout), chance))
    }

    pub fn pays(&self) -> Payouts {
        Payouts::new(self.chances().collect())
    }

    pub fn wins(&self, bet: u64) -> Wins {
        wins_of(self.chances(), bet)
    }
}

fn nearest_to_mean(values: &[f64]) -> usize {
    let mean = mean(values);
    let distance = |&place: &usize| (values[place] - mean).abs();
    let nearest = (0..values.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
    nearest.expect("a kind has more cards than stand-ins")
}

/// A short distribution with the same mean. Payouts within a tenth or so of each other are pooled,
/// but for the small ones, whose rounding to medals matters.
fn pooled(odds: &Odds) -> Vec<(u64, f64)> {
    const SMALL: f64 = 3.0;
    const RATIO: f64 = 1.1;
    let mut kept = Vec::new();
    let mut pools: BTreeMap<u32, (f64, f64)> = BTreeMap::new();
    for outcome in &odds.distribution {
        if outcome.payout < SMALL {
            kept.push((outcome.exact.0, outcome.probability));
        } else {
            let (sum, chance) = pools.entry(outcome.payout.log(RATIO) as u32).or_default();
            *sum += outcome.exact.0 as f64 * outcome.probability;
            *chance += outcome.probability;
        }
    }
    let pool = |(sum, chance): (f64, f64)| ((sum / chance).round() as u64, chance);
    kept.extend(pools.into_values().map(pool));
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::study::wins;

    #[test]
    fn a_kinds_short_distribution_pays_what_its_cards_pay() {
        let layouts = Layouts::Dealt {
            crystals: 10..=10,
            colours: REAL_COLOURS,
        };
        let cards = deal(layouts, 60, &Rules::default(), |_| true).unwrap();
        let kind = Kind::of(10, REAL_COLOURS, &cards.iter().collect::<Vec<_>>()).unwrap();

        let chances: f64 = kind.payouts.iter().map(|(_, chance)| chance).sum();
        assert!((chances - 1.0).abs() < 1e-9);
        let paid = wins::mean(&kind.wins(1000)) / 1000.0;
        assert!((paid / kind.payout_rate - 1.0).abs() < 0.03, "{paid}");
        let is_usual = |rate: &&f64| (kind.usual.low..=kind.usual.high).contains(*rate);
        assert_eq!(rates(&cards).iter().filter(is_usual).count(), 48);
    }
}
