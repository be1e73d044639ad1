//! Deals random cards like the real ones. How the machine deals is unknown: this is our model.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;

use crate::error::{Result, error};
use crate::game::{Card, Cells, Frame, Grid, REAL_SIZE, members};
use crate::odds::{below, generator};

const CELLS: usize = REAL_SIZE.0 * REAL_SIZE.1;
const SIZES: RangeInclusive<usize> = 3..=6;
/// The counts of crystals that can fill a card.
pub const POSSIBLE_CRYSTALS: RangeInclusive<usize> = CELLS / *SIZES.end()..=CELLS / *SIZES.start();
pub const REAL_CRYSTALS: RangeInclusive<usize> = 9..=13;
/// A card takes a handful of tries. The bound only makes sure of an end.
const MOST_TRIES: usize = 100_000;
const TRIES_PER_CRYSTAL: usize = 12;

/// A seeded, endless pack of cards.
#[derive(Clone, Debug)]
pub struct Dealer {
    pub seed: u64,
    pub crystals: RangeInclusive<usize>,
    pub colours: usize,
    pockets: usize,
}

impl Dealer {
    /// `crystals` lies within [`POSSIBLE_CRYSTALS`], and `colours` is 3 or 4.
    pub fn new(seed: u64, crystals: RangeInclusive<usize>, colours: usize, pockets: usize) -> Result<Dealer> {
        let most = *crystals.end();
        if !(most..=CELLS).contains(&pockets) {
            return Err(error!(
                "pockets is {pockets}, but each number needs a cell and each crystal a number; it must be from {most} to {CELLS}",
                "pockets が {pockets} です。どの番号にもマスが、どのクリスタルにも番号が必要なので、{most}から{CELLS}までにしてください"
            ));
        }
        Ok(Dealer { seed, crystals, colours, pockets })
    }

    /// Card `index` of the pack, from 1. It has a generator of its own, so it is the same however it is reached.
    pub fn deal(&self, index: u64) -> Result<Card> {
        let rng = &mut generator(self.seed, index);
        let count = self.crystals.start() + pick(rng, self.crystals.clone().count());
        let mut colours = Grid::empty(REAL_SIZE.0, REAL_SIZE.1)?;
        let frame = Frame::of(&colours);
        let mut tries = (0..MOST_TRIES).filter_map(|_| {
            let crystals = tile(rng, &frame, count)?;
            Some((paint(rng, &frame, &crystals, self.colours)?, crystals))
        });
        let (paints, crystals) = tries.next().ok_or_else(|| {
            error!(
                "found no card of {count} crystals in {MOST_TRIES} tries",
                "{MOST_TRIES}回試しても、クリスタル{count}個のカードを作れませんでした"
            )
        })?;

        // The tiling starts at the top left. Random mirrors make every corner the same.
        let (mirrored, upturned) = (pick(rng, 2) == 1, pick(rng, 2) == 1);
        let place = |cell: usize| {
            let (row, column) = (cell / REAL_SIZE.0, cell % REAL_SIZE.0);
            (
                if upturned { REAL_SIZE.1 - 1 - row } else { row },
                if mirrored { REAL_SIZE.0 - 1 - column } else { column },
            )
        };
        for (colour, &cells) in (1..).zip(&paints) {
            members(cells).for_each(|cell| colours[place(cell)] = colour);
        }
        let mut numbered = crystals.iter().fold(0, |numbered, &crystal| numbered | any_cell(rng, crystal));
        for _ in count..self.pockets {
            numbered |= any_cell(rng, frame.all & !numbered);
        }
        let mut wheel: Vec<u8> = (1..=self.pockets as u8).collect();
        let mut numbers = colours.blank();
        members(numbered).for_each(|cell| numbers[place(cell)] = take_any(rng, &mut wheel));
        Card::new(colours, numbers)
    }
}

fn pick(rng: &mut Pcg64Mcg, count: usize) -> usize {
    below(rng, count as u32) as usize
}

fn take_any<T>(rng: &mut Pcg64Mcg, items: &mut Vec<T>) -> T {
    items.swap_remove(pick(rng, items.len()))
}

/// One of the cells, or none of none.
fn any_cell(rng: &mut Pcg64Mcg, cells: Cells) -> Cells {
    members(cells).nth(pick(rng, cells.count_ones().max(1) as usize)).map_or(0, |cell| 1 << cell)
}

/// Fills the card with crystals, each grown at random from the first free cell, or gives up at a dead end.
fn tile(rng: &mut Pcg64Mcg, frame: &Frame, count: usize) -> Option<Vec<Cells>> {
    let mut sizes = vec![*SIZES.start(); count];
    let mut room: Vec<usize> = (0..count).flat_map(|crystal| SIZES.skip(1).map(move |_| crystal)).collect();
    for _ in count * SIZES.start()..CELLS {
        sizes[take_any(rng, &mut room)] += 1;
    }
    let (mut free, mut crystals) = (frame.all, Vec::with_capacity(count));
    while !sizes.is_empty() {
        let (index, crystal) = (0..TRIES_PER_CRYSTAL).find_map(|_| {
            let index = pick(rng, sizes.len());
            let first = free & free.wrapping_neg();
            let crystal = (1..sizes[index])
                .fold(first, |crystal, _| crystal | any_cell(rng, frame.spread(crystal) & free & !crystal));
            // Each hollow that is left must be a sum of the sizes that are left.
            let others = sizes.iter().enumerate().filter(|&(other, _)| other != index);
            let sums = others.fold(1u64, |sums, (_, size)| sums | sums << size);
            let fits = crystal.count_ones() as usize == sizes[index]
                && frame.parts(free & !crystal).all(|hollow| sums >> hollow.count_ones() & 1 == 1);
            fits.then_some((index, crystal))
        })?;
        sizes.swap_remove(index);
        free &= !crystal;
        crystals.push(crystal);
    }
    Some(crystals)
}

/// The cells of each colour, with every colour used and no two touching crystals alike, or gives up.
fn paint(rng: &mut Pcg64Mcg, frame: &Frame, crystals: &[Cells], colours: usize) -> Option<Vec<Cells>> {
    fn extend(rng: &mut Pcg64Mcg, frame: &Frame, crystals: &[Cells], paints: &mut [Cells]) -> bool {
        let Some((&crystal, rest)) = crystals.split_first() else { return !paints.contains(&0) };
        let mut allowed: Vec<usize> =
            (0..paints.len()).filter(|&colour| paints[colour] & frame.spread(crystal) == 0).collect();
        while !allowed.is_empty() {
            let colour = take_any(rng, &mut allowed);
            paints[colour] |= crystal;
            if extend(rng, frame, rest, paints) {
                return true;
            }
            paints[colour] &= !crystal;
        }
        false
    }
    let mut paints = vec![0; colours];
    extend(rng, frame, crystals, &mut paints).then_some(paints)
}
