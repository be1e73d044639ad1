//! The limits on exact work. They count steps, not seconds, so a card is solved or refused alike on
//! every machine.

use std::cell::Cell;

use crate::error::{Error, error};
use crate::lang::grouped;

/// The work would pass a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl From<TooLarge> for Error {
    fn from(_: TooLarge) -> Error {
        error!(
            TooLarge,
            "too large to work out exactly (the limit is {boards} boards, {states} positions or \
             {steps} steps)",
            "大きすぎて理論値を計算できません（上限は盤面{boards}通り、局面{states}通り、{steps}ステップ）",
            boards = grouped(Budget::BOARDS as u64),
            states = grouped(Budget::STATES as u64),
            steps = grouped(Budget::STEPS)
        )
    }
}

/// The steps that are left.
#[derive(Debug)]
pub struct Budget(Cell<u64>);

impl Budget {
    pub const BOARDS: usize = 400_000;
    /// The entries of any one table of partial results.
    const STATES: usize = 4_000_000;
    const STEPS: u64 = 150_000_000;

    pub fn new() -> Budget {
        Budget(Cell::new(Budget::STEPS))
    }

    #[inline(always)]
    pub fn spend(&self, steps: usize) -> Result<(), TooLarge> {
        let left = self.0.get().checked_sub(steps as u64).ok_or(TooLarge)?;
        self.0.set(left);
        Ok(())
    }

    /// Checks that a table may hold so many entries.
    #[inline(always)]
    pub fn hold(states: usize) -> Result<(), TooLarge> {
        if states > Budget::STATES {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }
}

/// The binomial coefficient. It cannot overflow within the limits on a wheel and a lotta.
pub fn choose(pockets: usize, balls: usize) -> u64 {
    match balls {
        1 => pockets as u64,
        2 => (pockets * pockets.saturating_sub(1) / 2) as u64,
        _ => (0..balls as u64).fold(1, |ways, taken| {
            ways * (pockets as u64).saturating_sub(taken) / (taken + 1)
        }),
    }
}
