//! What a card's crystals can do to each other, worked out once.
//!
//! Crystals keep their shape and their columns, so a crystal's place is one number: the rows it has dropped.

use super::{Card, Cells, Frame, MAX_SIDE, members};

/// A set of crystals, by their index in [`Crystals`].
pub type CrystalSet = u64;

#[derive(Clone, Debug)]
pub struct Crystal {
    /// From 1, in reading order.
    pub label: u8,
    pub colour: u8,
    /// As written on the card.
    pub cells: Cells,
    pub size: u8,
    /// The rows between it and the floor.
    pub clearance: u8,
    /// Each crystal somewhere beneath it, and the rows between the two.
    pub beneath: Vec<(usize, u8)>,
}

/// Two crystals of one colour touch if the second has dropped from `least` to `least + span` rows more than the first.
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
    /// Whether some crystals lie both above and beneath each other, so that no order has every support first.
    pub interlocked: bool,
}

/// For each column, the rows in which a crystal has cells.
type Shape = [u16; MAX_SIDE];

impl Crystals {
    pub fn new(card: &Card) -> Crystals {
        let (width, height) = (card.colours().width(), card.colours().height());
        let (order, interlocked) = supports_first(card);
        let mut crystals =
            Crystals { list: Vec::new(), contacts: Vec::new(), columns: vec![Vec::new(); width], interlocked };
        let mut shapes = Vec::new();
        for (index, written) in order.into_iter().enumerate() {
            let cells = card.crystals()[written];
            let mut shape = Shape::default();
            members(cells).for_each(|cell| shape[cell % width] |= 1 << (cell / width));
            for (column, rows) in crystals.columns.iter_mut().zip(shape).filter(|(_, rows)| *rows != 0) {
                column.push((index, rows.trailing_zeros() as u8));
            }
            shapes.push(shape);
            crystals.list.push(Crystal {
                label: written as u8 + 1,
                colour: card.colours().cells()[cells.trailing_zeros() as usize],
                cells,
                size: cells.count_ones() as u8,
                clearance: (height - 1 - cells.ilog2() as usize / width) as u8,
                beneath: Vec::new(),
            });
        }
        for (own, own_shape) in shapes.iter().enumerate() {
            for (other, other_shape) in shapes.iter().enumerate().filter(|&(other, _)| other != own) {
                crystals.relate((own, other), meetings(&own_shape[..width], &other_shape[..width]));
            }
        }
        crystals
    }

    fn relate(&mut self, (own, other): (usize, usize), (overlaps, beside): (u32, u32)) {
        // The other crystal stops one row short of the first drop at which the two would overlap.
        if let Some(gap) = members(overlaps >> 17).next() {
            self.list[other].beneath.push((own, gap as u8));
        }
        if own > other || self.list[own].colour != self.list[other].colour {
            return;
        }
        let mut touches = u64::from(beside | overlaps << 1 | overlaps >> 1);
        while touches != 0 {
            let first = touches.trailing_zeros();
            let run = (touches >> first).trailing_ones();
            self.contacts.push(Contact { pair: (own, other), least: first as i8 - 16, span: run as u8 - 1 });
            touches &= u64::MAX << (first + run);
        }
    }
}

/// The further drops of `other`, as bits from 16, at which it would overlap `own`, and lie beside it.
fn meetings(own: &[u16], other: &[u16]) -> (u32, u32) {
    let (mut overlaps, mut beside) = (0, 0);
    for (column, &rows) in other.iter().enumerate() {
        let sides = own.get(column + 1).unwrap_or(&0) | own.get(column.wrapping_sub(1)).unwrap_or(&0);
        for row in members(rows) {
            overlaps |= u32::from(own[column]) << (16 - row);
            beside |= u32::from(sides) << (16 - row);
        }
    }
    (overlaps, beside)
}

/// Orders the crystals from the bottom up, and says whether a ring of them had to be broken.
fn supports_first(card: &Card) -> (Vec<usize>, bool) {
    let (frame, crystals) = (Frame::of(card.colours()), card.crystals());
    let shadow = |cells: Cells| {
        (1..card.colours().height()).fold(0, |shadow, rows| shadow | cells << (rows * frame.width)) & !cells
    };
    let mut waiting: Vec<(usize, Cells)> = crystals.iter().map(|&cells| shadow(cells)).enumerate().collect();
    let mut unplaced = crystals.iter().fold(0, |all, cells| all | cells);
    let (mut order, mut interlocked) = (Vec::with_capacity(crystals.len()), false);
    while !waiting.is_empty() {
        let free = waiting.iter().rposition(|(_, shadow)| shadow & unplaced == 0);
        interlocked |= free.is_none();
        let (written, _) = waiting.remove(free.unwrap_or(waiting.len() - 1));
        unplaced &= !crystals[written];
        order.push(written);
    }
    (order, interlocked)
}
