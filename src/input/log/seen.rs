//! A log as it was written: each row holds only what its player saw.

use crate::error::Note;
use crate::game::{Chests, Draw, Multiple};
use crate::study::LabelledCard;
use crate::study::check::{LoggedGame, Naming};

#[derive(Default)]
pub struct SeenLog {
    pub cards: Vec<LabelledCard>,
    pub games: Vec<SeenGame>,
    /// The notes on the log itself that change what it shows. Its cards keep their own.
    pub caveats: Vec<Note>,
}

impl SeenLog {
    pub fn append(&mut self, mut other: SeenLog) {
        for game in &mut other.games {
            game.card = game.card.map(|place| self.cards.len() + place);
        }
        self.cards.append(&mut other.cards);
        self.games.append(&mut other.games);
        self.caveats.append(&mut other.caveats);
    }
}

/// One row. It has a card, or both counts, or a draw.
#[derive(Clone, Debug, Default)]
pub struct SeenGame {
    /// Its line in the file, or its row in the sheet.
    pub line: usize,
    pub date: Option<String>,
    /// The place of its card among the log's cards.
    pub card: Option<usize>,
    pub crystals: Option<u64>,
    pub colours: Option<u64>,
    /// On a card line without numbers, the balls are cells' positions in reading order.
    pub draw: Option<Draw>,
    pub chests: Option<Chests>,
    /// The chest, from 1, that each odds-up raised, in any order.
    pub raised: Option<Vec<usize>>,
    /// The odds that every chest showed at the end, from the left.
    pub chest_odds: Option<Vec<Multiple>>,
    pub bet: Option<u64>,
    pub win: Option<u64>,
}

impl SeenGame {
    /// Whether it has both a card and balls, and so can be played again.
    pub fn is_whole(&self) -> bool {
        self.card.is_some() && self.draw.is_some()
    }

    /// Its line's number, or its date.
    pub fn name(&self, naming: Naming) -> String {
        match naming {
            Naming::ByLine => self.line.to_string(),
            Naming::ByDate => self.date.clone().unwrap_or_default(),
        }
    }

    pub fn into_whole(self) -> Option<LoggedGame> {
        Some(LoggedGame {
            line: self.line,
            date: self.date,
            card: self.card?,
            draw: self.draw?,
            chests: self.chests,
            raised: self.raised,
            chest_odds: self.chest_odds,
            bet: self.bet,
            win: self.win,
        })
    }

    /// Whether another row for this game gives some result another value.
    pub fn disagrees_with(&self, other: &SeenGame) -> bool {
        differ(self.chests, other.chests)
            || differ(self.raised_in_order(), other.raised_in_order())
            || differ(self.chest_odds.as_ref(), other.chest_odds.as_ref())
            || differ(self.bet, other.bet)
            || differ(self.win, other.win)
    }

    /// All that rules could fail to explain.
    fn results(&self) -> impl PartialEq + use<> {
        let stake = self.bet.zip(self.win);
        (
            self.chests,
            self.raised_in_order(),
            self.chest_odds.clone(),
            stake,
        )
    }

    fn raised_in_order(&self) -> Option<Vec<usize>> {
        let mut raised = self.raised.clone()?;
        raised.sort_unstable();
        Some(raised)
    }

    /// Takes whatever a later row for this game records, and its line if that changes a result.
    pub fn amend(&mut self, later: SeenGame) {
        let before = self.results();
        self.date = self.date.take().or(later.date);
        self.crystals = later.crystals.or(self.crystals);
        self.colours = later.colours.or(self.colours);
        self.chests = later.chests.or(self.chests);
        self.raised = later.raised.or(self.raised.take());
        self.chest_odds = later.chest_odds.or(self.chest_odds.take());
        // A win holds only for its own bet.
        if later.win.is_some() || differ(self.bet, later.bet) {
            self.win = later.win;
        }
        self.bet = later.bet.or(self.bet);
        if before != self.results() {
            self.line = later.line;
        }
    }
}

/// Whether both are recorded, and are not the same.
fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
