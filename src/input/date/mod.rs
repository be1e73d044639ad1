//! The dates of a log. Each is text, and some make sense only beside the others.

mod spelling;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;

pub use self::spelling::{Day, Spelt};
use crate::study::when::When;

/// A date that lies so far before the one above it has passed New Year.
const HALF_A_YEAR: SignedDuration = SignedDuration::from_hours(183 * 24);

/// The reader's day and time zone.
#[derive(Clone, Copy)]
pub struct Today {
    pub day: Date,
    pub offset: Offset,
}

pub struct Dates {
    /// None for a date that is empty or cannot be read.
    pub whens: Vec<Option<When>>,
    /// The place of a date such as 3/4/2026, if no other shows whether days or months come first.
    pub in_doubt: Option<usize>,
}

/// The dates are in the order of their rows.
pub fn read_dates<'a>(typed: impl IntoIterator<Item = &'a str>, today: Today) -> Dates {
    let spelt: Vec<Option<Spelt>> = typed.into_iter().map(Spelt::read).collect();
    let days = || spelt.iter().map(|spelt| spelt.and_then(|spelt| spelt.day));
    let day_comes_first = days().flatten().find_map(Day::shows_day_first);
    // A time in UTC is a program's, but any other zone is the player's own.
    let mut offsets = spelt.iter().flatten().filter_map(|spelt| spelt.offset);
    let home = offsets
        .find(|&offset| offset != Offset::UTC)
        .unwrap_or(today.offset);

    let mut above = None;
    let when = |spelt: &Option<Spelt>| {
        let spelt = (*spelt)?;
        let day = date_of(spelt.day?, day_comes_first == Some(true), above, today.day)?;
        above = Some(day);
        let Some(clock) = spelt.clock else {
            return Some(When { day, time: None });
        };
        let shift = spelt.offset.map(|offset| home.duration_since(offset));
        let moment = DateTime::from(day)
            .checked_add(clock + shift.unwrap_or_default())
            .ok()?;
        Some(When {
            day: moment.date(),
            time: Some(moment.time()),
        })
    };
    let in_doubt = days().position(|day| day.is_some_and(Day::reads_both_ways));
    Dates {
        whens: spelt.iter().map(when).collect(),
        in_doubt: in_doubt.filter(|_| day_comes_first.is_none()),
    }
}

/// With no year, it takes that of the date above, or the latest that is not in the future.
fn date_of(day: Day, day_comes_first: bool, above: Option<Date>, today: Date) -> Option<Date> {
    let in_year = |year: i16| day.in_year(year, day_comes_first);
    if let Some(year) = day.year {
        return in_year(year);
    }
    let is_past = |date: &Date| *date <= today.max(above.unwrap_or(today));
    let latest_from = |year: i16| (year - 4..=year).rev().filter_map(in_year).find(is_past);
    let Some(above) = above else {
        return latest_from(today.year());
    };
    let date = in_year(above.year())?;
    if above.duration_since(date) > HALF_A_YEAR {
        latest_from(above.year() + 1)
    } else if date.duration_since(above) > HALF_A_YEAR {
        latest_from(above.year())
    } else {
        Some(date)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &[&str]) -> Vec<String> {
        let today = Today {
            day: jiff::civil::date(2027, 1, 2),
            offset: Offset::constant(9),
        };
        let spell = |when: Option<When>| match when {
            Some(when) if when.time.is_some() => when.start().strftime("%F %R").to_string(),
            Some(when) => when.day.to_string(),
            None => String::new(),
        };
        let dates = read_dates(typed.iter().copied(), today);
        dates.whens.into_iter().map(spell).collect()
    }

    #[test]
    fn one_time_is_read_in_every_spelling() {
        for typed in [
            "2026-12-30 21:05",
            "2026/12/30 午後9:05",
            "2026/12/30 9:05:00 午後 GMT+9",
            "２０２６年１２月３０日（水）２１時５分",
            "令和8年12月30日 午後9時5分",
            "R8.12.30 21:05",
            "2026-12-30T12:05:00.000Z",
            "2026-12-30T21:05:00+09:00",
            "Dec 30, 2026 9:05 PM",
            "Wednesday, 30 December 2026 9:05 p.m.",
            "30-Dec-26 21:05",
            "12/30/26 PM 9:05",
            "26/12/30 21:05",
            "30.12.2026 21:05",
            "12/30 21:05",
            "12/29 45:05",
            "46386.878473",
        ] {
            assert_eq!(read(&[typed]), ["2026-12-30 21:05"], "{typed}");
        }
        assert_eq!(read(&["2026/12/30 12:05 AM"]), ["2026-12-30 00:05"]);
        assert_eq!(
            read(&["20261230", "12/1(Tue)"]),
            ["2026-12-30", "2026-12-01"]
        );
    }

    #[test]
    fn what_is_no_date_is_not_read() {
        for typed in [
            "",
            "tonight",
            "21:05",
            "12月計",
            "2026/2/30",
            "1.5",
            "12/1 9:75",
            "1/2/3/4",
        ] {
            assert_eq!(read(&[typed]), [""], "{typed}");
        }
    }

    #[test]
    fn a_date_takes_what_it_lacks_from_the_others() {
        assert_eq!(read(&["2024/5/1", "5/2"])[1], "2024-05-02");
        assert_eq!(read(&["12/31", "1/1"]), ["2026-12-31", "2027-01-01"]);
        assert_eq!(read(&["1/1", "12/31"]), ["2027-01-01", "2026-12-31"]);
        assert_eq!(read(&["3/4/2026", "13/4/2026"])[0], "2026-04-03");
        assert_eq!(read(&["3/4/2026", "3/13/2026"])[0], "2026-03-04");
    }
}
