//! A game with its time, and how two records of one game differ.

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::log::heading;
use crate::game::{Draw, MAX_POCKETS};
use crate::input::Role;
use crate::lang::Lang;

/// A spreadsheet drops a time's seconds.
const MINUTE_MS: i64 = 60_000;

/// Only the page knows the device's time zone, so it reads the date.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dated {
    pub entry: Entry,
    /// Every time that its date may mean, in milliseconds. 3/4/2026 has two, and free text none.
    pub times: Vec<i64>,
    /// Whether its date gives the time of day.
    pub has_clock: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    name: String,
    /// In the log, where it is empty if it was not recorded.
    old: String,
    new: String,
}

impl Dated {
    pub fn is_at_time_of(&self, other: &Dated) -> bool {
        let is_shared = |time: &i64| {
            let mut others = other.times.iter();
            others.any(|other| other / MINUTE_MS == time / MINUTE_MS)
        };
        self.times.iter().any(is_shared) || self.entry.date == other.entry.date
    }

    pub fn draw(&self) -> Option<Draw> {
        let lottas = self.entry.balls.as_ref()?;
        let sizes: Vec<usize> = lottas.iter().map(Vec::len).collect();
        let balls: Vec<usize> = lottas.concat().into_iter().map(usize::from).collect();
        Draw::in_lottas_of(&sizes, &balls, MAX_POCKETS).ok()
    }

    /// All that it records but its date, in a form that is the same for equal games.
    pub fn contents(&self) -> Vec<String> {
        let cells = in_order(&self.entry).typed();
        let roles = Role::all().filter(|&role| role != Role::Date);
        roles.map(|role| cells.cell(role)).collect()
    }

    /// This game with whatever a later record of it holds, as the command takes a later row.
    pub fn amended(&self, later: &Dated) -> Entry {
        let keeps_date = later.entry.date.is_empty() || self.is_at_time_of(later);
        let old = self.entry.clone();
        let new = later.entry.clone();
        // A win holds only for its own bet.
        let is_other_bet = old.bet.zip(new.bet).is_some_and(|(old, new)| old != new);
        Entry {
            date: if keeps_date { old.date } else { new.date },
            card: new.card.or(old.card),
            crystals: new.crystals.or(old.crystals),
            colours: new.colours.or(old.colours),
            balls: new.balls.or(old.balls),
            chests: new.chests.or(old.chests),
            raised: new.raised.or(old.raised),
            chest_odds: new.chest_odds.or(old.chest_odds),
            bet: new.bet.or(old.bet),
            win: new.win.or(old.win.filter(|_| !is_other_bet)),
        }
    }
}

pub fn differences(lang: Lang, old: &Entry, new: &Entry) -> Vec<Difference> {
    let shown = |entry: &Entry, role: Role| match entry.typed().cell(role) {
        _ if role == Role::Date => entry.date.clone(),
        cell if cell == "-" => lang.pick("none", "なし").to_owned(),
        cell => cell,
    };
    let old_cells = in_order(old).typed();
    let new_cells = in_order(new).typed();
    let differing = Role::all().filter(|&role| old_cells.cell(role) != new_cells.cell(role));
    let difference = |role| Difference {
        name: heading(lang, role),
        old: shown(old, role),
        new: shown(new, role),
    };
    differing.map(difference).collect()
}

/// People write a lotta's balls, and the raised chests, in any order.
fn in_order(entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    for lotta in entry.balls.iter_mut().flatten() {
        lotta.sort_unstable();
    }
    if let Some(raised) = &mut entry.raised {
        raised.sort_unstable();
    }
    entry
}
