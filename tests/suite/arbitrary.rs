//! Random cards and rules for property tests. The crate's own unit tests use this file too.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub colours: Vec<Vec<u8>>,
    pub numbers: Vec<Vec<u8>>,
    /// With every key.
    pub rules: Value,
}

impl Setup {
    pub fn card(&self) -> String {
        json!({"colours": self.colours, "numbers": self.numbers}).to_string()
    }
}

/// Cards of up to `side` by `side` cells, with repeated, absent or no numbers, under rules that fit them.
pub fn setups(side: usize, pockets: usize, balls: usize) -> impl Strategy<Value = Setup> {
    let size = (1..=side, 1..=side).prop_map(|(width, height)| (width, height.min(128 / width)));
    (size, 2..=9u8, 0..4u32, balls.min(3)..=pockets).prop_flat_map(
        move |((width, height), palette, style, pockets)| {
            // A cell often takes a neighbour's colour, which makes large and winding crystals.
            let cell = (
                0..10u8,
                0..=palette.min(2 + style as u8 * 3),
                prop_oneof![Just(0), 1..=pockets as u8],
            );
            (
                prop::collection::vec(cell, width * height),
                rules(width, pockets, balls.min(pockets)),
                0..4,
            )
                .prop_map(move |(cells, rules, numbering)| {
                    let (mut colours, mut numbers) =
                        (vec![vec![0; width]; height], vec![vec![0; width]; height]);
                    let (mut crystals, mut used) = (0, Vec::new());
                    for (cell, (source, own, number)) in cells.into_iter().enumerate() {
                        let (y, x) = (cell / width, cell % width);
                        let copied = [
                            (x > 0).then(|| colours[y][x - 1]),
                            (y > 0).then(|| colours[y - 1][x]),
                        ];
                        let copied = copied[usize::from(source % 2)]
                            .filter(|_| u32::from(source) < 2 + 2 * style);
                        crystals += usize::from(copied.is_none() && own != 0);
                        colours[y][x] = if cell == 0 {
                            own.max(1)
                        } else {
                            copied.unwrap_or(if crystals < 64 { own } else { 0 })
                        };
                        if colours[y][x] != 0
                            && numbering > 0
                            && (numbering == 1 || !used.contains(&number))
                        {
                            numbers[y][x] = number;
                            used.push(number);
                        }
                    }
                    Setup {
                        colours,
                        numbers,
                        rules,
                    }
                })
        },
    )
}

fn rules(width: usize, pockets: usize, balls: usize) -> impl Strategy<Value = Value> {
    let odds = || {
        prop_oneof![Just(0u32), Just(500), 0..5000u32]
            .prop_map(|thousandths| f64::from(thousandths) / 1e3)
    };
    let lottas = prop::collection::vec(
        prop_oneof![3 => Just(1), 3 => 1..=3usize, 1 => 1..=6usize],
        1..6,
    )
    .prop_map(move |sizes| {
        let mut left = balls;
        let fitted = sizes.into_iter().map(|size| {
            let size = size.min(left);
            left -= size;
            size
        });
        fitted.filter(|&size| size > 0).collect::<Vec<_>>()
    });
    let prizes = (
        prop::option::of(prop::collection::vec(odds(), width)),
        odds(),
        prop::collection::btree_map(2..8usize, odds(), 0..4),
        odds(),
        prop::option::weighted(0.3, odds()),
    );
    (lottas, any::<[bool; 3]>(), 0..5, prizes).prop_map(
        move |(lottas, [groups, flat, any], line, (chests, clear, table, step, room))| {
            // A cap is never below a base odds.
            let highest = chests
                .iter()
                .flatten()
                .fold(0.5, |highest: f64, &odds| highest.max(odds));
            let cap = room.map(|room| ((highest + room) * 1e3).round() / 1e3);
            json!({
                "pockets": pockets,
                "pocket_weights": null,
                "lottas": lottas,
                "falling": if groups { "groups" } else { "crystals" },
                "chest_line": line,
                "chest_odds": chests,
                "full_clear": clear,
                "odds_up": table,
                "odds_up_step": step,
                "odds_up_mode": if flat { "flat" } else { "times_base" },
                "odds_up_target": if any { "any" } else { "unwon" },
                "odds_cap": cap,
            })
        },
    )
}
