//! Seeded pictures of cards. The look, the font, the place and the camera are all drawn at random.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::digits::from_piece;
use super::figures::distance;
use super::frame::{HEIGHT, WIDTH};
use super::raster::{Raster, Rgb};
use crate::game::Card;

const WHITE: Rgb = [255.; 3];
const BLACK: Rgb = [15.; 3];
const GOLD: Rgb = [250., 205., 60.];
const SKIN: Rgb = [220., 160., 130.];
/// The badge, if there is one, and the ink.
const LETTERINGS: [(Option<Rgb>, Rgb); 7] = [
    (Some(WHITE), [200., 30., 40.]),
    (Some(GOLD), BLACK),
    (Some(BLACK), GOLD),
    (Some([30., 50., 160.]), WHITE),
    (Some([190., 30., 40.]), WHITE),
    (None, WHITE),
    (None, GOLD),
];
/// Each digit as a stroke through points of a grid of five by seven. They are not the reader's own.
const FONT: [&str; 10] = [
    "10 30 41 45 36 16 05 01 10",
    "11 20 26",
    "01 10 30 41 42 05 06 46",
    "01 10 30 41 42 33 23 33 44 45 36 16 05",
    "36 30 04 44",
    "40 00 03 22 43 45 36 16 05",
    "30 10 02 05 16 36 45 44 33 03",
    "00 40 16",
    "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
    "16 36 44 41 30 10 01 02 13 43",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    Screenshot,
    Photograph,
    /// A finger hides some cells.
    Covered,
    /// The card's top corner has gone, as in a game.
    Begun,
}

struct Theme<'a> {
    card: &'a Card,
    palette: [Rgb; 4],
    style: u8,
    outline: Option<Rgb>,
    panel: Rgb,
    chests: Rgb,
    lettering: (Option<Rgb>, Rgb),
    badge: f32,
    digit: [f32; 2],
    weight: f32,
    strokes: [Vec<[f32; 2]>; 10],
}

fn mix(one: Rgb, other: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| one[channel] + (other[channel] - one[channel]) * share)
}

fn of_hue(hue: f32, saturation: f32, light: f32) -> Rgb {
    let from_grey = |peak: f32| (1.0 + 2.0 * (hue - peak).to_radians().cos()).clamp(0.0, 2.0) / 2.0;
    [0., 120., 240.].map(|peak| light * (1.0 - saturation + saturation * from_grey(peak)))
}

impl Theme<'_> {
    fn random<'a>(card: &'a Card, rng: &mut Pcg64Mcg) -> Theme<'a> {
        let saturation = rng.random_range(0.45..0.95);
        let badge = rng.random_range(0.34..0.42);
        let mut point = |typed: &str| {
            [(0, 4.0), (1, 6.0)].map(|(axis, last)| {
                f32::from(typed.as_bytes()[axis] - b'0') / last - 0.5
                    + rng.random_range(-0.04..0.04)
            })
        };
        Theme {
            card,
            strokes: FONT.map(|stroke| stroke.split(' ').map(&mut point).collect()),
            palette: [355., 120., 212., 285.].map(|hue| {
                of_hue(
                    hue + rng.random_range(-15.0..15.0),
                    saturation,
                    rng.random_range(170.0..255.0),
                )
            }),
            style: rng.random_range(0..5),
            outline: *[None, Some(WHITE), Some(BLACK), Some(GOLD)]
                .choose(rng)
                .unwrap(),
            panel: of_hue(rng.random_range(0.0..360.0), 0.6, 90.0),
            chests: of_hue(rng.random_range(0.0..45.0), 0.85, 210.0),
            lettering: *LETTERINGS.choose(rng).unwrap(),
            badge,
            digit: [
                rng.random_range(0.33..0.43) * badge,
                rng.random_range(0.7..0.85) * badge,
            ],
            weight: rng.random_range(0.025..0.04),
        }
    }

    /// A point of the panel, in cells from the card's corner.
    fn at(&self, [x, y]: [f32; 2]) -> Rgb {
        let cell_at = |x: f32, y: f32| {
            let is_inside = (0.0..WIDTH as f32).contains(&x) && (0.0..HEIGHT as f32).contains(&y);
            is_inside.then_some(y as usize * WIDTH + x as usize)
        };
        let [across, down] = [x, y].map(|place| place.rem_euclid(1.0) - 0.5);
        let edge = across.abs().max(down.abs());
        let Some(cell) = cell_at(x, y) else {
            let is_chest = cell_at(x, y + 1.0).is_some() && edge < 0.44;
            return if is_chest { self.chests } else { self.panel };
        };
        let colour_at = |x, y| cell_at(x, y).map(|cell| self.card.colours().cells()[cell]);
        let ends = |[right, below]: [f32; 2]| colour_at(x + right, y + below) != colour_at(x, y);
        let is_outline = [[0.05, 0.0], [-0.05, 0.0], [0.0, 0.05], [0.0, -0.05]]
            .into_iter()
            .any(ends);
        let colour = self.palette[usize::from(self.card.colours().cells()[cell]) - 1];
        let crystal = match (self.style, self.outline.filter(|_| is_outline)) {
            (_, Some(outline)) => outline,
            (0, _) if edge > 0.47 => BLACK,
            (1, _) if across.abs() > down.abs() => mix(colour, BLACK, 0.15 + 0.3 * across),
            (1, _) => mix(colour, WHITE, 0.15 - 0.3 * down),
            (2, _) if ends([-0.15, 0.0]) || ends([0.0, -0.15]) => mix(colour, WHITE, 0.35),
            (2, _) if ends([0.15, 0.0]) || ends([0.0, 0.15]) => mix(colour, BLACK, 0.35),
            (3, _) if across.powi(4) + down.powi(4) > 0.055 => self.panel,
            (3, _) => mix(colour, BLACK, 0.2 + 0.4 * down),
            _ => colour,
        };
        let number = self.card.numbers().cells()[cell];
        if number == 0 || !self.card.is_numbered() || edge > self.badge {
            return crystal;
        }
        let (badge, ink) = self.lettering;
        match self.nearest_stroke(number, [across, down]) {
            near if near < self.weight => ink,
            near if near < self.weight + 0.05 && badge.is_none() => BLACK,
            _ => badge
                .filter(|_| across.hypot(down) < self.badge)
                .unwrap_or(crystal),
        }
    }

    fn nearest_stroke(&self, number: u8, [x, y]: [f32; 2]) -> f32 {
        let half_pitch = (self.digit[0] + 2.0 * self.weight + 0.04) / 2.0;
        let (digit, middle) = match number {
            ..10 => (number, 0.0),
            _ if x < 0.0 => (number / 10, -half_pitch),
            _ => (number % 10, half_pitch),
        };
        let placed =
            |[across, down]: [f32; 2]| [middle + across * self.digit[0], down * self.digit[1]];
        let pieces = self.strokes[usize::from(digit)].windows(2);
        pieces
            .map(|piece| from_piece([x, y], placed(piece[0]), placed(piece[1])))
            .fold(1.0, f32::min)
    }
}

pub fn draw(card: &Card, way: Capture, rng: &mut Pcg64Mcg) -> Raster<3> {
    let look = Theme::random(card, rng);
    let is_by_camera = matches!(way, Capture::Photograph | Capture::Covered);
    let rough = f32::from(is_by_camera);
    let mut between = |low: f32, high: f32| rng.random_range(low..high);
    let size = [560, 540];
    let cell = [between(38., 50.), between(38., 46.)];
    let middle = [between(200., 360.), between(270., 290.)];
    let [turn, pitch, yaw, slope] =
        [0.08, 0.015, 0.01, 0.2].map(|most| rough * between(-most, most));
    let cast = [(); 3].map(|()| 1.0 + rough * between(-0.15, 0.05));
    let haze = rough * between(0., 30.);
    let finger = [between(1., 5.), between(5., 8.)];
    let backdrop: Vec<Rgb> = (0..36)
        .map(|_| of_hue(between(0., 360.), 0.8, 220.))
        .collect();
    let backdrop = Raster::of(6, 6, |x, y| backdrop[6 * y + x]);

    let sharp = Raster::of(size[0], size[1], |column, row| {
        let [x, y] = [
            (column as f32 - middle[0]) / cell[0],
            (row as f32 - middle[1]) / cell[1],
        ];
        let depth = 1.0 + pitch * y + yaw * x;
        let [x, y] = [(x + turn * y) / depth + 3.0, (y - turn * x) / depth + 4.5];
        let colour = match way {
            Capture::Covered if distance([x, y.min(finger[1])], finger) < 1.0 => SKIN,
            Capture::Begun if (0.0..2.0).contains(&x) && (0.0..1.0).contains(&y) => look.panel,
            _ if (-0.3..6.3).contains(&x) && (-1.3..9.3).contains(&y) => look.at([x, y]),
            _ => backdrop.between([column as f32 / 90.0, row as f32 / 90.0]),
        };
        let light = 1.0 + slope * (y / 9.0 - 1.0);
        [0, 1, 2].map(|channel| (colour[channel] * light + haze) * cast[channel])
    });
    let mut picture = sharp.spread(usize::from(is_by_camera), |all, one| all + one);
    for channel in picture.values.as_flattened_mut() {
        *channel = *channel / (1.0 + 8.0 * rough) + rough * between(-8., 8.);
    }
    picture
}
