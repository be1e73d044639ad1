//! The cells of a frame, and which of them have numbers.

use super::figures::{distance, mean};
use super::frame::{CELLS, Frame, HEIGHT, WIDTH};
use super::raster::{Pixels, Raster, Rgb};

/// The pixels to a cell's side.
pub const SIDE: usize = 20;

pub struct PicturedCells {
    picture: Raster<3>,
    /// How much stands out in each one's middle.
    pub contrasts: Vec<f32>,
    /// Their places, from the most contrast to the least.
    pub by_contrast: Vec<usize>,
}

impl PicturedCells {
    pub fn of(pixels: &Pixels<'_>, frame: &Frame) -> PicturedCells {
        let picture = pixels.straightened(frame, WIDTH * SIDE, HEIGHT * SIDE);
        let mut cells = PicturedCells {
            picture,
            contrasts: Vec::new(),
            by_contrast: (0..CELLS).collect(),
        };
        let contrast = |cell: usize| {
            let middle: Vec<Rgb> = cells.within(cell, SIDE / 4).collect();
            let beside = middle
                .chunks(SIDE / 2)
                .flat_map(|row| row.iter().zip(&row[1..]));
            let below = middle.iter().zip(&middle[SIDE / 2..]);
            mean(
                beside
                    .chain(below)
                    .map(|(&one, &other)| [distance(one, other)]),
            )[0]
        };
        let contrasts: Vec<f32> = (0..CELLS).map(contrast).collect();
        cells
            .by_contrast
            .sort_by(|&one, &other| contrasts[other].total_cmp(&contrasts[one]));
        PicturedCells { contrasts, ..cells }
    }

    /// A cell's pixels in reading order, without a border of so many.
    pub fn within(&self, cell: usize, border: usize) -> impl Iterator<Item = Rgb> {
        let [left, top] = [cell % WIDTH, cell / WIDTH].map(|cells| cells * SIDE);
        let inner = move || border..SIDE - border;
        inner().flat_map(move |y| inner().map(move |x| self.picture.at(left + x, top + y)))
    }
}
