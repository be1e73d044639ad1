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
    /// Whether a group that goes may be large enough for an odds-up.
    pub large: bool,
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
                |boards, kind, large| land(boards, board, kind, large, &mut visit),
            );
        }
        let mut kinds = Vec::with_capacity(MAX_POCKETS / 4);
        self.each_kind(boards, board, budget, |_, kind, _| {
            kinds.push(kind);
            Ok(())
        })?;
        combine(boards, board, &kinds, self.balls, (1, 0), budget, &mut visit)
    }

    /// `visit` is also told whether the kind takes a large group. The small ones have a loop of their own, in which that
    /// is a constant, so that all work on odds-ups is compiled out of it.
    #[inline(always)]
    fn each_kind<B: Boards>(
        self,
        boards: &mut B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(&mut B, Kind, bool) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let (mut misses, mut steps) = (self.undrawn as u64, 1);
        for leader in members(board.leaders & !board.large) {
            let (group, numbers) = boards.group(board, leader);
            (misses, steps) = (misses - u64::from(numbers), steps + 1);
            if numbers != 0 {
                visit(boards, (numbers.into(), group.crystals), false)?;
            }
        }
        let (mut large, mut shared) = (members(board.large), 0..boards.numbers().shared.len());
        loop {
            let (numbers, gone) = if let Some(leader) = large.next() {
                let (group, numbers) = boards.group(board, leader);
                (numbers.into(), group.crystals)
            } else if let Some(index) = shared.next() {
                let gone = boards.holding(board, boards.numbers().shared[index]);
                ((gone != 0).into(), gone)
            } else {
                break;
            };
            (misses, steps) = (misses - numbers, steps + 1);
            if numbers != 0 {
                visit(boards, (numbers, gone), gone & board.large != 0)?;
            }
        }
        if misses != 0 {
            visit(boards, (misses, 0), false)?;
        }
        budget.spend(steps)
    }
}

#[inline(always)]
fn land<B: Boards>(
    boards: &mut B,
    board: &Node,
    (ways, gone): Kind,
    large: bool,
    visit: &mut impl FnMut(&mut B, Landing) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    let next = boards.without(board, gone)?;
    visit(boards, Landing { ways, gone, next, large })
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
                0 => land(boards, board, (ways, gone), gone & board.large != 0, visit)?,
                1 => {
                    for last in later {
                        let (ways, gone) = (ways * last.0, gone | last.1);
                        land(boards, board, (ways, gone), gone & board.large != 0, visit)?;
                    }
                }
                rest => combine(boards, board, later, rest, (ways, gone), budget, visit)?,
            }
        }
    }
    Ok(())
}
