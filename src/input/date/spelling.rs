//! What one date says by itself.
//!
//! A library's patterns would need one for each order of day, time, weekday and zone, in two
//! languages. So the time is taken out first, and the numbers that remain are the day.

use std::fmt;

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use jiff::tz::Offset;

use crate::input::typed::fold;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// The year before the first of the era 令和.
const BEFORE_REIWA: u32 = 2018;
const CENTURY: u32 = 2000;
/// Arcades count on past midnight, as in 25:30.
const LAST_HOUR: u32 = 47;
/// A spreadsheet counts days from here, and shows the count if a cell has lost its format.
const DAY_ZERO: Date = date(1899, 12, 30);
const LIKELY_COUNTS: std::ops::Range<f64> = 40_000.0..60_000.0;

#[derive(Clone, Copy)]
pub struct Spelt {
    pub day: Option<Day>,
    /// From the start of the day.
    pub clock: Option<SignedDuration>,
    pub offset: Option<Offset>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Day {
    pub year: Option<i16>,
    month: u32,
    day: u32,
    /// Whether it may as well give the day before the month, as 3/4/2026 does.
    may_swap: bool,
    /// Whether its short year may as well stand last, as in 19.12.26.
    may_reverse: bool,
}

/// A number, with what stands between it and the next.
struct Part<'a> {
    value: u32,
    digits: usize,
    after: &'a str,
}

impl Spelt {
    /// Words that are not known, such as a weekday or a shop, are passed over.
    pub fn read(typed: &str) -> Option<Spelt> {
        let text = fold(typed).to_lowercase().replace("元年", "1年");
        if let Ok(count) = text.trim().parse::<f64>()
            && LIKELY_COUNTS.contains(&count)
        {
            return Spelt::of_count(count);
        }
        let (before, mut parts) = parts(&text)?;
        let mut spelt = Spelt {
            day: None,
            clock: None,
            offset: None,
        };
        if let Some(start) = place_of_hour(&parts) {
            let (clock, length) = clock(&parts[start..], &text)?;
            let last = &parts[start + length - 1];
            let (offset, zone_length) = offset(last.after, &parts[start + length..]);
            spelt.clock = Some(clock);
            spelt.offset = offset;
            parts.drain(start..start + length + zone_length);
            if parts.is_empty() {
                return Some(spelt);
            }
        }
        let is_reiwa = before.contains("令和") || before.trim() == "r";
        spelt.day = Some(day(&parts, &text, is_reiwa)?);
        Some(spelt)
    }

    fn of_count(count: f64) -> Option<Spelt> {
        let date = DAY_ZERO
            .checked_add(SignedDuration::from_hours(24 * count as i64))
            .ok()?;
        let seconds = (count.fract() * 86_400.0).round() as i64;
        Some(Spelt {
            day: Day::sure(
                Some(date.year() as u32),
                date.month() as u32,
                date.day() as u32,
            ),
            clock: (seconds > 0).then(|| SignedDuration::from_secs(seconds)),
            offset: None,
        })
    }
}

/// What stands before the first number, and each number.
fn parts(text: &str) -> Option<(&str, Vec<Part<'_>>)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, mut rest) = text.split_at(text.find(is_digit)?);
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let (digits, others) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        let (after, next) = others.split_at(others.find(is_digit).unwrap_or(others.len()));
        parts.push(Part {
            value: digits.parse().ok()?,
            digits: digits.len(),
            after: after.trim(),
        });
        rest = next;
    }
    Some((before, parts))
}

/// A bare hour, as in `9 PM`, is looked for last, since `PM` may also follow the day.
fn place_of_hour(parts: &[Part<'_>]) -> Option<usize> {
    let before = |marks: [&str; 2]| {
        let is_marked = |part: &Part<'_>| marks.iter().any(|mark| part.after.starts_with(mark));
        parts.iter().position(is_marked)
    };
    before([":", "時"]).or_else(|| before(["am", "pm"]))
}

/// The time that begins with these parts, and how many of them it takes.
fn clock(parts: &[Part<'_>], text: &str) -> Option<(SignedDuration, usize)> {
    let goes_on = |part: &&Part<'_>| [":", "時", "分", "."].contains(&part.after);
    let length = (1 + parts.iter().take_while(goes_on).count()).min(parts.len());
    let value = |place: usize| parts[..length].get(place).map_or(0, |part| part.value);
    let minute = if text.contains("時半") {
        30
    } else {
        value(1)
    };
    let undotted = text.replace('.', "");
    let words = || undotted.split(|c: char| !c.is_ascii_alphabetic());
    let says = |english, japanese| text.contains(japanese) || words().any(|word| word == english);
    let hour = match value(0) {
        hour @ 0..=12 if says("pm", "午後") => hour % 12 + 12,
        hour @ 0..=12 if says("am", "午前") => hour % 12,
        hour => hour,
    };
    if hour > LAST_HOUR || minute > 59 || value(2) > 59 {
        return None;
    }
    let seconds = (hour * 60 + minute) * 60 + value(2);
    Some((SignedDuration::from_secs(seconds.into()), length))
}

/// The zone that follows a time, and how many parts it takes.
fn offset(after_time: &str, parts: &[Part<'_>]) -> (Option<Offset>, usize) {
    let sign = match after_time.chars().last() {
        Some('+') => 1,
        Some('-') => -1,
        _ if after_time.ends_with("jst") => return (Some(Offset::constant(9)), 0),
        _ => {
            let is_utc = ["z", "utc", "gmt"]
                .iter()
                .any(|name| after_time.ends_with(name));
            return (is_utc.then_some(Offset::UTC), 0);
        }
    };
    let (hours, minutes, length) = match parts {
        [hours, minutes] if hours.after == ":" => (hours.value, minutes.value, 2),
        [both] if both.digits == 4 => (both.value / 100, both.value % 100, 1),
        [hours] => (hours.value, 0, 1),
        _ => return (None, 0),
    };
    let seconds = (hours.min(99) * 60 + minutes.min(99)) as i32 * 60;
    (Offset::from_seconds(sign * seconds).ok(), length)
}

/// From 1.
fn named_month(text: &str) -> Option<u32> {
    let words = || text.split(|c: char| !c.is_ascii_alphabetic());
    let names = |month: &&str| words().any(|word| word.len() > 2 && month.starts_with(word));
    MONTHS.iter().position(names).map(|index| index as u32 + 1)
}

/// Whether it names a month and no day, as `11月`, `2026/11` and `November` do.
pub fn is_month(typed: &str) -> bool {
    let text = fold(typed).to_lowercase();
    let is_named = named_month(&text).is_some();
    match parts(&text).as_ref().map(|(_, parts)| &parts[..]) {
        // Alone, 月 is Monday.
        None => (is_named && !text.contains(' ')) || (text.ends_with('月') && text != "月"),
        Some([only]) => only.after.starts_with('月') || (only.digits == 4 && is_named),
        Some([year, month]) => month.value <= 12 && (year.digits == 4 || year.after == "年"),
        Some(_) => false,
    }
}

fn day(parts: &[Part<'_>], text: &str, is_reiwa: bool) -> Option<Day> {
    let is_parted = |part: &Part<'_>| ["/", "-", ".", "_", "年", "月"].contains(&part.after);
    match (named_month(text), parts) {
        (Some(month), [day]) => Day::sure(None, month, day.value),
        (Some(month), [year, day]) if year.digits == 4 => {
            Day::sure(Some(year.value), month, day.value)
        }
        (Some(month), [day, year]) => Day::sure(Some(year.value), month, day.value),
        (None, [all]) if all.digits == 8 => Day::sure(
            Some(all.value / 10_000),
            all.value / 100 % 100,
            all.value % 100,
        ),
        (None, [month, day]) if is_parted(month) && month.after != "." => {
            Day::either(None, month, day)
        }
        (None, [first, second, last]) if is_parted(first) && is_parted(second) => {
            if is_reiwa {
                return Day::sure(
                    first.value.checked_add(BEFORE_REIWA),
                    second.value,
                    last.value,
                );
            }
            // Japanese puts even a short year first, and no month is past 12.
            let begins_with_year = first.after == "年" || (last.digits < 4 && first.value > 12);
            if begins_with_year {
                let day = Day::sure(Some(first.value), second.value, last.value)?;
                let may_reverse = first.after != "年" && first.digits == 2 && last.digits == 2;
                return Some(Day { may_reverse, ..day });
            }
            if first.after == "." {
                return Day::sure(Some(last.value), second.value, first.value);
            }
            Day::either(Some(last.value), first, second)
        }
        _ => None,
    }
}

/// In a spelling that is read as the same day.
impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Day { month, day, .. } = self;
        match self.year {
            None => write!(f, "{month}/{day}"),
            Some(year) if self.may_reverse => write!(f, "{}/{month}/{day:02}", year % 100),
            Some(year) if self.may_swap => write!(f, "{month}/{day}/{year}"),
            Some(year) => write!(f, "{year}-{month:02}-{day:02}"),
        }
    }
}

impl Day {
    fn sure(year: Option<u32>, month: u32, day: u32) -> Option<Day> {
        let year = match year {
            Some(short @ 0..100) => Some((CENTURY + short) as i16),
            Some(year @ 1900..2100) => Some(year as i16),
            Some(_) => return None,
            None => None,
        };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(Day {
            year,
            month,
            day,
            may_swap: false,
            may_reverse: false,
        })
    }

    fn either(year: Option<u32>, first: &Part<'_>, second: &Part<'_>) -> Option<Day> {
        let day = Day::sure(
            year,
            first.value.min(second.value),
            first.value.max(second.value),
        )?;
        Some(Day {
            month: first.value,
            day: second.value,
            may_swap: first.after != "月",
            ..day
        })
    }

    /// With its short year taken from the other end, if it may be.
    pub fn reversed(self) -> Option<Day> {
        let year = self.year.filter(|_| self.may_reverse)?;
        Some(Day {
            year: Some((CENTURY + self.day) as i16),
            day: year as u32 - CENTURY,
            ..self
        })
    }

    /// None if it does not show the order.
    pub fn shows_day_first(self) -> Option<bool> {
        (self.may_swap && self.month.max(self.day) > 12).then_some(self.month > 12)
    }

    /// With no year, the month comes first, as it does in Japanese.
    pub fn reads_both_ways(self) -> bool {
        self.may_swap && self.year.is_some() && self.month != self.day
    }

    pub fn in_year(self, year: i16, day_comes_first: bool) -> Option<Date> {
        let (month, day) = if self.may_swap && self.shows_day_first().unwrap_or(day_comes_first) {
            (self.day, self.month)
        } else {
            (self.month, self.day)
        };
        Date::new(year, month as i8, day as i8).ok()
    }
}
