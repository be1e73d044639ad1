//! Numbers for the lists of odds-ups that games gather on their way.

use rustc_hash::FxHashMap;

use super::boards::{Boards, Node};
use crate::game::{CrystalSet, OddsUp};

pub type HistoryId = u32;

/// Picks are independent, so the order of odds-ups does not matter and each list is kept sorted.
pub struct Histories {
    lists: Vec<Box<[OddsUp]>>,
    ids: FxHashMap<Box<[OddsUp]>, HistoryId>,
    steps: FxHashMap<(HistoryId, OddsUp), HistoryId>,
    held: usize,
}

impl Histories {
    /// The odds-ups given here.
    pub const ROOT: HistoryId = 0;

    pub fn new(root: &[OddsUp]) -> Histories {
        let mut list: Box<[OddsUp]> = root.into();
        list.sort_unstable();
        Histories { lists: vec![list], ids: FxHashMap::default(), steps: FxHashMap::default(), held: 0 }
    }

    /// A measure of the memory in use, comparable to a count of states.
    pub fn held(&self) -> usize {
        self.held
    }

    pub fn odds_ups(&self, history: HistoryId) -> &[OddsUp] {
        &self.lists[history as usize]
    }

    /// The history after these groups have gone from a board.
    #[inline]
    pub fn after(&mut self, history: HistoryId, boards: &impl Boards, board: &Node, gone: CrystalSet) -> HistoryId {
        if gone & board.large == 0 {
            return history;
        }
        boards.odds_ups(board, gone).fold(history, |history, odds_up| self.with(history, odds_up))
    }

    fn with(&mut self, history: HistoryId, odds_up: OddsUp) -> HistoryId {
        *self.steps.entry((history, odds_up)).or_insert_with(|| {
            let mut list = [&self.lists[history as usize][..], &[odds_up]].concat();
            list.sort_unstable();
            self.held += 1;
            *self.ids.entry(list.into()).or_insert_with_key(|list| {
                self.held += 1 + list.len() / 4;
                self.lists.push(list.clone());
                self.lists.len() as HistoryId - 1
            })
        })
    }
}
