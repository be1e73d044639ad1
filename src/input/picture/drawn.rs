//! Seeded pictures of cards, in looks of our own, as a snip, a screenshot or a photograph.

use super::{Frame, HEIGHT, WIDTH};

type Rgb = [f32; 3];

/// Red, green, blue and purple.
const PALETTES: [[Rgb; 4]; 5] = [
    [
        [235., 40., 50.],
        [40., 190., 70.],
        [30., 110., 240.],
        [160., 50., 210.],
    ],
    [
        [250., 160., 165.],
        [165., 230., 160.],
        [150., 195., 250.],
        [205., 160., 240.],
    ],
    [
        [120., 20., 30.],
        [20., 95., 40.],
        [20., 50., 130.],
        [85., 25., 115.],
    ],
    [
        [240., 80., 50.],
        [120., 200., 40.],
        [40., 170., 230.],
        [200., 70., 210.],
    ],
    [
        [200., 50., 90.],
        [30., 170., 120.],
        [70., 100., 210.],
        [150., 80., 190.],
    ],
];
const SKINS: [Rgb; 3] = [[228., 176., 145.], [190., 130., 95.], [120., 80., 55.]];
const WHITE: Rgb = [255.; 3];
const SIZE: (usize, usize) = (240, 320);

pub struct Drawn {
    pub bytes: Vec<u8>,
    /// As a user would give it, a little out.
    pub frame: Frame,
    /// Whether a finger or a glare hides a cell, so that nobody could read it.
    pub is_covered: bool,
}

impl Drawn {
    pub const WIDTH: u32 = SIZE.0 as u32;
    pub const HEIGHT: u32 = SIZE.1 as u32;
}

fn mix(one: Rgb, other: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| one[channel] + (other[channel] - one[channel]) * share)
}

/// A point of a cell, from its middle, in one of four styles.
fn cell(colour: Rgb, style: usize, has_number: bool, [x, y]: [f32; 2]) -> Rgb {
    let (round, square) = (x.hypot(y), x.abs().max(y.abs()));
    let is_digit =
        has_number && x.abs() < 0.22 && y.abs() < 0.2 && (x * 22.0 + y * 9.0).sin() > 0.0;
    match style {
        0 if is_digit => WHITE,
        _ if is_digit => [25., 20., 20.],
        1 | 2 if has_number && round < 0.33 => [250., 245., 225.],
        0 if square > 0.46 => [15.; 3],
        1 if x.abs() > y.abs() => mix(colour, [0.; 3], 0.2 + 0.3 * x),
        1 => mix(colour, WHITE, 0.2 - 0.4 * y),
        2 if round > 0.49 => [30., 25., 40.],
        2 => mix(
            colour,
            WHITE,
            (0.8 - 4.0 * (x + 0.2).hypot(y + 0.2)).max(0.0),
        ),
        3 if square > 0.45 => [235.; 3],
        3 if (x - 0.25).abs().min((y + 0.25).abs()) < 0.03 => [255., 250., 200.],
        _ => colour,
    }
}

/// `random` gives numbers from 0 to 1.
pub fn draw(colours: &[u8], random: &mut dyn FnMut() -> f32) -> Drawn {
    let mut between = |low: f32, high: f32| low + (high - low) * random();
    let palette = PALETTES[between(0., 4.99) as usize];
    let style = between(0., 3.99) as usize;
    let numbered: Vec<bool> = colours.iter().map(|_| between(0., 54.) < 25.).collect();
    let rough = if between(0., 3.) > 1. { 1. } else { 0. };
    let upright = Frame::upright(36., 34., 204., 286.);
    let corners = Frame(
        upright
            .0
            .map(|corner| corner.map(|axis| axis + rough * between(-20., 20.))),
    );
    let cast = [(); 3].map(|()| 1. + rough * between(-0.2, 0.12));
    let slope = [(); 2].map(|()| rough * between(-0.3, 0.3));
    let spot = [between(0.5, 5.5), between(0.5, 8.5)];
    let cover = rough * between(0., 1.);
    let has_finger = cover > 0.88;
    let glare = if (0.76..0.88).contains(&cover) {
        600.
    } else {
        rough * between(0., 90.)
    };
    let skin = SKINS[between(0., 2.99) as usize];
    let surround = [[70., 45., 25.], [45., 30., 80.], [225.; 3]][between(0., 2.99) as usize];

    let project = corners.projection();
    let mut sharp = vec![surround; SIZE.0 * SIZE.1];
    const STEPS: usize = 45;
    for step in 0..WIDTH * HEIGHT * STEPS * STEPS {
        let x = (step % (WIDTH * STEPS)) as f32 / STEPS as f32;
        let y = (step / (WIDTH * STEPS)) as f32 / STEPS as f32;
        let place = y as usize * WIDTH + x as usize;
        let mut colour = cell(
            palette[colours[place] as usize - 1],
            style,
            numbered[place],
            [x.fract() - 0.5, y.fract() - 0.5],
        );
        if has_finger && (x - spot[0]).hypot((spot[1] - y).max(0.)) < 0.8 {
            colour = skin;
        }
        let shine = glare * (-((x - spot[0]).powi(2) + (y - spot[1]).powi(2)) / 2.).exp();
        let light = 1. - 0.15 * rough + slope[0] * (x / 6. - 0.5) + slope[1] * (y / 9. - 0.5);
        let [column, row] = project(x / WIDTH as f32, y / HEIGHT as f32);
        sharp[row as usize * SIZE.0 + column as usize] =
            [0, 1, 2].map(|channel| (colour[channel] * light + shine) * cast[channel]);
    }
    let blur = (rough * between(0., 2.99)) as usize;
    let mut bytes = Vec::new();
    for place in 0..sharp.len() {
        let near = [
            place + blur,
            place + blur * SIZE.0,
            place + blur * (SIZE.0 + 1),
            place,
        ];
        let near = near.map(|place| sharp[place % sharp.len()]);
        let mean = mix(mix(near[0], near[1], 0.5), mix(near[2], near[3], 0.5), 0.5);
        bytes.extend(mean.map(|channel| (channel + rough * between(-10., 10.)) as u8));
    }
    Drawn {
        bytes,
        frame: Frame(
            corners
                .0
                .map(|corner| corner.map(|axis| axis + between(-7., 7.))),
        ),
        is_covered: cover > 0.76,
    }
}
