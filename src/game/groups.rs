//! Crystals of one colour that touch now, and the HIT that takes them.

use super::board::ByCrystal;
use super::{Batch, Chests, CrystalSet, Game, Lanes, MAX_CRYSTALS, OddsUp, members};

/// The groups on `N` boards. A group is known by its leader, the crystal in it with the lowest index.
pub struct Groups<const N: usize> {
    /// All ones for a crystal that has gone.
    leaders: Vec<Lanes<N>>,
    /// For each crystal, the others that may be in its group on one of the boards.
    met: Vec<CrystalSet>,
}

/// A group on one board.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub crystals: CrystalSet,
    pub size: u8,
}

impl<const N: usize> Groups<N> {
    /// The pairs of crystals of one colour that touch on any of the boards, and on which.
    pub(super) fn touching(game: &Game, boards: &Batch<N>) -> impl Iterator<Item = ((usize, usize), Lanes<N>)> {
        game.crystals.contacts.iter().filter_map(|contact| {
            let (a, b) = (boards.drops[contact.pair.0], boards.drops[contact.pair.1]);
            let past_least = b.wrapping_sub(a).wrapping_sub(Lanes::splat(contact.least.cast_unsigned()));
            let touch = past_least.at_most(Lanes::splat(contact.span)) & !(a | b).equals(Lanes::ALL);
            touch.any().then_some((contact.pair, touch))
        })
    }

    pub fn of(game: &Game, boards: &Batch<N>) -> Groups<N> {
        let crystals = 0..game.crystal_count();
        let mut leaders: Vec<_> =
            crystals.clone().map(|crystal| Lanes::splat(crystal as u8) | boards.gone(crystal)).collect();
        let mut met: Vec<CrystalSet> = crystals.map(|crystal| 1 << crystal).collect();
        let mut touching = Vec::with_capacity(game.crystals.contacts.len());
        touching.extend(Groups::touching(game, boards));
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
            total = total.saturating_add(self.follows(crystal, leader) & Lanes::splat(value(crystal)));
        }
        total
    }

    /// The count of cells in the group that `leader` leads.
    #[inline(always)]
    pub fn size(&self, game: &Game, leader: usize) -> Lanes<N> {
        self.total(leader, |crystal| game.crystals.list[crystal].size)
    }
}

impl Groups<1> {
    pub fn list(&self, game: &Game) -> impl Iterator<Item = Group> {
        (0..game.crystal_count()).filter(|&leader| self.follows(leader, leader).any()).map(|leader| Group {
            crystals: self
                .candidates(leader)
                .fold(0, |set, crystal| set | CrystalSet::from(self.follows(crystal, leader).any()) << crystal),
            size: self.size(game, leader).0[0],
        })
    }
}

impl Game {
    /// Plays one lotta on each board. `struck` has the crystals that hold its numbers, and `earn` is told of each
    /// odds-up and its lane, in no set order.
    pub(crate) fn play<const N: usize>(
        &self,
        boards: &mut Batch<N>,
        struck: &[CrystalSet; N],
        mut earn: impl FnMut(usize, OddsUp),
    ) {
        let (groups, won) = (Groups::of(self, boards), self.chests_won(boards));
        let mut hit: ByCrystal<N> = [Lanes::NONE; MAX_CRYSTALS];
        for (lane, &crystals) in struck.iter().enumerate() {
            for leader in members(crystals).map(|crystal| groups.leaders[crystal].0[lane]) {
                if let Some(hit) = hit.get_mut(usize::from(leader)) {
                    hit.0[lane] = u8::MAX;
                }
            }
        }
        for (leader, &hit) in hit[..self.crystal_count()].iter().enumerate().filter(|(_, hit)| hit.any()) {
            let sizes = groups.size(self, leader) & hit;
            if self.may_raise(sizes).any() {
                for (lane, size) in sizes.0.into_iter().enumerate() {
                    self.odds_up(size, Chests(won[lane])).into_iter().for_each(|odds_up| earn(lane, odds_up));
                }
            }
            for crystal in groups.candidates(leader) {
                boards.remove(crystal, groups.follows(crystal, leader) & hit);
            }
        }
        self.fall(boards);
    }
}
