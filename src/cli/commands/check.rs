//! `check`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Exports;
use crate::cli::args::help::{examples, help, word};
use crate::cli::files::own::OutputKind;
use crate::cli::files::own_name;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::console::DISAGREES;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Note, Result, error, note};
use crate::input::Purpose;
use crate::report::Length;
use crate::report::{json, topics};
use crate::study::check::{Afresh, CheckedLog, Solver, TestableLog};

#[derive(Args)]
#[command(about = word(
    "Learn the machine's rules and prizes from recorded games",
    "ゲームの記録から、実機のルールと配当を調べます",
))]
#[command(after_help = examples(&[
    "check my-games.xlsx",
    "check my-games.csv --save-rules my-rules.json",
]))]
pub struct CheckArgs {
    #[arg(help = help(
        "A workbook or CSV with the columns card, balls, and any of chests, chest_odds, raised, bet, win",
        "Excel のブックか CSV。列は カード、入賞番号 と、宝箱、宝箱オッズ、オッズアップ、BET、WIN（任意）",
    ))]
    log: PathBuf,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Write the rules that the report advises as a rules file",
        "記録から分かったルールをファイルに保存します",
    ))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: CheckArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    let log = TestableLog::of(reading.log(&args.log, Purpose::Rules, &rules)?);

    let mut writing = reading.finish();
    let rules_file = writing.output(OutputKind::Rules, args.save_rules.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;

    writing.context.start_threads()?;
    let prints_json = writing.context.json;
    let wants_all = prints_json || files.has_room() || writing.context.length == Length::Full;
    let is_slow_to_solve = rules.is_slow_to_solve();
    if is_slow_to_solve {
        writing.context.notes.push(note_on_weights(wants_all));
        writing.context.flush_notes();
    }
    let solver = (wants_all || !is_slow_to_solve).then_some(&Afresh as &dyn Solver);
    let outcome = with_progress(writing.context.lang, |progress| {
        CheckedLog::run(&log, &rules, solver, progress)
    });
    let origin = args.log.to_string_lossy();
    let check = outcome.map_err(|error| error.within(&origin))?;
    for note in check.notes.iter().cloned() {
        writing.context.notes.push(note.within(&origin));
    }

    let advised = check.fitted.advised.as_ref();
    if rules_file.is_some() && advised.is_none() {
        let error = error!(
            Mismatch,
            "none of the rules that were tried explains the log, so there are none to \
             save; run it without this flag to see why",
            "記録に合うルールが見つからないので、保存できません。このオプションを外すと、\
             合わない理由を表示します"
        );
        return Err(error.within("--save-rules"));
    }
    if !check.misses.is_empty() {
        writing.context.exit = DISAGREES;
    }
    let is_saved = rules_file.is_some();
    if let Some(advised) = advised {
        writing.save_rules(rules_file, &advised.rules)?;
    }
    writing.deliver(
        files,
        || json::check(&log, &check),
        |lang| topics::check::report(lang, &own_name(&args.log), &log, &rules, &check, is_saved),
    )
}

/// The conclusion about the rules needs no card to be solved. Only the payout rate does.
fn note_on_weights(solves: bool) -> Note {
    if solves {
        note!(
            PassedOver,
            "under pocket_weights, each card's payout rate takes a while to work out",
            "pocket_weights があるので、カードごとのペイアウト率の計算に時間がかかります"
        )
    } else {
        note!(
            PassedOver,
            "what the cards pay is left out, since it is slow to work out under pocket_weights; \
             add --details for it",
            "pocket_weights があると時間がかかるため、カードのペイアウト率は省略します。必要なら --details を付けてください"
        )
    }
}
