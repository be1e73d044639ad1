//! The plain engine, drawing the balls alone, and the tuned paths, on one thread and with every answer checked.
//!
//! The rows take turns, and each keeps its best round, so that the ratios hold on a busy machine.

// The drawing code is private to the crate, and the plain engine to the tests. Each has parts that are not needed here.
#[allow(dead_code)]
#[path = "../tests/suite/plain.rs"]
mod plain;
#[path = "../src/odds/random.rs"]
mod random;
#[allow(dead_code, unfulfilled_lint_expectations)]
#[path = "../src/odds/vector.rs"]
mod vector;
#[path = "../src/odds/wheel.rs"]
mod wheel;

use std::hint::black_box;
use std::time::Instant;

use magical_mine::{Card, Game, Grid, Rules};

use self::plain::{Plain, Settings};
use self::random::{Streams, below, generator};
use self::vector::Instructions;
use self::wheel::BATCH;

const ROUNDS: usize = 5;

/// A name, the games or cards in one round, and the round.
type Row = (&'static str, u64, Box<dyn Fn(u64)>);

fn game(card: &str, rules: &str) -> Game {
    Game::new(&Card::parse(card).unwrap().0, &Rules::parse(rules).unwrap()).unwrap()
}

/// Within five standard errors.
fn assert_near(estimate: f64, truth: f64, std_dev: f64, games: u64) {
    assert!((estimate - truth).abs() < 5.0 * std_dev / (games as f64).sqrt(), "{estimate} is not {truth}");
}

/// The mean payout.
fn play_plainly(card: &str, games: u64) -> f64 {
    let (card, settings) = (Card::parse(card).unwrap().0, Settings::new(&serde_json::json!(Rules::default())));
    let rows = |grid: &Grid| grid.rows().map(<[u8]>::to_vec).collect();
    let start = Plain::new(&rows(card.colours()), &rows(card.numbers()), &settings);
    let (mut rng, mut paid) = (generator(1, 0), 0);
    for _ in 0..games {
        let (mut plain, mut wheel) = (start.clone(), Vec::from_iter(1..=settings.pockets as u8));
        for &balls in &settings.lottas {
            plain.play(
                &(0..balls)
                    .map(|_| wheel.swap_remove(below(&mut rng, wheel.len() as u32) as usize))
                    .collect::<Vec<_>>(),
            );
        }
        let picks: Vec<usize> = plain
            .odds_ups
            .iter()
            .map(|(_, eligible)| eligible[below(&mut rng, eligible.len() as u32) as usize])
            .collect();
        paid += plain.payout(&picks);
    }
    paid as f64 / 1e6 / games as f64
}

/// Checks the mean of the last ball of each batch's first game.
fn draw_alone(games: u64, instructions: Instructions) {
    let (mut rng, batches) = (generator(1, 0), games / BATCH as u64);
    let (mut streams, mut balls, mut words) = (Streams::new(&mut rng), [[0; BATCH]; 8], [0; BATCH]);
    let sum = instructions.run(
        #[inline(always)]
        || {
            let mut sum = 0;
            for _ in 0..batches {
                wheel::draw(&mut streams, &mut rng, black_box(25), black_box(&mut balls[..]), &mut words);
                sum += u64::from(balls[7][0]);
            }
            sum
        },
    );
    assert_near(sum as f64 / batches as f64, 12.0, 7.3, batches);
}

fn simulate(game: Game, truth: f64) -> Box<dyn Fn(u64)> {
    Box::new(move |games| {
        let odds = game.simulate(games, 1).unwrap().odds;
        assert_near(odds.payout_rate, truth, odds.std_dev, games);
    })
}

fn solve(game: Game, truth: &'static str) -> Box<dyn Fn(u64)> {
    Box::new(move |times| (0..times).for_each(|_| assert_eq!(game.solve().unwrap().payout_rate_exact, truth)))
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let (ten, thirteen) = (include_str!("../boards/sample.txt"), include_str!("../boards/thirteen.txt"));
    let many = include_str!("../tests/cases/cards/checkered.txt");
    let many_pays = game(many, "{}").simulate(4_000_000, 2).unwrap().odds;
    assert_near(play_plainly(many, 20_000), many_pays.payout_rate, many_pays.std_dev, 20_000);

    let rows: [Row; 9] = [
        (
            "plain engine, 10 crystals",
            20_000,
            Box::new(|games| assert_near(play_plainly(ten, games), 1.452_007, 3.305, games)),
        ),
        ("drawing alone", 1 << 26, Box::new(|games| draw_alone(games, Instructions::Widest))),
        ("drawing alone, portable", 1 << 26, Box::new(|games| draw_alone(games, Instructions::Portable))),
        ("simulate, 10 crystals", 1 << 26, simulate(game(ten, "{}"), 1.452_007)),
        ("simulate, 13 crystals", 1 << 26, simulate(game(thirteen, "{}"), 0.368_484)),
        ("simulate, falling=groups", 1 << 26, simulate(game(ten, r#"{"falling": "groups"}"#), 1.595_014)),
        ("simulate, 54 crystals", 1 << 19, simulate(game(many, "{}"), many_pays.payout_rate)),
        ("solve, 10 crystals", 200, solve(game(ten, "{}"), "791508835489/545113800000")),
        ("solve, 13 crystals", 50, solve(game(thirteen, "{}"), "36521003839/99111600000")),
    ];
    let mut best = rows.each_ref().map(|_| f64::INFINITY);
    for _ in 0..ROUNDS {
        for ((_, items, round), best) in rows.iter().zip(&mut best) {
            let started = Instant::now();
            round(*items);
            *best = best.min(started.elapsed().as_nanos() as f64 / *items as f64);
        }
    }
    println!("{:26}{:>12}{:>22}{:>22}", "", "ns each", "times plain speed", "cost in draws alone");
    for ((name, ..), each) in rows.iter().zip(best) {
        println!("{name:26}{each:12.2}{:22.3}{:22.2}", best[0] / each, each / best[1]);
    }
}
