//! Looks for one prize that, changed, would explain a whole log.

use std::ops::Range;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::likelihood::picks_as_recorded;
use super::log::LoggedGame;
use crate::error::Result;
use crate::game::{Game, MAX_SIDE, Multiple, OddsUp, Raised, Rules, Standing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    /// The entry of the odds-up table, or none for the full clear.
    pub size: Option<usize>,
    pub was: Multiple,
    pub value: Multiple,
    /// The games that it explains and the old value does not.
    pub games: usize,
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rule, value) = match self.size {
            Some(size) => ("odds_up", json!({size.to_string(): self.value})),
            None => ("full_clear", json!(self.value)),
        };
        json!({"rule": rule, "value": value, "games": self.games}).serialize(serializer)
    }
}

/// Values in thousandths, as ranges that are apart and ascending.
type Values = Vec<Range<u32>>;
const ALL_VALUES: Range<u32> = 0..Multiple::MAX.0 + 1;

/// A logged game, played under the rules that are being questioned.
pub struct Played<'a> {
    pub game: &'a Game,
    pub standing: Standing,
    pub logged: &'a LoggedGame,
}

/// The prize whose value is in question.
#[derive(Clone, Copy)]
struct Suspect {
    /// The entry of the odds-up table, or none for the full clear.
    size: Option<usize>,
    was: Multiple,
}

/// One way for the odds-ups to pick, with the suspect's value left open.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct OpenPicks {
    /// What each chest gets apart from the suspect.
    known: Raised,
    /// How many times each chest gets the suspect.
    times: [u32; MAX_SIDE],
}

impl OpenPicks {
    /// What each chest gets if the suspect has this value.
    fn raised(&self, value: Multiple) -> Raised {
        let mut raised = self.known;
        for (column, times) in self.times.iter().enumerate() {
            raised = raised.and(Multiple(times * value.0), column);
        }
        raised
    }
}

/// `played` has every game under `rules`, and the first `missed` of them are not explained.
pub fn hints(rules: &Rules, played: &[Played<'_>], missed: usize) -> Result<Vec<Hint>> {
    if missed == 0 {
        return Ok(Vec::new());
    }
    let odds_ups = rules.odds_up.iter().map(|(&size, &was)| Suspect {
        size: Some(size),
        was,
    });
    let full_clear = Suspect {
        size: None,
        was: rules.full_clear,
    };
    let mut hints = Vec::new();
    for suspect in odds_ups.chain([full_clear]) {
        let values = explaining_all(played, suspect)?;
        if let Some(value) = roundest(&values, suspect.was) {
            hints.push(Hint {
                size: suspect.size,
                was: suspect.was,
                value,
                games: missed,
            });
        }
    }
    Ok(hints)
}

/// The values of the suspect with which every game is explained.
fn explaining_all(games: &[Played<'_>], suspect: Suspect) -> Result<Values> {
    let mut values = vec![ALL_VALUES];
    for played in games {
        values = common(&values, &explaining(played, suspect)?);
        if values.is_empty() {
            break;
        }
    }
    Ok(values)
}

/// The values of the suspect with which one game is explained.
fn explaining(played: &Played<'_>, suspect: Suspect) -> Result<Values> {
    let ending = played.standing.ending();
    if played.logged.contradicts(ending.won) {
        return Ok(Vec::new());
    }
    let mut prizes = played.game.prizes.clone();
    let mut values = Values::new();
    for (picks, _) in open_picks(played, suspect)? {
        let Some((bet, win)) = played.logged.stake() else {
            return Ok(vec![ALL_VALUES]);
        };
        let mut medals = |value: Multiple| {
            if suspect.size.is_none() {
                prizes.set_full_clear(value);
            }
            prizes.payout(ending, &picks.raised(value)).medals(bet)
        };
        let enough = first_value(|value| medals(value) >= win);
        let too_much = first_value(|value| medals(value) > win);
        values.push(enough..too_much);
    }
    Ok(merged(values))
}

/// The ways to pick that agree with the log, each with its count.
fn open_picks(played: &Played<'_>, suspect: Suspect) -> Result<Vec<(OpenPicks, f64)>> {
    let raise = |picks: &OpenPicks, odds_up: OddsUp, column: usize| {
        let entry = played.game.rules.odds_up_entry(odds_up.size.into());
        let mut picks = *picks;
        let mut known = odds_up.value;
        if suspect.size.is_some() && suspect.size == entry {
            known.0 -= suspect.was.0;
            picks.times[column] += 1;
        }
        picks.known = picks.known.and(known, column);
        picks
    };
    picks_as_recorded(played.standing.ending(), played.logged, raise)
}

/// The first value from which something holds, or one past them all. A win never falls as a prize
/// rises, so a binary search finds it.
fn first_value(mut holds: impl FnMut(Multiple) -> bool) -> u32 {
    let Range { mut start, mut end } = ALL_VALUES;
    while start < end {
        let middle = start.midpoint(end);
        if holds(Multiple(middle)) {
            end = middle;
        } else {
            start = middle + 1;
        }
    }
    start
}

/// The values that are in any of these ranges.
fn merged(mut ranges: Vec<Range<u32>>) -> Values {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    let mut values = Values::new();
    for range in ranges {
        match values.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => values.push(range),
        }
    }
    values
}

/// The values that are in both.
fn common(some: &Values, others: &Values) -> Values {
    let mut values = Values::new();
    for own in some {
        for other in others {
            let overlap = own.start.max(other.start)..own.end.min(other.end);
            if !overlap.is_empty() {
                values.push(overlap);
            }
        }
    }
    values
}

/// The value with fewest decimals and, of those, the nearest to the old one.
fn roundest(values: &Values, was: Multiple) -> Option<Multiple> {
    [1000, 100, 10, 1].into_iter().find_map(|step: u32| {
        let was_rounded = (was.0 + step / 2) / step * step;
        let nearest_in = |range: &Range<u32>| {
            let first = range.start.next_multiple_of(step);
            let last = (range.end - 1) / step * step;
            (first <= last).then(|| was_rounded.clamp(first, last))
        };
        values
            .iter()
            .filter_map(nearest_in)
            .min_by_key(|value| value.abs_diff(was.0))
            .map(Multiple)
    })
}
