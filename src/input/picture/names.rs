//! Gives each of some hues a different one of the game's colours.

use super::tint::turn;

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
