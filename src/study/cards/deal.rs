//! Deals random cards like the real ones. How the machine deals is unknown: this is our model.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;

use crate::error::{Result, error};
use crate::game::{CRYSTAL_CELLS, Card, Cells, Game, Grid, REAL_SIZE, Rim, Rules, members};
use crate::odds::{below, generator};

const CELLS: usize = REAL_SIZE.0 * REAL_SIZE.1;
/// The counts of crystals that can fill a card.
pub const POSSIBLE_CRYSTALS: RangeInclusive<usize> =
    CELLS / *CRYSTAL_CELLS.end()..=CELLS / *CRYSTAL_CELLS.start();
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

impl Layouts {
    fn most_crystals(&self) -> usize {
        match self {
            Layouts::Dealt { crystals, .. } => *crystals.end(),
            Layouts::Kept(card) => card.crystals().len(),
        }
    }

    fn occupied_cells(&self) -> usize {
        match self {
            Layouts::Dealt { .. } => CELLS,
            Layouts::Kept(card) => card.cells_by_colour().iter().sum(),
        }
    }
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
        let fewest = layouts.most_crystals();
        let most = layouts.occupied_cells();
        let pockets = rules.pockets;
        if !(fewest..=most).contains(&pockets) {
            return Err(error!(
                Mismatch,
                "pockets is {pockets}, but each number needs a cell and each crystal a number; it \
                 must be from {fewest} to {most}",
                "pockets が {pockets} です。どの番号にもマスが、どのクリスタルにも番号が必要なので、{fewest}から{most}までにしてください"
            ));
        }
        let dealer = Dealer {
            seed,
            layouts,
            pockets,
        };
        // Rules that do not fit the cards are refused now, before any long work.
        Game::new(&dealer.deal(1)?, rules)?;
        Ok(dealer)
    }

    /// What card `index` is called.
    pub fn name(&self, index: u64) -> String {
        format!("Made-up card {index} of seed {}", self.seed)
    }

    /// Card `index` of the pack, from 1. It has a generator of its own, so it is the same however
    /// it is reached.
    pub fn deal(&self, index: u64) -> Result<Card> {
        let rng = &mut generator(self.seed, index);
        match &self.layouts {
            Layouts::Kept(card) => {
                let numbers = self.number(rng, card.crystals(), card.colours().blank());
                Card::new(card.colours().clone(), numbers, 0)
            }
            Layouts::Dealt { crystals, colours } => {
                let count = crystals.start() + pick(rng, crystals.clone().count());
                let layout = lay_out(rng, count, *colours)?;
                // The tiling starts at the top left. Random mirrors make every corner the same.
                let mirrored = pick(rng, 2) == 1;
                let upturned = pick(rng, 2) == 1;
                let numbers = self.number(rng, &layout.crystals, layout.colours.blank());
                Card::new(
                    flipped(layout.colours, mirrored, upturned),
                    flipped(numbers, mirrored, upturned),
                    0,
                )
            }
        }
    }

    /// One number on each crystal, and the rest of the wheel on any free cells.
    fn number(&self, rng: &mut Pcg64Mcg, crystals: &[Cells], mut numbers: Grid) -> Grid {
        let occupied = crystals.iter().fold(0, |all, crystal| all | crystal);
        let mut numbered = 0;
        for &crystal in crystals {
            numbered |= any_cell(rng, crystal);
        }
        for _ in crystals.len()..self.pockets {
            numbered |= any_cell(rng, occupied & !numbered);
        }
        let mut wheel: Vec<u8> = (1..=self.pockets as u8).collect();
        for cell in members(numbered) {
            numbers.cells_mut()[cell] = take_any(rng, &mut wheel);
        }
        numbers
    }
}

/// A card before it has numbers.
struct Layout {
    colours: Grid,
    crystals: Vec<Cells>,
}

/// A real-sized layout of so many crystals and colours.
fn lay_out(rng: &mut Pcg64Mcg, count: usize, colours: usize) -> Result<Layout> {
    let mut grid = Grid::empty(REAL_SIZE.0, REAL_SIZE.1)?;
    let frame = Rim::of(&grid);
    for _ in 0..MOST_TRIES {
        let Some(crystals) = tile(rng, &frame, count) else {
            continue;
        };
        let Some(paints) = paint(rng, &frame, &crystals, colours) else {
            continue;
        };
        for (colour, cells) in (1..).zip(paints) {
            for cell in members(cells) {
                grid.cells_mut()[cell] = colour;
            }
        }
        return Ok(Layout {
            colours: grid,
            crystals,
        });
    }
    Err(error!(
        Mismatch,
        "no card of {count} crystals could be dealt in {MOST_TRIES} tries; ask for another count \
         of crystals",
        "{MOST_TRIES}回試しても、クリスタル{count}個のカードを作れませんでした。\
         クリスタルの個数を変えてください"
    ))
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

/// One of the cells at random, or the empty set if there are none.
fn any_cell(rng: &mut Pcg64Mcg, cells: Cells) -> Cells {
    let place = pick(rng, cells.count_ones().max(1) as usize);
    members(cells).nth(place).map_or(0, |cell| 1 << cell)
}

/// Fills the card with crystals, or gives up at a dead end.
fn tile(rng: &mut Pcg64Mcg, frame: &Rim, count: usize) -> Option<Vec<Cells>> {
    let mut sizes = random_sizes(rng, count);
    let mut free = frame.all;
    let mut crystals = Vec::with_capacity(count);
    while !sizes.is_empty() {
        let crystal = (0..TRIES_PER_CRYSTAL).find_map(|_| grow(rng, frame, free, &mut sizes))?;
        free &= !crystal;
        crystals.push(crystal);
    }
    Some(crystals)
}

/// Sizes for so many crystals, which add up to the whole card.
fn random_sizes(rng: &mut Pcg64Mcg, count: usize) -> Vec<usize> {
    let mut sizes = vec![*CRYSTAL_CELLS.start(); count];
    // Each crystal is listed once for each cell that it could still gain.
    let mut room: Vec<usize> = (0..count)
        .flat_map(|crystal| {
            std::iter::repeat_n(crystal, CRYSTAL_CELLS.end() - CRYSTAL_CELLS.start())
        })
        .collect();
    for _ in count * CRYSTAL_CELLS.start()..CELLS {
        sizes[take_any(rng, &mut room)] += 1;
    }
    sizes
}

/// Tries to grow a crystal of one of the sizes from the first free cell. If it fits, its size is
/// taken off the list.
fn grow(rng: &mut Pcg64Mcg, frame: &Rim, free: Cells, sizes: &mut Vec<usize>) -> Option<Cells> {
    let chosen = pick(rng, sizes.len());
    let first_free = free & free.wrapping_neg();
    let mut crystal = first_free;
    for _ in 1..sizes[chosen] {
        crystal |= any_cell(rng, frame.spread(crystal) & free & !crystal);
    }
    if crystal.count_ones() as usize != sizes[chosen] {
        return None;
    }
    // Bit n is set if some of the other sizes add up to n.
    let mut sums = 1u64;
    for (index, size) in sizes.iter().enumerate() {
        if index != chosen {
            sums |= sums << size;
        }
    }
    let can_be_filled = |gap: Cells| sums >> gap.count_ones() & 1 == 1;
    if !frame.parts(free & !crystal).all(can_be_filled) {
        return None;
    }
    sizes.swap_remove(chosen);
    Some(crystal)
}

/// The cells of each colour, with every colour used and no two touching crystals alike, or none if
/// that cannot be done.
fn paint(
    rng: &mut Pcg64Mcg,
    frame: &Rim,
    crystals: &[Cells],
    colours: usize,
) -> Option<Vec<Cells>> {
    let mut paints = vec![0; colours];
    paint_rest(rng, frame, crystals, &mut paints).then_some(paints)
}

/// Adds the crystals to `paints` by backtracking, and says whether that worked.
fn paint_rest(rng: &mut Pcg64Mcg, frame: &Rim, crystals: &[Cells], paints: &mut [Cells]) -> bool {
    let Some((&crystal, rest)) = crystals.split_first() else {
        return !paints.contains(&0);
    };
    let mut allowed: Vec<usize> = (0..paints.len())
        .filter(|&colour| paints[colour] & frame.spread(crystal) == 0)
        .collect();
    while !allowed.is_empty() {
        let colour = take_any(rng, &mut allowed);
        paints[colour] |= crystal;
        if paint_rest(rng, frame, rest, paints) {
            return true;
        }
        paints[colour] &= !crystal;
    }
    false
}
