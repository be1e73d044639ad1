//! The dates of a log. Each is text, and some make sense only beside the others.

mod above;
mod spelling;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;

pub use self::above::Dating;
pub use self::spelling::{Day, Spelt, is_month};
use super::typed::fold;
use crate::error::{Error, Note, error, note};
use crate::lang::{Text, quote};
use crate::study::log::when::When;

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
    unread: Vec<usize>,
    /// The places of the times that have no day.
    dayless: Vec<usize>,
}

/// Whether it can be nothing but a date, as `2026/1/4`, `1月4日` and `4-Jan` can.
pub fn is_date(typed: &str) -> bool {
    let folded = fold(typed);
    let has_year = || {
        let mut numbers = folded.split(|c: char| !c.is_ascii_digit());
        numbers.any(|digits| digits.len() == 4) && folded.contains(['/', '-'])
    };
    let has_day = || Spelt::read(typed).is_some_and(|spelt| spelt.day.is_some());
    (folded.contains(char::is_alphabetic) || has_year()) && (has_day() || is_month(typed))
}

pub fn turned_into_date(typed: &str) -> Error {
    error!(
        Ambiguous,
        "{typed} is a date, as Excel makes of 1-4 or 1/4; set the cell's format to Text and type \
         it again",
        "{typed} は日付です。Excel は 1-4 や 1/4 のような入力を日付に変えてしまいます。\
         セルの書式を「文字列」にして入力し直してください",
        typed = quote(typed)
    )
}

/// The dates are in the order of their rows.
pub fn read_dates<'a>(typed: impl IntoIterator<Item = &'a str>, today: Today) -> Dates {
    // A long log has few dates, so each run of equal ones is read once.
    let mut runs: Vec<(&str, usize)> = Vec::new();
    for typed in typed {
        match runs.last_mut() {
            Some((last, length)) if *last == typed => *length += 1,
            _ => runs.push((typed, 1)),
        }
    }
    let spelt: Vec<Option<Spelt>> = runs.iter().map(|(typed, _)| Spelt::read(typed)).collect();
    // A time in UTC is a program's, but any other zone is the player's own.
    let mut offsets = spelt.iter().flatten().filter_map(|spelt| spelt.offset);
    let home = offsets
        .find(|&offset| offset != Offset::UTC)
        .unwrap_or(today.offset);
    let days = Days::likeliest(&spelt, today.day);

    let mut dates = Dates {
        whens: Vec::new(),
        in_doubt: None,
        unread: Vec::new(),
        dayless: Vec::new(),
    };
    for (((typed, length), spelt), day) in runs.into_iter().zip(spelt).zip(days.dates) {
        let places = dates.whens.len()..dates.whens.len() + length;
        let when = spelt
            .zip(day)
            .and_then(|(spelt, day)| when(spelt, day, home));
        dates.whens.resize(places.end, when);
        match spelt.map(|spelt| spelt.day) {
            Some(None) => dates.dayless.extend(places),
            Some(Some(day)) if when.is_some() => {
                if day.reads_both_ways() && !days.is_order_shown {
                    dates.in_doubt.get_or_insert(places.start);
                }
            }
            _ if typed.trim().is_empty() => {}
            _ => dates.unread.extend(places),
        }
    }
    dates
}

fn when(spelt: Spelt, day: Date, home: Offset) -> Option<When> {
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
}

impl Dates {
    /// On the dates that cannot be read, or not for sure. `name` quotes the one at a place.
    pub fn notes(&self, name: impl Fn(usize) -> Text) -> Vec<Note> {
        let first = |places: &[usize]| Some((places.len(), name(*places.first()?)));
        let on_unread = first(&self.unread).map(|(count, Text { en, ja })| {
            note!(
                LikelySlip,
                "dates that cannot be read: {count}, such as {en}; their games count as undated. \
                 Write a date as 2026-12-01 20:05",
                "読めない日付が{count}件あります（{ja} など）。そのゲームは「日付なし」に数えます。\
                 2026/12/1 20:05 のように書いてください"
            )
        });
        let on_dayless = first(&self.dayless).map(|(count, Text { en, ja })| {
            note!(
                LikelySlip,
                "times with no day above them: {count}, such as {en}; their games count as \
                 undated. Give the first game its date",
                "日付のない時刻が{count}件あります（{ja} など）。そのゲームは「日付なし」に数えます。\
                 最初のゲームに日付を書いてください"
            )
        });
        let on_order = self.in_doubt.map(name).map(|Text { en, ja }| {
            note!(
                LikelySlip,
                "{en} is read with the month first; if the day comes first, write it as 2026-12-01",
                "{ja} は月/日の順として読みました。日/月の順なら、2026/12/1 のように書き直してください"
            )
        });
        [on_unread, on_dayless, on_order]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// A log's days, under one order of their parts.
struct Days {
    dates: Vec<Option<Date>>,
    /// Whether some date shows if days come before months.
    is_order_shown: bool,
}

impl Days {
    /// A short year stands at the end that puts the dates closest together, and not in the future.
    fn likeliest(spelt: &[Option<Spelt>], today: Date) -> Days {
        let days = || spelt.iter().map(|spelt| spelt.and_then(|spelt| spelt.day));
        let day_comes_first = days().flatten().find_map(Day::shows_day_first);
        let year_first = Days::of(days(), day_comes_first, today);
        if days().flatten().all(|day| day.reversed().is_none()) {
            return year_first;
        }
        let reversed = days().map(|day| day.map(|day| day.reversed().unwrap_or(day)));
        let year_last = Days::of(reversed, day_comes_first.or(Some(true)), today);
        std::cmp::min_by_key(year_first, year_last, |days| {
            let read = || days.dates.iter().flatten();
            // Another time zone may be a day ahead.
            let past = read().filter(|date| date.yesterday().is_ok_and(|eve| eve <= today));
            let ends = read().min().zip(read().max());
            let spread = ends.map(|(first, last)| last.duration_since(*first));
            (days.dates.len() - past.count(), spread)
        })
    }

    fn of(
        days: impl Iterator<Item = Option<Day>>,
        day_comes_first: Option<bool>,
        today: Date,
    ) -> Days {
        let mut above = None;
        let date = |day: Option<Day>| {
            above = Some(date_of(day?, day_comes_first == Some(true), above, today)?);
            above
        };
        Days {
            dates: days.map(date).collect(),
            is_order_shown: day_comes_first.is_some(),
        }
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
    fn a_short_year_stands_where_the_dates_lie_closest_and_not_in_the_future() {
        for typed in [["19.12.26", "20.12.26"], ["26/12/19", "26/12/20"]] {
            assert_eq!(read(&typed), ["2026-12-19", "2026-12-20"]);
        }
        assert_eq!(read(&["30.12.26"]), ["2026-12-30"]);
        assert_eq!(read(&["26.12.19"]), ["2026-12-19"]);
        assert_eq!(read(&["12/11/26", "13/11/26"])[0], "2026-11-12");
    }

    #[test]
    fn a_month_alone_is_told_from_a_day() {
        for typed in [
            "11月",
            "2026年11月分",
            "2026/11",
            "November",
            "Nov 2026",
            "十一月",
        ] {
            assert!(is_month(typed), "{typed}");
        }
        for typed in ["月", "11月1日", "11/1", "Nov 1", "2026", "tonight"] {
            assert!(!is_month(typed), "{typed}");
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
