//! Each fast path against a plain one.

use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::balls::{BATCH, Even};
use super::lookup::Lookup;
use super::streams::{Streams, WORDS};
use super::uneven::Uneven;
use super::worker::Worker;
use crate::arbitrary::{game, seeded, setups};
use crate::odds::cpu::Instructions::{self, Portable, Wide, Widest};
use crate::odds::random::generator;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn remembered_direct_vector_and_portable_play_are_the_same(
        setup in setups(7, 30, 8),
        seed: u64,
        games in 1..1500usize,
    ) {
        let game = game(&setup);
        let table = Lookup::new(&game);
        prop_assume!(table.is_ok());
        let play = |table, instructions: Instructions| {
            let mut worker = Worker::new(&game, table);
            worker.play(generator(seed, 0), games, instructions);
            worker.finish()
        };
        let plain = play(None, Portable);
        prop_assert_eq!(plain.tally.count, games as u64);
        prop_assert!(plain.payouts.keys().all(|&payout| payout <= game.payout_ceiling()));
        prop_assert_eq!(&play(table.as_ref().ok(), Portable), &plain);
        for instructions in [Wide, Widest] {
            prop_assert_eq!(&play(None, instructions), &plain);
            prop_assert_eq!(&play(table.as_ref().ok(), instructions), &plain);
        }
    }
}

#[test]
fn each_stream_is_xoshiro() {
    let mut streams = Streams::new(&mut generator(1, 2));
    let mut seeds = generator(1, 2);
    let seeds: Vec<u64> = (0..WORDS).map(|_| seeds.next_u64()).collect();
    let seed = |stream: usize| {
        seeds
            .iter()
            .skip(stream)
            .step_by(WORDS / 4)
            .flat_map(|part| part.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let mut plain: Vec<_> = (0..WORDS / 4)
        .map(|stream| Xoshiro256PlusPlus::from_seed(seed(stream).try_into().unwrap()))
        .collect();
    for _ in 0..20 {
        let bytes = streams.words().iter().flatten().copied();
        let plain_bytes = plain
            .iter_mut()
            .flat_map(|rng| rng.next_u64().to_le_bytes());
        assert!(bytes.eq(plain_bytes));
    }
}

/// Each game's balls.
fn draws(pockets: usize, balls: usize, batches: usize) -> Vec<Vec<u8>> {
    let mut rng = generator(pockets as u64, 0);
    let mut streams = Streams::new(&mut rng);
    let mut batch = vec![[0; BATCH]; balls];
    let mut games = Vec::new();
    for _ in 0..batches {
        Even::new(pockets, balls).draw(&mut streams, &mut rng, &mut batch);
        games.extend((0..BATCH).map(|game| batch.iter().map(|pockets| pockets[game]).collect()));
    }
    games
}

/// Pearson's statistic, in standard deviations from what fair draws give.
fn unevenness(draws: impl Iterator<Item = Vec<u8>>, outcomes: usize) -> f64 {
    let mut counts = std::collections::HashMap::<_, f64>::new();
    for draw in draws {
        *counts.entry(draw).or_default() += 1.0;
    }
    assert_eq!(counts.len(), outcomes);
    let expected = counts.values().sum::<f64>() / outcomes as f64;
    let statistic: f64 = counts
        .values()
        .map(|count| (count - expected).powi(2) / expected)
        .sum();
    let freedom = outcomes as f64 - 1.0;
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn every_order_of_distinct_pockets_is_equally_likely() {
    assert!(unevenness(draws(7, 5, 400).into_iter(), 7 * 6 * 5 * 4 * 3) < 4.0);
    // At this size, a seventh of the words must be redrawn.
    assert!(unevenness(draws(118, 2, 1000).into_iter(), 118 * 117) < 4.0);
    let first_and_last = draws(25, 8, 200)
        .into_iter()
        .map(|draw| vec![draw[0], draw[7]]);
    assert!(unevenness(first_and_last, 25 * 24) < 4.0);
    for (pockets, balls) in [(1, 1), (12, 12), (128, 12)] {
        for mut draw in draws(pockets, balls, 4) {
            draw.sort_unstable();
            assert!(draw.is_sorted_by(|a, b| a < b));
            assert!(usize::from(draw[balls - 1]) < pockets);
        }
    }
}

#[test]
fn each_free_pocket_takes_its_share_of_the_free_weight() {
    const GAMES: usize = 100_000;
    // On the second wheel, nearly every game gives up drawing again.
    for weights in [[1.0, 2.0, 3.0, 0.5], [1000.0, 0.001, 0.002, 0.003]] {
        let wheel = Uneven::new(weights.to_vec());
        let mut rng = generator(1, 0);
        let total: f64 = weights.iter().sum();
        let mut seen = [[0.0; 4]; 4];
        let mut balls = [[0; BATCH]; 2];
        for game in (0..GAMES).map(|game| game % BATCH) {
            if game == 0 {
                wheel.draw(&mut rng, &mut balls);
            }
            seen[usize::from(balls[0][game])][usize::from(balls[1][game])] += 1.0;
        }
        for (first, second) in (0..16).map(|pair| (pair / 4, pair % 4)) {
            let chance = weights[first] / total * weights[second] / (total - weights[first]);
            let expected = if first == second {
                0.0
            } else {
                chance * GAMES as f64
            };
            assert!(
                (seen[first][second] - expected).abs() <= 5.0 * expected.sqrt(),
                "{weights:?}: {seen:?}"
            );
        }
    }
}

#[test]
fn no_pocket_takes_two_balls_on_a_very_uneven_wheel() {
    let mut balls = [[0; BATCH]; 4];
    Uneven::new(vec![0.001, 1000.0, 0.001, 0.001]).draw(&mut generator(1, 0), &mut balls);
    for game in 0..BATCH {
        let mut pockets = balls.map(|ball| ball[game]);
        pockets.sort_unstable();
        assert_eq!(pockets, [0, 1, 2, 3]);
    }
}
