//! The dates of the page's games, and the evenings that they make.

use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::Asker;
use crate::error::{Note, Result};
use crate::input::{Dates, Dating, Today, read_dates};
use crate::lang::{join, quote, text, tr};
use crate::report::format::sentence_case;
use crate::study::log::when::{When, visits};

/// A time on the 24-hour clock has no use for these.
const HALVES_OF_A_DAY: [&str; 6] = ["am", "pm", "a.m.", "p.m.", "午前", "午後"];

/// WebAssembly has no clock, so the page says what day it is.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Now {
    year: i16,
    month: i8,
    day: i8,
    /// Ahead of UTC.
    offset_minutes: i16,
}

impl Now {
    pub fn today(self) -> Today {
        let offset = Offset::from_seconds(60 * i32::from(self.offset_minutes));
        Today {
            day: Date::new(self.year, self.month, self.day).unwrap_or_default(),
            offset: offset.unwrap_or(Offset::UTC),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DatesAsked {
    /// In the order of their rows.
    dates: Vec<String>,
    now: Now,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Calendar {
    /// Each date in full, which sorts by time, or null if it is empty or cannot be read.
    spelt: Vec<Option<String>>,
    /// The places of each evening's games, in order of time. The undated ones come last.
    evenings: Vec<Vec<usize>>,
    /// On the dates that cannot be read, or not for sure.
    notes: Vec<String>,
}

pub fn calendar(asker: &Asker<'_>, DatesAsked { dates, now }: DatesAsked) -> Result<Calendar> {
    let today = now.today();
    let read = read(dates.iter().map(String::as_str), today);
    let notes = read.notes(|place| text!("{date}", "{date}", date = quote(&dates[place])));
    let sentence = |note: &Note| {
        let text = sentence_case(note.text.get(asker.lang));
        tr!(asker.lang, "{text}.", "{text}。")
    };
    let pairs = dates.iter().zip(&read.whens);
    let spelt = pairs.map(|(typed, when)| Some(respelt(typed, (*when)?, today)));
    let evenings = visits(&read.whens).into_iter().map(|visit| visit.games);
    Ok(Calendar {
        spelt: spelt.collect(),
        evenings: evenings.collect(),
        notes: notes.iter().map(sentence).collect(),
    })
}

/// As `account` reads them in an export, where a time alone takes the day above.
pub fn read<'a>(dates: impl Iterator<Item = &'a str>, today: Today) -> Dates {
    let mut dating = Dating::default();
    let date = |typed: &str| dating.date(Some(typed).filter(|typed| !typed.is_empty()), None, true);
    let dates: Vec<_> = dates.map(date).collect();
    read_dates(
        dates.iter().map(|date| date.as_deref().unwrap_or_default()),
        today,
    )
}

/// As `2026-12-25 21:00`, with any seconds, and then any words of the player's own.
pub fn respelt(typed: &str, when: When, today: Today) -> String {
    let form = match when.time {
        None => "%F",
        Some(time) if time.second() == 0 => "%F %R",
        Some(_) => "%F %T",
    };
    let date = when.start().strftime(form).to_string();
    let read = |text: &str| read_dates([text], today).whens[0];
    let is_remark = |word: &&str| {
        !word.contains(char::is_numeric)
            && !HALVES_OF_A_DAY.contains(&word.to_lowercase().as_str())
            && read(&typed.replace(word, "")) == read(typed)
            && read(&format!("{date} {word}")) == Some(when)
    };
    let remarks = typed.split_whitespace().filter(is_remark);
    join([date.as_str()].into_iter().chain(remarks), " ")
}
