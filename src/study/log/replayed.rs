//! Every game of a log, played again beside what was recorded of it.

use rayon::prelude::*;

use super::record;
use super::record::UNSEEN;
use crate::error::Result;
use crate::game::{
    Chests, Game, OddsUp, OtherFall, PayoutRange, Pick, Reading, Rules, Standing, play_draw,
};
use crate::study::card::labelled::LabelledCard;
use crate::study::check::{Miss, Testable, TestableLog, misses_under, possible_wins};

pub struct Replayed {
    pub won: Chests,
    pub full_clear: bool,
    pub payout: PayoutRange,
    pub picks: Vec<Pick>,
    pub other_fall: Option<OtherFall>,
    pub is_cut_short: bool,
    /// None if no result is recorded, or if the balls that decided it are not.
    pub agrees: Option<bool>,
    /// What was expected, if it does not agree.
    pub miss: Option<Miss>,
}

/// In the order of the log's games, whose cards are under `rules`.
pub fn replay_all(log: &TestableLog, rules: &Rules) -> Result<Vec<Replayed>> {
    let replay = |logged: &Testable| Replayed::of(&log.cards[logged.card].game, logged);
    let mut all: Vec<Replayed> = log.games.par_iter().map(replay).collect::<Result<_>>()?;
    for miss in misses_under(log, Reading::of(rules))? {
        let (replayed, logged) = (&mut all[miss.game], &log.games[miss.game]);
        // Later balls can win more chests, but cannot take one back.
        let lacks = |recorded: Chests| miss.chests.columns().any(|won| !recorded.has(won));
        if !replayed.is_cut_short || logged.chests.is_some_and(lacks) {
            replayed.agrees = Some(false);
            replayed.miss = Some(miss);
        }
    }
    Ok(all)
}

/// The log's draws on one card. What they won on another card says nothing of this one.
pub fn on_card(mut log: record::Log, card: LabelledCard) -> record::Log {
    for game in &mut log.games {
        if game
            .card
            .is_some_and(|own| log.cards[own].game.card != card.game.card)
        {
            game.chests = None;
            game.raised = None;
            game.chest_odds = None;
            game.win = None;
        }
        game.card = Some(0);
    }
    log.cards = vec![card];
    log
}

impl Replayed {
    fn of(game: &Game, logged: &Testable) -> Result<Replayed> {
        game.check_draw(&logged.draw)?;
        let standing = play_draw(game, &logged.draw);
        let picks = picks_of(game, &standing, logged);
        let standing = picked(standing, &picks);
        let ending = standing.ending();
        let is_cut_short = logged.is_cut_short && !ending.full_clear;
        Ok(Replayed {
            won: ending.won,
            full_clear: ending.full_clear,
            payout: PayoutRange::of(&game.prizes, ending)?,
            picks,
            other_fall: OtherFall::of(game, &logged.draw),
            is_cut_short,
            agrees: (logged.is_tested() && !is_cut_short).then_some(true),
            miss: None,
        })
    }
}

/// The raised chests as picks. A log has them in any order, so this takes the first order that the
/// odds-ups allow, and prefers one that can give the recorded win. There are none if no order fits.
fn picks_of(game: &Game, standing: &Standing, logged: &Testable) -> Vec<Pick> {
    /// A real game has far fewer, and the orders of more would be too many to try.
    const MOST_ODDS_UPS: usize = 7;
    let Some(raised) = logged
        .raised
        .as_ref()
        .filter(|raised| raised.len() <= MOST_ODDS_UPS)
    else {
        return Vec::new();
    };
    let orders = orders(&standing.odds_ups, raised);
    let gives_the_win = |order: &&Vec<Pick>| {
        let picked = picked(standing.clone(), order);
        let wins = |(bet, win)| {
            possible_wins(&game.prizes, picked.ending(), bet).is_ok_and(|wins| wins.contains(&win))
        };
        logged.stake().is_some_and(wins)
    };
    let best = orders.iter().find(gives_the_win).or(orders.first());
    best.cloned().unwrap_or_default()
}

fn picked(mut standing: Standing, picks: &[Pick]) -> Standing {
    for (odds_up, pick) in standing.odds_ups.iter_mut().zip(picks) {
        odds_up.eligible = pick.map_or(odds_up.eligible, |chest| Chests::only(chest - 1));
    }
    standing
}

fn orders(odds_ups: &[OddsUp], raised: &[usize]) -> Vec<Vec<Pick>> {
    let Some((first, later)) = odds_ups.split_first() else {
        return vec![Vec::new(); usize::from(raised.is_empty())];
    };
    let mut all = Vec::new();
    for (place, &chest) in raised.iter().enumerate() {
        let pick = (chest != UNSEEN).then_some(chest);
        if raised[..place].contains(&chest)
            || pick.is_some_and(|chest| !first.eligible.has(chest - 1))
        {
            continue;
        }
        let others = [&raised[..place], &raised[place + 1..]].concat();
        all.extend(
            orders(later, &others)
                .into_iter()
                .map(|rest| [vec![pick], rest].concat()),
        );
    }
    all
}
