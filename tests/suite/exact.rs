//! `solve` against a listing of every draw, and against the laws that its answers must obey.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::prelude::*;

use crate::arbitrary::{seeded, setups};
use crate::command::{Folder, assert_close, board, game, game_of, json, json_lines, number, run};
use crate::plain::{Plain, Settings};

#[derive(Default)]
struct Listing {
    draws: u64,
    full_clears: u64,
    chests: [u64; 16],
    /// By payout and by the count of ways to pick: the draws and picks that pay it.
    payouts: BTreeMap<(u64, u64), u64>,
}

impl Listing {
    fn lottas(&mut self, plain: &Plain, lottas: &[usize], undrawn: &[u8]) {
        let Some((&balls, later)) = lottas.split_first() else {
            return self.ending(plain);
        };
        for chosen in
            (0..1u32 << undrawn.len()).filter(|chosen| chosen.count_ones() as usize == balls)
        {
            let part = |wanted| {
                undrawn
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| chosen >> index & 1 == wanted)
                    .map(|(_, &ball)| ball)
                    .collect::<Vec<_>>()
            };
            let mut plain = plain.clone();
            plain.play(&part(1));
            self.lottas(&plain, later, &part(0));
        }
    }

    fn ending(&mut self, plain: &Plain) {
        self.draws += 1;
        self.full_clears += u64::from(plain.is_clear());
        plain
            .won()
            .into_iter()
            .for_each(|column| self.chests[column] += 1);
        let ways: usize = plain
            .odds_ups
            .iter()
            .map(|(_, eligible)| eligible.len())
            .product();
        for mut way in 0..ways {
            let mut picks = Vec::new();
            for (_, eligible) in &plain.odds_ups {
                picks.push(eligible[way % eligible.len()]);
                way /= eligible.len();
            }
            *self
                .payouts
                .entry((plain.payout(&picks), ways as u64))
                .or_default() += 1;
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solve_equals_a_listing_of_every_draw(setup in setups(6, 7, 5)) {
        let settings = Settings::new(&setup.rules);
        let plain = Plain::new(&setup.colours, &setup.numbers, &settings);
        let pockets = plain.grid(|cell| cell.number).concat().into_iter().fold(settings.pockets as u8, u8::max);
        prop_assume!(pockets <= 8);
        let mut listing = Listing::default();
        listing.lottas(&plain, &settings.lottas, &(1..=pockets).collect::<Vec<_>>());
        let mut chances = BTreeMap::<u64, BigRational>::new();
        for ((payout, ways), count) in listing.payouts {
            *chances.entry(payout).or_insert_with(Zero::zero) += BigRational::new(count.into(), (ways * listing.draws).into());
        }
        let rate: BigRational = chances.iter().map(|(&payout, chance)| chance * BigRational::new(payout.into(), 1_000_000.into())).sum();

        let solved = game_of(&setup).solve().unwrap();
        prop_assert_eq!((solved.draws, solved.full_clear_draws), (listing.draws, listing.full_clears));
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
    for card in ["sample", "chance", "repeats", "layout"]
        .map(|name| format!("tests/cases/cards/{name}.txt"))
    {
        for (drawn, set) in [
            ("13,14,1/5,9", "chest_line=2"),
            ("7,17,14/16,12/23", "falling=groups"),
            ("2,3,4/6,8/9/10", "odds_up_target=any"),
        ] {
            let solved = json(&["solve", &card, "--drawn", drawn, "--set", set]);
            let next = solved["next"].as_array().unwrap();
            for key in ["payout_rate", "full_clear"] {
                assert_close(
                    next.iter().map(|ball| number(&ball[key])).sum::<f64>() / next.len() as f64,
                    number(&solved[key]),
                );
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
    let others = json(&[
        "solve",
        "--what-if",
        "--set",
        "chest_line=1",
        "--drawn",
        "3,7,9",
    ]);
    let mut tried = Vec::new();
    for other in others["what_if"].as_array().unwrap() {
        tried.push(format!("{}={}", other["rule"], other["value"]).replace('"', ""));
        let solved = json(&[
            "solve",
            "--set",
            "chest_line=1",
            "--drawn",
            "3,7,9",
            "--set",
            tried.last().unwrap(),
        ]);
        assert_eq!(
            (&other["payout_rate"], &other["full_clear"]),
            (&solved["payout_rate"], &solved["full_clear"])
        );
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
    // One ball takes 48 crystals, each with an odds-up on any of 16 chests: 16^48 ways to pick, far past 128 bits.
    let card = ["R1 G1 ", "G1 R1 ", "R1 G1 "]
        .map(|pair| pair.repeat(8))
        .join("\n");
    let rules = format!(
        r#"{{"pockets": 2, "lottas": [1], "chest_line": 0, "odds_up": {{"1": 10000}}, "chest_odds": {:?}}}"#,
        [10_000; 16]
    );
    let solved = game(&card, &rules).solve().unwrap();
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
    let unnumbered = Folder::new();
    let unnumbered = unnumbered.file(
        "many.txt",
        board("checkered.txt").replace(|c: char| c.is_ascii_digit(), ""),
    );
    run(&["solve", &unnumbered]).refuses(&["many.txt", "simulate"]);
    run(&[
        "solve",
        "--set",
        "pockets=128",
        "--set",
        "lottas=1,1,1,1,1,1,1,1",
    ])
    .refuses(&["2^53", "simulate"]);
}
