//! What else is worth recording.

use crate::lang::{join, tr};
use crate::report::blocks::Report;
use crate::study::check::{Fitted, Testable, TestableLog};

/// It asks only for what most games of the log lack, the most telling first.
pub fn add(report: &mut Report, log: &TestableLog, fitted: &Fitted) {
    let lang = report.lang;
    let mut lacking = Vec::new();
    if lacks(log, |game| game.stake().is_some()) {
        lacking.push(lang.pick("the bet and the win", "BET と WIN"));
    }
    if lacks(log, |game| game.chests.is_some()) {
        lacking.push(lang.pick("the chests won", "獲得した宝箱"));
    }
    // The odds shown tell only of prizes, which a poor fit cannot use yet. Where some are
    // unsettled, the conclusion has asked for them.
    if lacks_odds(log) && !fitted.is_poor && fitted.unsettled.is_none() {
        lacking.push(lang.pick(
            "the odds that the chests show at the end (chest_odds)",
            "終了時の全宝箱のオッズ（宝箱オッズ）",
        ));
    }
    if !lacking.is_empty() {
        report.aside(tr!(
            lang,
            "Each game tells more if you also record {lacking}.",
            "{lacking}も記録すると、少ないゲーム数で分かります。",
            lacking = join(lacking, lang.pick(", and ", "、"))
        ));
    }
}

pub fn lacks_odds(log: &TestableLog) -> bool {
    lacks(log, |game| game.chest_odds.is_some())
}

fn lacks(log: &TestableLog, has: fn(&Testable) -> bool) -> bool {
    let having = log.games.iter().filter(|game| has(game)).count();
    2 * having < log.games.len()
}
