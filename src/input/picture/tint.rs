//! The colour of a cell, apart from its digits, its shading and the light on it.
//!
//! Shade scales red, green and blue together, and glare adds the same to each. Neither moves a hue.

/// The weight of a hue that is none of the card's, such as a border's or a sparkle's.
const FOREIGN: f32 = 0.25;
/// A sample within so many degrees of a cell's hue is of its colour.
const NEAR: f32 = 25.0;
/// A channel this bright may have been cut off by the camera.
const BURNT: f32 = 245.0;
const PALE: f32 = 175.0;

#[derive(Clone, Copy)]
pub struct Sample {
    /// In degrees.
    hue: f32,
    /// How far it is from grey, and its brightest channel. White has 0 and 1.
    chroma: f32,
    light: f32,
    /// Whether glare has paled it and burnt out a channel, which does move the hue.
    is_washed: bool,
}

/// The samples of one cell.
pub struct Patch {
    pub inside: Vec<Sample>,
    /// With its edge.
    pub whole: Vec<Sample>,
}

/// What the cells of one colour usually look like.
pub struct Group {
    pub hue: f32,
    pub chroma: f32,
    pub light: f32,
}

impl Sample {
    pub fn of(rgb: [f32; 3], white: [f32; 3]) -> Sample {
        let [red, green, blue] = [0, 1, 2].map(|channel| rgb[channel] / white[channel]);
        let (x, y) = (red - (green + blue) / 2.0, (green - blue) * 0.75_f32.sqrt());
        let is_burnt = rgb.iter().any(|&channel| channel >= BURNT);
        Sample {
            hue: y.atan2(x).to_degrees(),
            chroma: x.hypot(y),
            light: red.max(green).max(blue),
            is_washed: is_burnt && rgb.iter().all(|&channel| channel > PALE),
        }
    }

    /// How clearly it is of a group's colour, from 0 to 1.
    pub fn shows(&self, group: &Group) -> f32 {
        let likeness = (1.0 - (turn(group.hue, self.hue) / NEAR).powi(2)).max(0.0);
        likeness * (1.5 * self.chroma / group.chroma).min(1.0).powi(2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tint {
    pub hue: f32,
    pub chroma: f32,
    pub light: f32,
    /// The share of the cell's colour that is of this hue.
    pub purity: f32,
    /// The share of the cell that shows it.
    pub cover: f32,
    /// How much its seams, facets and digits stand out.
    pub relief: f32,
    pub is_washed: bool,
}

/// None for white, black or grey.
pub fn hue_of(rgb: [u8; 3]) -> Option<f32> {
    const GREY: f32 = 0.04;
    let sample = Sample::of(rgb.map(f32::from), [255.0; 3]);
    (sample.chroma > GREY).then_some(sample.hue)
}

/// The degrees from one hue to another, from -180 to 180.
pub fn turn(from: f32, to: f32) -> f32 {
    (to - from + 540.0).rem_euclid(360.0) - 180.0
}

/// The mean of hues, each with its weight.
pub fn mean_hue(hues: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (y, x) = hues.fold((0.0, 0.0), |(y, x), (hue, weight): (f32, f32)| {
        let (sin, cos) = hue.to_radians().sin_cos();
        (y + sin * weight, x + cos * weight)
    });
    f32::atan2(y, x).to_degrees()
}

/// Vivid samples count for most, so that white discs and black digits count for little.
pub fn of(patch: &Patch, colours: &[Group]) -> Tint {
    let samples = &patch.inside;
    let weight = |sample: &Sample| {
        let is_known = colours
            .iter()
            .any(|group| turn(group.hue, sample.hue).abs() <= NEAR);
        sample.chroma.powi(2) * if is_known { 1.0 } else { FOREIGN } + f32::EPSILON
    };
    let within = |degrees: f32, hue: f32| {
        samples
            .iter()
            .filter(move |sample| turn(hue, sample.hue).abs() <= degrees)
    };
    let narrowed =
        |hue, degrees| mean_hue(within(degrees, hue).map(|sample| (sample.hue, weight(sample))));
    let hue = [180.0, 2.0 * NEAR, NEAR].into_iter().fold(0.0, narrowed);

    let own = within(NEAR, hue).map(weight).sum::<f32>() + f32::EPSILON;
    let mean = |of: &dyn Fn(&Sample) -> f32| {
        within(NEAR, hue)
            .map(|sample| weight(sample) * of(sample))
            .sum::<f32>()
            / own
    };
    let chroma = mean(&|sample| sample.chroma);
    let showing = within(NEAR, hue).filter(|sample| sample.chroma > chroma / 2.0);
    Tint {
        hue,
        chroma,
        light: mean(&|sample| sample.light),
        purity: own / samples.iter().map(weight).sum::<f32>(),
        cover: showing.count() as f32 / samples.len() as f32,
        relief: relief(&patch.whole),
        is_washed: mean(&|sample| f32::from(sample.is_washed)) > 0.3,
    }
}

fn relief(samples: &[Sample]) -> f32 {
    let mean =
        |of: &dyn Fn(&Sample) -> f32| samples.iter().map(of).sum::<f32>() / samples.len() as f32;
    let light = mean(&|sample| sample.light);
    let chroma = mean(&|sample| sample.chroma);
    let variance =
        mean(&|sample| (sample.light - light).powi(2) + (sample.chroma - chroma).powi(2));
    variance.sqrt() / (light + f32::EPSILON)
}
