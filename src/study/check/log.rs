//! What a player has recorded.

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

/// One game of a log.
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

    /// Whether another row for this game gives some result another value.
    pub fn disagrees_with(&self, other: &LoggedGame) -> bool {
        differ(self.chests, other.chests)
            || differ(self.raised_in_order(), other.raised_in_order())
            || differ(self.bet, other.bet)
            || differ(self.win, other.win)
    }

    fn raised_in_order(&self) -> Option<Vec<usize>> {
        let mut raised = self.raised.clone()?;
        raised.sort_unstable();
        Some(raised)
    }

    /// Takes whatever a later row for this game records, and its line if that changes a result.
    pub fn amend(&mut self, later: LoggedGame) {
        let before = (self.chests, self.raised_in_order(), self.stake());
        self.date = self.date.take().or(later.date);
        self.chests = later.chests.or(self.chests);
        self.raised = later.raised.or(self.raised.take());
        // A win holds only for its own bet.
        if later.win.is_some() || differ(self.bet, later.bet) {
            self.win = later.win;
        }
        self.bet = later.bet.or(self.bet);
        if before != (self.chests, self.raised_in_order(), self.stake()) {
            self.line = later.line;
        }
    }

    /// Whether it has any result that rules could fail to explain.
    pub fn is_tested(&self) -> bool {
        self.chests.is_some() || self.raised.is_some() || self.stake().is_some()
    }
}

/// Whether both are recorded, and are not the same.
fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
