//! What a card's crystals can do to each other, worked out once.
//!
//! Crystals keep their shape and their columns, so a crystal's place is one number: the rows it has
//! dropped.

use crate::game::board::Board;
use crate::game::card::Card;
use crate::game::cells::{Cells, Frame, members};
use crate::game::grid::MAX_SIDE;

/// The drop of a crystal that has gone.
pub const GONE: u8 = u8::MAX;
/// Where a set of differences between two drops has the difference 0, so that it can hold negative
/// ones.
const LEVEL: usize = MAX_SIDE;

/// A set of crystals, by their index in [`Crystals`].
pub type CrystalSet = u64;

#[derive(Clone, Debug)]
pub struct Crystal {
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
    pub list: Vec<Crystal>,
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

impl Crystals {
    pub fn new(card: &Card, pockets: usize) -> Crystals {
        let (width, height) = (card.colours().width(), card.colours().height());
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
            members(cells).for_each(|cell| shape[cell % width] |= 1 << (cell / width));
            for (column, rows) in crystals
                .columns
                .iter_mut()
                .zip(shape)
                .filter(|(_, rows)| *rows != 0)
            {
                column.push((index, rows.trailing_zeros() as u8));
            }
            for number in card.numbers_on(cells) {
                crystals.holders[usize::from(number) - 1] |= 1 << index;
            }
            shapes.push(shape);
            crystals.list.push(Crystal {
                label: written as u8 + 1,
                colour: card.colour_of(cells),
                size: cells.count_ones() as u8,
                clearance: (height - 1 - cells.ilog2() as usize / width) as u8,
                beneath: Vec::new(),
            });
        }
        for (own, own_shape) in shapes.iter().enumerate() {
            for (other, other_shape) in shapes.iter().enumerate().filter(|&(other, _)| other != own)
            {
                crystals.relate(
                    (own, other),
                    meetings(&own_shape[..width], &other_shape[..width]),
                );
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
        let left = self
            .drops(board)
            .into_iter()
            .enumerate()
            .filter(|&(_, dropped)| dropped != GONE);
        left.fold(0, |set, (index, _)| set | 1 << index)
    }

    fn relate(&mut self, (own, other): (usize, usize), (overlaps, beside): (u32, u32)) {
        // The other crystal stops one row short of the first drop at which the two would overlap.
        let overlaps_further_down = overlaps >> (LEVEL + 1);
        if let Some(gap) = members(overlaps_further_down).next() {
            self.list[other].beneath.push((own, gap as u8));
        }
        if own > other || self.list[own].colour != self.list[other].colour {
            return;
        }
        let stacked = overlaps << 1 | overlaps >> 1;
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

/// The further drops of `other`, as bits from [`LEVEL`], at which it would overlap `own`, and lie
/// beside it.
fn meetings(own: &[u16], other: &[u16]) -> (u32, u32) {
    let (mut overlaps, mut beside) = (0, 0);
    for (column, &rows) in other.iter().enumerate() {
        let sides =
            own.get(column + 1).unwrap_or(&0) | own.get(column.wrapping_sub(1)).unwrap_or(&0);
        for row in members(rows) {
            overlaps |= u32::from(own[column]) << (LEVEL - row);
            beside |= u32::from(sides) << (LEVEL - row);
        }
    }
    (overlaps, beside)
}

/// Orders the crystals from the bottom up, and says whether a ring of them had to be broken.
fn supports_first(card: &Card) -> (Vec<usize>, bool) {
    let (frame, crystals) = (Frame::of(card.colours()), card.crystals());
    let shadow = |cells: Cells| {
        (1..card.colours().height()).fold(0, |shadow, rows| shadow | cells << (rows * frame.width))
            & !cells
    };
    let mut waiting: Vec<(usize, Cells)> = crystals
        .iter()
        .map(|&cells| shadow(cells))
        .enumerate()
        .collect();
    let mut unplaced = crystals.iter().fold(0, |all, cells| all | cells);
    let (mut order, mut interlocked) = (Vec::with_capacity(crystals.len()), false);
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
