//! What a card's crystals can do to each other, worked out once.
//!
//! Crystals keep their shape and their columns, so a crystal's place is one number: the rows it has
//! dropped.

use crate::game::board::Board;
use crate::game::card::Card;
use crate::game::cells::{Cells, members};
use crate::game::grid::MAX_SIDE;

/// The drop of a crystal that has gone.
pub const GONE: u8 = u8::MAX;
/// The bit of [`Meetings`] that stands for equal drops. Lower bits stand for negative differences.
const LEVEL: usize = MAX_SIDE;

/// A set of crystals, by their index in [`Crystals`].
pub type CrystalSet = u64;

#[derive(Clone, Debug)]
pub struct CrystalFacts {
    /// From 1, in reading order.
    pub label: u8,
    pub colour: u8,
    pub size: u8,
    /// The rows between it and the floor.
    pub clearance: u8,
    /// Each crystal somewhere beneath it, and the rows between the two.
    pub beneath: Vec<(usize, u8)>,
}

/// Two crystals of one colour touch if the second has dropped from `least` to `least + span` rows
/// more than the first.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub pair: (usize, usize),
    pub least: i8,
    pub span: u8,
}

/// A card's crystals, each after those beneath it unless they interlock.
#[derive(Clone, Debug)]
pub struct Crystals {
    pub list: Vec<CrystalFacts>,
    pub contacts: Vec<Contact>,
    /// For each column, the crystals in it and the row of each one's top cell there.
    pub columns: Vec<Vec<(usize, u8)>>,
    /// Whether some crystals lie both above and beneath each other, so that no order has every
    /// support first.
    pub interlocked: bool,
    pub height: usize,
    /// For each pocket, number 1 first, the crystals that hold its number.
    pub holders: Vec<CrystalSet>,
}

/// For each column, the rows in which a crystal has cells.
type Shape = [u16; MAX_SIDE];

/// Where one crystal would meet another. Bit `LEVEL + n` stands for the other having dropped `n`
/// rows more than it has.
struct Meetings {
    overlaps: u32,
    /// Where the two would lie side by side.
    beside: u32,
}

impl Crystals {
    pub fn new(card: &Card, pockets: usize) -> Crystals {
        let width = card.colours().width();
        let height = card.colours().height();
        let (order, interlocked) = supports_first(card);
        let mut crystals = Crystals {
            list: Vec::new(),
            contacts: Vec::new(),
            columns: vec![Vec::new(); width],
            interlocked,
            height,
            holders: vec![0; pockets],
        };
        let mut shapes = Vec::new();
        for (index, written) in order.into_iter().enumerate() {
            let cells = card.crystals()[written];
            let mut shape = Shape::default();
            for cell in members(cells) {
                shape[cell % width] |= 1 << (cell / width);
            }
            for (column, rows) in crystals.columns.iter_mut().zip(shape) {
                if rows != 0 {
                    let top_row = rows.trailing_zeros() as u8;
                    column.push((index, top_row));
                }
            }
            for number in card.numbers_on(cells) {
                crystals.holders[usize::from(number) - 1] |= 1 << index;
            }
            shapes.push(shape);
            let bottom_row = cells.ilog2() as usize / width;
            crystals.list.push(CrystalFacts {
                label: written as u8 + 1,
                colour: card.colour_of(cells),
                size: cells.count_ones() as u8,
                clearance: (height - 1 - bottom_row) as u8,
                beneath: Vec::new(),
            });
        }
        for (own, own_shape) in shapes.iter().enumerate() {
            for (other, other_shape) in shapes.iter().enumerate() {
                if other != own {
                    let meetings = Meetings::of(&own_shape[..width], &other_shape[..width]);
                    crystals.relate(own, other, meetings);
                }
            }
        }
        crystals
    }

    /// The rows that each crystal has dropped on a plain board.
    pub fn drops(&self, board: &Board) -> Vec<u8> {
        self.list
            .iter()
            .map(|own| board.dropped(own.label).unwrap_or(GONE))
            .collect()
    }

    /// The crystals that are left on a plain board.
    pub fn left(&self, board: &Board) -> CrystalSet {
        let mut left = 0;
        for (index, dropped) in self.drops(board).into_iter().enumerate() {
            if dropped != GONE {
                left |= 1 << index;
            }
        }
        left
    }

    /// Notes whether `own` can hold `other` up, and where the two can touch.
    fn relate(&mut self, own: usize, other: usize, meetings: Meetings) {
        let Meetings { overlaps, beside } = meetings;

        // The other crystal stops one row short of the first drop at which the two would overlap.
        let overlaps_further_down = overlaps >> (LEVEL + 1);
        if let Some(gap) = members(overlaps_further_down).next() {
            self.list[other].beneath.push((own, gap as u8));
        }

        // Each pair of one colour has a contact for each run of differences at which it touches.
        if own > other || self.list[own].colour != self.list[other].colour {
            return;
        }
        let stacked = (overlaps << 1) | (overlaps >> 1);
        let mut touches = u64::from(beside | stacked);
        while touches != 0 {
            let first = touches.trailing_zeros();
            let run = (touches >> first).trailing_ones();
            self.contacts.push(Contact {
                pair: (own, other),
                least: first as i8 - LEVEL as i8,
                span: run as u8 - 1,
            });
            touches &= u64::MAX << (first + run);
        }
    }
}

impl Meetings {
    fn of(own: &[u16], other: &[u16]) -> Meetings {
        let mut overlaps = 0;
        let mut beside = 0;
        for (column, &rows) in other.iter().enumerate() {
            let left = if column > 0 { own[column - 1] } else { 0 };
            let right = own.get(column + 1).copied().unwrap_or(0);
            for row in members(rows) {
                overlaps |= u32::from(own[column]) << (LEVEL - row);
                beside |= u32::from(left | right) << (LEVEL - row);
            }
        }
        Meetings { overlaps, beside }
    }
}

/// The cells that lie anywhere beneath a crystal.
fn shadow(card: &Card, crystal: Cells) -> Cells {
    let width = card.colours().width();
    let mut shadow = 0;
    for rows in 1..card.colours().height() {
        shadow |= crystal << (rows * width);
    }
    shadow & !crystal
}

/// Orders the crystals from the bottom up, and says whether a ring of them had to be broken.
fn supports_first(card: &Card) -> (Vec<usize>, bool) {
    let crystals = card.crystals();
    let mut waiting: Vec<(usize, Cells)> = crystals
        .iter()
        .map(|&cells| shadow(card, cells))
        .enumerate()
        .collect();
    let mut unplaced = crystals.iter().fold(0, |all, cells| all | cells);
    let mut order = Vec::with_capacity(crystals.len());
    let mut interlocked = false;
    while !waiting.is_empty() {
        let free = waiting
            .iter()
            .rposition(|(_, shadow)| shadow & unplaced == 0);
        interlocked |= free.is_none();
        let (written, _) = waiting.remove(free.unwrap_or(waiting.len() - 1));
        unplaced &= !crystals[written];
        order.push(written);
    }
    (order, interlocked)
}
