//! The ways for one lotta to land on a board.
//!
//! A drawn number takes every cell that holds it, so each number on the board is undrawn, and every other undrawn
//! pocket is a miss. That is why the numbers drawn so far need not be known.

use super::node::{BoardId, Boards, Node};
use crate::game::batch::CrystalSet;
use crate::game::{MAX_POCKETS, members};
use crate::odds::budget::{Budget, TooLarge, choose};

/// The balls of a lotta that are yet to land.
#[derive(Clone, Copy, Debug)]
pub struct BallsToLand {
    pub balls: usize,
    pub undrawn: usize,
    /// The groups that its earlier balls have hit. They go when the lotta is whole.
    pub hit: CrystalSet,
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

impl BallsToLand {
    pub fn is_one_ball(self) -> bool {
        self.balls == 1 && self.hit == 0
    }

    #[inline(always)]
    pub fn each_landing<B: Boards>(
        self,
        boards: &B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(Landing) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        if self.is_one_ball() {
            return self.each_kind(
                boards,
                board,
                budget,
                #[inline(always)]
                |(ways, gone), large| {
                    visit(Landing {
                        ways,
                        gone,
                        next: boards.without(board, gone),
                        large,
                    })
                },
            );
        }
        let mut kinds = Vec::with_capacity(MAX_POCKETS / 4);
        self.each_kind(boards, board, budget, |kind, _| {
            kinds.push(kind);
            Ok(())
        })?;
        let mut land = |(ways, gone): Kind| {
            visit(Landing {
                ways,
                gone,
                next: boards.without(board, gone),
                large: gone & board.large != 0,
            })
        };
        share_out(&kinds, self.balls, (1, self.hit), budget, &mut land)
    }

    /// `visit` is also told whether the kind takes a large group. The small ones have a loop of their own, in which that
    /// is a constant, so that all work on odds-ups is compiled out of it.
    #[inline(always)]
    fn each_kind<B: Boards>(
        self,
        boards: &B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(Kind, bool) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let (mut misses, mut steps) = (self.undrawn as u64, 1);
        for leader in members(board.leaders & !board.large & !self.hit) {
            let group = boards.group(board, leader);
            (misses, steps) = (misses - u64::from(group.numbers), steps + 1);
            if group.numbers != 0 {
                visit((group.numbers.into(), group.crystals), false)?;
            }
        }
        let (mut large, mut shared) = (
            members(board.large & !self.hit),
            boards.numbers().shared.iter(),
        );
        loop {
            let (numbers, gone) = if let Some(leader) = large.next() {
                let group = boards.group(board, leader);
                (group.numbers.into(), group.crystals)
            } else if let Some(&holders) = shared.next() {
                let gone = boards.holding(board, holders) & !self.hit;
                ((gone != 0).into(), gone)
            } else {
                break;
            };
            (misses, steps) = (misses - numbers, steps + 1);
            if numbers != 0 {
                visit((numbers, gone), gone & board.large != 0)?;
            }
        }
        if misses != 0 {
            visit((misses, 0), false)?;
        }
        budget.spend(steps)
    }
}

/// Shares `balls` among the kinds of pocket, on top of those that have landed `so_far`.
fn share_out(
    kinds: &[Kind],
    balls: usize,
    so_far: Kind,
    budget: &Budget,
    land: &mut impl FnMut(Kind) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    if balls == 0 {
        return land(so_far);
    }
    for (index, &(pockets, hit)) in kinds.iter().enumerate() {
        let later = &kinds[index + 1..];
        for taken in 1..balls.min(pockets as usize) + 1 {
            let (ways, gone) = (so_far.0 * choose(pockets as usize, taken), so_far.1 | hit);
            budget.spend(later.len() + 1)?;
            match balls - taken {
                0 => land((ways, gone))?,
                1 => {
                    for last in later {
                        land((ways * last.0, gone | last.1))?;
                    }
                }
                rest => share_out(later, rest, (ways, gone), budget, land)?,
            }
        }
    }
    Ok(())
}
