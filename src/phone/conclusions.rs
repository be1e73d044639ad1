//! What the page's log says of the rules and of the wheel.

use serde::Serialize;

use super::Asker;
use super::entry::{Entry, EntryForm, FIRST_ROW, read_forms};
use super::remembered::SOLVER;
use crate::error::{Error, ErrorKind, Note, NoteKind, Place, Result};
use crate::game::Rules;
use crate::input::Purpose;
use crate::lang::text;
use crate::report::{html, json, topics};
use crate::study::check::{CheckedLog, Miss, Solver, TestableLog};
use crate::study::log::record;
use crate::study::{QUIET, WheelTest};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conclusion {
    html: String,
    /// The rules file that the log points to, if those are not the rules in force.
    rules: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    conclusion: Conclusion,
    /// The places, among the games asked about, of those that do not fit.
    missed: Vec<usize>,
}

/// The games are named by their dates, so the page gives each of them one.
pub fn check(asker: &Asker<'_>, games: Vec<Entry>) -> Result<Checked> {
    let rules = &asker.rules;
    let log = TestableLog::of(read(games, Purpose::Rules, rules)?);
    // Solving every card under weights would take minutes.
    let solver = (!rules.is_slow_to_solve()).then_some(&*SOLVER as &dyn Solver);
    let check = CheckedLog::run(&log, rules, solver, QUIET)?;
    let fitted = &check.fitted;
    let report = topics::check::report(asker.lang, "", &log, rules, &check, false);
    let place = |miss: &Miss| log.games[miss.game].line - FIRST_ROW;
    Ok(Checked {
        conclusion: Conclusion {
            html: html::sections(&report).into_string(),
            rules: fitted
                .news(rules)
                .map(|advised| json::rules_file(&advised.rules)),
        },
        missed: fitted.misses.iter().map(place).collect(),
    })
}

pub fn wheel(asker: &Asker<'_>, games: Vec<Entry>) -> Result<Conclusion> {
    let rules = &asker.rules;
    let log = read(games, Purpose::Wheel, rules)?;
    let test = WheelTest::of(&log.draws(), rules)?;
    let weighted = test.over(rules);
    let is_worth_offering = test.is_uneven() && weighted != *rules;
    let report = topics::wheel::report(asker.lang, "", &test, &log.caveats());
    Ok(Conclusion {
        html: html::sections(&report).into_string(),
        rules: is_worth_offering.then(|| json::rules_file(&weighted)),
    })
}

/// Takes the balls from the games that were played in other lottas, and says so.
fn in_these_lottas(mut games: Vec<Entry>, rules: &Rules) -> Result<(Vec<Entry>, Option<Note>)> {
    let is_other = |game: &&mut Entry| !game.fits(rules);
    let mut count = 0;
    for game in games.iter_mut().filter(is_other) {
        game.balls = None;
        count += 1;
    }
    let why = text!(
        "games played with other balls than \"Balls in each lotta\" in Settings are left out: {count}",
        "設定の「ロッタごとのボール数」と合わない{count}ゲームは除きました"
    );
    if count > 0 && games.iter().all(|game| game.balls.is_none()) {
        return Err(Error::new(ErrorKind::Mismatch, why));
    }
    Ok((
        games,
        (count > 0).then(|| Note::new(NoteKind::LogCaveat, why)),
    ))
}

/// A game's line is its row, which leads back to its entry past any repeats.
fn read(games: Vec<Entry>, purpose: Purpose, rules: &Rules) -> Result<record::Log> {
    let (games, other_lottas) = in_these_lottas(games, rules)?;
    let forms: Vec<EntryForm> = games.iter().map(Entry::typed).collect();
    let mut log = read_forms(&forms, purpose, rules)
        .map_err(|error| error.placed(|place| name_by_date(place, &games)))?;
    log.notes.extend(other_lottas);
    Ok(log)
}

/// The player sees no cells, so an error names its game instead.
fn name_by_date(place: &mut Place, games: &[Entry]) {
    let index = place.cell.and_then(|cell| cell.row.checked_sub(FIRST_ROW));
    let game = index.and_then(|index| games.get(index));
    *place = Place {
        origin: game.map(|game| game.date.clone()),
        ..Place::default()
    };
}
