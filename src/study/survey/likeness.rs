//! Given cards beside our dealer's cards of the same counts of crystals and colours.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figures::SurveyFigures;
use super::mix::Mix;
use super::summary::Surveyed;
use crate::game::{CHANCE_COLOURS, Card, Game, REAL_COLOURS, REAL_SIZE, Rules};
use crate::odds::{Interval, Position, Sample, gamma_range, means};
use crate::study::cards::deal::{Dealer, Layouts, POSSIBLE_CRYSTALS};
use crate::study::cards::deck::each_index;

/// The share of our dealer's own surveys that fall outside the range. With the test of the
/// [`Mix`], one in twenty are called different.
const LEVEL: f64 = 0.025;

/// So many dealt cards for each given one widen the range by a tenth.
const DEALT_PER_CARD: u64 = 5;
/// Fewer would tell the spread of their rates too poorly.
const FEWEST_DEALT: u64 = 40;
/// Past so many, fewer are dealt for each given card, to save time.
const MANY_DEALT: u64 = 200;
const DEALT_PER_CARD_OF_MANY: u64 = 2;
const MOST_DEALT: u64 = 1000;
/// A survey with this seed would be compared with its own cards, so it is not one that people type.
const SEED: u64 = 0x6d69_6e65_0000_0000;

/// What came of comparing a survey with our dealer.
#[derive(Clone, Copy, Debug)]
pub enum DealerComparison {
    Done(Likeness),
    /// Dealt cards would take minutes on a wheel with weights.
    TooSlow,
    /// The dealer has no cards like these under these rules.
    NoneAlike,
}

/// Whether the given cards pay as our dealer's do.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Likeness {
    /// How many of the given cards the dealer has a match for.
    pub cards: usize,
    /// Their mean payout rate.
    pub given_payout_rate: f64,
    /// That of dealt cards with the same counts.
    pub payout_rate: f64,
    /// Where the mean of so many dealt cards falls 39 times in 40.
    pub range: Interval,
    /// Whether the given cards' mean is outside that range.
    pub differs_within_counts: bool,
    /// Whether that or the mix of counts differs.
    pub differs: bool,
}

/// Whether the dealer deals cards of this size and these counts.
pub fn is_like_dealt(card: &Card) -> bool {
    let grid = card.colours();
    (grid.width(), grid.height()) == REAL_SIZE
        && !grid.cells().contains(&0)
        && POSSIBLE_CRYSTALS.contains(&card.crystals().len())
        && (CHANCE_COLOURS..=REAL_COLOURS).contains(&card.colour_count())
}

/// How many cards are dealt beside the given ones that have one pair of counts.
fn dealt_beside(given: u64) -> u64 {
    let least = (given * DEALT_PER_CARD).clamp(FEWEST_DEALT, MANY_DEALT);
    (given * DEALT_PER_CARD_OF_MANY).clamp(least, MOST_DEALT)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Counts {
    crystals: u8,
    colours: u8,
}

impl Counts {
    /// None for a card that the dealer has no match for.
    fn of(card: &Surveyed) -> Option<Counts> {
        card.is_like_dealt.then_some(Counts {
            crystals: card.crystals,
            colours: card.colours,
        })
    }

    /// The payout rates of dealt cards, unless the rules do not let them be dealt and solved.
    fn deal(self, given: u64, rules: &Rules) -> Option<Sample> {
        let layouts = Layouts::Dealt {
            crystals: self.crystals.into()..=self.crystals.into(),
            colours: self.colours.into(),
        };
        // Each pair of counts has a seed of its own, so that their errors are independent.
        let seed = SEED + u64::from(u16::from_be_bytes([self.crystals, self.colours]));
        let dealer = &Dealer::new(seed, layouts, rules).ok()?;
        let rate = |index| {
            let game = Game::new(&dealer.deal(index)?, rules)?;
            means(&Position::start(&game)).map(|means| means.payout_rate)
        };
        let mut rates = Vec::new();
        each_index(dealt_beside(given), rate, |rate| rates.push(rate)).ok()?;
        Some(Sample::of(rates.into_iter()))
    }
}

/// The dealt cards of one pair of counts, and how many given cards they stand beside.
struct Pool {
    given: u64,
    rates: Sample,
}

struct Pools(BTreeMap<Counts, Pool>);

impl Pools {
    /// `deal` is told how many given cards have the counts.
    fn new(cards: &[Surveyed], deal: impl Fn(Counts, u64) -> Option<Sample>) -> Pools {
        let mut given: BTreeMap<Counts, u64> = BTreeMap::new();
        for counts in cards.iter().filter_map(Counts::of) {
            *given.entry(counts).or_default() += 1;
        }
        let pool = |(counts, given): (Counts, u64)| {
            let rates = deal(counts, given)?;
            Some((counts, Pool { given, rates }))
        };
        Pools(given.into_iter().filter_map(pool).collect())
    }

    fn like(&self, card: &Surveyed) -> Option<Sample> {
        Some(self.0.get(&Counts::of(card)?)?.rates)
    }

    /// What dealt cards pay in place of these, if each has its match.
    fn mean_like<'a>(&self, cards: impl Iterator<Item = &'a Surveyed> + Clone) -> Option<f64> {
        let count = cards.clone().count() as f64;
        let sum: Option<f64> = cards.map(|card| Some(self.like(card)?.mean)).sum();
        Some(sum? / count)
    }

    fn likeness(&self, cards: &[Surveyed]) -> Option<Likeness> {
        let mut matched = 0;
        let mut given_sum = 0.0;
        let mut dealt_sum = 0.0;
        let mut variance_of_sum = 0.0;
        for card in cards {
            if let Some(rates) = self.like(card) {
                matched += 1;
                given_sum += card.means.payout_rate;
                dealt_sum += rates.mean;
                variance_of_sum += rates.variance * f64::from(card.copies);
            }
        }
        if matched == 0 {
            return None;
        }
        // The dealt cards are a sample too.
        for Pool { given, rates } in self.0.values() {
            variance_of_sum += (*given as f64).powi(2) * rates.variance / rates.count;
        }
        let count = matched as f64;
        let given_payout_rate = given_sum / count;
        let payout_rate = dealt_sum / count;
        let range = gamma_range(payout_rate, variance_of_sum / count.powi(2), LEVEL / 2.0);
        let differs_within_counts = !(range.low..=range.high).contains(&given_payout_rate);
        Some(Likeness {
            cards: matched,
            given_payout_rate,
            payout_rate,
            range,
            differs_within_counts,
            differs: differs_within_counts || Mix::of(cards).is_some_and(|mix| mix.differs),
        })
    }
}

impl SurveyFigures {
    /// Sets what dealt cards of the same counts pay beside each split, and tests the whole.
    pub fn compare_with_dealer(&mut self, rules: &Rules) -> DealerComparison {
        if rules.is_slow_to_solve() {
            return DealerComparison::TooSlow;
        }
        let pools = Pools::new(&self.each, |counts, given| counts.deal(given, rules));
        for row in &mut self.by_crystals {
            let cards = self
                .each
                .iter()
                .filter(|card| card.crystals == row.crystals);
            row.split.dealt_payout_rate = pools.mean_like(cards);
        }
        for row in &mut self.by_colours {
            let cards = self.each.iter().filter(|card| card.colours == row.colours);
            row.split.dealt_payout_rate = pools.mean_like(cards);
        }
        pools
            .likeness(&self.each)
            .map_or(DealerComparison::NoneAlike, DealerComparison::Done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::game::REAL_CRYSTALS;
    use crate::odds::{below, generator};
    use crate::study::survey::tests::{dealer, pool};

    #[test]
    fn our_own_dealers_cards_are_called_different_one_time_in_twenty() {
        const SURVEYS: u64 = 2000;
        let all = pool(&dealer(REAL_CRYSTALS, REAL_COLOURS), 2000);
        let rates_of = |crystals: usize| -> Vec<&Surveyed> {
            let is_alike = |card: &&Surveyed| usize::from(card.crystals) == crystals;
            all.iter().filter(is_alike).collect()
        };
        let by_count: Vec<Vec<&Surveyed>> = REAL_CRYSTALS.map(rates_of).collect();
        for cards in [5, 30, 200] {
            let is_called_different = |&seed: &u64| {
                let pick = |alike: &[&Surveyed], rng: &mut _| {
                    *alike[below(rng, alike.len() as u32) as usize]
                };
                let rng = &mut generator(seed, cards);
                let given: Vec<Surveyed> = (0..cards)
                    .map(|_| pick(&by_count[below(rng, 5) as usize], rng))
                    .collect();
                let pools = Pools::new(&given, |counts, given| {
                    let alike = &by_count[usize::from(counts.crystals) - REAL_CRYSTALS.start()];
                    let rng = &mut generator(seed, 1000 + u64::from(counts.crystals));
                    let rate = |_| pick(alike, rng).means.payout_rate;
                    let rates: Vec<f64> = (0..dealt_beside(given)).map(rate).collect();
                    Some(Sample::of(rates.into_iter()))
                });
                pools.likeness(&given).unwrap().differs
            };
            let share = (0..SURVEYS).filter(is_called_different).count() as f64 / SURVEYS as f64;
            println!("{cards} cards: {share}");
            // Its standard deviation is 0.005.
            assert!((0.035..0.065).contains(&share), "{cards} cards: {share}");
        }
    }
}
