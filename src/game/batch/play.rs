//! One lotta on each of many boards.

use super::boards::Batch;
use super::crystals::CrystalSet;
use super::groups::Groups;
use super::lanes::Lanes;
use crate::game::cells::members;
use crate::game::chests::Chests;
use crate::game::prizes::OddsUp;
use crate::game::setup::Game;

/// Turns the crystals that each lane's balls struck into the lanes in which each crystal was struck.
pub fn by_crystal<const N: usize>(game: &Game, struck: &[CrystalSet; N]) -> Vec<Lanes<N>> {
    let mut by_crystal = vec![Lanes::NONE; game.crystals.list.len()];
    for (lane, &struck) in struck.iter().enumerate() {
        for crystal in members(struck) {
            by_crystal[crystal].0[lane] = u8::MAX;
        }
    }
    by_crystal
}

/// `struck` has the lanes in which each crystal holds a ball's number. `earn` is told of each odds-up and its
/// lane, in no set order.
#[inline(always)]
pub fn play_lotta<const N: usize>(
    game: &Game,
    boards: &mut Batch<N>,
    struck: &[Lanes<N>],
    mut earn: impl FnMut(usize, OddsUp),
) {
    let Game {
        crystals,
        rules,
        prizes,
        ..
    } = game;
    let groups = Groups::of(crystals, boards);
    let won = boards.chests_won(crystals, rules.chest_line);

    // Each group that is hit earns its odds-up, and goes.
    for leader in 0..crystals.list.len() {
        let mut hit = Lanes::NONE;
        for crystal in groups.candidates(leader) {
            hit = hit | (groups.follows(crystal, leader) & struck[crystal]);
        }
        let sizes = groups.size(crystals, leader) & hit;
        let is_large = Lanes::splat(prizes.smallest_odds_up).at_most(sizes);
        is_large.each(|lane| {
            if let Some(odds_up) = prizes.odds_up(sizes.0[lane], Chests(won[lane])) {
                earn(lane, odds_up);
            }
        });
        for crystal in groups.candidates(leader) {
            boards.remove(crystal, groups.follows(crystal, leader) & hit);
        }
    }
    boards.fall(crystals, rules.falling);
}
