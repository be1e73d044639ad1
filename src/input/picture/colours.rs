//! Each cell's colour, by comparing the cells with each other.

use super::cells::{PicturedCells, SIDE};
use super::figures::{distance, mean, quantile};
use super::frame::CELLS;
use super::hue::{chroma, colours_of, degrees, turn};
use crate::game::{CHANCE_COLOURS, CRYSTAL_CELLS, REAL_COLOURS};

/// The pixels at a cell's edge, where seams and outlines are.
const BORDER: usize = SIDE / 10;
/// Hues within so many degrees are one colour.
const NEAR: f32 = 15.0;
/// A cell is in doubt if its vividness is further than this factor from its colour's.
const MOST_UNLIKE: f32 = 1.8;
const BURNT: f32 = 245.0;
/// A hue further than this from the usual one of every colour is none of them.
const FURTHEST_HUE: f32 = 55.0;
/// It is in doubt too if another colour has this share of what its own has.
const MOST_RIVAL: f32 = 0.4;

struct Tint {
    hue: f32,
    vividness: f32,
    /// Whether glare has filled a channel, which pales the colour.
    is_burnt: bool,
    weight: f32,
}

/// The samples of one cell.
struct Patch(Vec<Tint>);

impl Patch {
    fn near(&self, hue: f32) -> impl Iterator<Item = &Tint> {
        self.0
            .iter()
            .filter(move |sample| turn(hue, sample.hue).abs() <= NEAR)
    }

    fn weight_near(&self, hue: f32) -> f32 {
        self.near(hue).map(|sample| sample.weight).sum()
    }

    /// The mean hue near another.
    fn hue_near(&self, hue: f32) -> f32 {
        let turns = self
            .near(hue)
            .map(|sample| turn(hue, sample.hue) * sample.weight);
        hue + turns.sum::<f32>() / (self.weight_near(hue) + f32::EPSILON)
    }

    fn commonest_hue(&self) -> f32 {
        let tried = (0..24).map(|step| step as f32 * NEAR - 180.0);
        let best = greatest(tried, |&hue| self.weight_near(hue)).unwrap_or_default();
        self.hue_near(self.hue_near(best))
    }

    /// How far its colour is from grey, where neither shade nor shine is on it.
    fn vividness(&self, hue: f32) -> f32 {
        let enough = quantile(self.near(hue).map(|sample| sample.weight), 0.9) / 2.0;
        let clear = self.near(hue).filter(|sample| sample.weight >= enough);
        quantile(clear.map(|sample| sample.vividness), 0.8)
    }

    /// A channel that is cut off does move the hue. It is moved back if one colour is clearly nearest.
    fn mend_hue(&mut self, palette: &[f32]) {
        let own = self.commonest_hue();
        let mut turns: Vec<f32> = palette.iter().map(|&hue| turn(own, hue)).collect();
        turns.sort_by(|one, other| one.abs().total_cmp(&other.abs()));
        if (NEAR..2.0 * NEAR).contains(&turns[0].abs()) && turns[1].abs() > 1.5 * turns[0].abs() {
            self.0.iter_mut().for_each(|sample| sample.hue += turns[0]);
        }
    }

    fn is_burnt(&self) -> bool {
        2 * self.0.iter().filter(|sample| sample.is_burnt).count() > self.0.len()
    }
}

fn greatest<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> f32) -> Option<T> {
    let sized = items.map(|item| (size(&item), item));
    Some(sized.max_by(|one, other| one.0.total_cmp(&other.0))?.1)
}

/// A badge is the same on all the cells with numbers, so a pixel counts as far as it differs between
/// cells. The cells with the most contrast are compared apart from the rest.
fn patches(cells: &PicturedCells, numbers: usize) -> Vec<Patch> {
    let mut patches: Vec<Patch> = (0..CELLS).map(|_| Patch(Vec::new())).collect();
    let (marked, plain) = cells.by_contrast.split_at(numbers.min(CELLS));
    for class in [marked, plain]
        .into_iter()
        .filter(|class| !class.is_empty())
    {
        let pixels: Vec<Vec<_>> = class
            .iter()
            .map(|&cell| cells.within(cell, BORDER).collect())
            .collect();
        for place in 0..pixels[0].len() {
            let chromas = || pixels.iter().map(|cell| chroma(cell[place]));
            let [size] = mean(chromas().map(|chroma| [distance(chroma, [0.0; 2])]));
            let variety = 1.0 - distance(mean(chromas()), [0.0; 2]) / (size + f32::EPSILON);
            for (&cell, own) in class.iter().zip(&pixels) {
                let chroma = chroma(own[place]);
                let vividness = distance(chroma, [0.0; 2]);
                let is_burnt = own[place].iter().any(|&channel| channel > BURNT);
                let weight = vividness * variety.max(0.01).powi(3);
                patches[cell].0.push(Tint {
                    hue: degrees(chroma),
                    vividness,
                    is_burnt,
                    weight,
                });
            }
        }
    }
    patches
}

/// The hues that many cells share, if they are as many as a card has.
fn palette(hues: &[f32]) -> Option<Vec<f32>> {
    let mut palette: Vec<f32> = Vec::new();
    let mut left = hues.to_vec();
    while palette.len() < REAL_COLOURS {
        let turns = |from: f32| {
            left.iter()
                .map(move |&hue| turn(from, hue))
                .filter(|turn| turn.abs() <= NEAR)
        };
        let closeness = |hue: &f32| turns(*hue).map(|turn| NEAR - turn.abs()).sum();
        let Some(hue) = greatest(left.iter().copied(), closeness)
            .filter(|&hue| turns(hue).count() >= *CRYSTAL_CELLS.start())
        else {
            break;
        };
        let hue = hue + quantile(turns(hue), 0.5);
        left.retain(|&other| turn(hue, other).abs() > 1.5 * NEAR);
        palette.push(hue);
    }
    // Four colours of which two lie close must not pass for three.
    let is_two = |&middle: &f32| {
        let mut turns: Vec<f32> = hues
            .iter()
            .map(|&hue| turn(middle, hue))
            .filter(|turn| turn.abs() <= 1.5 * NEAR)
            .collect();
        turns.sort_by(f32::total_cmp);
        let fewest = *CRYSTAL_CELLS.start();
        let inner = turns
            .get(fewest - 1..=turns.len().saturating_sub(fewest))
            .unwrap_or_default();
        inner.windows(2).any(|pair| pair[1] - pair[0] > NEAR / 2.0)
    };
    let is_chance_card = palette.len() == CHANCE_COLOURS && !palette.iter().any(is_two);
    (is_chance_card || palette.len() == REAL_COLOURS).then_some(palette)
}

/// Each cell's colour from 1, or 0 if it is in doubt. None if the cells have no card's colours.
pub fn colours(cells: &PicturedCells, numbers: usize) -> Option<Vec<u8>> {
    let mut patches = patches(cells, numbers);
    let palette = palette(&Vec::from_iter(patches.iter().map(Patch::commonest_hue)))?;
    for patch in patches.iter_mut().filter(|patch| patch.is_burnt()) {
        patch.mend_hue(&palette);
    }
    let names = colours_of(&palette, FURTHEST_HUE);
    let group_of = |patch: &Patch| {
        greatest(0..palette.len(), |&group| patch.weight_near(palette[group])).unwrap_or(0)
    };
    let groups: Vec<usize> = patches.iter().map(group_of).collect();
    let vividness: Vec<f32> = (0..CELLS)
        .map(|cell| patches[cell].vividness(palette[groups[cell]]))
        .collect();
    let colour = |cell: usize| {
        let (patch, group) = (&patches[cell], groups[cell]);
        let own = patch.weight_near(palette[group]);
        let rivals = (0..palette.len()).filter(|&other| other != group);
        let rival = rivals
            .map(|other| patch.weight_near(palette[other]))
            .fold(0.0, f32::max);
        let all: f32 = patch.0.iter().map(|sample| sample.weight).sum();
        let others = (0..CELLS).filter(|&other| groups[other] == group);
        let likeness = vividness[cell] / quantile(others.map(|other| vividness[other]), 0.5);
        let palest = 1.0
            / if patch.is_burnt() {
                MOST_UNLIKE.powi(4)
            } else {
                MOST_UNLIKE
            };
        let is_sure = rival < MOST_RIVAL * own
            && own > all / 6.0
            && (palest..MOST_UNLIKE).contains(&likeness);
        names[group].filter(|_| is_sure).unwrap_or(0)
    };
    Some((0..CELLS).map(colour).collect())
}
