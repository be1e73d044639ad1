//! The positions after some ball. They are kept by their set of drawn weights, because all that
//! share a set divide by the same free weight.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::wheel::{Drawn, SlotBlock, Wheel, lanes};
use crate::game::batch::CrystalSet;
use crate::game::members;
use crate::odds::boards::{BoardId, HistoryId};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::exact::reached::Reached;
use crate::odds::exact::sums::Sums;

/// What some positions have in common, when they differ only in the weights drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub board: BoardId,
    pub history: HistoryId,
    /// The groups hit so far in this lotta.
    pub hit: CrystalSet,
}

/// A situation's index in its layer.
pub type SituationId = u32;
/// Where a miss leads when no pocket is left that misses.
pub const NOWHERE: SituationId = SituationId::MAX;

/// Sums over the positions of one situation.
#[derive(Clone, Copy, Default)]
pub struct SituationSums {
    pub total: f64,
    /// Each divided by its free weight. The last ball needs no more.
    pub per_weight: f64,
}

/// The positions after some ball.
#[derive(Default)]
pub struct Layer {
    pub to_come: usize,
    places: FxHashMap<Situation, SituationId>,
    pub situations: Vec<Situation>,
    pub chances: Vec<SituationSums>,
    /// With two balls to come: for each situation and slot, `per_weight` divided again, by what is
    /// free once that slot is drawn. The last two balls need no more.
    pub per_weight_after: Vec<SlotBlock>,
    /// Scratch space for those divisions.
    shares: Vec<SlotBlock>,
    /// With more to come: the sets of drawn weights, and where each one's positions are.
    sets: Vec<(Drawn, Range<u32>)>,
    /// Each one's situation, and its chance divided by its free weight.
    positions: Vec<(SituationId, f64)>,
}

impl Layer {
    pub fn new(to_come: usize) -> Layer {
        Layer {
            to_come,
            ..Layer::default()
        }
    }

    /// A situation is added if it is new.
    pub fn place(&mut self, situation: Situation) -> SituationId {
        *self.places.entry(situation).or_insert_with(|| {
            self.situations.push(situation);
            self.chances.push(SituationSums::default());
            self.situations.len() as SituationId - 1
        })
    }

    /// Makes room for the sums, once the situations are known.
    pub fn open(&mut self, wheel: &Wheel) {
        let blocks = if self.to_come == 2 {
            wheel.weights.len()
        } else {
            0
        };
        self.shares = vec![SlotBlock::default(); blocks];
        self.per_weight_after = vec![SlotBlock::default(); self.situations.len() * blocks];
    }

    /// Adds the positions of one set, with their chances.
    #[inline(always)]
    pub fn add(&mut self, wheel: &Wheel, drawn: Drawn, positions: &[(SituationId, f64)]) {
        let free = wheel.free_weight(drawn);
        let share = free.recip();
        let first = self.positions.len() as u32;
        wheel.shares_after(drawn, free, &mut self.shares);
        let blocks = self.shares.len();
        for &(place, chance) in positions {
            let per_weight = chance * share;
            let chances = &mut self.chances[place as usize];
            chances.total += chance;
            chances.per_weight += per_weight;
            let after = &mut self.per_weight_after[place as usize * blocks..][..blocks];
            for (sums, shares) in after.iter_mut().zip(&self.shares) {
                *sums = lanes(|at| sums[at] + per_weight * shares[at]);
            }
            if self.to_come > 2 {
                self.positions.push((place, per_weight));
            }
        }
        if self.to_come > 2 {
            self.sets.push((drawn, first..self.positions.len() as u32));
        }
    }

    /// Makes each set from those of the `earlier` layer that have one weight fewer. `leads_to` has
    /// a place for each of its situations and each slot.
    #[inline(always)]
    pub fn gather(
        &mut self,
        earlier: &Layer,
        leads_to: &[SituationId],
        wheel: &Wheel,
        start: Drawn,
    ) -> Result<(), TooLarge> {
        let slots = wheel.slots();
        // Sets ascend, and so do they without a given slot. So each search goes on from the last.
        let mut searched = vec![0; slots];
        let mut sums = Sums::default();
        let mut positions = Vec::new();
        for &(smaller, _) in &earlier.sets {
            for slot in members(wheel.next_slots(start, smaller)) {
                let drawn = smaller | 1 << slot;
                for last in members(wheel.last_slots(start, drawn)) {
                    let at = &mut searched[last];
                    while earlier.sets[*at].0 != drawn ^ 1 << last {
                        *at += 1;
                    }
                    let run = &earlier.sets[*at].1;
                    *at += 1;
                    let weight = wheel.weights.as_flattened()[last];
                    for slot in wheel.alike_from(last) {
                        for &(from, per_weight) in
                            &earlier.positions[run.start as usize..run.end as usize]
                        {
                            sums.add(leads_to[from as usize * slots + slot], per_weight * weight);
                        }
                    }
                }
                sums.merge_into(&mut positions);
                self.add(wheel, drawn, &positions);
                positions.clear();
            }
            Budget::hold(self.held(wheel))?;
        }
        Ok(())
    }

    /// The steps that a ball takes from here, if it can land in so many pockets.
    pub fn steps(&self, undrawn: usize) -> usize {
        (self.positions.len() + self.sets.len()) * undrawn
    }

    /// A measure of the memory in use, comparable to a count of states.
    pub fn held(&self, wheel: &Wheel) -> usize {
        let blocks = if self.to_come < 2 {
            0
        } else {
            wheel.weights.len()
        };
        self.situations.len() * (2 + blocks) + self.sets.len() + self.positions.len() / 2
    }

    pub fn reached(&self) -> Vec<Reached> {
        let reached = |(at, chances): (&Situation, &SituationSums)| Reached {
            board: at.board,
            history: at.history,
            weight: chances.total,
        };
        self.situations
            .iter()
            .zip(&self.chances)
            .map(reached)
            .collect()
    }
}
