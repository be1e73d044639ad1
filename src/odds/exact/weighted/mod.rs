//! The chances of a game on a wheel with weights, ball by ball, in floating point.
//!
//! Here it matters which misses were drawn, since they take their weight off the wheel. So a
//! position is a situation and a set of drawn weights.

mod layer;
mod wheel;

use self::layer::{Layer, NOWHERE, Situation, SituationId};
use self::wheel::{Drawn, Wheel};
use super::position::Position;
use super::reached::{Ended, Reached};
use crate::game::batch::CrystalSet;
use crate::game::{MAX_CRYSTALS, members};
use crate::odds::boards::{Boards, Finish, Histories};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

/// The next ball's place in the game.
#[derive(Clone, Copy)]
struct Ball {
    /// The pockets that it can land in.
    undrawn: usize,
    ends_lotta: bool,
}

struct Walk<'a, B> {
    boards: &'a B,
    histories: &'a mut Histories,
    budget: &'a Budget,
    wheel: Wheel,
    /// What was drawn before the walk.
    start: Drawn,
}

/// Follows the game, and tells `after_lotta` where it stands after each lotta.
pub fn walk<B: Boards>(
    position: &Position<'_>,
    boards: &B,
    histories: &mut Histories,
    budget: &Budget,
    mut after_lotta: impl FnMut(&Histories, &[Reached]),
) -> Result<Vec<Reached>, TooLarge> {
    let wheel = Wheel::new(&position.game.rules.pocket_weights().unwrap_or_default());
    let start = wheel.drawn(&position.balls);
    let mut layer = Layer::new(position.game.rules.balls() - position.balls.len());
    let first = layer.place(Situation {
        board: boards.root(),
        history: Histories::ROOT,
        hit: position.hit(),
    });
    layer.open(&wheel);
    layer.add(&wheel, start, &[(first, 1.0)]);
    let mut walk = Walk {
        boards,
        histories,
        budget,
        wheel,
        start,
    };
    for lotta in position.lottas() {
        // Only a begun lotta can have no ball to land, and then there is still just one situation.
        if lotta.balls == 0 {
            layer.situations[0] = walk.with_groups_gone(layer.situations[0]);
        }
        for landed in 0..lotta.balls {
            let ball = Ball {
                undrawn: lotta.undrawn - landed,
                ends_lotta: landed + 1 == lotta.balls,
            };
            layer = match layer.to_come {
                ..=2 => walk.land_by_sums(&layer, ball)?,
                _ => walk.land_set_by_set(&layer, ball)?,
            };
        }
        after_lotta(walk.histories, &layer.reached());
    }
    Ok(layer.reached())
}

/// Each ending with its chance.
pub fn weigh_endings(
    position: &Position<'_>,
    boards: &impl Boards,
    histories: &mut Histories,
    budget: &Budget,
) -> Result<Vec<Ended<f64>>, TooLarge> {
    let reached = walk(position, boards, histories, budget, |_, _| ())?;
    let mut endings: Vec<_> = reached
        .into_iter()
        .map(|at| Ended {
            finish: Finish::of(&boards.node(at.board)),
            history: at.history,
            weight: at.weight,
        })
        .collect();
    let key = |ended: &Ended<f64>| (ended.finish, ended.history);
    endings.sort_by_key(key);
    let runs = endings.chunk_by(|a, b| key(a) == key(b));
    let merged = runs.map(|alike| Ended {
        weight: alike.iter().map(|ended| ended.weight).sum(),
        ..alike[0]
    });
    Ok(merged.collect())
}

impl<B: Boards> Walk<'_, B> {
    fn with_groups_gone(&mut self, at: Situation) -> Situation {
        let board = self.boards.node(at.board);
        Situation {
            history: self
                .histories
                .after(at.history, self.boards, &board, at.hit),
            board: self.boards.without(&board, at.hit),
            hit: 0,
        }
    }

    /// The place of the situation after a ball hits these groups, or none for a miss.
    fn after(
        &mut self,
        from: Situation,
        ball: Ball,
        groups: CrystalSet,
        next: &mut Layer,
    ) -> SituationId {
        let situation = Situation {
            hit: from.hit | groups,
            ..from
        };
        next.place(if ball.ends_lotta {
            self.with_groups_gone(situation)
        } else {
            situation
        })
    }

    /// Writes where the ball leads from each slot, and gives where a miss does. A pocket that hits
    /// is undrawn, so it takes one of the last slots of its weight.
    fn moves(
        &mut self,
        from: Situation,
        ball: Ball,
        next: &mut Layer,
        by_slot: &mut [SituationId],
    ) -> Result<SituationId, TooLarge> {
        let boards = self.boards;
        let board = boards.node(from.board);
        let holders = &boards.game().crystals.holders;
        let unhit = board.left & !from.hit;
        let hits = holders
            .iter()
            .filter(|&holders| holders & unhit != 0)
            .count();
        let miss = if hits < ball.undrawn {
            self.after(from, ball, 0, next)
        } else {
            NOWHERE
        };
        by_slot.fill(miss);

        // The pockets of one group all lead to the same place.
        let mut by_crystal = [NOWHERE; MAX_CRYSTALS];
        for leader in members(board.leaders & unhit) {
            let group = boards.group(&board, leader);
            if group.numbers != 0 {
                let place = self.after(from, ball, group.crystals, next);
                members(group.crystals).for_each(|crystal| by_crystal[crystal] = place);
            }
        }
        for (pocket, &holders) in holders.iter().enumerate() {
            if holders & unhit == 0 {
                continue;
            }
            let place = if holders.is_power_of_two() {
                by_crystal[holders.trailing_zeros() as usize]
            } else {
                self.after(from, ball, boards.holding(&board, holders), next)
            };
            let alike = &mut by_slot[self.wheel.slots_for(pocket)];
            let misses = alike.partition_point(|&leads_to| leads_to == miss);
            alike[misses - 1] = place;
        }
        self.budget.spend(by_slot.len())?;
        Budget::hold(next.held(&self.wheel) + self.histories.held())?;
        Ok(miss)
    }

    /// Lands a ball before the last two.
    fn land_set_by_set(&mut self, layer: &Layer, ball: Ball) -> Result<Layer, TooLarge> {
        self.budget.spend(layer.steps(ball.undrawn))?;
        let mut next = Layer::new(layer.to_come - 1);
        let slots = self.wheel.slots();
        let mut leads_to = vec![NOWHERE; layer.situations.len() * slots];
        for (&from, by_slot) in layer.situations.iter().zip(leads_to.chunks_mut(slots)) {
            self.moves(from, ball, &mut next, by_slot)?;
        }
        next.open(&self.wheel);
        Instructions::Wide.run(
            #[inline(always)]
            || next.gather(layer, &leads_to, &self.wheel, self.start),
        )?;
        Ok(next)
    }

    /// Lands one of the last two balls.
    fn land_by_sums(&mut self, layer: &Layer, ball: Ball) -> Result<Layer, TooLarge> {
        let mut next = Layer::new(layer.to_come - 1);
        let mut leads_to = vec![NOWHERE; self.wheel.slots()];
        let mut all_after = layer.per_weight_after.chunks(self.wheel.weights.len());
        for (&from, chances) in layer.situations.iter().zip(&layer.chances) {
            let miss = self.moves(from, ball, &mut next, &mut leads_to)?;
            let after = all_after.next().map(<[_]>::as_flattened);
            let mut missed = chances.total;
            for (slot, &to) in leads_to.iter().enumerate() {
                let weight = self.wheel.weights.as_flattened()[slot];
                if to != miss {
                    next.chances[to as usize].total += chances.per_weight * weight;
                    missed -= chances.per_weight * weight;
                }
                if let Some(after) = after
                    && to != NOWHERE
                {
                    next.chances[to as usize].per_weight += after[slot] * weight;
                }
            }
            if miss != NOWHERE {
                next.chances[miss as usize].total += missed;
            }
        }
        Ok(next)
    }
}
