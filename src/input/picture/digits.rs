//! What each digit looks like, and how like two shapes are.

use super::figures::distance;
use super::raster::Raster;

/// Ink is scaled so that a digit fills a box of this size.
pub const DIGIT: [f32; 2] = [11.0, 16.0];
/// A number's room, with some to spare all round.
const ROOM: [usize; 2] = [34, 24];
/// A digit's edges are counted at so many spots across and down, by their direction.
const SPOTS: [usize; 2] = [5, 7];
const DIRECTIONS: usize = 8;
/// Half a stroke's width, as a share of the digit's height: a regular face and a bold one.
const WEIGHTS: [f32; 2] = [0.06, 0.11];
/// Ink weaker than this is the ground, or noise.
const FAINT: f32 = 0.2;

/// Each digit's ways to be drawn. A point is two figures, from 0 to 9 across and down, and a stroke
/// runs through its points.
const DRAWINGS: [(u8, &str); 19] = [
    (0, "30 60 81 93 96 88 69 39 18 06 03 11 30"),
    (1, "12 50 59, 19 99"),
    (1, "12 60 69"),
    (1, "50 59"),
    (2, "02 11 30 60 81 92 84 08 09 99"),
    (2, "01 30 60 81 83 75 09 99 97"),
    (3, "01 30 60 81 83 64 34, 64 85 96 88 69 39 08"),
    (3, "00 90 44 64 85 96 88 69 39 08"),
    (4, "79 70 60 06 07 97"),
    (4, "40 06 07 97, 74 79"),
    (5, "80 10 04 33 63 84 96 88 69 39 08"),
    (5, "80 20 14 54 85 96 88 59 39 08"),
    (6, "80 50 21 03 06 18 39 69 88 96 85 64 34 05"),
    (6, "60 14 06 18 39 69 88 96 85 64 34 14"),
    (7, "00 90 91 39"),
    (7, "02 00 90 54 39"),
    (8, "34 13 11 30 60 81 83 64 34 15 07 18 39 69 88 97 85 64"),
    (9, "19 49 78 96 93 81 60 30 11 03 14 35 65 94"),
    (9, "39 85 93 81 60 30 11 03 14 35 65 85"),
];

/// Where a number has edges, and which way they face. That changes little from font to font.
pub struct Edges(Raster<DIRECTIONS>);

/// The edges in one digit's box.
#[derive(Clone)]
pub struct Glyph(Vec<f32>);

impl Edges {
    /// `ink` is asked for points that are counted from the number's middle.
    pub fn of(ink: impl Fn([f32; 2]) -> f32) -> Edges {
        let from_middle = |place: usize, axis: usize| place as f32 - 0.5 - ROOM[axis] as f32 / 2.0;
        let ink = Raster::of(ROOM[0] + 2, ROOM[1] + 2, |x, y| {
            [ink([from_middle(x, 0), from_middle(y, 1)]).max(FAINT)]
        });
        let facing = Raster::of(ROOM[0], ROOM[1], |x, y| {
            let across = ink.at(x + 2, y + 1)[0] - ink.at(x, y + 1)[0];
            let down = ink.at(x + 1, y + 2)[0] - ink.at(x + 1, y)[0];
            // A slope is shared between the nearest straight direction and the nearest diagonal.
            let mut shares = [0.0; DIRECTIONS];
            let [is_left, is_up] = [across, down].map(|slope| usize::from(slope < 0.0));
            let straight = if across.abs() > down.abs() {
                is_left
            } else {
                2 + is_up
            };
            shares[straight] = (across.abs() - down.abs()).abs();
            shares[4 + 2 * is_left + is_up] =
                across.abs().min(down.abs()) * std::f32::consts::SQRT_2;
            shares
        });
        let add = |all, one| all + one;
        Edges(
            facing
                .spread(1, add)
                .spread(1, add)
                .map(|counts| counts.map(f32::sqrt)),
        )
    }

    /// The box is so far from the number's middle.
    pub fn shape(&self, offset: [f32; 2]) -> Glyph {
        let mut counts = Vec::with_capacity(SPOTS[0] * SPOTS[1] * DIRECTIONS);
        for spot in 0..SPOTS[0] * SPOTS[1] {
            let spot = [spot % SPOTS[0], spot / SPOTS[0]];
            let within = |axis: usize| {
                (spot[axis] as f32 / (SPOTS[axis] - 1) as f32 - 0.5) * (DIGIT[axis] - 1.0)
            };
            counts.extend(
                self.0.between(
                    [0, 1].map(|axis| ROOM[axis] as f32 / 2.0 + offset[axis] + within(axis)),
                ),
            );
        }
        let mean = counts.iter().sum::<f32>() / counts.len() as f32;
        let size = counts
            .iter()
            .map(|count| (count - mean).powi(2))
            .sum::<f32>()
            .sqrt();
        for count in &mut counts {
            *count = (*count - mean) / (size + f32::EPSILON);
        }
        Glyph(counts)
    }
}

impl Glyph {
    /// From -1 to 1.
    pub fn likeness(&self, other: &Glyph) -> f32 {
        // A sum for each direction lets the processor take all of them at once.
        let mut sums = [0.0; DIRECTIONS];
        for (one, other) in self
            .0
            .as_chunks::<DIRECTIONS>()
            .0
            .iter()
            .zip(other.0.as_chunks::<DIRECTIONS>().0)
        {
            sums = std::array::from_fn(|facing| sums[facing] + one[facing] * other[facing]);
        }
        sums.iter().sum()
    }
}

/// Every drawing in every weight, with its digit.
pub fn templates() -> Vec<(usize, Glyph)> {
    let each = DRAWINGS
        .iter()
        .flat_map(|drawing| WEIGHTS.map(|weight| (drawing, weight)));
    each.map(|(&(digit, strokes), weight)| (digit.into(), drawn(strokes, weight * DIGIT[1])))
        .collect()
}

fn drawn(strokes: &str, reach: f32) -> Glyph {
    let point = |typed: &str| {
        [0, 1].map(|axis| {
            (f32::from(typed.as_bytes()[axis] - b'0') / 9.0 - 0.5) * (DIGIT[axis] - 2.0 * reach)
        })
    };
    let strokes: Vec<Vec<[f32; 2]>> = strokes
        .split(", ")
        .map(|stroke| stroke.split(' ').map(point).collect())
        .collect();
    let ink = |at: [f32; 2]| {
        let is_near = at[0].abs() < DIGIT[0] / 2.0 + 1.0;
        let pieces = strokes
            .iter()
            .filter(|_| is_near)
            .flat_map(|stroke| stroke.windows(2));
        let nearest = pieces
            .map(|piece| from_piece(at, piece[0], piece[1]))
            .fold(f32::MAX, f32::min);
        ((reach - nearest) / 2.0 + 0.5).min(1.0)
    };
    Edges::of(ink).shape([0.0; 2])
}

/// How far a point is from the straight piece between two others.
pub fn from_piece(point: [f32; 2], start: [f32; 2], end: [f32; 2]) -> f32 {
    let along = (0..2).map(|axis| (point[axis] - start[axis]) * (end[axis] - start[axis]));
    let share = (along.sum::<f32>() / distance(start, end).powi(2)).clamp(0.0, 1.0);
    distance(
        point,
        [0, 1].map(|axis| start[axis] + share * (end[axis] - start[axis])),
    )
}
