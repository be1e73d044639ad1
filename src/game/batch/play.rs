//! One lotta on each of many boards.

use super::boards::{Batch, ByCrystal};
use super::crystals::CrystalSet;
use super::groups::Groups;
use super::lanes::Lanes;
use crate::game::card::MAX_CRYSTALS;
use crate::game::cells::members;
use crate::game::chests::Chests;
use crate::game::prizes::OddsUp;
use crate::game::setup::Game;

/// `struck` has the crystals that hold each lane's numbers. `earn` is told of each odds-up and its
/// lane, in no set order.
#[inline(always)]
pub fn play_lotta<const N: usize>(
    game: &Game,
    boards: &mut Batch<N>,
    struck: &[CrystalSet; N],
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

    // For each leader, the boards on which its group is hit. A crystal that has gone has no leader.
    let mut hit_leaders: ByCrystal<N> = [Lanes::NONE; MAX_CRYSTALS];
    for (lane, &struck) in struck.iter().enumerate() {
        for leader in members(struck).map(|crystal| groups.leader(crystal, lane)) {
            if let Some(hit) = hit_leaders.get_mut(leader) {
                hit.0[lane] = u8::MAX;
            }
        }
    }

    // Each group that is hit earns its odds-up, and goes.
    for (leader, &hit) in hit_leaders[..crystals.list.len()].iter().enumerate() {
        if !hit.any() {
            continue;
        }
        let sizes = groups.size(crystals, leader) & hit;
        let is_large = Lanes::splat(prizes.smallest_odds_up).at_most(sizes);
        if is_large.any() {
            for (lane, size) in sizes.0.into_iter().enumerate() {
                if let Some(odds_up) = prizes.odds_up(size, Chests(won[lane])) {
                    earn(lane, odds_up);
                }
            }
        }
        for crystal in groups.candidates(leader) {
            boards.remove(crystal, groups.follows(crystal, leader) & hit);
        }
    }
    boards.fall(crystals, rules.falling);
}
