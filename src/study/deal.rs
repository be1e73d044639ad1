//! Deals random cards like the real ones. How the machine deals is unknown: this is our model.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;

use crate::error::{Result, error};
use crate::game::{Card, Cells, Frame, Game, Grid, REAL_SIZE, Rules, members};
use crate::odds::{below, generator};

const CELLS: usize = REAL_SIZE.0 * REAL_SIZE.1;
const SIZES: RangeInclusive<usize> = 3..=6;
/// The counts of crystals that can fill a card.
pub const POSSIBLE_CRYSTALS: RangeInclusive<usize> = CELLS / *SIZES.end()..=CELLS / *SIZES.start();
pub const REAL_CRYSTALS: RangeInclusive<usize> = 9..=13;
/// A card takes a handful of tries. The bound only makes sure of an end.
const MOST_TRIES: usize = 100_000;
const TRIES_PER_CRYSTAL: usize = 12;

/// Where the colours of dealt cards come from.
#[derive(Clone, Debug)]
pub enum Layouts {
    /// `crystals` lies within [`POSSIBLE_CRYSTALS`], and `colours` is 3 or 4.
    Dealt {
        crystals: RangeInclusive<usize>,
        colours: usize,
    },
    /// One card's, so that only the numbers are dealt.
    Kept(Card),
}

/// A seeded, endless pack of cards.
#[derive(Clone, Debug)]
pub struct Dealer {
    pub seed: u64,
    pub layouts: Layouts,
    pockets: usize,
}

impl Dealer {
    pub fn new(seed: u64, layouts: Layouts, rules: &Rules) -> Result<Dealer> {
        let (fewest, most) = match &layouts {
            Layouts::Dealt { crystals, .. } => (*crystals.end(), CELLS),
            Layouts::Kept(card) => (card.crystals().len(), card.cells_by_colour().iter().sum()),
        };
        let pockets = rules.pockets;
        if !(fewest..=most).contains(&pockets) {
            return Err(error!(
                Mismatch,
                "pockets is {pockets}, but each number needs a cell and each crystal a number; it must be from {fewest} to {most}",
                "pockets が {pockets} です。どの番号にもマスが、どのクリスタルにも番号が必要なので、{fewest}から{most}までにしてください"
            ));
        }
        let dealer = Dealer {
            seed,
            layouts,
            pockets,
        };
        Game::new(&dealer.deal(1)?, rules)?;
        Ok(dealer)
    }

    /// Card `index` of the pack, from 1. It has a generator of its own, so it is the same however it is reached.
    pub fn deal(&self, index: u64) -> Result<Card> {
        let rng = &mut generator(self.seed, index);
        match &self.layouts {
            Layouts::Kept(card) => Card::new(
                card.colours().clone(),
                self.number(rng, card.crystals(), card.colours().blank()),
            ),
            Layouts::Dealt { crystals, colours } => {
                let count = crystals.start() + pick(rng, crystals.clone().count());
                let (colours, crystals) = lay_out(rng, count, *colours)?;
                // The tiling starts at the top left. Random mirrors make every corner the same.
                let (mirrored, upturned) = (pick(rng, 2) == 1, pick(rng, 2) == 1);
                let numbers = self.number(rng, &crystals, colours.blank());
                Card::new(
                    flipped(colours, mirrored, upturned),
                    flipped(numbers, mirrored, upturned),
                )
            }
        }
    }

    /// One number on each crystal, and the rest of the wheel on any free cells.
    fn number(&self, rng: &mut Pcg64Mcg, crystals: &[Cells], mut numbers: Grid) -> Grid {
        let occupied = crystals.iter().fold(0, |all, crystal| all | crystal);
        let mut numbered = crystals
            .iter()
            .fold(0, |numbered, &crystal| numbered | any_cell(rng, crystal));
        for _ in crystals.len()..self.pockets {
            numbered |= any_cell(rng, occupied & !numbered);
        }
        let mut wheel: Vec<u8> = (1..=self.pockets as u8).collect();
        members(numbered).for_each(|cell| numbers.cells_mut()[cell] = take_any(rng, &mut wheel));
        numbers
    }
}

/// The colours of a real-sized card of so many crystals, and the crystals.
fn lay_out(rng: &mut Pcg64Mcg, count: usize, colours: usize) -> Result<(Grid, Vec<Cells>)> {
    let mut grid = Grid::empty(REAL_SIZE.0, REAL_SIZE.1)?;
    let frame = Frame::of(&grid);
    let mut tries = (0..MOST_TRIES).filter_map(|_| {
        let crystals = tile(rng, &frame, count)?;
        Some((paint(rng, &frame, &crystals, colours)?, crystals))
    });
    let (paints, crystals) = tries.next().ok_or_else(|| {
        error!(
            Mismatch,
            "found no card of {count} crystals in {MOST_TRIES} tries",
            "{MOST_TRIES}回試しても、クリスタル{count}個のカードを作れませんでした"
        )
    })?;
    for (colour, cells) in (1..).zip(paints) {
        members(cells).for_each(|cell| grid.cells_mut()[cell] = colour);
    }
    Ok((grid, crystals))
}

fn flipped(mut grid: Grid, mirrored: bool, upturned: bool) -> Grid {
    // Reversing all the cells turns the grid both ways at once.
    if upturned {
        grid.cells_mut().reverse();
    }
    if mirrored != upturned {
        grid.cells_mut()
            .chunks_mut(REAL_SIZE.0)
            .for_each(<[u8]>::reverse);
    }
    grid
}

fn pick(rng: &mut Pcg64Mcg, count: usize) -> usize {
    below(rng, count as u32) as usize
}

fn take_any<T>(rng: &mut Pcg64Mcg, items: &mut Vec<T>) -> T {
    items.swap_remove(pick(rng, items.len()))
}

/// One of the cells, or none of none.
fn any_cell(rng: &mut Pcg64Mcg, cells: Cells) -> Cells {
    members(cells)
        .nth(pick(rng, cells.count_ones().max(1) as usize))
        .map_or(0, |cell| 1 << cell)
}

/// Fills the card with crystals, each grown at random from the first free cell, or gives up at a dead end.
fn tile(rng: &mut Pcg64Mcg, frame: &Frame, count: usize) -> Option<Vec<Cells>> {
    let mut sizes = vec![*SIZES.start(); count];
    let mut room: Vec<usize> = (0..count)
        .flat_map(|crystal| SIZES.skip(1).map(move |_| crystal))
        .collect();
    for _ in count * SIZES.start()..CELLS {
        sizes[take_any(rng, &mut room)] += 1;
    }
    let (mut free, mut crystals) = (frame.all, Vec::with_capacity(count));
    while !sizes.is_empty() {
        let (index, crystal) = (0..TRIES_PER_CRYSTAL).find_map(|_| {
            let index = pick(rng, sizes.len());
            let first = free & free.wrapping_neg();
            let crystal = (1..sizes[index]).fold(first, |crystal, _| {
                crystal | any_cell(rng, frame.spread(crystal) & free & !crystal)
            });
            // Each hollow that is left must be a sum of the sizes that are left.
            let others = sizes
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != index);
            let sums = others.fold(1u64, |sums, (_, size)| sums | sums << size);
            let fits = crystal.count_ones() as usize == sizes[index]
                && frame
                    .parts(free & !crystal)
                    .all(|hollow| sums >> hollow.count_ones() & 1 == 1);
            fits.then_some((index, crystal))
        })?;
        sizes.swap_remove(index);
        free &= !crystal;
        crystals.push(crystal);
    }
    Some(crystals)
}

/// The cells of each colour, with every colour used and no two touching crystals alike, or gives up.
fn paint(
    rng: &mut Pcg64Mcg,
    frame: &Frame,
    crystals: &[Cells],
    colours: usize,
) -> Option<Vec<Cells>> {
    fn extend(rng: &mut Pcg64Mcg, frame: &Frame, crystals: &[Cells], paints: &mut [Cells]) -> bool {
        let Some((&crystal, rest)) = crystals.split_first() else {
            return !paints.contains(&0);
        };
        let mut allowed: Vec<usize> = (0..paints.len())
            .filter(|&colour| paints[colour] & frame.spread(crystal) == 0)
            .collect();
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
