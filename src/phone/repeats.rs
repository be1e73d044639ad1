//! Which of some arriving games the log already holds.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Asker;
use super::dated::{Closeness, Dated, Difference, differences};
use super::dates::Now;
use super::entry::Entry;
use crate::error::Result;
use crate::game::{Draw, Rules};
use crate::lang::Lang;
use crate::study::{Identity, originals};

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
    /// It equals one of the log's games in time and contents, so only the player can know.
    Alike,
    Different {
        /// That of the known game, among the log's and then the arriving ones.
        place: usize,
        /// If not, they share only their time.
        is_sure: bool,
        differences: Vec<Difference>,
        /// What the log's game becomes if the arriving one is preferred.
        amended: Box<Entry>,
    },
}

#[derive(Clone, Copy)]
enum Match {
    Alike,
    /// The place of the known game.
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
    matcher.by_identity(&arrival.ids, &asker.rules);
    matcher.by_time_and_contents();
    matcher.by_time();
    let all: Vec<&Dated> = log.iter().chain(&games).collect();
    let matched = games.iter().zip(matcher.matches);
    Ok(matched
        .map(|(game, found)| verdict(asker.lang, &all, game, found))
        .collect())
}

fn verdict(lang: Lang, all: &[&Dated], game: &Dated, found: Option<Match>) -> Verdict {
    let place = match found {
        None => return Verdict::New,
        Some(Match::Alike) => return Verdict::Alike,
        Some(Match::Sure(place) | Match::Likely(place)) => place,
    };
    let amended = all[place].amended(game);
    let differences = differences(lang, &all[place].entry, &amended);
    let is_sure = matches!(found, Some(Match::Sure(_)));
    if differences.is_empty() {
        return if is_sure {
            Verdict::Known
        } else {
            Verdict::Alike
        };
    }
    Verdict::Different {
        place,
        is_sure,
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
    /// The command's rule, as if the arriving games were pasted below the log.
    fn by_identity(&mut self, ids: &[String], rules: &Rules) {
        let arriving: FxHashSet<&String> = self
            .games
            .iter()
            .flat_map(|game| &game.entry.game_id)
            .collect();
        let all = || self.log.iter().chain(self.games);
        let draws: Vec<Option<Draw>> = all().map(|game| game.draw(rules)).collect();
        let identities = all().zip(&draws).enumerate().map(|(place, (game, draw))| {
            // A game that came with no id may be exported under another by another phone.
            let exported = ids.get(place).filter(|id| arriving.contains(id));
            Identity {
                id: exported.or(game.entry.game_id.as_ref()).map(String::as_str),
                card: game.entry.card.as_deref(),
                draw: draw.as_ref(),
            }
        });
        let originals = originals(&Vec::from_iter(identities), rules);
        for (found, original) in self.matches.iter_mut().zip(&originals[self.log.len()..]) {
            *found = original.map(Match::Sure);
            if let Some(is_taken) = original.and_then(|place| self.is_taken.get_mut(place)) {
                *is_taken = true;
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
                    *found = Some(Match::Alike);
                }
            }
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
