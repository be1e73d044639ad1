//! What a log's games cost and paid, and how much of that was luck.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::check::{Afresh, Solver};
use super::deck::each_index;
use super::evening::{Point, Stake, course};
use super::glance::kinds;
use super::progress::Progress;
use super::record::{Log, Record};
use super::when::{Visit, When, visits};
use super::wins::Payouts;
use crate::error::{Error, Note, NoteKind, Result};
use crate::game::Rules;
use crate::lang::text;

/// A chart has no room for more.
const MOST_POINTS: usize = 300;

/// The sums of some games that each have a bet and a win.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub games: u64,
    pub bet: u64,
    pub win: u64,
    pub net: i64,
}

/// The games with a bet and no win.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Open {
    pub games: u64,
    pub bet: u64,
}

/// The games whose card or counts are known.
#[derive(Debug, Serialize)]
pub struct Valued {
    #[serde(flatten)]
    pub totals: Totals,
    /// The medals that they would win in all, on average.
    pub worth: f64,
    /// The 5th and 95th percentiles of that total.
    pub low: f64,
    pub high: f64,
    /// How many of them are valued by our dealer's model.
    pub by_counts: u64,
    /// Each point comes with the games played by then.
    #[serde(skip)]
    pub course: Vec<(usize, Point)>,
}

#[derive(Debug, Serialize)]
pub struct Evening {
    /// Its first game's day, as 2026-12-01.
    pub date: Option<String>,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Debug, Serialize)]
pub struct Account {
    #[serde(flatten)]
    pub totals: Totals,
    pub payout_rate: Option<f64>,
    pub open: Open,
    pub valued: Option<Valued>,
    pub evenings: Vec<Evening>,
    /// On the first card that could not be valued.
    #[serde(skip)]
    pub note: Option<Note>,
}

impl Totals {
    pub fn of(stakes: impl Iterator<Item = (u64, u64)>) -> Totals {
        let mut totals = Totals::default();
        for (bet, win) in stakes {
            totals.games += 1;
            totals.bet += bet;
            totals.win += win;
            totals.net += win as i64 - bet as i64;
        }
        totals
    }

    pub fn payout_rate(self) -> Option<f64> {
        (self.bet > 0).then(|| self.win as f64 / self.bet as f64)
    }
}

impl Account {
    /// `whens` has a place for each of the log's games.
    pub fn of(
        log: &Log,
        whens: &[Option<When>],
        rules: &Rules,
        progress: Progress<'_>,
    ) -> Result<Account> {
        let visits = visits(whens);
        let in_order = visits.iter().flat_map(|visit| &visit.games);
        let (settled, open): (Vec<&Record>, Vec<&Record>) = in_order
            .map(|&place| &log.games[place])
            .partition(|game| game.money().is_some());
        let totals = Totals::of(settled.iter().filter_map(|game| game.money()));
        let values = Values::of(log, &settled, rules, progress)?;
        let evening = |visit: &Visit| Evening {
            date: visit.day.map(|day| day.to_string()),
            totals: Totals::of(
                visit
                    .games
                    .iter()
                    .filter_map(|&place| log.games[place].money()),
            ),
        };
        let evenings = visits.iter().map(evening);
        let consequence = text!(
            "such games count in the totals, but not in the cards' worth",
            "こうしたゲームは収支には数えますが、期待値には含めません"
        );
        Ok(Account {
            totals,
            payout_rate: totals.payout_rate(),
            open: Open {
                games: open.len() as u64,
                bet: open.iter().filter_map(|game| game.bet).sum(),
            },
            valued: Valued::of(&settled, &values),
            evenings: evenings
                .filter(|evening| evening.totals.games > 0)
                .collect(),
            note: values
                .failure
                .map(|error| error.into_note(NoteKind::Incomplete, &consequence)),
        })
    }
}

impl Valued {
    /// The games are in the order played.
    fn of(games: &[&Record], values: &Values) -> Option<Valued> {
        let mut stakes = Vec::new();
        let mut by_counts = 0;
        for game in games {
            if let Some((card, (bet, win))) = values.of_game(game).zip(game.stake()) {
                stakes.push(Stake { bet, win, card });
                by_counts += u64::from(game.card.is_none());
            }
        }
        if stakes.is_empty() {
            return None;
        }
        let totals = Totals::of(stakes.iter().map(|stake| (stake.bet, stake.win)));
        let every = stakes.len().div_ceil(MOST_POINTS);
        let points = course(&stakes, every);
        let end = points[points.len() - 1];
        let played = (0..stakes.len()).step_by(every).chain([stakes.len()]);
        let bet = totals.bet as f64;
        Some(Valued {
            totals,
            worth: end.worth + bet,
            low: end.low + bet,
            high: end.high + bet,
            by_counts,
            course: played.zip(points).collect(),
        })
    }
}

/// What the cards of some games pay. Each is solved once, and one that fails stops no other.
#[derive(Default)]
struct Values {
    /// By their places among the log's cards.
    cards: BTreeMap<usize, Payouts>,
    /// By their counts of crystals and colours.
    kinds: BTreeMap<(u64, u64), Payouts>,
    failure: Option<Error>,
}

impl Values {
    fn of(log: &Log, games: &[&Record], rules: &Rules, progress: Progress<'_>) -> Result<Values> {
        let mut values = Values::default();
        let places: BTreeSet<usize> = games.iter().filter_map(|game| game.card).collect();
        let places = Vec::from_iter(places);
        let count = places.len() as u64;
        let solve = |index: u64| {
            let place = places[index as usize - 1];
            let card = &log.cards[place];
            let payouts = Afresh.payouts(&card.game).map(Payouts::new);
            progress(1, count);
            Ok((
                place,
                payouts.map_err(|error| error.within(card.label.origin())),
            ))
        };
        each_index(count, solve, |(place, payouts)| {
            let payouts = values.unless_failed(payouts);
            values.cards.extend(payouts.map(|payouts| (place, payouts)));
        })?;

        let unwritten = games.iter().filter(|game| game.card.is_none());
        let wanted = unwritten.filter_map(|game| game.crystals.zip(game.colours));
        let kinds = kinds(&wanted.collect(), &rules.on_an_even_wheel());
        for kind in values.unless_failed(kinds).unwrap_or_default() {
            values.kinds.insert(kind.counts(), kind.pays());
        }
        Ok(values)
    }

    fn unless_failed<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome
            .map_err(|error| self.failure.get_or_insert(error))
            .ok()
    }

    fn of_game(&self, game: &Record) -> Option<&Payouts> {
        match game.card {
            Some(place) => self.cards.get(&place),
            None => self.kinds.get(&game.crystals.zip(game.colours)?),
        }
    }
}
