//! The recorded games that rules can be tested on.

use crate::error::{Note, Result};
use crate::game::{Chests, Draw, Game, Multiple, Prizes, Raised, Reading, Rules};
use crate::study::labelled::LabelledCard;

/// Among raised chests, it stands for one that was not seen.
pub const UNSEEN: usize = 0;

/// As a log has it.
pub fn spell_chest(chest: usize) -> String {
    match chest {
        UNSEEN => "?".to_owned(),
        _ => chest.to_string(),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub cards: Vec<LabelledCard>,
    pub games: Vec<LoggedGame>,
    /// The notes on the log itself that change what it shows. Its cards keep their own.
    pub caveats: Vec<Note>,
    pub naming: Naming,
}

/// How a report points to one of a log's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    ByLine,
    /// For a log whose reader sees no file, and whose every game has a date.
    ByDate,
}

impl Log {
    /// The same games, with their cards under other rules.
    pub fn under(&self, rules: &Rules) -> Result<Log> {
        let mut log = self.clone();
        for card in &mut log.cards {
            card.game = Game::new(&card.game.card, rules)?;
        }
        Ok(log)
    }

    /// Each card's game under a reading.
    pub fn games_under(&self, reading: Reading) -> Vec<Game> {
        let under = |card: &LabelledCard| card.game.under(reading);
        self.cards.iter().map(under).collect()
    }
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
    /// The chest, from 1, that each odds-up raised, or [`UNSEEN`], in any order.
    pub raised: Option<Vec<usize>>,
    /// The odds that every chest showed at the end, from the left.
    pub chest_odds: Option<Vec<Multiple>>,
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

    /// How many chests are recorded with other odds than they would show after these picks.
    pub fn odds_unlike(&self, prizes: &Prizes, raised: &Raised) -> usize {
        let is_unlike = |&(column, &shown): &(usize, &Multiple)| {
            let odds = prizes.chest_pays(column, raised.0[column]);
            odds.compare_with_shown(shown).is_ne()
        };
        let shown = self.chest_odds.iter().flatten();
        shown.enumerate().filter(is_unlike).count()
    }

    /// Whether it has any result that rules could fail to explain.
    pub fn is_tested(&self) -> bool {
        self.chests.is_some() || self.depends_on_picks()
    }

    /// Whether it records more than that nothing happened, which nearly any rules would explain.
    pub fn is_telling(&self) -> bool {
        self.chests.is_some_and(|chests| !chests.is_empty())
            || self
                .raised
                .as_ref()
                .is_some_and(|raised| !raised.is_empty())
            || self.chest_odds.is_some()
            || self.win.is_some_and(|win| win > 0)
    }

    /// Whether it records anything that the odds-ups' picks decide.
    pub fn depends_on_picks(&self) -> bool {
        self.raised.is_some() || self.chest_odds.is_some() || self.stake().is_some()
    }
}
