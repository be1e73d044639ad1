//! What the draws that remain from a board add up to.

use crate::game::{REAL_SIZE, Sure};

pub const CHESTS: usize = REAL_SIZE.0;

/// A lane for each prize, by its place, and spares that fill a vector register.
pub type WinLanes<Count> = [Count; (Sure::OTHERS.len() + CHESTS).next_power_of_two()];

/// Sums over all the draws that remain from a board.
#[derive(Clone, Copy, Default)]
pub struct DrawTotals {
    /// How many of them win each prize.
    pub draws: WinLanes<u32>,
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
