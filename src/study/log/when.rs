//! When games were played, and the evenings that they make.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

/// Longer than a break for a meal, and shorter than an arcade's night.
const LONG_GAP: SignedDuration = SignedDuration::from_hours(5);

/// By the player's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct When {
    pub day: Date,
    pub time: Option<Time>,
}

impl When {
    /// A day with no time begins at midnight.
    pub fn start(self) -> DateTime {
        self.day.to_datetime(self.time.unwrap_or_default())
    }
}

/// One visit to the arcade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    /// Its first game's. The undated games have none.
    pub day: Option<Date>,
    /// Their places, in the order played.
    pub games: Vec<usize>,
}

/// In order of time. Games with a day and no time make one a day, and the undated ones come last.
pub fn visits(whens: &[Option<When>]) -> Vec<Visit> {
    let dated = whens.iter().enumerate();
    let mut dated: Vec<(When, usize)> = dated
        .filter_map(|(place, when)| Some(((*when)?, place)))
        .collect();
    dated.sort_by_key(|&(when, _)| (when.time.is_some(), when));
    let is_one_visit = |(one, _): &(When, usize), (next, _): &(When, usize)| {
        one.time.is_some() == next.time.is_some()
            && next.start().duration_since(one.start()) < LONG_GAP
    };
    let mut runs: Vec<&[(When, usize)]> = dated.chunk_by(is_one_visit).collect();
    runs.sort_by_key(|run| run[0].0);

    let visit = |run: &[(When, usize)]| Visit {
        day: Some(run[0].0.day),
        games: run.iter().map(|&(_, place)| place).collect(),
    };
    let mut visits: Vec<Visit> = runs.into_iter().map(visit).collect();
    let games: Vec<usize> = (0..whens.len())
        .filter(|&place| whens[place].is_none())
        .collect();
    if !games.is_empty() {
        visits.push(Visit { day: None, games });
    }
    visits
}

#[cfg(test)]
mod tests {
    use jiff::civil::{date, time};

    use super::*;

    #[test]
    fn a_gap_of_five_hours_ends_an_evening_and_midnight_does_not() {
        let at = |day, hour: Option<i8>| {
            Some(When {
                day: date(2026, 12, day),
                time: hour.map(|hour| time(hour, 0, 0, 0)),
            })
        };
        let whens = [
            None,
            at(2, Some(1)),
            at(1, Some(21)),
            at(3, None),
            at(2, Some(6)),
            at(3, None),
        ];
        let games: Vec<_> = visits(&whens)
            .into_iter()
            .map(|visit| visit.games)
            .collect();
        assert_eq!(games, [vec![2, 1], vec![4], vec![3, 5], vec![0]]);
    }
}
