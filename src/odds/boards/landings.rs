//! The ways for one lotta to land on a board.
//!
//! A drawn number takes every cell that holds it, so each number on the board is undrawn, and every
//! other undrawn pocket is a miss. That is why the numbers drawn so far need not be known.

use super::node::{BoardId, Boards, Node};
use crate::game::batch::CrystalSet;
use crate::game::{MAX_POCKETS, members};
use crate::odds::budget::{Budget, TooLarge, choose};

/// The balls of a lotta that are yet to land.
#[derive(Clone, Copy, Debug)]
pub struct BallsToLand {
    pub balls: usize,
    /// The pockets that they can land in.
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

/// Pockets, or combinations of pockets, that all do the same.
#[derive(Clone, Copy)]
struct Effect {
    /// How many there are.
    ways: u64,
    /// The groups that they take from the board.
    gone: CrystalSet,
}

impl Effect {
    #[inline(always)]
    fn new(ways: u64, gone: CrystalSet) -> Effect {
        Effect { ways, gone }
    }

    /// One of these together with one of `other`.
    #[inline(always)]
    fn and(self, other: Effect) -> Effect {
        Effect::new(self.ways * other.ways, self.gone | other.gone)
    }
}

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
            return self.each_effect(
                boards,
                board,
                budget,
                #[inline(always)]
                |Effect { ways, gone }, large| {
                    visit(Landing {
                        ways,
                        gone,
                        next: boards.without(board, gone),
                        large,
                    })
                },
            );
        }
        let mut effects = Vec::with_capacity(MAX_POCKETS / 4);
        self.each_effect(boards, board, budget, |effect, _| {
            effects.push(effect);
            Ok(())
        })?;
        let mut land = landing_on(boards, board, visit);
        let so_far = Effect::new(1, self.hit);
        if self.balls == 2 {
            each_pair(&effects, so_far, budget, &mut land)
        } else {
            share_out(&effects, self.balls, so_far, budget, &mut land)
        }
    }

    /// Visits the pockets by their effect. `visit` is also told whether one takes a large group.
    /// The small ones have a loop of their own, in which that is a constant, so that all work on
    /// odds-ups is compiled out of it.
    #[inline(always)]
    fn each_effect<B: Boards>(
        self,
        boards: &B,
        board: &Node,
        budget: &Budget,
        mut visit: impl FnMut(Effect, bool) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let mut misses = self.undrawn as u64;
        let mut steps = 1;
        for leader in members(board.leaders & !board.large & !self.hit) {
            let group = boards.group(board, leader);
            misses -= u64::from(group.numbers);
            steps += 1;
            if group.numbers != 0 {
                visit(Effect::new(group.numbers.into(), group.crystals), false)?;
            }
        }
        // Large groups and shared numbers take one loop, so that `visit` is inlined once for both.
        let mut large = members(board.large & !self.hit);
        let mut shared = boards.numbers().shared.iter();
        loop {
            let effect = if let Some(leader) = large.next() {
                let group = boards.group(board, leader);
                Effect::new(group.numbers.into(), group.crystals)
            } else if let Some(&holders) = shared.next() {
                // A shared number is one pocket, unless it has nothing left to hit.
                let gone = boards.holding(board, holders) & !self.hit;
                Effect::new(u64::from(gone != 0), gone)
            } else {
                break;
            };
            misses -= effect.ways;
            steps += 1;
            if effect.ways != 0 {
                visit(effect, effect.gone & board.large != 0)?;
            }
        }
        if misses != 0 {
            visit(Effect::new(misses, 0), false)?;
        }
        budget.spend(steps)
    }
}

#[inline(always)]
fn landing_on<T>(
    boards: &impl Boards,
    board: &Node,
    mut visit: impl FnMut(Landing) -> T,
) -> impl FnMut(Effect) -> T {
    #[inline(always)]
    move |Effect { ways, gone }| {
        visit(Landing {
            ways,
            gone,
            next: boards.without(board, gone),
            large: gone & board.large != 0,
        })
    }
}

/// [`share_out`] for two balls. It does not call itself, so `land` can be inlined.
#[inline(always)]
fn each_pair(
    effects: &[Effect],
    so_far: Effect,
    budget: &Budget,
    land: &mut impl FnMut(Effect) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    budget.spend(effects.len() * effects.len() / 2)?;
    for (index, &first) in effects.iter().enumerate() {
        let landed = so_far.and(first);
        for &second in &effects[index + 1..] {
            land(landed.and(second))?;
        }
        if first.ways > 1 {
            let both = Effect::new(choose(first.ways as usize, 2), first.gone);
            land(so_far.and(both))?;
        }
    }
    Ok(())
}

/// Shares `balls` among the pockets of each effect, on top of those that have landed `so_far`.
fn share_out(
    effects: &[Effect],
    balls: usize,
    so_far: Effect,
    budget: &Budget,
    land: &mut impl FnMut(Effect) -> Result<(), TooLarge>,
) -> Result<(), TooLarge> {
    if balls == 0 {
        return land(so_far);
    }
    for (index, effect) in effects.iter().enumerate() {
        let pockets = effect.ways as usize;
        let later = &effects[index + 1..];
        for taken in 1..balls.min(pockets) + 1 {
            let landed = so_far.and(Effect::new(choose(pockets, taken), effect.gone));
            budget.spend(later.len() + 1)?;
            match balls - taken {
                0 => land(landed)?,
                1 => {
                    for &last in later {
                        land(landed.and(last))?;
                    }
                }
                rest => share_out(later, rest, landed, budget, land)?,
            }
        }
    }
    Ok(())
}
