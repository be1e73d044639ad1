//! Crystals of one colour that touch now, on many boards.

use super::boards::Batch;
use super::crystals::{CrystalSet, Crystals};
use super::lanes::Lanes;
use crate::game::cells::members;

/// The groups on `N` boards. A group is known by its leader, the crystal in it with the lowest
/// index.
pub struct Groups<const N: usize> {
    /// All ones for a crystal that has gone.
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
        for &((a, b), _) in &touching {
            if met[a] != met[b] {
                let both = met[a] | met[b];
                members(both).for_each(|crystal| met[crystal] = both);
            }
        }
        // To a fixed point: a set number of sweeps would split a winding group.
        loop {
            let mut split = Lanes::NONE;
            for &((a, b), touch) in &touching {
                split = split | touch & !leaders[a].equals(leaders[b]);
                let lowest = leaders[a].min(leaders[b]) | !touch;
                (leaders[a], leaders[b]) = (leaders[a].min(lowest), leaders[b].min(lowest));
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
        members(self.met[leader] >> leader << leader)
    }

    /// The sum of a value over the group that `leader` leads, or 0 where it leads none.
    #[inline(always)]
    pub fn total(&self, leader: usize, value: impl Fn(usize) -> u8) -> Lanes<N> {
        let mut total = Lanes::NONE;
        for crystal in self.candidates(leader) {
            total =
                total.saturating_add(self.follows(crystal, leader) & Lanes::splat(value(crystal)));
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
