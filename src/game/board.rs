//! Boards during a game: falling and chests.
//!
//! The rules are written for `N` boards at once. A replay has one; the solver and the simulator have dozens.

use super::{CrystalSet, Falling, Game, Groups, Lanes, MAX_CRYSTALS, members};

/// One byte for each crystal on each of `N` boards.
pub type ByCrystal<const N: usize> = [Lanes<N>; MAX_CRYSTALS];

/// The rows that each crystal has dropped from its place on the card. One that has gone is out of every other's
/// reach: its drop is all ones, and adding to that saturates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Batch<const N: usize> {
    pub(super) drops: ByCrystal<N>,
}

pub type Board = Batch<1>;

impl<const N: usize> Batch<N> {
    #[inline(always)]
    pub fn gone(&self, crystal: usize) -> Lanes<N> {
        self.drops[crystal].equals(Lanes::ALL)
    }

    /// Puts a crystal back where it was written, on the boards on which the condition holds, and takes it from the rest.
    pub fn restore(&mut self, crystal: usize, on: Lanes<N>) {
        self.drops[crystal] = !on;
    }

    /// Takes a crystal from the boards on which the condition holds. They are not at rest until they have fallen.
    #[inline(always)]
    pub fn remove(&mut self, crystal: usize, from: Lanes<N>) {
        self.drops[crystal] = self.drops[crystal] | from;
    }
}

impl Board {
    pub fn left(&self) -> CrystalSet {
        (0..MAX_CRYSTALS).fold(0, |left, crystal| left | CrystalSet::from(!self.gone(crystal).any()) << crystal)
    }

    pub fn dropped(&self, crystal: usize) -> usize {
        self.drops[crystal].0[0].into()
    }

    pub fn remove_all(&mut self, crystals: CrystalSet) {
        members(crystals).for_each(|crystal| self.remove(crystal, Lanes::ALL));
    }

    /// This board in every lane.
    pub fn repeated<const N: usize>(&self) -> Batch<N> {
        Batch { drops: self.drops.map(|drop| Lanes::splat(drop.0[0])) }
    }
}

impl Game {
    /// The card as written, which may not be at rest.
    pub(crate) fn written(&self) -> Board {
        Board {
            drops: std::array::from_fn(|crystal| if crystal < self.crystal_count() { Lanes::NONE } else { Lanes::ALL }),
        }
    }

    /// The card at rest, before any ball.
    pub(crate) fn start(&self) -> Board {
        self.without(&self.written(), 0)
    }

    /// The board at rest after these groups have gone.
    pub(crate) fn without(&self, board: &Board, gone: CrystalSet) -> Board {
        let mut board = board.clone();
        board.remove_all(gone);
        self.fall(&mut board);
        board
    }

    /// Brings boards to rest.
    ///
    /// Dropping all that does not rest, a row at a time, ends at the largest drops that sink nothing into the floor or
    /// into a crystal beneath. So put every crystal on the floor, and lift it until that holds. Crystals that only hold
    /// each other never lift each other, which is why they fall together.
    pub(crate) fn fall<const N: usize>(&self, boards: &mut Batch<N>) {
        let crystals = &self.crystals;
        // Two crystals that touch keep the difference between their drops.
        let joined = match self.rules.falling {
            Falling::Crystals => Vec::new(),
            Falling::Groups => Groups::touching(self, boards)
                .map(|((a, b), touch)| (a, b, touch, boards.drops[a], boards.drops[b]))
                .collect(),
        };
        for (index, crystal) in crystals.list.iter().enumerate() {
            boards.drops[index] = Lanes::splat(crystal.clearance) | boards.gone(index);
        }
        loop {
            let mut lifted = Lanes::NONE;
            let mut lift = |boards: &mut Batch<N>, index: usize, limit: Lanes<N>| {
                lifted = lifted | !boards.drops[index].at_most(limit);
                boards.drops[index] = boards.drops[index].min(limit);
            };
            for (index, crystal) in crystals.list.iter().enumerate() {
                let mut limit = Lanes::ALL;
                for &(support, gap) in &crystal.beneath {
                    limit = limit.min(boards.drops[support].saturating_add(Lanes::splat(gap)));
                }
                lift(boards, index, limit | boards.gone(index));
            }
            for &(a, b, touch, a_was, b_was) in &joined {
                let further = boards.drops[a].wrapping_sub(a_was).min(boards.drops[b].wrapping_sub(b_was)) | !touch;
                lift(boards, a, a_was.saturating_add(further));
                lift(boards, b, b_was.saturating_add(further));
            }
            let supports_came_first = !crystals.interlocked && joined.is_empty();
            if supports_came_first || !lifted.any() {
                return;
            }
        }
    }

    /// For each board, the chests whose columns have no cell above the chest line. Columns only sink, so a won chest
    /// stays won.
    pub(crate) fn chests_won<const N: usize>(&self, boards: &Batch<N>) -> [u16; N] {
        let line = Lanes::splat(self.card.colours().height().saturating_sub(self.rules.chest_line) as u8);
        let mut won = [0; N];
        for (column, crystals) in self.crystals.columns.iter().enumerate() {
            let mut top = Lanes::ALL;
            for &(crystal, row) in crystals {
                top = top.min(boards.drops[crystal].saturating_add(Lanes::splat(row)));
            }
            line.at_most(top).mark(&mut won, column);
        }
        won
    }
}
