//! Which of some arriving games the log already holds.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Asker;
use super::dated::{Closeness, Dated, Difference, differences};
use super::dates::Now;
use super::entry::Entry;
use crate::error::Result;
use crate::game::{Draw, Rules};
use crate::lang::Lang;
use crate::study::originals;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrival {
    log: Vec<Entry>,
    /// The id under which each of the log's games is exported.
    ids: Vec<String>,
    /// With their dates as they were typed.
    games: Vec<Entry>,
    now: Now,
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
    let log = Dated::all(arrival.log, arrival.now.today());
    let games = Dated::all(arrival.games, arrival.now.today());
    let mut matcher = Matcher {
        log: &log,
        games: &games,
        matches: vec![None; games.len()],
        is_taken: vec![false; log.len()],
    };
    matcher.by_id(&arrival.ids);
    matcher.by_earlier_row();
    matcher.by_time_and_contents();
    matcher.by_draw(&asker.rules, |game| game.entry.card.clone());
    matcher.by_draw(&asker.rules, |_| ());
    matcher.by_time();
    let matched = games.iter().zip(matcher.matches);
    Ok(matched
        .map(|(game, found)| verdict(asker.lang, &log, game, found))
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
    fn by_id(&mut self, ids: &[String]) {
        let places: FxHashMap<&String, usize> = ids.iter().zip(0..self.log.len()).collect();
        for (game, found) in self.games.iter().zip(&mut self.matches) {
            if let Some(&place) = game.entry.game_id.as_ref().and_then(|id| places.get(id)) {
                self.is_taken[place] = true;
                *found = Some(Match::Sure(place));
            }
        }
    }

    /// Two equal games may be played in one minute, but not in one second.
    fn by_earlier_row(&mut self) {
        let mut earlier = FxHashSet::default();
        for (game, found) in self.games.iter().zip(&mut self.matches) {
            let start = game.when.map(|when| when.start());
            let has_seconds = start.is_some_and(|start| start.second() != 0);
            if has_seconds && !earlier.insert((game.contents(), start, &game.entry.game_id)) {
                *found = Some(Match::Equal);
            }
        }
    }

    /// Equal games may well be two, so each of the log's stands for only one.
    fn by_time_and_contents(&mut self) {
        let mut by_contents: FxHashMap<Vec<String>, Vec<usize>> = FxHashMap::default();
        for (place, known) in self.log.iter().enumerate() {
            by_contents.entry(known.contents()).or_default().push(place);
        }
        for closeness in [Closeness::Second, Closeness::Minute, Closeness::Day] {
            let unmatched = self.games.iter().zip(&mut self.matches);
            for (game, found) in unmatched.filter(|(_, found)| found.is_none()) {
                let is_twin = |&&place: &&usize| {
                    let known = &self.log[place];
                    !self.is_taken[place]
                        && !came_with_two_ids(known, game)
                        && known.is_at_time_of(game, closeness)
                };
                let equals = by_contents.get(&game.contents());
                if let Some(&place) = equals.into_iter().flatten().find(is_twin) {
                    self.is_taken[place] = true;
                    *found = Some(Match::Equal);
                }
            }
        }
    }

    /// The command's rule, as if the arriving games were pasted below the log.
    fn by_draw<C: Eq + Hash>(&mut self, rules: &Rules, card: impl Fn(&Dated) -> C) {
        let all = self.log.iter().chain(self.games).enumerate();
        let drawn: Vec<(usize, &Dated, Draw)> = all
            .filter_map(|(place, game)| Some((place, game, game.draw(rules)?)))
            .collect();
        let played = drawn.iter().map(|(_, game, draw)| (card(game), draw));
        for (&(row, game, _), original) in drawn.iter().zip(originals(played, rules)) {
            let Some(arriving) = row.checked_sub(self.log.len()) else {
                continue;
            };
            let Some(&(place, known, _)) = original.map(|original| &drawn[original]) else {
                continue;
            };
            let is_matched = self.matches[arriving].is_some();
            if place >= self.log.len() || is_matched || came_with_two_ids(known, game) {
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

/// A game that came with no id may be any: an earlier export brought it from another phone.
fn came_with_two_ids(known: &Dated, game: &Dated) -> bool {
    known.entry.game_id.is_some() && game.entry.game_id.is_some()
}

/// A day holds many games, so with no time of day they must share their card.
fn may_be_one(known: &Dated, game: &Dated) -> bool {
    let is_at_its_time = known.is_at_time_of(game, Closeness::Minute);
    if game.entry.date.is_empty() || !is_at_its_time || came_with_two_ids(known, game) {
        return false;
    }
    match (&known.entry.card, &game.entry.card) {
        (Some(one), Some(other)) => one == other,
        _ => known.has_clock() && game.has_clock(),
    }
}
