//! Sorts the cells into three or four groups of like hue, and names each group's colour.

use super::names::colours_of;
use super::tint::{Group, Tint, mean_hue, turn};
use super::{HEIGHT, SURE, Sighting, WIDTH};

/// A group that is further than this from its name's hue is no colour of the game.
const FURTHEST_NAME: f32 = 60.0;
const FEWEST_COLOURS: usize = 3;
const FEWEST_IN_A_GROUP: usize = 2;

/// The cells within so many degrees of each other begin a group.
const CORE: f32 = 9.0;
/// No other group is looked for within so many degrees of it.
const APART: f32 = 24.0;
/// Anything fainter than this is grey.
const LEAST_CHROMA: f32 = 0.06;

// A cell is doubtful once it passes any of these.
/// The degrees from its group's hue. A finger is about 25 from red.
const MOST_TURN: f32 = 17.0;
const MOST_TURN_IF_WASHED: f32 = 35.0;
const SKIN: std::ops::Range<f32> = 10.0..50.0;
/// The share of the way to the next group's hue.
const MOST_WAY: f32 = 0.4;
const LEAST_PURITY: f32 = 0.66;
const LEAST_COVER: f32 = 0.12;
/// These are shares of the group's usual chroma and light.
const FAINTEST: f32 = 0.3;
const FAINTEST_IF_SKIN: f32 = 0.55;
const MOST_VIVID: f32 = 2.0;
const DARKEST: f32 = 0.45;
/// A finger may be of the very hue of red, but it has no seams. This is a share of the others' relief.
const SMOOTHEST: f32 = 0.55;
/// Cells with less relief have no seams of their own, only the blur of their neighbours.
const SEAMED: f32 = 0.09;
/// So little relief is only noise.
const GRAIN: f32 = 0.02;
/// Real crystals have several cells, so a cell with no like neighbour must be this much surer.
const LONE: f32 = 0.6;

/// The colours that cells seem to have, before it is known just where they lie.
pub fn first_sight(tints: &[Tint]) -> Vec<Group> {
    let named = name(find_groups(tints));
    named.into_iter().map(|(_, group)| group).collect()
}

/// None if the cells do not fall into the game's colours.
pub fn sort(tints: &[Tint]) -> Option<Vec<Sighting>> {
    let named = name(find_groups(tints));
    if named.len() < FEWEST_COLOURS {
        return None;
    }
    let unlike_skin = tints.iter().filter(|tint| !is_reddish(tint));
    let plainest = quantile(0.15, unlike_skin.map(|tint| tint.relief));
    let cells: Vec<Sighting> = tints
        .iter()
        .map(|tint| judge(tint, &named, plainest))
        .collect();
    let with_neighbours = |(place, cell): (usize, &Sighting)| {
        let is_joined = neighbours(place).any(|other| cells[other].colour == cell.colour);
        Sighting {
            confidence: cell.confidence * if is_joined { 1.0 } else { LONE },
            ..*cell
        }
    };
    Some(cells.iter().enumerate().map(with_neighbours).collect())
}

fn neighbours(place: usize) -> impl Iterator<Item = usize> {
    let steps = move |other: &usize| {
        (other % WIDTH).abs_diff(place % WIDTH) + (other / WIDTH).abs_diff(place / WIDTH)
    };
    (0..WIDTH * HEIGHT).filter(move |other| steps(other) == 1)
}

/// The largest comes first. Only cells that are seen clearly have a say.
fn find_groups(tints: &[Tint]) -> Vec<Group> {
    let least_chroma = LEAST_CHROMA.max(FAINTEST * median(tints.iter().map(|tint| tint.chroma)));
    // Under a strong light every cell of a pale card is washed.
    let has_glare = 3 * tints.iter().filter(|tint| tint.is_washed).count() < tints.len();
    let is_clear = |tint: &&Tint| {
        !(has_glare && tint.is_washed) && tint.purity >= LEAST_PURITY && tint.chroma >= least_chroma
    };
    let mut rest: Vec<&Tint> = tints.iter().filter(is_clear).collect();
    let mut groups = Vec::new();
    loop {
        let around = |middle: &&Tint| {
            let is_near = |tint: &&Tint| turn(middle.hue, tint.hue).abs() <= CORE;
            rest.iter().copied().filter(is_near).collect::<Vec<_>>()
        };
        let core = rest
            .iter()
            .map(around)
            .max_by_key(Vec::len)
            .unwrap_or_default();
        if core.len() < FEWEST_IN_A_GROUP {
            return groups;
        }
        let hue = mean_hue(core.iter().map(|tint| (tint.hue, 1.0)));
        rest.retain(|tint| turn(hue, tint.hue).abs() > APART);
        groups.push(Group {
            hue,
            chroma: median(core.iter().map(|tint| tint.chroma)),
            light: median(core.iter().map(|tint| tint.light)),
        });
    }
}

fn is_reddish(tint: &Tint) -> bool {
    (-SKIN.end..SKIN.end).contains(&tint.hue)
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    quantile(0.5, values)
}

fn quantile(share: f32, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    let rank = (values.len() as f32 * share) as usize;
    values.get(rank).copied().unwrap_or_default()
}

/// Gives each colour a different group, by the nearest hues. A group that is left over, such as a
/// finger's, has no colour, so its cells are doubtful.
fn name(groups: Vec<Group>) -> Vec<(u8, Group)> {
    let hues: Vec<f32> = groups.iter().map(|group| group.hue).collect();
    let named = colours_of(&hues, FURTHEST_NAME).into_iter().zip(groups);
    named
        .filter_map(|(colour, group)| Some((colour?, group)))
        .collect()
}

/// `plainest` is the relief of the card's plainer cells.
fn judge(tint: &Tint, named: &[(u8, Group)], plainest: f32) -> Sighting {
    let turn_to = |group: &Group| turn(group.hue, tint.hue).abs();
    let mut nearest: Vec<&(u8, Group)> = named.iter().collect();
    nearest.sort_by(|(_, one), (_, other)| turn_to(one).total_cmp(&turn_to(other)));
    let (colour, group) = nearest[0];
    let turned = turn_to(group);
    let way = turned / (turned + turn_to(&nearest[1].1));
    let most_turn = if tint.is_washed && !SKIN.contains(&tint.hue) {
        MOST_TURN_IF_WASHED
    } else {
        MOST_TURN
    };
    let may_be_skin = SKIN.contains(&tint.hue) && !tint.is_washed;
    let faintest = if may_be_skin {
        FAINTEST_IF_SKIN
    } else {
        FAINTEST
    };
    let smoothest = if is_reddish(tint) && !tint.is_washed && plainest > SEAMED {
        SMOOTHEST * plainest
    } else {
        0.0
    };
    // Each is 0 for a perfect cell, and 1 at its limit.
    let doubts = [
        turned / most_turn,
        way / MOST_WAY,
        (1.0 - tint.purity) / (1.0 - LEAST_PURITY),
        (LEAST_COVER / tint.cover).powi(2),
        (faintest * group.chroma / tint.chroma).powi(2),
        (tint.chroma / group.chroma / MOST_VIVID).powi(2),
        (smoothest / (tint.relief + GRAIN)).powi(2),
        (DARKEST * group.light / tint.light).powi(2),
    ];
    let doubt = doubts.into_iter().fold(0.0, f32::max);
    Sighting {
        colour: *colour,
        confidence: (1.0 - (1.0 - SURE) * doubt).max(0.0),
    }
}
