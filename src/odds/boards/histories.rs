//! Numbers for the lists of odds-ups that games gather on their way.

use rustc_hash::FxHashMap;

use super::node::{Boards, Node};
use crate::game::OddsUp;
use crate::game::batch::CrystalSet;

pub type HistoryId = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
struct History {
    /// Picks are independent, so the order of odds-ups does not matter and the list is kept sorted.
    odds_ups: Box<[OddsUp]>,
    /// Whether one lotta earned two or more.
    doubled: bool,
}

pub struct Histories {
    list: Vec<History>,
    ids: FxHashMap<History, HistoryId>,
    /// By the odds-up that is added, or none for the mark of a double.
    steps: FxHashMap<(HistoryId, Option<OddsUp>), HistoryId>,
    marks_doubles: bool,
    held: usize,
}

impl Histories {
    /// The odds-ups given here.
    pub const ROOT: HistoryId = 0;

    pub fn new(root: &[OddsUp]) -> Histories {
        let mut odds_ups: Box<[OddsUp]> = root.into();
        odds_ups.sort_unstable();
        let (ids, steps) = Default::default();
        Histories {
            list: vec![History {
                odds_ups,
                doubled: false,
            }],
            ids,
            steps,
            marks_doubles: false,
            held: 0,
        }
    }

    /// From the start of a game, keeping those with two odds-ups in one lotta apart.
    pub fn marking_doubles() -> Histories {
        Histories {
            marks_doubles: true,
            ..Histories::new(&[])
        }
    }

    /// A measure of the memory in use, comparable to a count of states.
    pub fn held(&self) -> usize {
        self.held
    }

    pub fn odds_ups(&self, history: HistoryId) -> &[OddsUp] {
        &self.list[history as usize].odds_ups
    }

    pub fn is_doubled(&self, history: HistoryId) -> bool {
        self.list[history as usize].doubled
    }

    /// The history after these groups have gone from a board.
    #[inline]
    pub fn after(
        &mut self,
        history: HistoryId,
        boards: &impl Boards,
        board: &Node,
        gone: CrystalSet,
    ) -> HistoryId {
        if gone & board.large == 0 {
            return history;
        }
        let after = boards
            .odds_ups(board, gone)
            .fold(history, |history, odds_up| {
                self.step(history, Some(odds_up))
            });
        let is_double =
            self.marks_doubles && self.odds_ups(after).len() > self.odds_ups(history).len() + 1;
        if is_double {
            self.step(after, None)
        } else {
            after
        }
    }

    #[inline]
    fn step(&mut self, history: HistoryId, odds_up: Option<OddsUp>) -> HistoryId {
        self.steps
            .get(&(history, odds_up))
            .copied()
            .unwrap_or_else(|| self.new_step(history, odds_up))
    }

    #[cold]
    fn new_step(&mut self, history: HistoryId, odds_up: Option<OddsUp>) -> HistoryId {
        let mut odds_ups: Box<[OddsUp]> = self
            .odds_ups(history)
            .iter()
            .copied()
            .chain(odds_up)
            .collect();
        odds_ups.sort_unstable();
        let next = History {
            odds_ups,
            doubled: self.is_doubled(history) || odds_up.is_none(),
        };
        let id = *self.ids.entry(next).or_insert_with_key(|next| {
            self.held += 1 + next.odds_ups.len() / 4;
            self.list.push(next.clone());
            self.list.len() as HistoryId - 1
        });
        self.held += 1;
        self.steps.insert((history, odds_up), id);
        id
    }
}
