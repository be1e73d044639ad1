//! `check`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Exports;
use crate::cli::beside_log::BesideLog;
use crate::cli::console::DISAGREES;
use crate::cli::context::Context;
use crate::cli::files::{open, own_name, sheet_of};
use crate::cli::help::{examples, help, word};
use crate::cli::own::Kind;
use crate::cli::progress::with_progress;
use crate::error::{Note, Result};
use crate::input::{MAX_LOG_BYTES, read_log};
use crate::report::{json, topics};
use crate::study::check::Check;

#[derive(Args)]
#[command(about = word("Test the assumed rules against recorded games", "実際のゲームの記録で、仮定したルールを検証します"))]
#[command(after_help = examples(&["check my-games.xlsx", "check my-games.csv --save-rules my-rules.json"]))]
pub struct CheckLog {
    #[arg(help = help(
        "A workbook or CSV with the columns card, balls, and any of chests, raised, bet, win",
        "Excel のブックか CSV。列は カード、入賞番号 と、宝箱、オッズアップ、BET、WIN（任意）",
    ))]
    log: PathBuf,
    #[arg(long, value_name = "FILE", help = help("Write the best reading as a rules file", "最有力の解釈をルールファイルに保存します"))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: CheckLog, context: &mut Context) -> Result<()> {
    let (rules, (path, sheet), name) = (
        context.rules()?,
        sheet_of(&args.log),
        args.log.to_string_lossy(),
    );
    context.reads(&args.log);
    let (document, mut files) = (open(path, MAX_LOG_BYTES)?, BesideLog::new(path));
    let log = read_log(
        document.log(sheet)?,
        document.sheets(),
        &mut files,
        &rules,
        &mut context.notes,
    )?;
    context.in_use.append(&mut files.opened);
    let (saved, outputs) = (
        context.output(Kind::Rules, args.save_rules.as_deref())?,
        context.outputs(&args.exports, None)?,
    );
    context.start_threads()?;

    let mut notes = Vec::new();
    let check = with_progress(context.lang, |progress| {
        let mut check = Check::run(&log, &rules, &mut notes, progress)?;
        check.add_returns(&log, &rules, &mut notes, progress);
        Ok(check)
    })
    .map_err(|error: crate::error::Error| error.within(&name))?;
    context
        .notes
        .extend(notes.into_iter().map(|note: Note| note.within(&name)));
    if saved.is_some() && check.tested == check.likeliest_misses.len() {
        return Err(crate::error::error!(
            Mismatch,
            "no game in the log bears out any reading, so there is none to save",
            "どの解釈の裏付けになるゲームもないので、保存するルールがありません"
        )
        .within("--save-rules"));
    }
    if !check.misses.is_empty() {
        context.exit = DISAGREES;
    }
    context.save_rules(saved, &check.likeliest.over(&rules))?;
    context.deliver(
        outputs,
        || json::check(&log, &check),
        |lang| topics::check::report(lang, &own_name(&args.log), &log, &rules, &check),
    )
}
