//! Gives a game the day that is written only above it.

use jiff::SignedDuration;

use crate::input::date::{Day, Spelt};

const HALF_A_DAY: SignedDuration = SignedDuration::from_hours(12);

#[derive(Default)]
pub struct Dating {
    /// From the last row that only names a day.
    heading: Option<Day>,
    /// The last that any row gave.
    day: Option<Day>,
    clock: SignedDuration,
}

impl Dating {
    pub fn begin(&mut self, day: Day) {
        *self = Dating {
            heading: Some(day),
            day: Some(day),
            ..Dating::default()
        };
    }

    /// The date of the next game, from what its own row says.
    pub fn date(&mut self, typed: Option<String>) -> Option<String> {
        let Some(typed) = typed else {
            return self.heading.map(|day| day.to_string());
        };
        let Some(spelt) = Spelt::read(&typed) else {
            return Some(typed);
        };
        let mut clock = spelt.clock.unwrap_or_default();
        let Some(day) = self.day.filter(|_| spelt.day.is_none()) else {
            self.day = spelt.day;
            self.clock = clock;
            return Some(typed);
        };
        // The evening has gone on past midnight.
        if self.clock - clock > HALF_A_DAY {
            clock += 2 * HALF_A_DAY;
        }
        self.clock = clock;
        Some(format!(
            "{day} {}:{:02}",
            clock.as_hours(),
            clock.as_mins() % 60
        ))
    }
}
