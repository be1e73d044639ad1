//! Gives a game the day that is written only above it.

use std::sync::Arc;

use jiff::SignedDuration;

use super::spelling::{Day, Spelt};

const HALF_A_DAY: SignedDuration = SignedDuration::from_hours(12);
/// A date is kept as text, up to this many characters.
const LONGEST_DATE: usize = 60;

#[derive(Default)]
pub struct Dating {
    /// The last that any row gave.
    pub day: Option<Day>,
    /// That day as text, if it was typed with no time.
    bare_day: Option<Arc<str>>,
    clock: SignedDuration,
}

impl Dating {
    pub fn begin(&mut self, day: Day) {
        *self = Dating {
            day: Some(day),
            bare_day: Some(day.to_string().into()),
            ..Dating::default()
        };
    }

    /// The date of the next game, from its cells. The page exports an undated game with an id.
    pub fn date(
        &mut self,
        date: Option<&str>,
        time: Option<&str>,
        has_id: bool,
    ) -> Option<Arc<str>> {
        // A column of times may hold something else, such as how long a game took.
        let time = time.and_then(|typed| Some((typed, Spelt::read(typed)?)));
        let time = time.filter(|(_, time)| time.clock.is_some());
        let Some(typed) = date else {
            return match time {
                Some((_, time)) if self.bare_day.is_some() => self.on_day_above(time.clock?),
                Some((typed, _)) => self.date(Some(typed), None, has_id),
                None => self.bare_day.clone().filter(|_| !has_id),
            };
        };
        let kept: Arc<str> = String::from_iter(typed.chars().take(LONGEST_DATE)).into();
        let Some(own) = Spelt::read(typed) else {
            *self = Dating::default();
            return Some(kept);
        };
        let clock = time.map_or(own.clock, |(_, time)| time.clock);
        let Some(day) = own.day else {
            return self.on_day_above(clock?).or(Some(kept));
        };
        self.day = Some(day);
        self.bare_day = own.clock.is_none().then(|| kept.clone());
        self.clock = clock.unwrap_or_default();
        let is_worded = own.clock.is_none() && typed.parse::<f64>().is_err();
        Some(match time {
            None => kept,
            // A remark beside the day, and a zone beside the time, are kept.
            Some((typed, time)) if is_worded && time.day.is_none() => {
                format!("{kept} {typed}").into()
            }
            Some(_) => at(day, self.clock),
        })
    }

    fn on_day_above(&mut self, mut clock: SignedDuration) -> Option<Arc<str>> {
        let day = self.day?;
        // The evening has gone on past midnight.
        if self.clock - clock > HALF_A_DAY {
            clock += 2 * HALF_A_DAY;
        }
        self.clock = clock;
        Some(at(day, clock))
    }
}

fn at(day: Day, clock: SignedDuration) -> Arc<str> {
    let moment = format!("{day} {}:{:02}", clock.as_hours(), clock.as_mins() % 60);
    match clock.as_secs() % 60 {
        0 => moment.into(),
        seconds => format!("{moment}:{seconds:02}").into(),
    }
}
