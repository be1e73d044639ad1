//! `generate`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::{Dealing, count};
use crate::cli::context::Context;
use crate::cli::files::failed;
use crate::cli::help::{examples, help, word};
use crate::cli::output::OutputFile;
use crate::cli::own::Kind;
use crate::cli::progress::with_progress;
use crate::error::{Result, error};
use crate::lang::{Safe, grouped, tr};
use crate::report::json;
use crate::report::parts::card;
use crate::study::{Dealer, MAX_CARDS};

#[derive(Args)]
#[command(about = word("Deal random cards like the real ones (our model)", "実機に似たカードをランダムに作ります（独自のモデル）"))]
#[command(after_help = examples(&["generate --seed 1", "generate --count 100 --out cards --crystals 10"]))]
pub struct Generate {
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS))]
    #[arg(help = help("Cards to deal (default: 1); more need --out", "作る枚数（既定: 1）。2枚以上は --out が必要です"))]
    count: Option<u64>,
    #[arg(long, value_name = "DIR", help = help("Write them into this folder", "保存先のフォルダー"))]
    out: Option<PathBuf>,
    #[command(flatten)]
    dealing: Dealing,
}

pub fn run(args: Generate, context: &mut Context) -> Result<()> {
    let (count, rules) = (args.count.unwrap_or(1), context.rules()?);
    let (dealer, _) = context.dealer(&args.dealing, &rules)?;
    context.flush_notes();
    if let Some(folder) = &args.out {
        save(context, &dealer, count, folder)?;
        let (folder, count, seed) = (
            Safe(&folder.to_string_lossy()).to_string(),
            grouped(count),
            dealer.seed,
        );
        context.console.saved(&tr!(
            context.lang,
            "{folder}: cards written: {count}, seed {seed}",
            "{folder} にカード{count}枚（シード {seed}）"
        ));
    } else if count > 1 && !context.json {
        let error = error!(
            Usage,
            "a file holds one card, so {count} need --out DIR, or --json",
            "1つのファイルにカードは1枚です。{count}枚なら --out フォルダー か --json を指定してください"
        );
        return Err(error.within("--count"));
    }
    for index in (1..=count).take_while(|_| context.json || args.out.is_none()) {
        let out = if context.json {
            json::card(&card::dealt_name(&dealer, index), &dealer.deal(index)?)
        } else {
            card::dealt_file(&dealer, index)?
        };
        if !context.console.print(&out)? {
            break;
        }
    }
    Ok(())
}

/// Nothing is written if any name is taken, unless that is forced.
fn save(context: &Context, dealer: &Dealer, count: u64, folder: &Path) -> Result<()> {
    let path = |index: u64| folder.join(format!("card-{index:06}.txt"));
    let is_taken = |path: &PathBuf| path.symlink_metadata().is_ok();
    let replace = |path: &Path| OutputFile::check(path, Kind::Card, context.force, &context.in_use);
    (1..=count)
        .map(path)
        .filter(is_taken)
        .try_for_each(|path| replace(&path).map(drop))?;
    fs::create_dir_all(folder).map_err(|cause| failed(folder, &cause))?;
    with_progress(context.lang, |progress| {
        for index in 1..=count {
            let (path, text) = (path(index), card::dealt_file(dealer, index)?);
            if is_taken(&path) {
                replace(&path)?.write(|out| out.write_all(text.as_bytes()))?;
            } else {
                // Half a card could still be read as a smaller one.
                let write = |mut file: File| {
                    file.write_all(text.as_bytes())
                        .inspect_err(|_| drop(fs::remove_file(&path)))
                };
                File::create_new(&path)
                    .and_then(write)
                    .map_err(|cause| failed(&path, &cause))?;
            }
            progress(1, count);
        }
        Ok(())
    })
}
