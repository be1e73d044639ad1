//! The recorded games that rules can be tested on.

use std::ops::Deref;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::{Chests, Draw, Game, Multiple, Prizes, Raised, Rules};
use crate::study::log::record;
use crate::study::log::record::Record;

pub type TestableLog = record::Log<Testable>;

impl TestableLog {
    /// The games that have a card and balls, and only their cards, so that no other card's caveats
    /// reach a report.
    pub fn of(all: record::Log) -> TestableLog {
        let mut log = TestableLog {
            notes: all.notes,
            naming: all.naming,
            left_out: all.left_out,
            ..TestableLog::default()
        };
        let mut new_places = FxHashMap::default();
        for record in all.games {
            let Some((card, draw)) = record.card.zip(record.draw.clone()) else {
                continue;
            };
            let card = *new_places.entry(card).or_insert_with(|| {
                log.cards.push(all.cards[card].clone());
                log.cards.len() - 1
            });
            log.games.push(Testable { card, draw, record });
        }
        log
    }

    /// The same games, with their cards under other rules.
    pub fn under(&self, rules: &Rules) -> Result<TestableLog> {
        let mut log = self.clone();
        for card in &mut log.cards {
            card.game = Game::new(&card.game.card, rules)?;
        }
        Ok(log)
    }
}

/// A record that has its card and its balls, and so can be played again.
#[derive(Clone, Debug, Default)]
pub struct Testable {
    /// The place of its card among the log's cards.
    pub card: usize,
    pub draw: Draw,
    record: Record,
}

impl Deref for Testable {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

impl Testable {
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
