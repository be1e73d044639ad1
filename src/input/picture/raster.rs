//! Pixels that can be read between their middles.

use super::figures::distance;
use super::frame::Frame;

pub type Rgb = [f32; 3];

/// A picture as a decoder or a browser gives it.
pub struct Pixels<'a> {
    pub width: u32,
    pub height: u32,
    /// The red, green and blue at a column and a row.
    pub at: &'a dyn Fn(u32, u32) -> [u8; 3],
}

pub struct Raster<const CHANNELS: usize> {
    pub width: usize,
    pub height: usize,
    /// In reading order.
    pub values: Vec<[f32; CHANNELS]>,
}

impl Pixels<'_> {
    /// A part of the picture, with its corners at the raster's. Past an edge it is black.
    pub fn straightened(&self, frame: &Frame, width: usize, height: usize) -> Raster<3> {
        let project = frame.projection();
        let size = [self.width, self.height].map(|side| side as f32);
        let pixel = |x: usize, y: usize| {
            let [red, green, blue] = (self.at)(x as u32, y as u32);
            [red.into(), green.into(), blue.into()]
        };
        // Where the picture is far finer, four of its pixels stand for each of ours.
        let step = distance(frame.0[0], frame.0[2]) / (width as f32).hypot(height as f32);
        let reach = step / 4.0;
        Raster::of(width, height, |x, y| {
            let [x, y] = project(
                (x as f32 + 0.5) / width as f32,
                (y as f32 + 0.5) / height as f32,
            );
            if !((0.0..size[0]).contains(&x) && (0.0..size[1]).contains(&y)) {
                return [0.0; 3];
            }
            if step < 2.0 {
                return between([self.width as usize, self.height as usize], [x, y], pixel);
            }
            let [left, right] = [
                (x - reach) as usize,
                (x + reach).min(size[0] - 1.0) as usize,
            ];
            let [top, bottom] = [
                (y - reach) as usize,
                (y + reach).min(size[1] - 1.0) as usize,
            ];
            let in_row = |row| mix(pixel(left, row), pixel(right, row), 0.5);
            mix(in_row(top), in_row(bottom), 0.5)
        })
    }
}

impl<const CHANNELS: usize> Raster<CHANNELS> {
    pub fn of(width: usize, height: usize, at: impl Fn(usize, usize) -> [f32; CHANNELS]) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| at(x, y)));
        }
        Raster {
            width,
            height,
            values,
        }
    }

    pub fn at(&self, x: usize, y: usize) -> [f32; CHANNELS] {
        self.values[y * self.width + x]
    }

    pub fn between(&self, point: [f32; 2]) -> [f32; CHANNELS] {
        between([self.width, self.height], point, |x, y| self.at(x, y))
    }

    pub fn map<const N: usize>(&self, change: impl Fn([f32; CHANNELS]) -> [f32; N]) -> Raster<N> {
        Raster::of(self.width, self.height, |x, y| change(self.at(x, y)))
    }

    /// Each value joined with those within reach of it, down its column and then along its row.
    pub fn spread(&self, reach: usize, join: impl Fn(f32, f32) -> f32) -> Self {
        // A pass joins whole rows, which is quick, and turns the raster over for the next.
        let pass = |from: &Self| {
            let mut joined = from.values.clone();
            for (row, own) in joined.chunks_mut(from.width).enumerate() {
                for other in (1..=reach)
                    .flat_map(|step| [row.saturating_sub(step), (row + step).min(from.height - 1)])
                {
                    let other = from.values[other * from.width..].as_flattened();
                    for (all, &one) in own.as_flattened_mut().iter_mut().zip(other) {
                        *all = join(*all, one);
                    }
                }
            }
            Raster::of(from.height, from.width, |x, y| joined[x * from.width + y])
        };
        pass(&pass(self))
    }
}

#[inline(always)]
fn between<const N: usize>(
    size: [usize; 2],
    [x, y]: [f32; 2],
    at: impl Fn(usize, usize) -> [f32; N],
) -> [f32; N] {
    let around = |place: f32, size: usize| {
        let place = (place - 0.5).max(0.0);
        let before = (place as usize).min(size - 1);
        (before, (before + 1).min(size - 1), place - before as f32)
    };
    let (left, right, across) = around(x, size[0]);
    let (top, bottom, down) = around(y, size[1]);
    let in_row = |row| mix(at(left, row), at(right, row), across);
    mix(in_row(top), in_row(bottom), down)
}

#[inline(always)]
fn mix<const N: usize>(mut one: [f32; N], other: [f32; N], share: f32) -> [f32; N] {
    for (own, other) in one.iter_mut().zip(other) {
        *own += (other - *own) * share;
    }
    one
}
