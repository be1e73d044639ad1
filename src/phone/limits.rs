//! The sizes that the page must know before it can ask anything.

use serde::Serialize;

use super::Asker;
use crate::error::Result;
use crate::game::{CHANCE_COLOURS, REAL_COLOURS, REAL_CRYSTALS, REAL_SIZE};
use crate::input::MAX_LOG_BYTES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Limits {
    /// Of a real card.
    width: usize,
    height: usize,
    colours: usize,
    /// The counts of crystals and of colours that real cards have.
    crystal_counts: Vec<usize>,
    colour_counts: [usize; 2],
    /// Of a whole draw, under the rules in force.
    balls: usize,
    /// Of any file. A longer one is refused.
    most_bytes: usize,
}

pub fn limits(asker: &Asker<'_>, (): ()) -> Result<Limits> {
    let (width, height) = REAL_SIZE;
    Ok(Limits {
        width,
        height,
        colours: REAL_COLOURS,
        crystal_counts: REAL_CRYSTALS.collect(),
        colour_counts: [REAL_COLOURS, CHANCE_COLOURS],
        balls: asker.rules.balls(),
        most_bytes: MAX_LOG_BYTES,
    })
}
