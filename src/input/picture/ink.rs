//! The ink of a cell's number, and the box that it seems to fill.

use super::figures::quantile;
use super::frame::{Frame, WIDTH};
use super::raster::{Pixels, Raster};

/// The pixels to a cell's side.
const SIDE: usize = 40;
/// No stroke is wider than twice this.
const STROKE: usize = SIDE / 10;
/// The rows and the columns in which a number begins.
const MIDDLE_ROWS: std::ops::Range<usize> = SIDE * 2 / 5..SIDE * 3 / 5;
const MIDDLE_COLUMNS: std::ops::Range<usize> = SIDE / 4..SIDE * 3 / 4;
/// The rows that it stays within. A badge's rim and a seam do not.
const ROWS: std::ops::Range<usize> = SIDE / 8..SIDE * 7 / 8;
/// Shares of the strongest ink. A higher one is tried if the number runs into something.
const LEVELS: [f32; 3] = [0.42, 0.58, 0.74];

#[derive(Clone, Copy)]
pub enum Shade {
    Light,
    Dark,
}

/// A cell, in grey.
pub fn cut_out(pixels: &Pixels<'_>, frame: &Frame, cell: usize) -> Raster<1> {
    let [left, top] = [cell % WIDTH, cell / WIDTH].map(|cells| cells as f32);
    let own = frame.at_cells(Frame::upright(left, top, left + 1.0, top + 1.0));
    // JPEG keeps this mix of the channels sharp, and blurs the others.
    let grey = |[red, green, blue]: [f32; 3]| [0.3 * red + 0.59 * green + 0.11 * blue];
    pixels.straightened(&own, SIDE, SIDE).map(grey)
}

/// Some touching pixels, each as its column and its row.
type Blot = Vec<[usize; 2]>;

/// The first and the last column, or row.
fn ends(blot: &[[usize; 2]], axis: usize) -> [usize; 2] {
    let places = || blot.iter().map(|pixel| pixel[axis]);
    [places().min().unwrap_or(0), places().max().unwrap_or(0)]
}

fn length(blot: &[[usize; 2]], axis: usize) -> usize {
    let [first, last] = ends(blot, axis);
    last + 1 - first
}

pub struct Ink {
    /// From 0 to 1, or more where the ink is unusually strong.
    pub strengths: Raster<1>,
    /// A sparkle or a broken stroke may spoil it.
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub middle: [f32; 2],
    pub size: [f32; 2],
}

impl Ink {
    pub fn of(cell: &Raster<1>, shade: Shade) -> Ink {
        let inked = match shade {
            Shade::Light => cell.map(|grey| grey),
            Shade::Dark => cell.map(|[grey]| [-grey]),
        };
        // What is left when all that is as thin as a stroke is wiped away is the ground.
        let ground = inked.spread(STROKE, f32::min).spread(STROKE, f32::max);
        let strengths = Raster::of(SIDE, SIDE, |x, y| [inked.at(x, y)[0] - ground.at(x, y)[0]]);
        let strongest = quantile(middle().map(|[x, y]| strengths.at(x, y)[0]), 0.97).max(1.0);
        let strengths = strengths.map(|[strength]| [strength / strongest]);
        let bounds = LEVELS
            .iter()
            .find_map(|&level| blots(&strengths, level))
            .map(|blots| {
                let all = blots.concat();
                let size = [0, 1].map(|axis| length(&all, axis) as f32);
                Bounds {
                    middle: [0, 1].map(|axis| ends(&all, axis)[0] as f32 + size[axis] / 2.0),
                    size,
                }
            });
        Ink { strengths, bounds }
    }
}

fn middle() -> impl Iterator<Item = [usize; 2]> {
    MIDDLE_ROWS.flat_map(|y| MIDDLE_COLUMNS.map(move |x| [x, y]))
}

/// The tall blots that reach the middle. None if there are none, or one runs out of a number's room.
fn blots(strengths: &Raster<1>, level: f32) -> Option<Vec<Blot>> {
    let mut is_free: Vec<bool> = strengths
        .values
        .iter()
        .map(|[strength]| *strength > level)
        .collect();
    let mut take =
        |[x, y]: [usize; 2]| x < SIDE && y < SIDE && std::mem::take(&mut is_free[y * SIDE + x]);
    let mut blots: Vec<Blot> = Vec::new();
    for start in middle() {
        let mut blot = Vec::from_iter(take(start).then_some(start));
        let mut next = 0;
        while let Some(&[x, y]) = blot.get(next) {
            let around = (0..9).map(|step| {
                [
                    (x + step % 3).wrapping_sub(1),
                    (y + step / 3).wrapping_sub(1),
                ]
            });
            blot.extend(around.filter(|&pixel| take(pixel)));
            next += 1;
        }
        blots.extend((next > 0).then_some(blot));
    }
    let tallest = blots.iter().map(|blot| length(blot, 1)).max()?;
    blots.retain(|blot| 2 * length(blot, 1) > tallest);
    let is_within = |&[x, y]: &[usize; 2]| ROWS.contains(&y) && (1..SIDE - 1).contains(&x);
    (tallest >= SIDE / 5 && blots.iter().flatten().all(is_within)).then_some(blots)
}
