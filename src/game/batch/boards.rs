//! Many boards side by side: falling and chests.

use super::crystals::{CrystalSet, Crystals};
use super::lanes::Lanes;
use crate::game::board::Board;
use crate::game::card::MAX_CRYSTALS;
use crate::game::rules::Falling;

pub use super::crystals::GONE;

/// One byte for each crystal on each of `N` boards.
pub type ByCrystal<const N: usize> = [Lanes<N>; MAX_CRYSTALS];

/// The rows that each crystal has dropped from its place on the card. One that has gone is out of
/// every other's reach: its drop is all ones, and adding to that saturates.
#[derive(Clone, Debug)]
pub struct Batch<const N: usize> {
    pub drops: ByCrystal<N>,
}

impl<const N: usize> Batch<N> {
    /// One board in every lane.
    pub fn repeating(crystals: &Crystals, board: &Board) -> Batch<N> {
        let mut drops = [Lanes::splat(GONE); MAX_CRYSTALS];
        drops
            .iter_mut()
            .zip(crystals.drops(board))
            .for_each(|(lanes, dropped)| *lanes = Lanes::splat(dropped));
        Batch { drops }
    }

    /// The crystals that are left on one board.
    #[inline(always)]
    pub fn left(&self, crystals: &Crystals, lane: usize) -> CrystalSet {
        let mut left = 0;
        for crystal in 0..crystals.list.len() {
            let is_left = self.drops[crystal].0[lane] != GONE;
            left |= CrystalSet::from(is_left) << crystal;
        }
        left
    }

    /// The boards with no crystal left.
    pub fn empty(&self, crystals: &Crystals) -> Lanes<N> {
        (0..crystals.list.len()).fold(Lanes::ALL, |empty, crystal| empty & self.gone(crystal))
    }

    #[inline(always)]
    pub fn gone(&self, crystal: usize) -> Lanes<N> {
        self.drops[crystal].equals(Lanes::ALL)
    }

    /// Puts a crystal back where it was written, on the boards on which the condition holds, and
    /// takes it from the rest.
    pub fn restore(&mut self, crystal: usize, on: Lanes<N>) {
        self.drops[crystal] = !on;
    }

    /// Takes a crystal from the boards on which the condition holds. They are not at rest until
    /// they have fallen.
    #[inline(always)]
    pub fn remove(&mut self, crystal: usize, from: Lanes<N>) {
        self.drops[crystal] = self.drops[crystal] | from;
    }

    /// The pairs of crystals of one colour that touch on any of the boards, and on which.
    #[inline(always)]
    pub fn touching(&self, crystals: &Crystals) -> Vec<((usize, usize), Lanes<N>)> {
        let mut touching = Vec::with_capacity(crystals.contacts.len());
        for contact in &crystals.contacts {
            let (a, b) = (self.drops[contact.pair.0], self.drops[contact.pair.1]);
            let past_least = b
                .wrapping_sub(a)
                .wrapping_sub(Lanes::splat(contact.least.cast_unsigned()));
            let both_left = !(a | b).equals(Lanes::splat(GONE));
            let touch = past_least.at_most(Lanes::splat(contact.span)) & both_left;
            if touch.any() {
                touching.push((contact.pair, touch));
            }
        }
        touching
    }

    /// Brings boards to rest.
    ///
    /// Dropping all that does not rest, a row at a time, ends at the largest drops that sink
    /// nothing into the floor or into a crystal beneath. So put every crystal on the floor, and
    /// lift it until that holds. Crystals that only hold each other never lift each other, which is
    /// why they fall together.
    #[inline(always)]
    pub fn fall(&mut self, crystals: &Crystals, falling: Falling) {
        // Two crystals that touch keep the difference between their drops.
        let joined = match falling {
            Falling::Crystals => Vec::new(),
            Falling::Groups => self
                .touching(crystals)
                .into_iter()
                .map(|((a, b), touch)| (a, b, touch, self.drops[a], self.drops[b]))
                .collect(),
        };
        for (index, crystal) in crystals.list.iter().enumerate() {
            self.drops[index] = Lanes::splat(crystal.clearance) | self.gone(index);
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
                    limit = limit.min(self.drops[support].saturating_add(Lanes::splat(gap)));
                }
                lift(self, index, limit | self.gone(index));
            }
            for &(a, b, touch, a_was, b_was) in &joined {
                let further = self.drops[a]
                    .wrapping_sub(a_was)
                    .min(self.drops[b].wrapping_sub(b_was))
                    | !touch;
                lift(self, a, a_was.saturating_add(further));
                lift(self, b, b_was.saturating_add(further));
            }
            let supports_came_first = !crystals.interlocked && joined.is_empty();
            if supports_came_first || !lifted.any() {
                return;
            }
        }
    }

    /// For each board, the chests whose columns have no cell above the chest line. Columns only
    /// sink, so a won chest stays won.
    #[inline(always)]
    pub fn chests_won(&self, crystals: &Crystals, chest_line: usize) -> [u16; N] {
        let line = Lanes::splat(crystals.height.saturating_sub(chest_line) as u8);
        let mut won = [0; N];
        for (column, tops) in crystals.columns.iter().enumerate() {
            let mut top = Lanes::ALL;
            for &(crystal, row) in tops {
                top = top.min(self.drops[crystal].saturating_add(Lanes::splat(row)));
            }
            line.at_most(top).mark(&mut won, column);
        }
        won
    }
}
