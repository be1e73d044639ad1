//! Crystals of one colour that touch now, on many boards.

use super::boards::Batch;
use super::crystals::{CrystalSet, Crystals};
use super::lanes::Lanes;
use crate::game::cells::members;

/// The groups on `N` boards. A group is known by its leader, the crystal in it with the lowest
/// index.
pub struct Groups<const N: usize> {
    /// The leader of each crystal's group. It is all ones for a crystal that has gone.
    leaders: Vec<Lanes<N>>,
    /// For each crystal, the others that may be in its group on one of the boards.
    met: Vec<CrystalSet>,
}

impl<const N: usize> Groups<N> {
    #[inline(always)]
    pub fn of(crystals: &Crystals, boards: &Batch<N>) -> Groups<N> {
        let indices = 0..crystals.list.len();
        let mut leaders: Vec<_> = indices
            .clone()
            .map(|crystal| Lanes::splat(crystal as u8) | boards.gone(crystal))
            .collect();
        let mut met: Vec<CrystalSet> = indices.map(|crystal| 1 << crystal).collect();
        let touching = boards.touching(crystals);
        for touch in &touching {
            let (a, b) = touch.pair;
            if met[a] != met[b] {
                let both = met[a] | met[b];
                for crystal in members(both) {
                    met[crystal] = both;
                }
            }
        }
        // Crystals that touch take the lower of their leaders, until nothing changes. A set number
        // of passes would split a winding group.
        loop {
            let mut split = Lanes::NONE;
            for touch in &touching {
                let (a, b) = touch.pair;
                split = split | (touch.on & !leaders[a].equals(leaders[b]));
                let lowest = leaders[a].min(leaders[b]) | !touch.on;
                leaders[a] = leaders[a].min(lowest);
                leaders[b] = leaders[b].min(lowest);
            }
            if !split.any() {
                return Groups { leaders, met };
            }
        }
    }

    /// The boards on which a crystal is in the group that `leader` leads.
    #[inline(always)]
    pub fn follows(&self, crystal: usize, leader: usize) -> Lanes<N> {
        self.leaders[crystal].equals(Lanes::splat(leader as u8))
    }

    /// The crystals that may be in the group that `leader` leads.
    #[inline(always)]
    pub fn candidates(&self, leader: usize) -> impl Iterator<Item = usize> + use<N> {
        // No crystal in a group has a lower index than its leader.
        members(self.met[leader] >> leader << leader)
    }

    /// The sum of a value over the group that `leader` leads, or 0 where it leads none.
    #[inline(always)]
    pub fn total(&self, leader: usize, value: impl Fn(usize) -> u8) -> Lanes<N> {
        let mut total = Lanes::NONE;
        for crystal in self.candidates(leader) {
            let own = self.follows(crystal, leader) & Lanes::splat(value(crystal));
            total = total.saturating_add(own);
        }
        total
    }

    /// The count of cells in the group that `leader` leads.
    #[inline(always)]
    pub fn size(&self, crystals: &Crystals, leader: usize) -> Lanes<N> {
        self.total(leader, |crystal| crystals.list[crystal].size)
    }

    /// The leader of a crystal's group on one board, or an index past every crystal if it has gone.
    #[inline(always)]
    pub fn leader(&self, crystal: usize, lane: usize) -> usize {
        self.leaders[crystal].0[lane].into()
    }
}
