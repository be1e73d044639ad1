//! `check`

use clap::Command;

use super::{Context, DISAGREES, args};
use crate::error::{Result, note};
use crate::input::read_log;
use crate::lang::Lang;
use crate::report::{check, json};
use crate::study::{Check, Returns};

pub fn command(lang: Lang) -> Command {
    let about = ["Test the assumed rules against recorded games", "実際のゲームの記録で、仮定したルールを検証します"];
    let log = [
        "CSV with the columns card, balls, and any of chests, bet, win",
        "CSV。列は カード、入賞番号 と、宝箱、BET、WIN（任意）",
    ];
    args::command(lang, "check", about, &["check my-games.csv"]).arg(args::file(lang, "LOG", log).required(true))
}

pub fn run(context: &mut Context) -> Result<()> {
    let (rules, path) = (context.rules()?, context.input("LOG").unwrap_or_default());
    let (log, name) = (read_log(&path, &rules, &mut context.notes)?, path.to_string_lossy());
    if log.records.iter().all(|record| record.chests.is_none() && record.stake.is_none()) {
        context.notes.push(
            note!(
                "no chests or wins are recorded, so the log tests nothing",
                "宝箱も WIN も記録されていないので、何も検証できません"
            )
            .within(&name),
        );
    }
    context.start_threads()?;
    let games: Vec<_> = log.cards.iter().map(|card| &card.game).collect();
    let result = Check::run(&games, &log.records, &rules).map_err(|error| error.within(&name))?;
    let returns = Returns::of(&games, &log.records).unwrap_or_else(|_| {
        context.notes.push(note!(
            "a card is too large to solve, so no exact payout rate is given",
            "大きすぎるカードがあるため、ペイアウト率の理論値は表示しません"
        ));
        None
    });
    if !result.misses.is_empty() {
        context.exit = DISAGREES;
    }
    context.deliver(
        None,
        || json::check(&log, &result, returns),
        |lang| check::report(lang, &name, &log, &rules, &result, returns),
    )
}
