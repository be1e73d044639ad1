//! `solve` against a listing of every draw, and against the laws that its answers must obey.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::prelude::*;

use crate::arbitrary::{seeded, setups};
use crate::command::{
    Folder, assert_close, board, game, game_of, items, json, json_lines, number, run, split,
};
use crate::plain::{Plain, Settings};

/// Counts over every draw.
#[derive(Default)]
struct Listing {
    draws: u64,
    full_clears: u64,
    chests: [u64; 16],
    /// For each payout, the draws that pay it. A draw is shared evenly among its ways to pick.
    payouts: BTreeMap<u64, BigRational>,
}

impl Listing {
    /// Plays every way in which these lottas can be drawn.
    fn play(&mut self, plain: &Plain, lottas: &[usize], undrawn: &[u8]) {
        let Some((&balls, later)) = lottas.split_first() else {
            return self.count_ending(plain);
        };
        // Each bit of `chosen` stands for one of the undrawn balls.
        for chosen in 0..1u32 << undrawn.len() {
            if chosen.count_ones() as usize != balls {
                continue;
            }
            let mut drawn = Vec::new();
            let mut left = Vec::new();
            for (index, &ball) in undrawn.iter().enumerate() {
                if chosen & (1 << index) != 0 {
                    drawn.push(ball);
                } else {
                    left.push(ball);
                }
            }
            let mut plain = plain.clone();
            plain.play(&drawn);
            self.play(&plain, later, &left);
        }
    }

    fn count_ending(&mut self, plain: &Plain) {
        self.draws += 1;
        if plain.is_clear() {
            self.full_clears += 1;
        }
        for column in plain.won() {
            self.chests[column] += 1;
        }
        let payouts = plain.payouts();
        let mut ways_by_payout = BTreeMap::<u64, u64>::new();
        for &payout in &payouts {
            *ways_by_payout.entry(payout).or_default() += 1;
        }
        for (payout, ways) in ways_by_payout {
            let share = fraction(ways, payouts.len() as u64);
            *self.payouts.entry(payout).or_insert_with(Zero::zero) += share;
        }
    }

    /// The chance of each payout.
    fn chances(&self) -> BTreeMap<u64, BigRational> {
        let mut chances = self.payouts.clone();
        for chance in chances.values_mut() {
            *chance *= fraction(1, self.draws);
        }
        chances
    }
}

fn fraction(numerator: u64, denominator: u64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solve_equals_a_listing_of_every_draw(setup in setups(6, 7, 5)) {
        let settings = Settings::new(&setup.rules);
        let plain = Plain::new(&setup.colours, &setup.numbers, &settings);
        // A card without numbers gets a pocket for each cell, which may enlarge the wheel.
        let numbers = plain.grid(|cell| cell.number).concat();
        let pockets = numbers.into_iter().fold(settings.pockets as u8, u8::max);
        prop_assume!(pockets <= 8);
        let mut listing = Listing::default();
        listing.play(&plain, &settings.lottas, &Vec::from_iter(1..=pockets));
        let chances = listing.chances();
        let mut rate = BigRational::zero();
        for (&payout, chance) in &chances {
            rate += chance * fraction(payout, 1_000_000);
        }

        let solved = game_of(&setup).solve().unwrap();
        prop_assert_eq!(solved.draws, listing.draws);
        prop_assert_eq!(solved.full_clear_draws, listing.full_clears);
        prop_assert_eq!(solved.payout_rate_exact, format!("{}/{}", rate.numer(), rate.denom()));
        prop_assert_eq!(solved.odds.distribution.len(), chances.len());
        for (outcome, (&payout, chance)) in solved.odds.distribution.iter().zip(&chances) {
            prop_assert_eq!(outcome.payout, payout as f64 / 1e6);
            assert_close(outcome.probability, chance.to_f64().unwrap());
        }
        for (&rate, won) in solved.odds.chest_rates.iter().zip(listing.chests) {
            assert_close(rate, won as f64 / listing.draws as f64);
        }
    }
}

#[test]
fn the_next_balls_average_to_the_whole() {
    for name in ["sample", "chance", "repeats", "layout"] {
        let card = format!("tests/cases/cards/{name}.txt");
        for (drawn, set) in [
            ("13,14,1/5,9", "chest_line=2"),
            ("7,17,14/16,12/23", "falling=groups"),
            ("2,3,4/6,8/9/10", "odds_up_target=any"),
        ] {
            let solved = json(&["solve", &card, "--drawn", drawn, "--set", set]);
            let next = items(&solved["next"]);
            for key in ["payout_rate", "full_clear"] {
                let sum: f64 = next.iter().map(|ball| number(&ball[key])).sum();
                assert_close(sum / next.len() as f64, number(&solved[key]));
            }
        }
    }
}

#[test]
fn known_picks_average_to_the_unknown_one() {
    let rate = |more: &[&str]| {
        number(&json(&[&["solve", "--drawn", "13,14,1/5,9/3"], more].concat())["payout_rate"])
    };
    let each = ["1", "2", "3", "4", "5", "6"].map(|chest| rate(&["--odds-up", chest]));
    assert!(each[0] > each[1]);
    assert_close(each.iter().sum::<f64>() / 6.0, rate(&[]));
}

#[test]
fn each_what_if_is_the_solve_with_that_setting() {
    let solve = ["solve", "--set", "chest_line=1", "--drawn", "3,7,9"];
    let others = json(&[&solve[..], &["--what-if"]].concat());
    let mut tried = Vec::new();
    for other in items(&others["what_if"]) {
        let setting = format!("{}={}", other["rule"], other["value"]).replace('"', "");
        let solved = json(&[&solve[..], &["--set", &setting]].concat());
        assert_eq!(other["payout_rate"], solved["payout_rate"]);
        assert_eq!(other["full_clear"], solved["full_clear"]);
        tried.push(setting);
    }
    assert_eq!(
        tried,
        [
            "falling=groups",
            "chest_line=0",
            "chest_line=2",
            "chest_line=3",
            "odds_up_mode=flat",
            "odds_up_target=any"
        ]
    );
}

#[test]
fn one_card_leaves_no_trace_on_the_next() {
    let alone = ["boards/chance.txt", "boards/thirteen.txt"].map(|card| json(&["solve", card]));
    assert_eq!(
        json_lines(&[
            "solve",
            "boards/thirteen.txt",
            "boards/chance.txt",
            "--threads",
            "1"
        ]),
        alone
    );
}

#[test]
fn within_is_the_chance_of_not_missing_every_time() {
    let solved = json(&["solve", "--within", "100"]);
    assert_close(
        number(&solved["within"]["full_clear"]),
        1.0 - (1.0 - number(&solved["full_clear"])).powi(100),
    );
}

#[test]
fn the_largest_odds_and_most_picks_overflow_nothing() {
    // One ball takes 48 crystals, each with an odds-up on any of 16 chests. That makes 16^48 ways
    // to pick, which is far past 128 bits.
    let card = ["R1 G1 ", "G1 R1 ", "R1 G1 "]
        .map(|pair| pair.repeat(8))
        .join("\n");
    let rules = serde_json::json!({
        "pockets": 2,
        "lottas": [1],
        "chest_line": 0,
        "odds_up": {"1": 10_000},
        "chest_odds": vec![10_000; 16],
    });
    let solved = game(&card, &rules.to_string()).solve().unwrap();
    assert_eq!(solved.payout_rate_exact, "4800160025/2");
    assert_eq!(
        solved
            .odds
            .distribution
            .iter()
            .map(|outcome| (outcome.payout, outcome.probability))
            .collect::<Vec<_>>(),
        [(0.0, 0.5), (4_800_160_025.0, 0.5)]
    );
}

#[test]
fn cards_past_the_budget_are_sent_to_simulate() {
    let folder = Folder::new();
    let unnumbered = folder.file(
        "many.txt",
        board("checkered.txt").replace(|c: char| c.is_ascii_digit(), ""),
    );
    run(&["solve", &unnumbered]).refuses(&["many.txt", "simulate"]);
    run(&split(
        "solve --set pockets=128 --set lottas=1,1,1,1,1,1,1,1",
    ))
    .refuses(&["2^53", "simulate"]);
}
