//! What cards pay in our model, known only by their counts or by their colours.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::deal::{Dealer, Layouts};
use super::deck::{each_index, numberings};
use super::wins::{Payouts, Wins, pooled, wins_of};
use crate::error::Result;
use crate::game::{CHANCE_COLOURS, Card, Game, Payout, REAL_COLOURS, REAL_CRYSTALS, Rules};
use crate::odds::{Means, Position, Sample, means};
use crate::study::check::{Afresh, Solver};
use crate::study::progress::{Progress, QUIET};

/// The ordinary machine deals so many cards: those of `survey --seed 1`.
const ORDINARY_CARDS: u64 = 1000;
const CHANCE_CARDS: u64 = 500;
const SEED: u64 = 1;
/// A distribution is slow to find, so only so many cards of a kind give theirs.
const STAND_INS: usize = 12;

/// Our dealer's cards under some rules.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Model {
    /// The mean payout rate of ordinary cards, which are not chance cards. Each kind counts alike.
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
    progress: Progress<'_>,
) -> Result<Vec<Dealt>> {
    let dealer = &Dealer::new(SEED, layouts, rules)?;
    let solve_card = |card: Card| {
        let game = Game::new(&card, rules)?;
        let means = means(&Position::start(&game))?;
        Ok(Dealt { game, means })
    };
    let solve_wanted = |index| {
        let card = Some(dealer.deal(index)?).filter(&is_wanted);
        progress(1, count);
        card.map(solve_card).transpose()
    };
    let mut cards: Vec<Dealt> = Vec::new();
    each_index(count, solve_wanted, |card| cards.extend(card))?;
    cards.sort_by(|one, other| one.means.payout_rate.total_cmp(&other.means.payout_rate));
    Ok(cards)
}

/// The model's cards with so many colours, and with one of these counts of crystals.
fn pack(
    colours: usize,
    counts: &[usize],
    rules: &Rules,
    progress: Progress<'_>,
) -> Result<Vec<Dealt>> {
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
        progress,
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

/// The payout rates of the games that a card stands for among so many `cards`.
fn rates_among(game: &Game, cards: u64, solver: &impl Solver) -> Result<Vec<f64>> {
    let games = numberings(game, cards)?;
    games.iter().map(|game| solver.payout_rate(game)).collect()
}

/// A written card's payout rate, as one of so many `cards`.
pub fn rate_among(game: &Game, cards: u64, solver: &impl Solver) -> Result<f64> {
    Ok(mean(&rates_among(game, cards, solver)?))
}

/// What a written card pays, as one of so many `cards`.
pub fn pays_among(game: &Game, cards: u64, solver: &impl Solver) -> Result<Payouts> {
    let games = numberings(game, cards)?;
    let each = games.iter().map(|game| solver.payouts(game));
    let mut each: Vec<_> = each.collect::<Result<_>>()?;
    Ok(Payouts::new(match each.len() {
        1 => each.remove(0),
        _ => pooled(&each),
    }))
}

/// What a layout pays, over the numbers that our dealer could give it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Numberings {
    pub payout_rate: f64,
    pub usual: Usual,
}

/// None if our dealer cannot number it.
pub fn over_numberings(layout: &Game) -> Result<Option<Numberings>> {
    /// A rank is wanted at once, so the layout gets no more numberings than one of so many cards.
    const CARDS: u64 = 32;
    let mut rates = rates_among(layout, CARDS, &Afresh)?;
    rates.sort_by(f64::total_cmp);
    Ok((rates.len() > 1).then(|| Numberings {
        payout_rate: mean(&rates),
        usual: Usual::of(&rates),
    }))
}

/// The counts of crystals and colours that an ordinary machine deals, each as often as another.
pub fn ordinary_counts() -> impl Iterator<Item = (u64, u64)> {
    REAL_CRYSTALS.map(|crystals| (crystals as u64, REAL_COLOURS as u64))
}

/// What a game on an ordinary machine pays. None if one of its kinds is missing.
pub fn ordinary(kinds: &[Kind]) -> Option<Payouts> {
    let chances = |counts| Some(Kind::with(counts, kinds)?.chances().collect());
    let each: Vec<_> = ordinary_counts().map(chances).collect::<Option<_>>()?;
    Some(Payouts::new(pooled(&each)))
}

/// Those of the model's kinds that have these counts of crystals and colours.
pub fn kinds(
    wanted: &BTreeSet<(u64, u64)>,
    rules: &Rules,
    progress: Progress<'_>,
) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for colours in [REAL_COLOURS, CHANCE_COLOURS] {
        let is_wanted = |&crystals: &usize| wanted.contains(&(crystals as u64, colours as u64));
        let counts: Vec<usize> = REAL_CRYSTALS.filter(is_wanted).collect();
        if !counts.is_empty() {
            kinds.extend(kinds_in(
                &pack(colours, &counts, rules, progress)?,
                colours,
                &counts,
            )?);
        }
    }
    Ok(kinds)
}

impl Model {
    pub fn of(rules: &Rules) -> Result<Model> {
        let counts: Vec<usize> = REAL_CRYSTALS.collect();
        let ordinary = pack(REAL_COLOURS, &counts, rules, QUIET)?;
        let chance = pack(CHANCE_COLOURS, &counts, rules, QUIET)?;
        let mut kinds = kinds_in(&ordinary, REAL_COLOURS, &counts)?;
        let payout_rate = Sample::of(kinds.iter().map(|kind| kind.payout_rate)).mean;
        kinds.extend(kinds_in(&chance, CHANCE_COLOURS, &counts)?);
        Ok(Model {
            payout_rate,
            rates: rates(&ordinary),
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
        let mut stand_ins = Vec::new();
        for part in 0..STAND_INS {
            let first = part * cards.len() / STAND_INS;
            let end = (part + 1) * cards.len() / STAND_INS;
            let stand_in = &cards[first + nearest_to_mean(&rates[first..end])];
            stand_ins.push(Afresh.payouts(&stand_in.game)?);
        }
        let in_millionths = |(payout, chance): (Payout, f64)| (payout.0, chance);
        Ok(Kind {
            crystals,
            colours,
            payout_rate: sample.mean,
            variance: sample.variance,
            usual: Usual::of(&rates),
            full_clear: mean(&full_clears),
            payouts: pooled(&stand_ins).into_iter().map(in_millionths).collect(),
        })
    }

    /// The one that has these counts of crystals and colours.
    pub fn with(counts: (u64, u64), kinds: &[Kind]) -> Option<&Kind> {
        kinds.iter().find(|kind| kind.counts() == counts)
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

#[cfg(test)]
mod tests {
    use super::*;

    use crate::study::cards::wins;

    #[test]
    fn a_kinds_short_distribution_pays_what_its_cards_pay() {
        let layouts = Layouts::Dealt {
            crystals: 10..=10,
            colours: REAL_COLOURS,
        };
        let cards = deal(layouts, 60, &Rules::default(), |_| true, QUIET).unwrap();
        let kind = Kind::of(10, REAL_COLOURS, &cards.iter().collect::<Vec<_>>()).unwrap();

        let chances: f64 = kind.payouts.iter().map(|(_, chance)| chance).sum();
        assert!((chances - 1.0).abs() < 1e-9);
        let paid = wins::mean(&kind.wins(1000)) / 1000.0;
        assert!((paid / kind.payout_rate - 1.0).abs() < 0.03, "{paid}");
        let is_usual = |rate: &&f64| (kind.usual.low..=kind.usual.high).contains(*rate);
        assert_eq!(rates(&cards).iter().filter(is_usual).count(), 48);
    }
}
