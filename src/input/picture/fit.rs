//! Fits a frame to the cells. Colour changes between cells, and not between the halves of one.

use super::figures::distance;
use super::frame::{Frame, HEIGHT, WIDTH};
use super::hue::chroma;
use super::raster::{Pixels, Raster};

/// The pixels to a cell's side.
const SIDE: usize = 10;
/// The cells around the frame that are looked at too.
const MARGIN: usize = 1;
/// A colour this far from grey counts half as much as the most vivid, so that shading counts little.
const HALF_VIVID: f32 = 30.0;
/// In cells.
const STEPS: [f32; 4] = [0.2, 0.1, 0.05, 0.025];
const MOST_ROUNDS: usize = 4;

/// The colours in and around a frame, each over half a cell.
pub struct Halves {
    frame: Frame,
    colours: Raster<2>,
}

impl Halves {
    pub fn of(pixels: &Pixels<'_>, frame: Frame) -> Halves {
        let [right, bottom] = [WIDTH, HEIGHT].map(|side| (side + MARGIN) as f32);
        let around = frame.at_cells(Frame::upright(
            -(MARGIN as f32),
            -(MARGIN as f32),
            right,
            bottom,
        ));
        let [width, height] = [WIDTH, HEIGHT].map(|side| (side + 2 * MARGIN) * SIDE);
        let colours = pixels.straightened(&around, width, height).map(|rgb| {
            let chroma = chroma(rgb);
            let size = distance(chroma, [0.0; 2]) + HALF_VIVID;
            chroma.map(|axis| axis / size)
        });
        Halves {
            frame,
            colours: colours.spread(SIDE / 4, |all, one| all + one),
        }
    }

    fn own_corners() -> Frame {
        Frame::upright(0.0, 0.0, WIDTH as f32, HEIGHT as f32)
    }

    pub fn fit(&self) -> f32 {
        self.fit_of(&Halves::own_corners())
    }

    /// The corners are counted in cells of the frame.
    fn fit_of(&self, corners: &Frame) -> f32 {
        let project = corners.projection();
        let halves = Raster::of(2 * WIDTH, 2 * HEIGHT, |x, y| {
            let point = project(
                (x as f32 + 0.5) / (2 * WIDTH) as f32,
                (y as f32 + 0.5) / (2 * HEIGHT) as f32,
            );
            self.colours
                .between(point.map(|cells| (cells + MARGIN as f32) * SIDE as f32))
        });
        let sign = |half: usize| if half.is_multiple_of(2) { 1.0 } else { -1.0 };
        let mut fit = 0.0;
        for (place, &half) in halves.values.iter().enumerate() {
            let (x, y) = (place % halves.width, place / halves.width);
            if x > 0 {
                fit += sign(x) * distance(half, halves.at(x - 1, y));
            }
            if y > 0 {
                fit += sign(y) * distance(half, halves.at(x, y - 1));
            }
        }
        fit
    }

    /// Moves corners, sides and the whole frame for as long as that fits better.
    pub fn fitted(&self) -> Frame {
        const MOVES: [[f32; 4]; 9] = [
            [1., 1., 1., 1.],
            [1., 1., 0., 0.],
            [0., 1., 1., 0.],
            [0., 0., 1., 1.],
            [1., 0., 0., 1.],
            [1., 0., 0., 0.],
            [0., 1., 0., 0.],
            [0., 0., 1., 0.],
            [0., 0., 0., 1.],
        ];
        let (mut corners, mut best) = (Halves::own_corners(), self.fit());
        for step in STEPS {
            for _ in 0..MOST_ROUNDS {
                let before = best;
                for (moved, axis, step) in MOVES.iter().flat_map(|moved| {
                    [
                        (moved, 0, step),
                        (moved, 0, -step),
                        (moved, 1, step),
                        (moved, 1, -step),
                    ]
                }) {
                    let mut tried = corners;
                    for (corner, share) in tried.0.iter_mut().zip(moved) {
                        corner[axis] += share * step;
                    }
                    let fit = self.fit_of(&tried);
                    if fit > best {
                        (corners, best) = (tried, fit);
                    }
                }
                if best == before {
                    break;
                }
            }
        }
        self.frame.at_cells(corners)
    }
}
