//! `simulate`

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Command;

use super::progress::with_progress;
use super::{Context, INTERRUPTED, args};
use crate::error::{Result, note};
use crate::input::fraction;
use crate::lang::Lang;
use crate::odds::{MAX_GAMES, Plan};
use crate::report::{json, simulation};

const DEFAULT_GAMES: u64 = 10_000_000;

static STOP: AtomicBool = AtomicBool::new(false);

pub fn command(lang: Lang) -> Command {
    let about =
        ["Estimate a card's odds by playing random games", "ランダムに試行してペイアウト率と全消し率を推定します"];
    let precision = [
        "Stop once the payout rate's 95% interval is within\n+/- this; --games is then the most to play",
        "ペイアウト率の95%信頼区間がこの誤差に収まるまで\n試行します。--games は上限になります",
    ];
    args::command(lang, "simulate", about, &["simulate my-card.txt --games 1e9 --seed 1", "simulate --precision 0.001"])
        .args([
            args::card(lang),
            args::option(
                lang,
                "games",
                "N",
                ["Games to play, as 10_000 or 1e9 (default: 1e7)", "試行回数。10_000 や 1e9 も可（既定: 1000万）"],
            ),
            args::option(lang, "precision", "P", precision),
            args::seed(lang),
            args::html(lang),
        ])
}

pub fn run(context: &mut Context) -> Result<()> {
    let precision = context.read("precision", fraction)?;
    let games =
        context.whole("games", 1..=MAX_GAMES)?.unwrap_or(if precision.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
    let (seed, rules) = (context.seed()?, context.rules()?);
    let subject = context.card(&rules)?;
    let page = context.output("html")?;
    context.start_threads()?;
    // Without a handler Ctrl-C still ends the run, only with no report.
    let _ = ctrlc::set_handler(|| STOP.store(true, Relaxed));
    let result = with_progress(context.lang, |progress| {
        Plan { games, seed, precision, stop: &STOP, progress }.run(&subject.game)
    });
    if result.interrupted {
        context.exit = INTERRUPTED;
        context.repeat.extend(["--games".into(), result.games.to_string().into()]);
        context.notes.push(note!(
            "interrupted; the report covers the games finished so far",
            "中断しました。ここまでの結果を表示します"
        ));
    } else if precision.is_some_and(|precision| result.intervals.payout_rate.reach(result.odds.payout_rate) > precision)
    {
        context.notes.push(note!(
            "--games ran out before --precision was reached",
            "--precision の精度に届く前に --games の回数に達しました"
        ));
    }
    context.deliver(page, || json::line(&result), |lang| simulation::report(lang, &subject, &result))
}
