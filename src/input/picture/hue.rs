//! Hues, and the game's colours that they stand for.
//!
//! Shade scales red, green and blue together, and glare adds the same to each. Neither moves a hue.

/// The usual hues of red, green, blue and purple.
const NAMED_HUES: [f32; 4] = [355.0, 120.0, 215.0, 285.0];
/// Only the first so many hues can get a colour.
const MOST_TRIED: usize = 6;

/// Each hue's colour, from 1, by the nearest hues. One that is further than `furthest` from any
/// that is left has none.
pub fn colours_of(hues: &[f32], furthest: f32) -> Vec<Option<u8>> {
    let tried = &hues[..hues.len().min(MOST_TRIED)];
    // A way is a number whose digits are each colour's hue. The last digit stands for none.
    let base = tried.len() + 1;
    let choices = |way: usize| [0, 1, 2, 3].map(|colour| way / base.pow(colour) % base);
    let cost = |choices: &[usize; 4]| {
        let cost_of = |(colour, &choice): (usize, &usize)| match tried.get(choice) {
            None => furthest,
            Some(_) if choices[..colour].contains(&choice) => f32::INFINITY,
            Some(&hue) => turn(NAMED_HUES[colour], hue).abs(),
        };
        choices.iter().enumerate().map(cost_of).sum::<f32>()
    };
    let ways = (0..base.pow(4)).map(choices);
    let best = ways.min_by(|one, other| cost(one).total_cmp(&cost(other)));
    let colour = |place: usize| Some(best?.iter().position(|&choice| choice == place)? as u8 + 1);
    (0..tried.len()).map(colour).collect()
}

/// A point of the colour wheel. Its angle is the hue, and grey is at the centre.
pub fn chroma([red, green, blue]: [f32; 3]) -> [f32; 2] {
    [red - (green + blue) / 2.0, (green - blue) * 0.75_f32.sqrt()]
}

pub fn degrees([x, y]: [f32; 2]) -> f32 {
    y.atan2(x).to_degrees()
}

/// None for white, black or grey.
pub fn hue_of(rgb: [u8; 3]) -> Option<f32> {
    const GREY: f32 = 10.0;
    let [x, y] = chroma(rgb.map(f32::from));
    (x.hypot(y) > GREY).then(|| degrees([x, y]))
}

/// The degrees from one hue to another, from -180 to 180.
pub fn turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    turn - 360.0 * ((turn + 900.0) as i32 / 360 - 2) as f32
}
