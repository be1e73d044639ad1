//! Where the card is in a picture.

use super::Pixels;

/// The card's corners in pixels, clockwise from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame(pub [[f32; 2]; 4]);

impl Frame {
    pub fn upright(left: f32, top: f32, right: f32, bottom: f32) -> Frame {
        Frame([[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// Without the rows and columns at the edges that are all of the first pixel's colour.
    pub fn within_margin(pixels: &Pixels<'_>) -> Option<Frame> {
        /// JPEG leaves ripples of nearly this much beside a sharp edge.
        const NOISE: u8 = 48;
        const LOOKS: u32 = 64;
        let Pixels { width, height, at } = *pixels;
        let margin = at(0, 0);
        let differs = |x, y| {
            at(x, y)
                .iter()
                .zip(margin)
                .any(|(own, margin)| own.abs_diff(margin) > NOISE)
        };
        let along = |length: u32| (0..length).step_by(length.div_ceil(LOOKS) as usize);
        let mut columns = (0..width).filter(|&x| along(height).any(|y| differs(x, y)));
        let mut rows = (0..height).filter(|&y| along(width).any(|x| differs(x, y)));
        let [left, top] = [columns.next()?, rows.next()?].map(|side| side as f32);
        let [right, bottom] =
            [columns.next_back()?, rows.next_back()?].map(|side| side as f32 + 1.0);
        Some(Frame::upright(left, top, right, bottom))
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
        move |across, down| {
            let depth = 1.0 + right * across + bottom * down;
            [0, 1].map(|axis| {
                let along_top = (b[axis] * (1.0 + right) - a[axis]) * across;
                let along_side = (d[axis] * (1.0 + bottom) - a[axis]) * down;
                (a[axis] + along_top + along_side) / depth
            })
        }
    }
}
