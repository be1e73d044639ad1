//! A game with its time, and how two records of one game differ.

use jiff::civil::Date;
use serde::Serialize;

use super::dates::{self, respelt};
use super::entry::Entry;
use super::log::heading;
use crate::game::{Draw, MAX_POCKETS, Rules};
use crate::input::{Role, Today};
use crate::lang::Lang;
use crate::study::log::when::When;

pub struct Dated {
    /// With its date in full, if that can be read.
    pub entry: Entry,
    pub when: Option<When>,
    /// Whether its year was left out, or cut to two digits that may stand at either end.
    is_year_unsure: bool,
    /// Whether its day may have come before its month.
    may_swap: bool,
}

/// How much of two times must agree. A spreadsheet may drop the seconds, or the whole time of day.
#[derive(Clone, Copy)]
pub enum Closeness {
    Second,
    Minute,
    Day,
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
    /// The games are in the order of their rows.
    pub fn all(games: Vec<Entry>, today: Today) -> Vec<Dated> {
        let dates = dates::read(games.iter().map(|game| game.date.as_str()), today);
        let dated = |(mut entry, when): (Entry, Option<When>)| {
            let lacks_year = |when: When| !entry.date.contains(&when.day.year().to_string());
            let is_year_unsure = when.is_some_and(lacks_year);
            if let Some(when) = when {
                entry.date = respelt(&entry.date, when, today);
            }
            Dated {
                entry,
                when,
                is_year_unsure,
                may_swap: dates.in_doubt.is_some(),
            }
        };
        let whens = dates.whens.iter().copied();
        games.into_iter().zip(whens).map(dated).collect()
    }

    pub fn has_clock(&self) -> bool {
        self.when.is_some_and(|when| when.time.is_some())
    }

    /// Whether a later record may be of this game's time.
    pub fn is_at_time_of(&self, later: &Dated, closeness: Closeness) -> bool {
        let Some((own, other)) = self.when.zip(later.when) else {
            return self.entry.date == later.entry.date;
        };
        let minute = |when: When| when.time.map(|time| (time.hour(), time.minute()));
        let lacks_clock = own.time.is_none() || other.time.is_none();
        let is_close = match closeness {
            Closeness::Second => return own == other,
            Closeness::Minute => minute(own) == minute(other),
            Closeness::Day => minute(own) == minute(other) || lacks_clock,
        };
        is_close && later.may_mean(other.day, own.day)
    }

    /// Whether its date, which was read as one day, may mean another.
    fn may_mean(&self, read: Date, day: Date) -> bool {
        let is_same = (read.month(), read.day()) == (day.month(), day.day());
        let is_swapped = (read.day(), read.month()) == (day.month(), day.day());
        let short_year = |date: Date| (date.year() % 100) as i8;
        let is_reversed = (short_year(read), read.month(), read.day())
            == (day.day(), day.month(), short_year(day));
        let has_year = self.is_year_unsure || read.year() == day.year();
        let has_day = is_same || (self.may_swap && is_swapped);
        (has_year && has_day) || (self.is_year_unsure && is_reversed)
    }

    /// None for one that stops early, which is too short to know a game by.
    pub fn draw(&self, rules: &Rules) -> Option<Draw> {
        let lottas = self.entry.balls.as_ref()?;
        if self.entry.fits(rules) && lottas.concat().len() < rules.balls() {
            return None;
        }
        let sizes: Vec<usize> = lottas.iter().map(Vec::len).collect();
        let balls: Vec<usize> = lottas.concat().into_iter().map(usize::from).collect();
        Draw::in_lottas_of(&sizes, &balls, MAX_POCKETS).ok()
    }

    /// All that it records but its date and its id, in a form that is the same for equal games.
    pub fn contents(&self) -> Vec<String> {
        let cells = in_order(&self.entry).typed();
        let roles = Role::all().filter(|role| !matches!(role, Role::Date | Role::Id));
        roles.map(|role| cells.cell(role)).collect()
    }

    /// This game with whatever a later record of it holds, as the command takes a later row.
    pub fn amended(&self, later: &Dated) -> Entry {
        let is_date_lost = later.when.is_none() && self.when.is_some();
        let keeps_date = later.entry.date.is_empty()
            || is_date_lost
            || self.is_at_time_of(later, Closeness::Day);
        let old = self.entry.clone();
        let new = later.entry.clone();
        // A win holds only for its own bet.
        let is_other_bet = old.bet.zip(new.bet).is_some_and(|(old, new)| old != new);
        Entry {
            date: if keeps_date { old.date } else { new.date },
            game_id: old.game_id,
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
