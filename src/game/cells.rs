//! Sets of cells as bitboards, and the labelling of cells that touch.

use super::grid::{Grid, MAX_COLOUR};

/// A set of cells: bit `row * width + column`, so the lowest bit comes first in reading order.
pub type Cells = u128;

/// The positions of a set's bits, lowest first.
pub fn members<T: num_traits::PrimInt>(mut set: T) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set.is_zero() {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set = set & (set - T::one());
        Some(lowest)
    })
}

/// The edges of a grid, which keep a shifted set from wrapping into the next row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rim {
    pub width: usize,
    pub all: Cells,
    left_column: Cells,
    right_column: Cells,
}

impl Rim {
    pub fn of(grid: &Grid) -> Rim {
        let width = grid.width();
        let left_column = (0..grid.height()).fold(0, |column, row| column | 1 << (row * width));
        Rim {
            width,
            all: Cells::MAX >> (Cells::BITS as usize - grid.cells().len()),
            left_column,
            right_column: left_column << (width - 1),
        }
    }

    /// The cells, and those that touch them by an edge.
    pub fn spread(&self, cells: Cells) -> Cells {
        let sideways = (cells & !self.left_column) >> 1 | (cells & !self.right_column) << 1;
        (cells | sideways | cells >> self.width | cells << self.width) & self.all
    }

    pub fn column(&self, column: usize) -> Cells {
        self.left_column << column
    }

    /// The lowest row.
    pub fn floor(&self) -> Cells {
        self.all & !self.up(self.all)
    }

    /// The cells a row higher.
    pub fn up(&self, cells: Cells) -> Cells {
        cells >> self.width
    }

    /// The cells a row lower. None may be on the floor.
    pub fn down(&self, cells: Cells) -> Cells {
        cells << self.width
    }

    /// All of `within` that is connected to `part`. It grows to a fixed point, so any shape comes
    /// whole.
    pub fn flood(&self, mut part: Cells, within: Cells) -> Cells {
        loop {
            let grown = self.spread(part) & within;
            if grown == part {
                return part;
            }
            part = grown;
        }
    }

    /// The connected parts of a set, in reading order of their first cells.
    pub fn parts(&self, mut cells: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let first = cells & cells.wrapping_neg();
            let part = self.flood(first, cells);
            cells &= !part;
            (part != 0).then_some(part)
        })
    }
}

/// The cells of one colour that touch by an edge, in reading order of their first cells.
pub fn label(colours: &Grid) -> Vec<Cells> {
    let frame = Rim::of(colours);
    let mut by_colour = [0; MAX_COLOUR as usize + 1];
    for (cell, &colour) in colours.cells().iter().enumerate() {
        by_colour[usize::from(colour)] |= 1 << cell;
    }
    let mut parts: Vec<Cells> = by_colour[1..]
        .iter()
        .flat_map(|&cells| frame.parts(cells))
        .collect();
    parts.sort_unstable_by_key(|part| part.trailing_zeros());
    parts
}
