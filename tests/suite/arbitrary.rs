//! Random cards and rules for property tests. The crate's own unit tests use this file too.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const MAX_CELLS: usize = 128;
const MAX_CRYSTALS: usize = 64;

/// Settings that give the same cases on every run.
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
    /// A rules file with every key.
    pub rules: Value,
}

impl Setup {
    pub fn card(&self) -> String {
        json!({"colours": self.colours, "numbers": self.numbers}).to_string()
    }
}

/// The random choices that make one cell.
#[derive(Clone, Copy, Debug)]
struct CellChoice {
    /// From 0 to 9. A low roll copies a neighbour: the left one if even, the one above if odd.
    roll: u8,
    /// The colour if no neighbour is copied, or 0 for an empty cell.
    colour: u8,
    number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Numbering {
    None,
    WithRepeats,
    Distinct,
}

/// Cards of up to `side` by `side` cells, with repeated, absent or no numbers, under rules that
/// fit them.
pub fn setups(side: usize, pockets: usize, balls: usize) -> impl Strategy<Value = Setup> {
    let sizes = (1..=side, 1..=side);
    let palettes = 2..=9u8;
    // A higher style copies neighbours more often, which makes large and winding crystals.
    let styles = 0..4u32;
    let wheels = balls.min(3)..=pockets;
    (sizes, palettes, styles, wheels).prop_flat_map(
        move |((width, height), palette, style, pockets)| {
            let height = height.min(MAX_CELLS / width);
            let palette = palette.min(2 + style as u8 * 3);
            let copy_below = 2 + 2 * style as u8;
            let cells = prop::collection::vec(cell_choices(palette, pockets), width * height);
            let rules = rules(width, pockets, balls.min(pockets));
            (cells, rules, numberings()).prop_map(move |(cells, rules, numbering)| {
                let colours = paint(&cells, width, copy_below);
                let numbers = place_numbers(&cells, &colours, numbering);
                let rows = |grid: &[u8]| grid.chunks(width).map(<[u8]>::to_vec).collect();
                Setup {
                    colours: rows(&colours),
                    numbers: rows(&numbers),
                    rules,
                }
            })
        },
    )
}

fn cell_choices(palette: u8, pockets: usize) -> impl Strategy<Value = CellChoice> {
    let numbers = prop_oneof![Just(0), 1..=pockets as u8];
    (0..10u8, 0..=palette, numbers).prop_map(|(roll, colour, number)| CellChoice {
        roll,
        colour,
        number,
    })
}

fn numberings() -> impl Strategy<Value = Numbering> {
    (0..4).prop_map(|roll| match roll {
        0 => Numbering::None,
        1 => Numbering::WithRepeats,
        _ => Numbering::Distinct,
    })
}

/// The colours in reading order. A cell whose roll is under `copy_below` copies a neighbour.
fn paint(cells: &[CellChoice], width: usize, copy_below: u8) -> Vec<u8> {
    let mut colours: Vec<u8> = Vec::new();
    let mut crystals = 0;
    for (index, cell) in cells.iter().enumerate() {
        let copies = cell.roll < copy_below;
        let looks_left = cell.roll.is_multiple_of(2);
        let in_first_column = index.is_multiple_of(width);
        let colour = if copies && looks_left && !in_first_column {
            colours[index - 1]
        } else if copies && !looks_left && index >= width {
            colours[index - width]
        } else {
            if cell.colour != 0 {
                crystals += 1;
            }
            if crystals < MAX_CRYSTALS {
                cell.colour
            } else {
                0
            }
        };
        // The first cell is never empty, because a card needs a crystal.
        colours.push(if index == 0 { colour.max(1) } else { colour });
    }
    colours
}

/// The numbers in reading order, with 0 for a cell that has none.
fn place_numbers(cells: &[CellChoice], colours: &[u8], numbering: Numbering) -> Vec<u8> {
    let mut numbers = Vec::new();
    for (cell, &colour) in cells.iter().zip(colours) {
        let allowed = match numbering {
            Numbering::None => false,
            Numbering::WithRepeats => true,
            Numbering::Distinct => !numbers.contains(&cell.number),
        };
        numbers.push(if allowed && colour != 0 {
            cell.number
        } else {
            0
        });
    }
    numbers
}

fn odds() -> impl Strategy<Value = f64> {
    let thousandths = prop_oneof![Just(0u32), Just(500), 0..5000u32];
    thousandths.prop_map(|thousandths| f64::from(thousandths) / 1e3)
}

/// The sizes of up to five lottas, which have at most `balls` balls in all.
fn lottas(balls: usize) -> impl Strategy<Value = Vec<usize>> {
    let size = prop_oneof![3 => Just(1), 3 => 1..=3usize, 1 => 1..=6usize];
    prop::collection::vec(size, 1..6).prop_map(move |sizes| {
        let mut left = balls;
        let mut lottas = Vec::new();
        for size in sizes {
            let size = size.min(left);
            if size > 0 {
                lottas.push(size);
            }
            left -= size;
        }
        lottas
    })
}

/// A cap that is `room` above the highest base odds, since a lower one is refused.
fn cap_above(chest_odds: Option<&[f64]>, room: f64) -> f64 {
    const HIGHEST_DEFAULT: f64 = 0.5;
    let chest_odds = chest_odds.unwrap_or_default().iter().copied();
    let highest = chest_odds.fold(HIGHEST_DEFAULT, f64::max);
    ((highest + room) * 1e3).round() / 1e3
}

fn rules(width: usize, pockets: usize, balls: usize) -> impl Strategy<Value = Value> {
    let prizes = (
        prop::option::of(prop::collection::vec(odds(), width)),
        odds(),
        prop::collection::btree_map(2..8usize, odds(), 0..4),
        odds(),
        prop::option::weighted(0.3, odds()),
    );
    (lottas(balls), any::<[bool; 3]>(), 0..5, prizes).prop_map(
        move |(lottas, [groups, flat, any], line, (chests, clear, table, step, room))| {
            let cap = room.map(|room| cap_above(chests.as_deref(), room));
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
