//! One lotta on each of many boards.

use super::boards::{Batch, ByCrystal};
use super::crystals::{CrystalSet, Crystals};
use super::groups::Groups;
use super::lanes::Lanes;
use crate::game::card::MAX_CRYSTALS;
use crate::game::cells::members;
use crate::game::chests::Chests;
use crate::game::prizes::{OddsUp, Prizes};
use crate::game::rules::Rules;

/// `struck` has the crystals that hold each lane's numbers. `earn` is told of each odds-up and its
/// lane, in no set order.
#[inline(always)]
pub fn play_lotta<const N: usize>(
    (crystals, rules, prizes): (&Crystals, &Rules, &Prizes),
    boards: &mut Batch<N>,
    struck: &[CrystalSet; N],
    mut earn: impl FnMut(usize, OddsUp),
) {
    let (groups, won) = (
        Groups::of(crystals, boards),
        boards.chests_won(crystals, rules.chest_line),
    );
    let mut hit_leaders: ByCrystal<N> = [Lanes::NONE; MAX_CRYSTALS];
    for (lane, &struck) in struck.iter().enumerate() {
        for leader in members(struck).map(|crystal| groups.leader(crystal, lane)) {
            if let Some(hit) = hit_leaders.get_mut(leader) {
                hit.0[lane] = u8::MAX;
            }
        }
    }
    for (leader, &hit) in hit_leaders[..crystals.list.len()]
        .iter()
        .enumerate()
        .filter(|(_, hit)| hit.any())
    {
        let sizes = groups.size(crystals, leader) & hit;
        if Lanes::splat(prizes.smallest_odds_up).at_most(sizes).any() {
            for (lane, size) in sizes.0.into_iter().enumerate() {
                prizes
                    .odds_up(size, Chests(won[lane]))
                    .into_iter()
                    .for_each(|odds_up| earn(lane, odds_up));
            }
        }
        for crystal in groups.candidates(leader) {
            boards.remove(crystal, groups.follows(crystal, leader) & hit);
        }
    }
    boards.fall(crystals, rules.falling);
}
