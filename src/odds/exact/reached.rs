//! Where a game may stand after a lotta, and how it may end.

use crate::game::Ending;
use crate::odds::boards::{BoardId, Finish, Histories, HistoryId};

/// A board, and the odds-ups earned on the way to it.
#[derive(Clone, Copy)]
pub struct Reached {
    pub board: BoardId,
    pub history: HistoryId,
    /// A count of draws on an even wheel, and a chance on an uneven one.
    pub weight: f64,
}

/// One way for a game to end, with its count of draws or its chance.
#[derive(Clone, Copy)]
pub struct Ended<Weight> {
    pub finish: Finish,
    pub history: HistoryId,
    pub weight: Weight,
}

impl<Weight> Ended<Weight> {
    pub fn ending<'a>(&self, histories: &'a Histories) -> Ending<'a> {
        self.finish.with(histories.odds_ups(self.history))
    }
}

/// For each history, counts of draws by board or, once the game has ended, by finish.
pub type DrawCounts<Key> = Vec<Vec<(Key, u64)>>;
