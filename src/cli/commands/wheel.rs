//! `wheel`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Exports;
use crate::cli::context::Context;
use crate::cli::files::{open, own_name, sheet_of};
use crate::cli::help::{examples, help, word};
use crate::cli::own::Kind;
use crate::error::{Result, note};
use crate::input::{MAX_LOG_BYTES, read_draws};
use crate::report::{json, topics};
use crate::study::WheelTest;

#[derive(Args)]
#[command(about = word("Test whether the wheel is uneven", "入賞番号の記録から、ホイールの偏りを検定します"))]
#[command(after_help = examples(&["wheel my-games.xlsx", "wheel tracker.json --save-rules my-wheel.json"]))]
pub struct Wheel {
    #[arg(help = help(
        "A workbook or CSV with the column balls, or AnimaTracker's export",
        "入賞番号の列がある Excel のブックか CSV、または AnimaTracker の書き出しファイル",
    ))]
    log: PathBuf,
    #[arg(long, value_name = "FILE", help = help("Write the rules with these weights as a rules file", "推定した重みをルールファイルに保存します"))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: Wheel, context: &mut Context) -> Result<()> {
    let (rules, (path, sheet)) = (context.rules()?, sheet_of(&args.log));
    rules.check()?;
    context.reads(&args.log);
    let draws = read_draws(
        open(path, MAX_LOG_BYTES)?.log(sheet)?,
        &rules,
        &mut context.notes,
    )?;
    let (saved, outputs) = (
        context.output(Kind::Rules, args.save_rules.as_deref())?,
        context.outputs(&args.exports, None)?,
    );
    let test = WheelTest::of(&draws, &rules)?;
    if !test.has_enough_games() {
        let needed = test.games_needed;
        context.notes.push(note!(
            Incomplete,
            "too few games for the test, which needs {needed}",
            "検定にはゲーム数が足りません（{needed}ゲーム以上必要です）"
        ));
    }
    context.save_rules(saved, &test.over(&rules))?;
    context.deliver(
        outputs,
        || json::line(&test),
        |lang| topics::wheel::report(lang, &own_name(&args.log), &test),
    )
}
