//! What the page's log says of the rules and of the wheel.

use std::sync::LazyLock;

use serde::Serialize;

use super::Asker;
use super::entry::Entry;
use super::log::{FIRST_ROW, as_source, rows};
use super::remembered::Remembered;
use crate::error::{Address, Result};
use crate::input::{NoFiles, read_draws, read_log};
use crate::report::{html, json, topics};
use crate::study::check::{Afresh, Check, Miss};
use crate::study::{QUIET, WheelTest};

static SOLVER: LazyLock<Remembered<Afresh>> = LazyLock::new(|| Remembered::new(Afresh));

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

pub fn check(asker: &Asker<'_>, games: Vec<Entry>) -> Result<Checked> {
    let rules = &asker.rules;
    let mut notes = Vec::new();
    let mut source = as_source(&rows(&games));
    // In a sheet a game's line is its row, which leads back to its entry past any repeats.
    source.corner = Some(Address { row: 1, column: 1 });
    let log = read_log(&source, &[], &mut NoFiles, rules, &mut notes)?;
    let mut check = Check::run(&log, rules, &mut notes, QUIET)?;
    // Solving every card under weights would take minutes.
    if rules.pocket_weights.is_none() {
        check.add_rates(&log, rules, &*SOLVER, &mut notes, QUIET);
    }
    let fitted = &check.fitted;
    let is_worth_offering = !fitted.is_poor(&log) && fitted.rules != *rules;
    let report = topics::check::report(asker.lang, "", &log, rules, &check);
    let place = |miss: &Miss| log.games[miss.game].line - FIRST_ROW;
    Ok(Checked {
        conclusion: Conclusion {
            html: html::sections(&report).into_string(),
            rules: is_worth_offering.then(|| json::rules_file(&fitted.rules)),
        },
        missed: fitted.misses.iter().map(place).collect(),
    })
}

pub fn wheel(asker: &Asker<'_>, games: Vec<Entry>) -> Result<Conclusion> {
    let rules = &asker.rules;
    let log = read_draws(&as_source(&rows(&games)), rules, &mut Vec::new())?;
    let test = WheelTest::of(&log.draws, rules)?;
    let weighted = test.over(rules);
    let is_worth_offering = test.is_uneven() && weighted != *rules;
    let report = topics::wheel::report(asker.lang, "", &test, &log.caveats);
    Ok(Conclusion {
        html: html::sections(&report).into_string(),
        rules: is_worth_offering.then(|| json::rules_file(&weighted)),
    })
}
