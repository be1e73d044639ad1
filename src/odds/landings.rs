//! The ways for one lotta to land on a board.
//!
//! A drawn number takes every cell that holds it, so each number on the board is undrawn, and every other undrawn
//! pocket is a miss. That is why the numbers drawn so far need not be known.

use super::boards::{BoardId, Boards, Node};
use super::budget::{Budget, TooLarge, choose};
use crate::game::{CrystalSet, MAX_POCKETS, members};

/// A lotta that is yet to land.
#[derive(Clone, Copy, Debug)]
pub struct Coming {
    pub balls: usize,
    pub undrawn: usize,
}

/// Ways for a lotta to land that all do the same.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub ways: u64,
    pub gone: CrystalSet,
    pub next: BoardId,
}

/// Pockets that all do the same: their count, and the groups that go.
type Kind = (u64, CrystalSet);

impl Coming {
    #[inline(always)]
    pub fn each_landing<B: Boards>(
        self,
        boards: &mut B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(&mut B, Landing) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        if self.balls == 1 {
            return self.each_kind(
                boards,
                board,
                budget,
                #[inline(always)]
                |boards, kind| land(boards, board, kind, &mut visit),
            );
        }
        let mut kinds = Vec::with_capacity(MAX_POCKETS / 4);
        self.each_kind(boards, board, budget, |_, kind| {
            kinds.push(kind);
            Ok(())
        })?;
        combine(boards, board, &kinds, self.balls, (1, 0), budget, &mut visit)
    }

    #[inline(always)]
    fn each_kind<B: Boards>(
        self,
        boards: &mut B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(&mut B, Kind) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let (mut misses, mut steps) = (self.undrawn as u64, 1 + boards.numbers().shared.len());
        // Large groups first, so that the branch on an odds-up is easy to predict.
        for leaders in [board.large, board.leaders & !board.large] {
            for leader in members(leaders) {
                let (group, numbers) = boards.group(board, leader);
                steps += 1;
                if numbers != 0 {
                    misses -= u64::from(numbers);
                    visit(boards, (numbers.into(), group.crystals))?;
                }
            }
        }
        for index in 0..boards.numbers().shared.len() {
            let gone = boards.holding(board, boards.numbers().shared[index]);
            if gone != 0 {
                misses -= 1;
                visit(boards, (1, gone))?;
            }
        }
        if misses != 0 {
            visit(boards, (misses, 0))?;
        }
        budget.spend(steps)
    }
}

#[inline(always)]
fn land<B: Boards>(
    boards: &mut B,
    board: &Node,
    (ways, gone): Kind,
    visit: &mut impl FnMut(&mut B, Landing) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    let next = boards.without(board, gone)?;
    visit(boards, Landing { ways, gone, next })
}

/// Shares two or more `balls` among the kinds of pocket, on top of those that have landed `so_far`.
fn combine<B: Boards>(
    boards: &mut B,
    board: &Node,
    kinds: &[Kind],
    balls: usize,
    so_far: Kind,
    budget: &Budget,
    visit: &mut impl FnMut(&mut B, Landing) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    for (index, &(pockets, hit)) in kinds.iter().enumerate() {
        let later = &kinds[index + 1..];
        for taken in 1..balls.min(pockets as usize) + 1 {
            let (ways, gone) = (so_far.0 * choose(pockets as usize, taken), so_far.1 | hit);
            budget.spend(later.len() + 1)?;
            match balls - taken {
                0 => land(boards, board, (ways, gone), visit)?,
                1 => {
                    for last in later {
                        land(boards, board, (ways * last.0, gone | last.1), visit)?;
                    }
                }
                rest => combine(boards, board, later, rest, (ways, gone), budget, visit)?,
            }
        }
    }
    Ok(())
}
