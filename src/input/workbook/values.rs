//! A cell's value as text.

use calamine::{DataRef, ExcelDateTime, Style};

use crate::input::table::sheet_error::BAD_NUMBER;

const SECONDS_IN_A_DAY: f64 = 86_400.0;

pub fn format_of(style: Option<&Style>) -> &str {
    let format = style.and_then(|style| style.number_format.as_ref());
    format.map_or("", |format| &format.format_code)
}

pub fn as_formatted(value: &DataRef<'_>, format: &str) -> String {
    let days = match value {
        DataRef::DateTime(moment) => Some(moment.as_f64()),
        DataRef::DateTimeIso(_) => None,
        _ => return as_text(value),
    };
    // Words in quotes and a locale in brackets are no part of the pattern.
    let pattern: String = format.split(['"', '[', ']']).step_by(2).collect();
    let shows =
        |letters: &str| pattern.contains(|c: char| letters.contains(c.to_ascii_lowercase()));
    let text = as_text(value);
    let is_day_alone = text.len() == "2026-01-04".len() && text.contains('-');
    match days {
        // Japanese Excel calls the general format `G/標準`, whose `G` calamine takes for an era.
        Some(number) if format.contains("G/標準") => as_text(&DataRef::Float(number)),
        // 24:15 is saved as a time on the calendar's first day.
        Some(days @ 1.0..2.0) if shows("h") => as_time(days * SECONDS_IN_A_DAY),
        _ if is_day_alone && shows("h") => format!("{text} 00:00"),
        _ if is_day_alone && shows("m") && !shows("ds") => text[.."2026-01".len()].to_owned(),
        _ => text,
    }
}

fn as_text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => as_shown(*number).to_string(),
        DataRef::String(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTimeIso(text) => from_iso(text).unwrap_or_else(|| text.clone()),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(true) => "TRUE".to_owned(),
        DataRef::Bool(false) => "FALSE".to_owned(),
        DataRef::DateTime(moment) => as_moment(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Excel keeps 15 digits, so it shows a formula's 69.99999999999999 as 70. Printing is the exact
/// way to round to decimal digits.
fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A time comes back as `3:13:00`, which a card can still read as the cell `3:13`. A date comes
/// back as `2026-01-04`, whatever was typed for it.
fn as_moment(moment: &ExcelDateTime) -> String {
    /// The last day of the year 9999, where Excel's calendar ends.
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return BAD_NUMBER.into();
    }
    if moment.is_duration() || days < 1.0 {
        return as_time(days * SECONDS_IN_A_DAY);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, 0, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn as_time(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    let minutes = seconds / 60;
    let hours = minutes / 60;
    format!("{hours}:{:02}:{:02}", minutes % 60, seconds % 60)
}

/// A strict workbook spells out its dates and times. They come back as those of any other do.
fn from_iso(text: &str) -> Option<String> {
    /// Programs differ on the day to which a bare time belongs.
    const DAY_ZERO: [&str; 4] = ["", "1899-12-30", "1899-12-31", "1904-01-01"];
    let (date, time) = text.split_once('T').unwrap_or(("", text));
    let parts: Vec<&str> = time.trim_end_matches('Z').split(':').collect();
    let [hour, minute, second] = parts[..] else {
        return None;
    };
    if DAY_ZERO.contains(&date) {
        let minutes = hour.parse::<f64>().ok()? * 60.0 + minute.parse::<f64>().ok()?;
        return Some(as_time(minutes * 60.0 + second.parse::<f64>().ok()?));
    }
    Some(match (hour, minute, second.get(..2)?) {
        ("00", "00", "00") => date.to_owned(),
        (.., "00") => format!("{date} {hour}:{minute}"),
        (.., second) => format!("{date} {hour}:{minute}:{second}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strict_workbooks_times_and_dates_read_as_any_others() {
        for (saved, read) in [
            ("01:09:00.000", "1:09:00"),
            ("03:12:59.99999999999", "3:13:00"),
            ("1899-12-30T01:09:00Z", "1:09:00"),
            ("2026-01-04", "2026-01-04"),
            ("2026-01-04T00:00:00.000", "2026-01-04"),
            ("2026-01-04T13:05:00", "2026-01-04 13:05"),
            ("2026-01-04T13:05:09.000", "2026-01-04 13:05:09"),
        ] {
            assert_eq!(as_text(&DataRef::DateTimeIso(saved.into())), read);
        }
    }
}
