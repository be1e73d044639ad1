//! Whether given cards have the counts of crystals that our dealer deals: each as often.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::summary::Surveyed;
use crate::game::{CHANCE_COLOURS, REAL_COLOURS, REAL_CRYSTALS};

/// The shares of our dealer's own surveys that each test calls different. Most goes to the mean,
/// which is what moves the payout rate.
const LEVEL_OF_MEAN: f64 = 0.02;
const LEVEL_OF_SHARES: f64 = 0.005;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mix {
    /// The different four-colour cards.
    pub cards: usize,
    /// Their mean count of crystals, if there are any.
    pub crystals: Option<f64>,
    pub differs: bool,
    /// Of the cards of four colours or three. Our dealer has no such share, so it is not tested.
    pub chance_card_share: f64,
}

impl Mix {
    /// None if no card is like a real one.
    pub fn of(cards: &[Surveyed]) -> Option<Mix> {
        let with_colours = |colours: usize| {
            let is_alike = move |card: &&Surveyed| usize::from(card.colours) == colours;
            cards
                .iter()
                .filter(|card| card.is_like_dealt)
                .filter(is_alike)
        };
        let chance_cards = with_colours(CHANCE_COLOURS).count();
        let real_cards = chance_cards + with_colours(REAL_COLOURS).count();

        let (fewest, most) = REAL_CRYSTALS.into_inner();
        let mut by_count = vec![0.0; REAL_CRYSTALS.count()];
        let mut crystals = 0.0;
        for card in with_colours(REAL_COLOURS) {
            // Copies of a card tell no more than the card does.
            let weight = 1.0 / f64::from(card.copies);
            // One miscopied card with a count that is never dealt must not decide the test.
            by_count[usize::from(card.crystals).clamp(fewest, most) - fewest] += weight;
            crystals += weight * f64::from(card.crystals);
        }
        let different: f64 = by_count.iter().sum();
        let mean = (different > 0.0).then(|| crystals / different);
        (real_cards > 0).then(|| Mix {
            cards: different.round() as usize,
            crystals: mean,
            differs: mean.is_some_and(|mean| mean_differs(mean, different) || is_uneven(&by_count)),
            chance_card_share: chance_cards as f64 / real_cards as f64,
        })
    }

    /// The mean count of our dealer's cards.
    pub fn dealt_crystals() -> f64 {
        let (fewest, most) = REAL_CRYSTALS.into_inner();
        (fewest + most) as f64 / 2.0
    }
}

fn mean_differs(mean: f64, cards: f64) -> bool {
    let variance = (REAL_CRYSTALS.count().pow(2) - 1) as f64 / 12.0;
    let statistic = cards * (mean - Mix::dealt_crystals()).powi(2) / variance;
    chance_of_more(statistic, 1) < LEVEL_OF_MEAN
}

/// Pearson's test.
fn is_uneven(by_count: &[f64]) -> bool {
    let expected = by_count.iter().sum::<f64>() / by_count.len() as f64;
    let term = |cards: &f64| (cards - expected).powi(2) / expected;
    chance_of_more(by_count.iter().map(term).sum(), by_count.len() - 1) < LEVEL_OF_SHARES
}

fn chance_of_more(statistic: f64, freedom: usize) -> f64 {
    let chi_square = ChiSquared::new(freedom as f64).expect("there is a degree of freedom");
    chi_square.sf(statistic)
}
