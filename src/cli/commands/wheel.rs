//! `wheel`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Exports;
use crate::cli::args::help::{examples, help, word};
use crate::cli::files::own::OutputKind;
use crate::cli::files::own_name;
use crate::cli::reading::ReadingStage;
use crate::error::{Result, note};
use crate::input::Purpose;
use crate::report::{json, topics};
use crate::study::WheelTest;

#[derive(Args)]
#[command(about = word(
    "Test whether the wheel is uneven",
    "入賞番号の記録から、ホイールの偏りを調べます",
))]
#[command(after_help = examples(&[
    "wheel my-games.xlsx",
    "wheel tracker.json --save-rules my-wheel.json",
]))]
pub struct WheelArgs {
    #[arg(help = help(
        "A workbook or CSV with the column balls, or AnimaTracker's export",
        "入賞番号の列がある Excel のブックか CSV、または AnimaTracker の書き出しファイル",
    ))]
    log: PathBuf,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Write the rules with these weights as a rules file",
        "推定した重みをルールファイルに保存します",
    ))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: WheelArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    rules.check()?;
    let log = reading.log(&args.log, Purpose::Wheel, &rules)?;

    let mut writing = reading.finish();
    let rules_file = writing.output(OutputKind::Rules, args.save_rules.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;

    let test = WheelTest::of(&log.draws(), &rules)?;
    // A report says this itself.
    if writing.context.json && !test.has_enough_games() {
        writing.context.notes.push(note!(
            Incomplete,
            "too few games to tell whether the wheel is uneven; record at least {needed}",
            "偏りを調べるには記録が足りません（{needed}ゲーム以上必要です）",
            needed = test.games_needed
        ));
    }
    writing.save_rules(rules_file, &test.over(&rules))?;
    writing.deliver(
        files,
        || json::line(&test),
        |lang| topics::wheel::report(lang, &own_name(&args.log), &test, &log.caveats()),
    )
}
