//! The chances of a game on a wheel with weights, ball by ball, in floating point.
//!
//! Here it matters which misses were drawn, since they take their weight off the wheel. Pockets of one weight are alike
//! in that, so a position carries how many of each weight have been drawn.

use rustc_hash::FxHashMap;

use super::position::Position;
use crate::game::batch::CrystalSet;
use crate::odds::boards::{BoardId, Boards, Finish, Histories, HistoryId};
use crate::odds::budget::{Budget, TooLarge};

/// The count of drawn pockets of each weight, in a field of bits for each.
type Drawn = u128;

/// The pockets of one weight.
struct Class {
    weight: f64,
    pockets: u32,
    /// Where its field of [`Drawn`] begins.
    shift: u32,
}

impl Class {
    fn undrawn(&self, drawn: Drawn) -> u32 {
        let field = (self.pockets + 1).next_power_of_two() - 1;
        self.pockets - ((drawn >> self.shift) as u32 & field)
    }
}

struct Wheel {
    classes: Vec<Class>,
    /// By pocket.
    class_of: Vec<usize>,
}

impl Wheel {
    fn new(weights: &[f64]) -> Wheel {
        let mut distinct = weights.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        let (mut classes, mut shift) = (Vec::new(), 0);
        for same in distinct.chunk_by(f64::eq) {
            classes.push(Class {
                weight: same[0],
                pockets: same.len() as u32,
                shift,
            });
            shift += same.len().ilog2() + 1;
        }
        let class_of = weights
            .iter()
            .map(|&weight| classes.partition_point(|class| class.weight < weight))
            .collect();
        Wheel { classes, class_of }
    }

    fn free_weight(&self, drawn: Drawn) -> f64 {
        self.classes
            .iter()
            .map(|class| class.weight * f64::from(class.undrawn(drawn)))
            .sum()
    }
}

/// All of a position but its misses.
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
    /// Kept while two or more balls are to come.
    by_drawn: FxHashMap<Drawn, f64>,
    /// The sum of each one's chance over its free weight, which is all that the last ball needs.
    per_weight: f64,
}

/// The positions after some ball.
#[derive(Default)]
struct Layer {
    places: FxHashMap<Situation, usize>,
    situations: Vec<(Situation, Positions)>,
}

impl Layer {
    fn place(&mut self, situation: Situation) -> usize {
        *self.places.entry(situation).or_insert_with(|| {
            self.situations.push((situation, Positions::default()));
            self.situations.len() - 1
        })
    }
}

/// Where the next ball leads from a situation.
struct Moves {
    /// For each pocket that hits a new group: its class, and the place of the next situation.
    hits: Vec<(usize, usize)>,
    /// How many of those there are of each class.
    hits_by_class: Vec<u32>,
    /// The place of the situation after a miss, if a pocket is left that misses.
    miss: Option<usize>,
}

struct Walk<'a, B> {
    boards: &'a B,
    histories: &'a mut Histories,
    budget: &'a Budget,
    wheel: Wheel,
}

/// A board and a history, with the chance of both.
pub type Reached = (BoardId, HistoryId, f64);

/// Follows the game, and tells `after_lotta` where it stands after each lotta.
pub fn walk<B: Boards>(
    position: &Position<'_>,
    boards: &B,
    histories: &mut Histories,
    budget: &Budget,
    mut after_lotta: impl FnMut(&Histories, &[Reached]),
) -> Result<Vec<Reached>, TooLarge> {
    let wheel = Wheel::new(&position.game.rules.pocket_weights().unwrap_or_default());
    let drawn = position
        .balls
        .iter()
        .map(|&ball| 1 << wheel.classes[wheel.class_of[usize::from(ball) - 1]].shift)
        .sum();
    let by_drawn = FxHashMap::from_iter([(drawn, 1.0)]);
    let positions = Positions {
        chance: 1.0,
        by_drawn,
        per_weight: 1.0 / wheel.free_weight(drawn),
    };
    let mut situations = vec![(
        Situation {
            board: boards.root(),
            history: Histories::ROOT,
            hit: position.hit(),
        },
        positions,
    )];
    let mut walk = Walk {
        boards,
        histories,
        budget,
        wheel,
    };

    let mut to_come = position.game.rules.balls() - position.balls.len();
    let reached = |situations: &[(Situation, Positions)]| -> Vec<Reached> {
        situations
            .iter()
            .map(|(at, positions)| (at.board, at.history, positions.chance))
            .collect()
    };
    for lotta in position.lottas() {
        if lotta.balls == 0 {
            situations[0].0 = walk.with_groups_gone(situations[0].0);
        }
        for ball in 0..lotta.balls {
            to_come -= 1;
            situations = walk.land_a_ball(
                situations,
                lotta.undrawn - ball,
                ball + 1 == lotta.balls,
                to_come,
            )?;
        }
        after_lotta(walk.histories, &reached(&situations));
    }
    Ok(reached(&situations))
}

/// Each ending with its chance.
pub fn weigh_endings(
    position: &Position<'_>,
    boards: &impl Boards,
    histories: &mut Histories,
    budget: &Budget,
) -> Result<Vec<(Finish, HistoryId, f64)>, TooLarge> {
    let reached = walk(position, boards, histories, budget, |_, _| ())?;
    let mut endings: Vec<_> = reached
        .into_iter()
        .map(|(id, history, chance)| (Finish::of(&boards.node(id)), history, chance))
        .collect();
    endings.sort_by_key(|&(finish, history, _)| (finish, history));
    let alike = endings.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    Ok(alike
        .map(|alike| {
            (
                alike[0].0,
                alike[0].1,
                alike.iter().map(|ending| ending.2).sum(),
            )
        })
        .collect())
}

impl<B: Boards> Walk<'_, B> {
    fn with_groups_gone(
        &mut self,
        Situation {
            board,
            history,
            hit,
        }: Situation,
    ) -> Situation {
        let board = self.boards.node(board);
        let history = self.histories.after(history, self.boards, &board, hit);
        Situation {
            board: self.boards.without(&board, hit),
            history,
            hit: 0,
        }
    }

    fn moves(
        &mut self,
        from: Situation,
        undrawn: usize,
        ends_lotta: bool,
        next: &mut Layer,
    ) -> Moves {
        let (boards, board) = (self.boards, self.boards.node(from.board));
        let holders = boards.game().crystals.holders.iter().enumerate();
        let mut place = |walk: &mut Self, groups: CrystalSet| {
            let situation = Situation {
                hit: from.hit | groups,
                ..from
            };
            next.place(if ends_lotta {
                walk.with_groups_gone(situation)
            } else {
                situation
            })
        };
        let (mut hits, mut hits_by_class) = (Vec::new(), vec![0; self.wheel.classes.len()]);
        for (pocket, &holders) in
            holders.filter(|(_, holders)| *holders & board.left & !from.hit != 0)
        {
            let class = self.wheel.class_of[pocket];
            hits.push((class, place(self, boards.holding(&board, holders))));
            hits_by_class[class] += 1;
        }
        Moves {
            miss: (hits.len() < undrawn).then(|| place(self, 0)),
            hits,
            hits_by_class,
        }
    }

    /// `to_come` counts the balls after this one.
    fn land_a_ball(
        &mut self,
        situations: Vec<(Situation, Positions)>,
        undrawn: usize,
        ends_lotta: bool,
        to_come: usize,
    ) -> Result<Vec<(Situation, Positions)>, TooLarge> {
        let (mut next, mut held) = (Layer::default(), 0);
        for (situation, positions) in situations {
            let moves = self.moves(situation, undrawn, ends_lotta, &mut next);
            self.budget.spend(
                (1 + positions.by_drawn.len()) * (moves.hits.len() + self.wheel.classes.len()),
            )?;
            if to_come == 0 {
                self.land_the_last(&positions, &moves, &mut next);
            } else {
                held += self.land_in_each(&positions, &moves, to_come > 1, &mut next);
            }
            Budget::hold(held + 2 * next.situations.len() + self.histories.held())?;
        }
        Ok(next.situations)
    }

    /// Gives the count of positions that are new.
    fn land_in_each(
        &self,
        positions: &Positions,
        moves: &Moves,
        keeps_drawn: bool,
        next: &mut Layer,
    ) -> usize {
        let (classes, mut added) = (&self.wheel.classes, 0);
        for (&drawn, &chance) in &positions.by_drawn {
            let free_weight = self.wheel.free_weight(drawn);
            let per_weight = chance / free_weight;
            let mut land = |place: usize, class: &Class, pockets: u32| {
                let (positions, chance) = (
                    &mut next.situations[place].1,
                    per_weight * class.weight * f64::from(pockets),
                );
                positions.chance += chance;
                if keeps_drawn {
                    let known = positions.by_drawn.len();
                    *positions
                        .by_drawn
                        .entry(drawn + (1 << class.shift))
                        .or_default() += chance;
                    added += positions.by_drawn.len() - known;
                } else {
                    positions.per_weight += chance / (free_weight - class.weight);
                }
            };
            moves
                .hits
                .iter()
                .for_each(|&(class, place)| land(place, &classes[class], 1));
            let Some(miss) = moves.miss else { continue };
            for (class, hits) in classes.iter().zip(&moves.hits_by_class) {
                if let misses @ 1.. = class.undrawn(drawn) - hits {
                    land(miss, class, misses);
                }
            }
        }
        added
    }

    fn land_the_last(&self, positions: &Positions, moves: &Moves, next: &mut Layer) {
        let mut missed = positions.chance;
        for &(class, place) in &moves.hits {
            let chance = positions.per_weight * self.wheel.classes[class].weight;
            next.situations[place].1.chance += chance;
            missed -= chance;
        }
        if let Some(miss) = moves.miss {
            next.situations[miss].1.chance += missed;
        }
    }
}
