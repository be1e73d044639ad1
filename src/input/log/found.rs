//! What one pass finds in a table.

use std::collections::BTreeMap;

use super::faults::Faults;
use super::header::columns::Unused;
use super::header::roles::Role;
use crate::error::{Address, At, Error, Note};
use crate::study::log::record::{Exclusion, Record};

#[derive(Default)]
pub struct Found {
    /// Totals with no label are still among them.
    pub games: Vec<Record>,
    /// One for each of the games.
    pub standings: Vec<Neighbours>,
    pub nets: Vec<Net>,
    pub stated: Vec<Stated>,
    pub left_out: Vec<(Exclusion, Record)>,
    /// The count of the games whose rows are hidden.
    pub hidden: u64,
    pub unused: Vec<Unused>,
    /// The columns that hold something else than their name says, each with a note that says so.
    pub unusable: BTreeMap<Role, Note>,
    pub notes: Vec<Note>,
    pub faults: Faults,
}

/// What stands between two games, from the least to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// A blank row, a heading, a total or a new day.
    Block,
    Header,
}

/// How a game's row stands among the others.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    pub before: Break,
    /// Whether it holds only money and perhaps a day.
    pub is_bare: bool,
    /// Whether a row above it was left out that a running total may count.
    pub follows_left_out: bool,
}

/// A net that stands beside a win.
pub struct Net {
    /// The place of its game.
    pub game: usize,
    pub medals: i64,
    pub at: At,
    pub address: Address,
}

/// A row that is labelled as a total, or that may be one.
pub struct Stated {
    pub games_above: usize,
    pub row: Record,
    /// Its refusal, if it must hold sums to be a total.
    pub doubt: Option<Error>,
}

impl Found {
    /// The table's end is a break too.
    pub fn break_before(&self, place: usize) -> Break {
        self.standings
            .get(place)
            .map_or(Break::Header, |standing| standing.before)
    }
}
