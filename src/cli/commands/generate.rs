//! `generate`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::help::{examples, help, word};
use crate::cli::args::{Dealing, count};
use crate::cli::context::Context;
use crate::cli::files::failed;
use crate::cli::files::own::OutputKind;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::cli::writing::Writing;
use crate::error::{Result, error};
use crate::lang::{Safe, tr};
use crate::report::format::counted;
use crate::report::json;
use crate::report::parts::card;
use crate::study::{Dealer, MAX_CARDS};

#[derive(Args)]
#[command(about = word(
    "Deal random cards like the real ones (our model)",
    "実機に似たカードをランダムに作ります（独自のモデル）",
))]
#[command(after_help = examples(&[
    "generate --seed 1",
    "generate --count 100 --out cards --crystals 10",
]))]
pub struct GenerateArgs {
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS))]
    #[arg(help = help(
        "Cards to deal (default: 1); more need --out",
        "作る枚数（既定: 1）。2枚以上は --out が必要です",
    ))]
    count: Option<u64>,
    #[arg(long, value_name = "DIR")]
    #[arg(help = help("Write them into this folder", "保存先のフォルダー"))]
    out: Option<PathBuf>,
    #[command(flatten)]
    dealing: Dealing,
}

pub fn run(args: GenerateArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let count = args.count.unwrap_or(1);
    let rules = reading.rules()?;
    let (dealer, _) = reading.dealer(&args.dealing, &rules)?;

    let writing = reading.finish();
    writing.context.flush_notes();
    if let Some(folder) = &args.out {
        save(&writing, &dealer, count, folder)?;
    } else if count > 1 && !writing.context.json {
        let error = error!(
            Usage,
            "a file holds one card, so {count} need --out DIR, or --json",
            "1つのファイルにカードは1枚です。{count}枚なら --out フォルダー か --json を指定してください"
        );
        return Err(error.within("--count"));
    }
    if writing.context.json || args.out.is_none() {
        print(writing.context, &dealer, count)?;
    }
    Ok(())
}

fn print(context: &Context, dealer: &Dealer, count: u64) -> Result<()> {
    for index in 1..=count {
        let out = if context.json {
            json::card(&dealer.name(index), &dealer.deal(index)?)
        } else {
            card::dealt_file(dealer, index)?
        };
        let is_still_read = context.console.print(&out)?;
        if !is_still_read {
            break;
        }
    }
    Ok(())
}

/// Nothing is written if any name is taken by another card, unless that is forced.
fn save(writing: &Writing<'_>, dealer: &Dealer, count: u64, folder: &Path) -> Result<()> {
    let path_of = |index: u64| folder.join(format!("card-{index:06}.txt"));
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    let draft = |index: u64| {
        let text = card::dealt_file(dealer, index)?;
        let file = writing.check(OutputKind::Card, &path_of(index))?;
        file.draft(|out| out.write_all(text.as_bytes()))
    };
    for index in (1..=count).filter(|&index| is_taken(&path_of(index))) {
        draft(index)?.check_again()?;
    }
    fs::create_dir_all(folder).map_err(|cause| failed(folder, &cause))?;
    with_progress(writing.context.lang, |progress| -> Result<()> {
        for index in 1..=count {
            let path = path_of(index);
            if is_taken(&path) {
                draft(index)?.put_in_place()?;
            } else {
                let text = card::dealt_file(dealer, index)?;
                write_new(&path, &text).map_err(|cause| failed(&path, &cause))?;
            }
            progress(1, count);
        }
        Ok(())
    })?;
    writing.context.console.saved(&tr!(
        writing.context.lang,
        "{cards} in {folder}, seed {seed}",
        "{folder} にカード{cards}（シード {seed}）",
        folder = Safe(&folder.to_string_lossy()),
        cards = counted(writing.context.lang, count, "card", "枚"),
        seed = dealer.seed
    ));
    Ok(())
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let outcome = file.write_all(text.as_bytes());
    if outcome.is_err() {
        // Half a card could still be read as a smaller one.
        let _ = fs::remove_file(path);
    }
    outcome
}
