//! Looks for one prize that, changed, would explain a whole log.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::amounts::{Amounts, Prize};
use super::clue::Clue;
use super::log::Log;
use super::values::Values;
use crate::error::Result;
use crate::game::{Multiple, Reading, Rules, play_draw};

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

/// `missed` are the places of the games that the reading does not explain, ascending.
pub fn hints(log: &Log, rules: &Rules, reading: Reading, missed: &[usize]) -> Result<Vec<Hint>> {
    if missed.is_empty() {
        return Ok(Vec::new());
    }
    let amounts = Amounts::of(rules);
    let sizes = rules.odds_up.keys().copied().map(Some).chain([None]);
    let prize = |size: Option<usize>| size.map_or(Prize::FullClear, Prize::OddsUp);
    let mut suspects: Vec<_> = sizes.map(|size| (size, Values::all())).collect();

    // The missed games come first, since they clear most suspects at once.
    let explained = (0..log.games.len()).filter(|place| missed.binary_search(place).is_err());
    for place in missed.iter().copied().chain(explained) {
        let logged = &log.games[place];
        let game = log.cards[logged.card].game.under(reading);
        let standing = play_draw(&game, &logged.draw);
        let Some(clue) = Clue::of(&game, standing.ending(), logged)? else {
            return Ok(Vec::new());
        };
        for (size, values) in &mut suspects {
            *values = values.common(&clue.values(prize(*size), reading.odds_up_mode, &amounts));
        }
        suspects.retain(|(_, values)| !values.is_empty());
        if suspects.is_empty() {
            break;
        }
    }

    let hint = |(size, values): (Option<usize>, Values)| {
        let was = amounts[prize(size)];
        Some(Hint {
            size,
            was,
            value: values.roundest(was)?,
            games: missed.len(),
        })
    };
    Ok(suspects.into_iter().filter_map(hint).collect())
}
