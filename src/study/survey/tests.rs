//! Whether the intervals hold, over samples from pools of dealt cards.

use std::ops::RangeInclusive;

use super::Surveyor;
use super::summary::{Average, MeanIntervals, Surveyed, Variety};
use crate::game::{CHANCE_COLOURS, REAL_COLOURS, REAL_CRYSTALS, Rules};
use crate::odds::{Interval, below, generator};
use crate::study::cards::deal::{Dealer, Layouts};
use crate::study::progress::QUIET;

const SAMPLES: u64 = 2000;

pub fn dealer(crystals: RangeInclusive<usize>, colours: usize) -> Dealer {
    Dealer::new(1, Layouts::Dealt { crystals, colours }, &Rules::default()).unwrap()
}

pub fn pool(dealer: &Dealer, count: u64) -> Vec<Surveyed> {
    let rules = Rules::default();
    Surveyor::new(&rules)
        .dealt(dealer, count, QUIET)
        .unwrap()
        .each
}

/// The intervals of many samples of so many cards, each with a seed of its own.
fn resampled(pool: &[Surveyed], cards: usize) -> Vec<MeanIntervals> {
    let of_seed = |seed| {
        let rng = &mut generator(seed, 0);
        let pick = |_| pool[below(rng, pool.len() as _) as usize];
        let sample: Vec<Surveyed> = (0..cards).map(pick).collect();
        Average::of(sample.iter(), Variety::Cards)
            .intervals
            .unwrap()
    };
    (0..SAMPLES).map(of_seed).collect()
}

fn coverage(intervals: impl Iterator<Item = Interval>, truth: f64) -> f64 {
    let covering = intervals.filter(|ends| (ends.low..=ends.high).contains(&truth));
    covering.count() as f64 / SAMPLES as f64
}

fn median_width(intervals: impl Iterator<Item = Interval>) -> f64 {
    let mut widths: Vec<f64> = intervals.map(|ends| ends.high - ends.low).collect();
    widths.sort_unstable_by(f64::total_cmp);
    widths[widths.len() / 2]
}

#[test]
fn the_intervals_hold_for_few_cards_with_chance_cards_among_them() {
    const POOL: usize = 1000;
    let usual = pool(&dealer(REAL_CRYSTALS, REAL_COLOURS), POOL as u64);
    let chance = pool(&dealer(REAL_CRYSTALS, CHANCE_COLOURS), 300);
    for chance_cards in [0, 100, 300] {
        let pool = [&chance[..chance_cards], &usual[chance_cards..POOL]].concat();
        let truth = Average::of(pool.iter(), Variety::Cards).means;
        for cards in [5, 20] {
            let samples = resampled(&pool, cards);
            let of_rates = samples.iter().map(|both| both.payout_rate);
            let of_clears = samples.iter().map(|both| both.full_clear);
            let width = median_width(of_rates.clone());
            let rate = coverage(of_rates, truth.payout_rate);
            let clear = coverage(of_clears, truth.full_clear);
            // The test runner shows this if an assertion fails.
            println!("{cards} cards, {chance_cards} in {POOL}: {rate}, {clear}, {width:.3} wide");
            assert!(rate >= 0.93);
            assert!(clear >= 0.93);
            assert!(cards < 20 || width < 0.75);
        }
    }
}

#[test]
fn the_full_clears_interval_covers_the_mean_of_the_hardest_cards() {
    let pool = pool(&dealer(13..=13, REAL_COLOURS), 1000);
    let truth = Average::of(pool.iter(), Variety::Cards).means.full_clear;
    for cards in [200, 1000] {
        let samples = resampled(&pool, cards);
        let covered = coverage(samples.iter().map(|both| both.full_clear), truth);
        // Its standard deviation is 0.005.
        assert!(
            (0.94..0.9975).contains(&covered),
            "{cards} cards: {covered}"
        );
    }
}

#[test]
fn copies_of_a_card_narrow_no_interval() {
    let rules = Rules::default();
    let dealer = dealer(REAL_CRYSTALS, REAL_COLOURS);
    let cards: Vec<_> = (1..=3).map(|index| dealer.deal(index).unwrap()).collect();
    let survey = |cards: &[_]| Surveyor::new(&rules).given(cards).unwrap();

    let once = survey(&cards).average.intervals.unwrap().payout_rate;
    let twice = survey(&[&cards[..], &cards[..]].concat());
    let ends = twice.average.intervals.unwrap().payout_rate;
    assert_eq!(twice.repeats, 3);
    assert!(
        (ends.low / once.low - 1.0).abs() < 0.05,
        "{ends:?}, {once:?}"
    );

    let one_card = survey(&[cards[0].clone(), cards[0].clone()]);
    assert!(one_card.average.intervals.is_none());
}
