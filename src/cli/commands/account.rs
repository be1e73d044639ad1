//! `account`

use std::path::PathBuf;

use clap::Args;
use jiff::ZonedDateTime;

use crate::cli::args::Exports;
use crate::cli::args::help::{examples, help, word};
use crate::cli::files::own::OutputKind;
use crate::cli::files::own_name;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Note, Result};
use crate::input::{Purpose, Today, read_dates};
use crate::lang::{Lang, quote, text};
use crate::report::{csv, json, topics};
use crate::study::log::account::Account;
use crate::study::log::record::{Log, Record};
use crate::study::log::when::When;

#[derive(Args)]
#[command(about = word(
    "What your games cost and paid, and how much was luck",
    "ゲームの記録から、収支と運の良し悪しを調べます",
))]
#[command(after_help = examples(&[
    "account my-games.xlsx",
    "account my-games.csv --html account.html",
]))]
pub struct AccountArgs {
    #[arg(help = help(
        "A workbook or CSV with the columns bet and win, and any of date, card, crystals, colours",
        "Excel のブックか CSV。列は BET、WIN と、日付、カード、クリスタル数、色数（任意）",
    ))]
    log: PathBuf,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Also write a row for each evening, as CSV",
        "日ごとの収支を CSV にも保存します",
    ))]
    csv: Option<PathBuf>,
}

pub fn run(args: AccountArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    rules.check()?;
    let log = reading.log(&args.log, Purpose::Money, &rules)?;

    let mut writing = reading.finish();
    let csv_file = writing.output(OutputKind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;

    let origin = args.log.to_string_lossy();
    let (whens, on_dates) = dates(&log);
    let on_dates = on_dates.into_iter().map(|note| note.within(&origin));
    writing.context.notes.extend(on_dates);
    writing.context.start_threads()?;
    let account = with_progress(writing.context.lang, |progress| {
        Account::of(&log, &whens, &rules, progress)
    })?;
    let on_cards = account.note.clone().map(|note| note.within(&origin));
    writing.context.notes.extend(on_cards);

    writing.save(csv_file, |out| csv::evenings(out, &account.evenings))?;
    writing.deliver(
        files,
        || json::line(&account),
        |lang| topics::account::report(lang, &own_name(&args.log), &log, &rules, &account),
    )
}

/// When each game was played, and the notes on what is not sure.
fn dates(log: &Log) -> (Vec<Option<When>>, Vec<Note>) {
    let now = ZonedDateTime::now();
    let today = Today {
        day: now.date(),
        offset: now.offset(),
    };
    let dates = read_dates(log.games.iter().map(Record::date), today);
    let notes = dates.notes(|place| {
        let game = &log.games[place];
        let date = quote(game.date());
        let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| game.name(lang, log.naming));
        text!("{date} on {english}", "{japanese}の {date}")
    });
    (dates.whens, notes)
}
