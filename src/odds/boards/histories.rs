//! Numbers for the lists of odds-ups that games gather on their way.

use rustc_hash::FxHashMap;

use super::node::{Boards, Node};
use crate::game::batch::CrystalSet;
use crate::game::{OddsUp, members};

pub type HistoryId = u32;

/// So many odds-ups take the memory of one state.
const ODDS_UPS_PER_STATE: usize = 4;

/// Crystals that go as one group, and the odds-up that they earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Merge {
    pub crystals: CrystalSet,
    pub odds_up: OddsUp,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct History {
    /// Picks are independent, so the order of odds-ups does not matter and the list is kept sorted.
    odds_ups: Box<[OddsUp]>,
    /// Whether one lotta earned two or more.
    doubled: bool,
    /// What earned them, if that is kept. It is sorted too.
    merges: Box<[Merge]>,
}

/// What a lotta can add to a history.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Addition {
    /// The mark of two or more odds-ups in one lotta.
    Doubled,
    Earned(OddsUp),
    Merged(Merge),
}

pub struct Histories {
    list: Vec<History>,
    ids: FxHashMap<History, HistoryId>,
    /// Where each step that has been taken leads.
    steps: FxHashMap<(HistoryId, Addition), HistoryId>,
    marks_doubles: bool,
    keeps_merges: bool,
    held: usize,
}

impl Histories {
    /// The history of the odds-ups that [`Histories::new`] is given.
    pub const ROOT: HistoryId = 0;

    pub fn new(root: &[OddsUp]) -> Histories {
        let mut odds_ups: Box<[OddsUp]> = root.into();
        odds_ups.sort_unstable();
        Histories {
            list: vec![History {
                odds_ups,
                doubled: false,
                merges: Box::default(),
            }],
            ids: FxHashMap::default(),
            steps: FxHashMap::default(),
            marks_doubles: false,
            keeps_merges: false,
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

    /// After these merges, keeping odds-ups apart if other crystals earned them.
    pub fn keeping_merges(root: &[Merge]) -> Histories {
        let odds_ups: Vec<OddsUp> = root.iter().map(|merge| merge.odds_up).collect();
        let mut histories = Histories::new(&odds_ups);
        histories.list[0].merges = root.into();
        histories.keeps_merges = true;
        histories
    }

    pub fn merges(&self, history: HistoryId) -> &[Merge] {
        &self.list[history as usize].merges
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
        if self.keeps_merges {
            return self.after_merges(history, boards, board, gone);
        }
        let mut after = history;
        for odds_up in boards.odds_ups(board, gone) {
            after = self.step(after, Addition::Earned(odds_up));
        }
        let is_double =
            self.marks_doubles && self.odds_ups(after).len() > self.odds_ups(history).len() + 1;
        if is_double {
            self.step(after, Addition::Doubled)
        } else {
            after
        }
    }

    #[inline(never)]
    fn after_merges(
        &mut self,
        mut history: HistoryId,
        boards: &impl Boards,
        board: &Node,
        gone: CrystalSet,
    ) -> HistoryId {
        for leader in members(gone & board.large) {
            let crystals = boards.group(board, leader).crystals;
            for odds_up in boards.odds_ups(board, crystals) {
                history = self.step(history, Addition::Merged(Merge { crystals, odds_up }));
            }
        }
        history
    }

    #[inline]
    fn step(&mut self, history: HistoryId, step: Addition) -> HistoryId {
        match self.steps.get(&(history, step)) {
            Some(&next) => next,
            None => self.new_step(history, step),
        }
    }

    #[cold]
    fn new_step(&mut self, history: HistoryId, step: Addition) -> HistoryId {
        let earlier = self.odds_ups(history);
        let mut odds_ups: Box<[OddsUp]> = match step {
            Addition::Doubled => earlier.into(),
            Addition::Earned(odds_up) | Addition::Merged(Merge { odds_up, .. }) => {
                [earlier, &[odds_up]].concat().into()
            }
        };
        let mut merges: Box<[Merge]> = match step {
            Addition::Merged(merge) => [self.merges(history), &[merge]].concat().into(),
            _ => Box::default(),
        };
        merges.sort_unstable();
        odds_ups.sort_unstable();
        let next = History {
            odds_ups,
            doubled: self.is_doubled(history) || step == Addition::Doubled,
            merges,
        };
        let id = *self.ids.entry(next).or_insert_with_key(|next| {
            self.held += 1 + next.odds_ups.len() / ODDS_UPS_PER_STATE + next.merges.len();
            self.list.push(next.clone());
            self.list.len() as HistoryId - 1
        });
        self.held += 1;
        self.steps.insert((history, step), id);
        id
    }
}
