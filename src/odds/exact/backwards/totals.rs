//! What the draws that remain from a board add up to.

use crate::game::REAL_SIZE;

pub const CHESTS: usize = REAL_SIZE.0;
/// The lane of [`Wins`] that counts full clears.
pub const FULL_CLEAR: usize = CHESTS;

/// A lane for each chest, one for a full clear, and a spare that fills a vector register.
pub type Wins<Count> = [Count; CHESTS + 2];

/// Sums over all the draws that remain from a board.
#[derive(Clone, Copy, Default)]
pub struct DrawTotals {
    /// How many of them win each chest, and how many clear the board.
    pub draws: Wins<u32>,
    /// The sum of their odds-ups' mean gains, as `Prices::gain` measures them.
    pub gain: u64,
}

impl DrawTotals {
    /// Adds the totals of a later board, which can be reached in so many ways.
    #[inline(always)]
    pub fn add(&mut self, later: &DrawTotals, ways: u32) {
        self.draws = std::array::from_fn(|lane| self.draws[lane] + later.draws[lane] * ways);
        self.gain += later.gain * u64::from(ways);
    }
}
