//! Many boards side by side: falling and chests.

use super::crystals::{CrystalSet, Crystals};
use super::lanes::Lanes;
use crate::game::board::Board;
use crate::game::card::MAX_CRYSTALS;
use crate::game::chests::Chests;
use crate::game::prizes::{Ending, OddsUp};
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

/// Two crystals of one colour that touch on some of the boards.
#[derive(Clone, Copy)]
pub struct Touch<const N: usize> {
    pub pair: (usize, usize),
    /// The boards on which they do.
    pub on: Lanes<N>,
}

/// Two crystals that touch, and so fall as one body.
struct Joint<const N: usize> {
    touch: Touch<N>,
    /// The drop of each before the fall.
    before: (Lanes<N>, Lanes<N>),
}

/// The chests won on each board, and the boards that are empty.
pub struct Ends<const N: usize> {
    won: [u16; N],
    empty: Lanes<N>,
}

impl<const N: usize> Ends<N> {
    #[inline(always)]
    pub fn ending<'a>(&self, lane: usize, odds_ups: &'a [OddsUp]) -> Ending<'a> {
        Ending {
            won: Chests(self.won[lane]),
            full_clear: self.empty.0[lane] != 0,
            odds_ups,
        }
    }
}

impl<const N: usize> Batch<N> {
    /// One board in every lane.
    pub fn repeating(crystals: &Crystals, board: &Board) -> Batch<N> {
        let mut drops = [Lanes::splat(GONE); MAX_CRYSTALS];
        for (lanes, dropped) in drops.iter_mut().zip(crystals.drops(board)) {
            *lanes = Lanes::splat(dropped);
        }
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

    /// How each board would end a game, short of its odds-ups.
    #[inline(always)]
    pub fn ends(&self, crystals: &Crystals, chest_line: usize) -> Ends<N> {
        Ends {
            won: self.chests_won(crystals, chest_line),
            empty: self.empty(crystals),
        }
    }

    /// The boards with no crystal left.
    fn empty(&self, crystals: &Crystals) -> Lanes<N> {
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

    /// The pairs of crystals of one colour that touch on any of the boards.
    #[inline(always)]
    pub fn touching(&self, crystals: &Crystals) -> Vec<Touch<N>> {
        let mut touching = Vec::with_capacity(crystals.contacts.len());
        for contact in &crystals.contacts {
            let first = self.drops[contact.pair.0];
            let second = self.drops[contact.pair.1];
            // A difference below the least wraps to a large one, so one comparison checks both
            // ends.
            let least = Lanes::splat(contact.least.cast_unsigned());
            let past_least = second.wrapping_sub(first).wrapping_sub(least);
            let both_left = !(first | second).equals(Lanes::splat(GONE));
            let on = past_least.at_most(Lanes::splat(contact.span)) & both_left;
            if on.any() {
                touching.push(Touch {
                    pair: contact.pair,
                    on,
                });
            }
        }
        touching
    }

    /// Brings boards to rest.
    ///
    /// The plain rule drops all that does not rest, a row at a time. It ends at the largest drops
    /// that sink nothing into the floor or into a crystal beneath. This finds the same drops from
    /// below: it puts every crystal on the floor, and lifts each until none overlaps. Crystals that
    /// only hold each other never lift each other, which is why they fall together.
    #[inline(always)]
    pub fn fall(&mut self, crystals: &Crystals, falling: Falling) {
        let joined = match falling {
            Falling::Crystals => Vec::new(),
            Falling::Groups => self
                .touching(crystals)
                .into_iter()
                .map(|touch| {
                    let (a, b) = touch.pair;
                    Joint {
                        touch,
                        before: (self.drops[a], self.drops[b]),
                    }
                })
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
            // Of two crystals that are joined, neither falls further than the other.
            for joint in &joined {
                let (a, b) = joint.touch.pair;
                let (a_was, b_was) = joint.before;
                let a_fell = self.drops[a].wrapping_sub(a_was);
                let b_fell = self.drops[b].wrapping_sub(b_was);
                let further = a_fell.min(b_fell) | !joint.touch.on;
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
