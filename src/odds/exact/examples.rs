//! How each merge and the full clear can come about.
//!
//! It follows every way for the balls to land, one at a time, and keeps one draw for each position.
//! Any draw that leads to a position goes on as any other does, as in the count.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::position::Position;
use crate::game::batch::CrystalSet;
use crate::game::members;
use crate::odds::boards::{BoardId, Boards};
use crate::odds::budget::{Budget, TooLarge};

/// The balls so far, the board that their last lotta met, and the groups that it has hit.
struct Path {
    balls: Vec<u8>,
    board: BoardId,
    hit: CrystalSet,
}

pub struct Example {
    /// Up to the end of the lotta in which it happens.
    pub balls: Vec<u8>,
    /// The crystals that go before that lotta.
    pub gone: CrystalSet,
    /// Those that go before it in every draw in which it happens.
    pub always_gone: CrystalSet,
}

pub struct Examples {
    /// By the crystals that go together. Each takes as few crystals before it as any draw does.
    pub merges: BTreeMap<CrystalSet, Example>,
    pub full_clear: Option<Vec<u8>>,
}

impl Examples {
    pub fn of(position: &Position<'_>, boards: &impl Boards) -> Result<Examples, TooLarge> {
        let budget = Budget::new();
        let at_first = boards.node(boards.root()).left;
        let mut examples = Examples {
            merges: BTreeMap::new(),
            full_clear: (at_first == 0).then(|| position.balls.clone()),
        };
        let mut paths = vec![Path {
            balls: position.balls.clone(),
            board: boards.root(),
            hit: position.hit(),
        }];
        for lotta in position.lottas() {
            for _ in 0..lotta.balls {
                paths = one_more_ball(boards, &paths, &budget)?;
            }
            for path in &mut paths {
                let board = boards.node(path.board);
                for leader in members(path.hit & board.large) {
                    examples.add(
                        boards.group(&board, leader).crystals,
                        at_first & !board.left,
                        path,
                    );
                }
                if path.hit == board.left {
                    examples
                        .full_clear
                        .get_or_insert_with(|| path.balls.clone());
                }
                path.board = boards.without(&board, std::mem::take(&mut path.hit));
            }
            let mut seen = FxHashSet::default();
            paths.retain(|path| seen.insert(path.board));
        }
        Ok(examples)
    }

    fn add(&mut self, merge: CrystalSet, gone: CrystalSet, path: &Path) {
        let known = self.merges.entry(merge).or_insert_with(|| Example {
            balls: path.balls.clone(),
            gone,
            always_gone: gone,
        });
        known.always_gone &= gone;
        if gone.count_ones() < known.gone.count_ones() {
            known.balls.clone_from(&path.balls);
            known.gone = gone;
        }
    }
}

fn one_more_ball(
    boards: &impl Boards,
    paths: &[Path],
    budget: &Budget,
) -> Result<Vec<Path>, TooLarge> {
    let holders = &boards.game().crystals.holders;
    let mut seen = FxHashSet::default();
    let mut longer = Vec::new();
    for path in paths {
        budget.spend(holders.len())?;
        Budget::hold(longer.len())?;
        let board = boards.node(path.board);
        for (ball, &holders) in (1..)
            .zip(holders)
            .filter(|(ball, _)| !path.balls.contains(ball))
        {
            let hit = path.hit | boards.holding(&board, holders);
            if seen.insert((path.board, hit)) {
                let balls = [&path.balls[..], &[ball]].concat();
                longer.push(Path {
                    balls,
                    hit,
                    ..*path
                });
            }
        }
    }
    Ok(longer)
}
