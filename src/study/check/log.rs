//! The recorded games that rules can be tested on.

use crate::error::Note;
use crate::game::{Chests, Draw};
use crate::study::labelled::LabelledCard;

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub cards: Vec<LabelledCard>,
    pub games: Vec<LoggedGame>,
    /// The notes on the log itself that change what it shows. Its cards keep their own.
    pub caveats: Vec<Note>,
}

/// A game whose card and balls are both recorded.
#[derive(Clone, Debug, Default)]
pub struct LoggedGame {
    /// Its line in the file, or its row in the sheet.
    pub line: usize,
    pub date: Option<String>,
    /// The place of its card among the log's cards.
    pub card: usize,
    pub draw: Draw,
    pub chests: Option<Chests>,
    /// The chest, from 1, that each odds-up raised, in any order.
    pub raised: Option<Vec<usize>>,
    pub bet: Option<u64>,
    pub win: Option<u64>,
}

impl LoggedGame {
    /// The bet and the win.
    pub fn stake(&self) -> Option<(u64, u64)> {
        self.bet.zip(self.win)
    }

    /// Whether chests are recorded, and are not these.
    pub fn contradicts(&self, won: Chests) -> bool {
        self.chests.is_some_and(|chests| chests != won)
    }

    /// Whether it has any result that rules could fail to explain.
    pub fn is_tested(&self) -> bool {
        self.chests.is_some() || self.raised.is_some() || self.stake().is_some()
    }
}
