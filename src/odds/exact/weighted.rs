//! The chances of a game on a wheel with weights, ball by ball, in floating point.
//!
//! Here it matters which misses were drawn, since they take their weight off the wheel. Pockets of
//! one weight are alike in that, so a position carries how many of each weight have been drawn.

use hashbrown::HashMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::position::Position;
use super::reached::{Ended, Reached};
use super::wheel::{ByClass, Drawn, Wheel, lanes};
use crate::game::batch::CrystalSet;
use crate::odds::boards::{BoardId, Boards, Finish, Histories, HistoryId};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

/// What some positions have in common, when they differ only in the weights drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    board: BoardId,
    history: HistoryId,
    /// The groups hit so far in this lotta.
    hit: CrystalSet,
}

/// The positions of one situation.
#[derive(Default)]
struct Positions {
    chance: f64,
    /// The chance of each position. It is kept while two or more balls are to come.
    by_drawn: HashMap<Drawn, f64, FxBuildHasher>,
    /// The sum of each position's chance divided by its free weight. The last ball needs no more.
    per_weight: f64,
}

impl Positions {
    /// Adds to the chance of a position, and gives 1 if that is new.
    #[inline(always)]
    fn add(&mut self, drawn: Drawn, chance: f64) -> usize {
        let known = self.by_drawn.len();
        self.chance += chance;
        *self.by_drawn.entry(drawn).or_default() += chance;
        self.by_drawn.len() - known
    }
}

/// The positions after some ball.
#[derive(Default)]
struct Layer {
    places: FxHashMap<Situation, usize>,
    situations: Vec<(Situation, Positions)>,
}

impl Layer {
    /// The index of a situation, which is added if it is new.
    fn place(&mut self, situation: Situation) -> usize {
        *self.places.entry(situation).or_insert_with(|| {
            self.situations.push((situation, Positions::default()));
            self.situations.len() - 1
        })
    }
}

/// A pocket that hits a new group.
struct Hit {
    class: usize,
    /// The place of the situation that it leads to.
    place: usize,
}

/// Where the next ball leads from a situation.
struct Moves {
    hits: Vec<Hit>,
    /// How many of those there are of each class.
    hits_by_class: ByClass,
    /// The place of the situation after a miss, if a pocket is left that misses.
    miss: Option<usize>,
}

/// The next ball's place in the game.
#[derive(Clone, Copy)]
struct Ball {
    /// The pockets that it can land in.
    undrawn: usize,
    ends_lotta: bool,
    /// The count of balls after it.
    to_come: usize,
}

struct Walk<'a, B> {
    boards: &'a B,
    histories: &'a mut Histories,
    budget: &'a Budget,
    wheel: Wheel,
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
    let drawn = wheel.drawn(&position.balls);
    let start = Situation {
        board: boards.root(),
        history: Histories::ROOT,
        hit: position.hit(),
    };
    let positions = Positions {
        chance: 1.0,
        by_drawn: HashMap::from_iter([(drawn, 1.0)]),
        per_weight: 1.0 / wheel.count_undrawn(drawn, &mut wheel.zeros()),
    };
    let mut situations = vec![(start, positions)];
    let mut walk = Walk {
        boards,
        histories,
        budget,
        wheel,
    };

    let mut to_come = position.game.rules.balls() - position.balls.len();
    for lotta in position.lottas() {
        // Only a begun lotta can have no ball to land, and then there is still just one situation.
        if lotta.balls == 0 {
            situations[0].0 = walk.with_groups_gone(start);
        }
        for landed in 0..lotta.balls {
            to_come -= 1;
            let ball = Ball {
                undrawn: lotta.undrawn - landed,
                ends_lotta: landed + 1 == lotta.balls,
                to_come,
            };
            situations = walk.land_a_ball(situations, ball)?;
        }
        after_lotta(walk.histories, &reached(&situations));
    }
    Ok(reached(&situations))
}

fn reached(situations: &[(Situation, Positions)]) -> Vec<Reached> {
    situations
        .iter()
        .map(|(at, positions)| Reached {
            board: at.board,
            history: at.history,
            weight: positions.chance,
        })
        .collect()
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

    /// The situation after a ball hits these groups, or none for a miss.
    fn after(&mut self, from: Situation, ball: Ball, groups: CrystalSet) -> Situation {
        let situation = Situation {
            hit: from.hit | groups,
            ..from
        };
        if ball.ends_lotta {
            self.with_groups_gone(situation)
        } else {
            situation
        }
    }

    fn moves(&mut self, from: Situation, ball: Ball, next: &mut Layer) -> Moves {
        let boards = self.boards;
        let board = boards.node(from.board);
        let unhit = board.left & !from.hit;
        let mut hits = Vec::new();
        let mut hits_by_class = self.wheel.zeros();
        for (pocket, &holders) in boards.game().crystals.holders.iter().enumerate() {
            if holders & unhit == 0 {
                continue;
            }
            let class = self.wheel.class_of[pocket];
            let groups = boards.holding(&board, holders);
            let place = next.place(self.after(from, ball, groups));
            hits.push(Hit { class, place });
            hits_by_class.as_flattened_mut()[class] += 1.0;
        }
        let can_miss = hits.len() < ball.undrawn;
        let miss = can_miss.then(|| next.place(self.after(from, ball, 0)));
        Moves {
            hits,
            hits_by_class,
            miss,
        }
    }

    fn land_a_ball(
        &mut self,
        situations: Vec<(Situation, Positions)>,
        ball: Ball,
    ) -> Result<Vec<(Situation, Positions)>, TooLarge> {
        let mut next = Layer::default();
        let mut held = 0;
        for (situation, positions) in situations {
            let moves = self.moves(situation, ball, &mut next);
            let steps_each = moves.hits.len() + self.wheel.classes.len();
            self.budget
                .spend((1 + positions.by_drawn.len()) * steps_each)?;
            match ball.to_come {
                0 => self.land_the_last(&positions, &moves, &mut next),
                1 => Instructions::Wide.run(
                    #[inline(always)]
                    || self.land_the_last_but_one(&positions, &moves, &mut next),
                ),
                _ => held += self.land_in_each(&positions, &moves, &mut next),
            }
            Budget::hold(held + 2 * next.situations.len() + self.histories.held())?;
        }
        Ok(next.situations)
    }

    /// Lands the ball in each of the positions, and gives the count of new ones that this makes.
    // Inlined into its caller, the inner loop is slower.
    #[inline(never)]
    fn land_in_each(&self, positions: &Positions, moves: &Moves, next: &mut Layer) -> usize {
        let classes = &self.wheel.classes;
        let mut added = 0;
        let mut undrawn = self.wheel.zeros();
        let mut per_weights = Vec::with_capacity(positions.by_drawn.len());
        for (&drawn, &chance) in &positions.by_drawn {
            let per_weight = chance / self.wheel.count_undrawn(drawn, &mut undrawn);
            per_weights.push((drawn, per_weight));
            let Some(miss) = moves.miss else { continue };
            let counts = undrawn
                .as_flattened()
                .iter()
                .zip(moves.hits_by_class.as_flattened());
            for (class, (undrawn, hits)) in classes.iter().zip(counts) {
                let misses = undrawn - hits;
                if misses > 0.0 {
                    added += next.situations[miss]
                        .1
                        .add(class.draw(drawn), per_weight * class.weight * misses);
                }
            }
        }
        // One hit at a time, so that the table it adds to stays in the cache.
        for hit in &moves.hits {
            let class = &classes[hit.class];
            let after = &mut next.situations[hit.place].1;
            if after.by_drawn.is_empty() {
                after.by_drawn.reserve(2 * per_weights.len());
            }
            for &(drawn, per_weight) in &per_weights {
                added += after.add(class.draw(drawn), per_weight * class.weight);
            }
        }
        added
    }

    /// The last ball needs only sums over the positions, so these are found for all classes at once.
    #[inline(always)]
    fn land_the_last_but_one(&self, positions: &Positions, moves: &Moves, next: &mut Layer) {
        let wheel = &self.wheel;
        let mut undrawn = wheel.zeros();
        // Each sum is of a chance divided by the free weight before this ball, or by that after it too.
        let mut before = 0.0;
        let mut after = wheel.zeros();
        let mut missed_after = wheel.zeros();
        for (&drawn, &chance) in &positions.by_drawn {
            let free_weight = wheel.count_undrawn(drawn, &mut undrawn);
            let per_weight = chance / free_weight;
            before += per_weight;
            for (block, (after, missed)) in after.iter_mut().zip(&mut missed_after).enumerate() {
                let undrawn = undrawn[block];
                let weights = wheel.weights[block];
                let hits = moves.hits_by_class[block];
                // A class with no pocket left takes no weight off, and its sum is not used.
                let taken = lanes(|lane| {
                    if undrawn[lane] > 0.0 {
                        weights[lane]
                    } else {
                        0.0
                    }
                });
                let per_weight = lanes(|lane| per_weight / (free_weight - taken[lane]));
                *after = lanes(|lane| after[lane] + per_weight[lane]);
                *missed =
                    lanes(|lane| missed[lane] + per_weight[lane] * (undrawn[lane] - hits[lane]));
            }
        }

        let mut missed = positions.chance;
        for &Hit { class, place } in &moves.hits {
            let weight = wheel.classes[class].weight;
            let positions = &mut next.situations[place].1;
            positions.chance += before * weight;
            missed -= before * weight;
            positions.per_weight += after.as_flattened()[class] * weight;
        }
        if let Some(miss) = moves.miss {
            let positions = &mut next.situations[miss].1;
            positions.chance += missed;
            positions.per_weight += wheel.weigh(&missed_after);
        }
    }

    fn land_the_last(&self, positions: &Positions, moves: &Moves, next: &mut Layer) {
        let mut missed = positions.chance;
        for &Hit { class, place } in &moves.hits {
            let chance = positions.per_weight * self.wheel.classes[class].weight;
            next.situations[place].1.chance += chance;
            missed -= chance;
        }
        if let Some(miss) = moves.miss {
            next.situations[miss].1.chance += missed;
        }
    }
}
