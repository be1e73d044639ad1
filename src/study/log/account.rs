//! What a log's games cost and paid, and how much of that was luck.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Time;
use serde::Serialize;

use super::evening::{Luck, Point, Reckoning, Stake, Totals};
use super::record::{Log, Record};
use super::when::{Visit, When, visits};
use crate::error::{Error, Note, NoteKind, Result};
use crate::game::Rules;
use crate::lang::text;
use crate::study::cards::deck::each_index;
use crate::study::cards::model::{kinds, ordinary, ordinary_counts, pays_among};
use crate::study::cards::wins::Payouts;
use crate::study::check::Afresh;
use crate::study::progress::Progress;

/// The games with a bet and no win.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Open {
    pub games: u64,
    pub bet: u64,
}

/// The games whose card or counts are known.
#[derive(Debug, Serialize)]
pub struct ValuedGames {
    #[serde(flatten)]
    pub luck: Luck,
    /// How many of them are valued by our dealer's model.
    pub by_counts: u64,
}

#[derive(Debug, Serialize)]
pub struct EveningTotals {
    /// Its first game's day, as 2026-12-01.
    pub date: Option<String>,
    /// Its first game's.
    #[serde(skip)]
    pub time: Option<Time>,
    #[serde(flatten)]
    pub totals: Totals,
}

#[derive(Debug, Serialize)]
pub struct Account {
    #[serde(flatten)]
    pub totals: Totals,
    pub payout_rate: Option<f64>,
    pub open: Open,
    pub ordinary: Option<Luck>,
    pub valued: Option<ValuedGames>,
    /// Of every game, beside an ordinary machine.
    #[serde(skip)]
    pub course: Vec<Point>,
    /// Of the valued games, beside their cards.
    #[serde(skip)]
    pub valued_course: Vec<Point>,
    pub evenings: Vec<EveningTotals>,
    /// On the first card that could not be valued.
    #[serde(skip)]
    pub note: Option<Note>,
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
        let values = CardPayouts::of(log, rules, progress)?;
        let stake = |&place: &usize| {
            let game = &log.games[place];
            let (bet, win) = game.money()?;
            let card = values.of_game(game);
            Some(Stake { bet, win, card })
        };
        let in_order = visits.iter().flat_map(|visit| &visit.games);
        let reckoning = Reckoning::of(in_order.filter_map(stake), values.ordinary.as_ref());
        let is_by_counts = |game: &&Record| game.card.is_none() && values.of_game(game).is_some();
        let by_counts = staked(log).filter(is_by_counts).count() as u64;
        let open = log.games.iter().filter(|game| game.money().is_none());
        let evening = |visit: &Visit| EveningTotals {
            date: visit.day.map(|day| day.to_string()),
            time: whens[visit.games[0]].and_then(|when| when.time),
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
            totals: reckoning.totals,
            payout_rate: reckoning.totals.payout_rate(),
            open: Open {
                games: open.clone().count() as u64,
                bet: open.filter_map(|game| game.bet).sum(),
            },
            ordinary: reckoning.ordinary,
            valued: reckoning.valued.map(|luck| ValuedGames { luck, by_counts }),
            course: reckoning.course,
            valued_course: reckoning.valued_course,
            evenings: evenings
                .filter(|evening| evening.totals.games > 0)
                .collect(),
            note: values
                .failure
                .map(|error| error.into_note(NoteKind::Incomplete, &consequence)),
        })
    }
}

fn staked(log: &Log) -> impl Iterator<Item = &Record> {
    log.games.iter().filter(|game| game.stake().is_some())
}

/// What the cards of a log's games pay. Each is solved once, and one that fails stops no other.
#[derive(Default)]
struct CardPayouts {
    /// By their places among the log's cards.
    cards: BTreeMap<usize, Payouts>,
    /// By their counts of crystals and colours.
    kinds: BTreeMap<(u64, u64), Payouts>,
    ordinary: Option<Payouts>,
    failure: Option<Error>,
}

impl CardPayouts {
    fn of(log: &Log, rules: &Rules, progress: Progress<'_>) -> Result<CardPayouts> {
        let mut values = CardPayouts::default();
        if staked(log).next().is_none() {
            return Ok(values);
        }
        let places: BTreeSet<usize> = staked(log).filter_map(|game| game.card).collect();
        let places = Vec::from_iter(places);
        let count = places.len() as u64;
        let solve = |index: u64| {
            let place = places[index as usize - 1];
            let card = &log.cards[place];
            let payouts = pays_among(&card.game, count, &Afresh);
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

        let unwritten = staked(log).filter(|game| game.card.is_none());
        let mut counted = unwritten
            .filter_map(|game| game.crystals.zip(game.colours))
            .peekable();
        let has_counts = counted.peek().is_some();
        let wanted = counted.chain(ordinary_counts()).collect();
        let kinds = match kinds(&wanted, &rules.on_an_even_wheel(), progress) {
            // No game is the worse for a model that fails, unless it was to be valued by it.
            Err(_) if !has_counts => Vec::new(),
            kinds => values.unless_failed(kinds).unwrap_or_default(),
        };
        values.ordinary = ordinary(&kinds);
        for kind in kinds {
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
