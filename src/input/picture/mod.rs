//! A card's colours from a picture of it.
//!
//! No look is assumed. `samples` straightens the card and fits the grid to it, `tint` finds each
//! cell's hue, and `groups` sorts the cells by comparing them with each other.

#[cfg(test)]
mod drawn;
#[cfg(feature = "cli")]
mod file;
mod frame;
mod groups;
mod names;
mod samples;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tint;

#[cfg(feature = "cli")]
pub use self::file::{MAX_PICTURE_BYTES, read_frame, read_picture};
pub use self::frame::Frame;
pub use self::names::colours_of;
use self::samples::Samples;
pub use self::tint::{hue_of, turn};
use crate::game::{Card, Grid, REAL_SIZE};

const WIDTH: usize = REAL_SIZE.0;
const HEIGHT: usize = REAL_SIZE.1;

/// A cell with less confidence than this is never used.
const SURE: f32 = 0.5;
/// With more doubtful cells than this, the others mean nothing either.
const MOST_DOUBTFUL: usize = WIDTH * HEIGHT / 2;

/// Real cards have 9 to 13. Far fewer are a part of a card, or stripes, and far more are noise.
const LIKELY_CRYSTALS: std::ops::RangeInclusive<usize> = 7..=20;

pub struct Pixels<'a> {
    pub width: u32,
    pub height: u32,
    /// The red, green and blue at a column and a row.
    pub at: &'a dyn Fn(u32, u32) -> [u8; 3],
}

/// What a picture shows of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// The likeliest, from 1 to 4.
    pub colour: u8,
    /// From 0 to 1.
    pub confidence: f32,
}

impl Sighting {
    pub fn is_sure(self) -> bool {
        self.confidence >= SURE
    }
}

/// Each cell in reading order, or None if the frame holds no card.
pub fn read_cells(pixels: &Pixels<'_>, frame: &Frame) -> Option<Vec<Sighting>> {
    let samples = Samples::of(pixels, frame);
    // The middles of the cells show the colours even if the frame is out, and the colours then show
    // where the cells lie.
    let middles: Vec<_> = samples.middles().map(|cell| tint::of(&cell, &[])).collect();
    let colours = groups::first_sight(&middles);
    let tints: Vec<_> = samples
        .cells(&colours)
        .map(|cell| tint::of(&cell, &colours))
        .collect();
    let cells = groups::sort(&tints)?;
    let doubtful = cells.iter().filter(|cell| !cell.is_sure()).count();
    let is_likely = |card: Card| LIKELY_CRYSTALS.contains(&card.crystals().len());
    let is_card = doubtful <= MOST_DOUBTFUL && likeliest_card(&cells).is_some_and(is_likely);
    is_card.then_some(cells)
}

fn likeliest_card(cells: &[Sighting]) -> Option<Card> {
    let colours: Vec<u8> = cells.iter().map(|cell| cell.colour).collect();
    Card::from_grids(Grid::from_rows(colours.chunks(WIDTH)).ok()?, None).ok()
}
