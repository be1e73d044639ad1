//! Which of some arriving games the log already holds.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Asker;
use super::dated::{Dated, Difference, differences};
use super::entry::Entry;
use crate::error::Result;
use crate::game::{Draw, Rules};
use crate::lang::Lang;
use crate::study::originals;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrival {
    log: Vec<Dated>,
    games: Vec<Dated>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Verdict {
    New,
    /// It tells nothing that the log, or an earlier one of the arriving games, does not.
    Known,
    Different {
        /// That of the log's game.
        place: usize,
        /// If not, they may be two games.
        is_sure: bool,
        differences: Vec<Difference>,
        /// What the log's game becomes if the arriving one is preferred.
        amended: Box<Entry>,
    },
}

#[derive(Clone, Copy)]
enum Match {
    Equal,
    /// The place of the log's game.
    Sure(usize),
    Likely(usize),
}

/// A verdict for each arriving game. The surest ways to know a game are tried first.
pub fn verdicts(asker: &Asker<'_>, arrival: Arrival) -> Result<Vec<Verdict>> {
    let mut matcher = Matcher {
        log: &arrival.log,
        games: &arrival.games,
        matches: vec![None; arrival.games.len()],
        is_taken: vec![false; arrival.log.len()],
    };
    matcher.by_time_and_contents();
    matcher.by_draw(&asker.rules, |game| game.entry.card.clone());
    matcher.by_draw(&asker.rules, |_| ());
    matcher.by_time();
    let matched = arrival.games.iter().zip(matcher.matches);
    Ok(matched
        .map(|(game, found)| verdict(asker.lang, &arrival.log, game, found))
        .collect())
}

fn verdict(lang: Lang, log: &[Dated], game: &Dated, found: Option<Match>) -> Verdict {
    let place = match found {
        None => return Verdict::New,
        Some(Match::Equal) => return Verdict::Known,
        Some(Match::Sure(place) | Match::Likely(place)) => place,
    };
    let amended = log[place].amended(game);
    let differences = differences(lang, &log[place].entry, &amended);
    if differences.is_empty() {
        return Verdict::Known;
    }
    Verdict::Different {
        place,
        is_sure: matches!(found, Some(Match::Sure(_))),
        differences,
        amended: Box::new(amended),
    }
}

struct Matcher<'a> {
    log: &'a [Dated],
    games: &'a [Dated],
    /// For each arriving game.
    matches: Vec<Option<Match>>,
    /// For each of the log's games, whether an arriving one is matched with it.
    is_taken: Vec<bool>,
}

impl Matcher<'_> {
    /// Equal games on one day may well be two, so each of the log's stands for only one. Equal
    /// games at one time of day are one.
    fn by_time_and_contents(&mut self) {
        let mut by_contents: FxHashMap<Vec<String>, Vec<usize>> = FxHashMap::default();
        for (place, known) in self.log.iter().enumerate() {
            by_contents.entry(known.contents()).or_default().push(place);
        }
        let mut earlier = FxHashSet::default();
        for (game, found) in self.games.iter().zip(&mut self.matches) {
            let contents = game.contents();
            let mut equals = by_contents.get(&contents).into_iter().flatten().copied();
            let twin =
                equals.find(|&place| !self.is_taken[place] && self.log[place].is_at_time_of(game));
            if let Some(place) = twin {
                self.is_taken[place] = true;
            }
            let is_repeated_row = game.has_clock && !earlier.insert((contents, &game.times));
            if twin.is_some() || is_repeated_row {
                *found = Some(Match::Equal);
            }
        }
    }

    /// The command's rule, as if the arriving games were pasted below the log.
    fn by_draw<C: Eq + Hash>(&mut self, rules: &Rules, card: impl Fn(&Dated) -> C) {
        let all = self.log.iter().chain(self.games).enumerate();
        let drawn: Vec<(usize, &Dated, Draw)> = all
            .filter_map(|(place, game)| Some((place, game, game.draw()?)))
            .collect();
        let played = drawn.iter().map(|(_, game, draw)| (card(game), draw));
        for (&(row, game, _), original) in drawn.iter().zip(originals(played, rules)) {
            let Some(arriving) = row.checked_sub(self.log.len()) else {
                continue;
            };
            let Some(&(place, known, _)) = original.map(|original| &drawn[original]) else {
                continue;
            };
            if place >= self.log.len() || self.matches[arriving].is_some() {
                continue;
            }
            let cards = known.entry.card.as_ref().zip(game.entry.card.as_ref());
            self.matches[arriving] = match cards {
                Some((one, other)) if one != other && self.is_taken[place] => continue,
                Some((one, other)) if one != other => Some(Match::Likely(place)),
                _ => Some(Match::Sure(place)),
            };
            self.is_taken[place] = true;
        }
    }

    /// A game whose balls were mended, or that has none, can be known only by its time.
    fn by_time(&mut self) {
        let unmatched = self.games.iter().zip(&mut self.matches);
        for (game, found) in unmatched.filter(|(_, found)| found.is_none()) {
            let mut free = (0..self.log.len()).filter(|&place| !self.is_taken[place]);
            if let Some(place) = free.find(|&place| may_be_one(&self.log[place], game)) {
                self.is_taken[place] = true;
                *found = Some(Match::Likely(place));
            }
        }
    }
}

/// A day holds many games, so with no time of day they must share their card.
fn may_be_one(known: &Dated, game: &Dated) -> bool {
    if game.entry.date.is_empty() || !known.is_at_time_of(game) {
        return false;
    }
    match (&known.entry.card, &game.entry.card) {
        (Some(one), Some(other)) => one == other,
        _ => known.has_clock && game.has_clock,
    }
}
