//! Looks for one prize that, changed, would explain a whole log.

use std::ops::Range;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::likelihood::picks_as_recorded;
use super::log::LoggedGame;
use crate::error::Result;
use crate::game::{Ending, Game, Multiple, OddsUp, Payout, Raised, Rules, Standing};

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

/// `played` has every game under `rules`, and the first `missed` of them are not explained.
pub fn hints(
    rules: &Rules,
    played: &[(&Game, Standing, &LoggedGame)],
    missed: usize,
) -> Result<Vec<Hint>> {
    let entries = rules.odds_up.iter().map(|(&size, &was)| (Some(size), was));
    let mut hints = Vec::new();
    for (size, was) in entries
        .chain([(None, rules.full_clear)])
        .filter(|_| missed > 0)
    {
        let mut values = vec![ALL_VALUES];
        for (game, standing, record) in played {
            values = common(
                &values,
                &fitting(game, standing.ending(), record, (size, was))?,
            );
            if values.is_empty() {
                break;
            }
        }
        hints.extend(roundest(&values, was).map(|value| Hint {
            size,
            was,
            value,
            games: missed,
        }));
    }
    Ok(hints)
}

/// The values of one prize with which a game is explained.
fn fitting(
    game: &Game,
    ending: Ending<'_>,
    record: &LoggedGame,
    (size, was): (Option<usize>, Multiple),
) -> Result<Values> {
    if record.chests.is_some_and(|chests| chests != ending.won) {
        return Ok(Vec::new());
    }
    // Groups past the table's end build on its last entry.
    let last = game.rules.odds_up.keys().last().copied();
    let uses_it = |odds_up: OddsUp| size.is_some() && size == last.min(Some(odds_up.size.into()));
    // What each chest gets from the other prizes, and how many times it gets this one.
    let raise =
        |&(others, times): &(Raised, Raised), odds_up: OddsUp, column| match uses_it(odds_up) {
            true => (
                others.and(Multiple(odds_up.value.0 - was.0), column),
                times.and(Multiple(1), column),
            ),
            false => (others.and(odds_up.value, column), times),
        };
    let mut values = Values::new();
    for ((others, times), _) in picks_as_recorded(ending, record, raise)? {
        let Some((bet, win)) = record.stake() else {
            return Ok(vec![ALL_VALUES]);
        };
        let medals = |value: u32| {
            let raised = ending.won.columns().fold(others, |raised, column| {
                raised.and(Multiple(times.0[column].0 * value), column)
            });
            let clear = if size.is_none() {
                Multiple(value)
            } else {
                game.rules.full_clear
            };
            let chests = game.prizes.payout(
                Ending {
                    full_clear: false,
                    ..ending
                },
                &raised,
            );
            (chests
                + if ending.full_clear {
                    clear.into()
                } else {
                    Payout::ZERO
                })
            .medals(bet)
        };
        values.push(
            first_value(|value| medals(value) >= win)..first_value(|value| medals(value) > win),
        );
    }
    values.retain(|range| !range.is_empty());
    values.sort_by_key(|range| range.start);
    values.dedup_by(|later, kept| {
        let overlaps = later.start <= kept.end;
        if overlaps {
            kept.end = kept.end.max(later.end);
        }
        overlaps
    });
    Ok(values)
}

/// The first value from which something holds, or one past them all. A win never falls as a prize rises.
fn first_value(holds: impl Fn(u32) -> bool) -> u32 {
    let Range { mut start, mut end } = ALL_VALUES;
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle) {
            end = middle
        } else {
            start = middle + 1
        }
    }
    start
}

fn common(some: &Values, others: &Values) -> Values {
    let pairs = some.iter().flat_map(|own| {
        others
            .iter()
            .map(|other| own.start.max(other.start)..own.end.min(other.end))
    });
    pairs.filter(|range| !range.is_empty()).collect()
}

/// The value with fewest decimals and, of those, the nearest to the old one.
fn roundest(values: &Values, was: Multiple) -> Option<Multiple> {
    [1000, 100, 10, 1].into_iter().find_map(|step: u32| {
        let nearest_in = |range: &Range<u32>| {
            let (first, last) = (
                range.start.next_multiple_of(step),
                (range.end - 1) / step * step,
            );
            (first <= last).then(|| ((was.0 + step / 2) / step * step).clamp(first, last))
        };
        values
            .iter()
            .filter_map(nearest_in)
            .min_by_key(|value| value.abs_diff(was.0))
            .map(Multiple)
    })
}
