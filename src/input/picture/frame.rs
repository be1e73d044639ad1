//! Where the card is in a picture.

use std::fmt;

use super::figures::{distance, mean};
use crate::game::REAL_SIZE;
use crate::lang::join;

pub const WIDTH: usize = REAL_SIZE.0;
pub const HEIGHT: usize = REAL_SIZE.1;
pub const CELLS: usize = WIDTH * HEIGHT;

/// The card's corners in pixels, clockwise from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame(pub [[f32; 2]; 4]);

impl Frame {
    pub fn upright(left: f32, top: f32, right: f32, bottom: f32) -> Frame {
        Frame([[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// The frame whose corners are at these points of the card, counted in cells.
    pub fn at_cells(&self, corners: Frame) -> Frame {
        let project = self.projection();
        Frame(
            corners
                .0
                .map(|[x, y]| project(x / WIDTH as f32, y / HEIGHT as f32)),
        )
    }

    /// The same, moved by some cells.
    pub fn moved(&self, across: f32, down: f32) -> Frame {
        self.at_cells(Frame::upright(
            across,
            down,
            across + WIDTH as f32,
            down + HEIGHT as f32,
        ))
    }

    /// Whether the other's middle is nearer to this one's than a card is wide.
    pub fn overlaps(&self, other: &Frame) -> bool {
        let [own, others] = [self, other].map(|frame| mean(frame.0.into_iter()));
        distance(own, others) < distance(self.0[0], self.0[1]) * 0.9
    }

    pub fn in_pixels(&self) -> Vec<i32> {
        self.0
            .as_flattened()
            .iter()
            .map(|place| place.round() as i32)
            .collect()
    }

    /// Corners in any other order would mirror or fold the card.
    pub fn is_clockwise(&self) -> bool {
        (0..4).all(|first| {
            let [a, b, c] = [0, 1, 2].map(|step| self.0[(first + step) % 4]);
            (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
        })
    }

    /// Gives the pixel for a point of the card, whose sides run from 0 to 1, as a camera sees it.
    pub fn projection(&self) -> impl Fn(f32, f32) -> [f32; 2] + use<> {
        let [a, b, c, d] = self.0;
        let less = |one: [f32; 2], other: [f32; 2]| [one[0] - other[0], one[1] - other[1]];
        let cross = |one: [f32; 2], other: [f32; 2]| one[0] * other[1] - one[1] * other[0];
        let skew = less(less(a, b), less(d, c));
        let area = cross(less(b, c), less(d, c));
        // How much further from the camera the right side and the bottom are.
        let right = cross(skew, less(d, c)) / area;
        let bottom = cross(less(b, c), skew) / area;
        let along_top = [0, 1].map(|axis| b[axis] * (1.0 + right) - a[axis]);
        let along_side = [0, 1].map(|axis| d[axis] * (1.0 + bottom) - a[axis]);
        move |across, down| {
            let depth = 1.0 + right * across + bottom * down;
            let on = |axis: usize| {
                (a[axis] + along_top[axis] * across + along_side[axis] * down) / depth
            };
            [on(0), on(1)]
        }
    }
}

/// As `--frame` takes it.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.in_pixels(), ","))
    }
}
