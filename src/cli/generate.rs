//! `generate`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};

use super::output::failed;
use super::{Context, args};
use crate::error::{Result, error, note};
use crate::game::{Card, Game, Rules};
use crate::input::whole_range;
use crate::lang::{Lang, grouped};
use crate::report::{card, json};
use crate::study::{Dealer, MAX_CARDS, POSSIBLE_CRYSTALS, REAL_CRYSTALS};

pub fn command(lang: Lang) -> Command {
    let about =
        ["Deal random cards like the real ones (our model)", "実機に似たカードをランダムに作ります（独自のモデル）"];
    args::command(lang, "generate", about, &["generate --seed 1", "generate --count 100 --out cards --crystals 10"])
        .arg(args::option(
            lang,
            "count",
            "N",
            ["Cards to deal (default: 1); more need --out", "作る枚数（既定: 1）。2枚以上は --out が必要です"],
        ))
        .arg(args::path(
            lang,
            "out",
            "DIR",
            ["Write them into this folder; nothing is overwritten", "保存先のフォルダー。上書きはしません"],
        ))
        .args(dealer_args(lang))
}

pub fn dealer_args(lang: Lang) -> [Arg; 3] {
    [
        args::option(
            lang,
            "crystals",
            "N",
            ["Crystals on a card: 10, or a range (default: 9-13)", "クリスタルの個数。10 や範囲も可（既定: 9-13）"],
        ),
        args::option(
            lang,
            "colours",
            "3|4",
            ["Colours (default: 4; a chance card has 3)", "色の数（既定: 4。チャンスカードは 3）"],
        )
        .alias("colors"),
        args::seed(lang),
    ]
}

pub fn dealer(context: &mut Context, rules: &Rules) -> Result<Dealer> {
    let crystals = context.read("crystals", |typed| whole_range(typed, POSSIBLE_CRYSTALS))?.unwrap_or(REAL_CRYSTALS);
    let colours = context.whole("colours", 3..=4)?.unwrap_or(4) as usize;
    let dealer = Dealer::new(context.seed()?, crystals, colours, rules.pockets)?;
    Game::new(&dealer.deal(1)?, rules)?;
    Ok(dealer)
}

pub fn run(context: &mut Context) -> Result<()> {
    let (count, rules) = (context.whole("count", 1..=MAX_CARDS)?.unwrap_or(1), context.rules()?);
    let (dealer, as_json) = (dealer(context, &rules)?, context.flag("json"));
    match context.path("out") {
        Some(folder) => {
            save(&dealer, count, &folder)?;
            let note = note!(
                "cards written: {count}, seed {seed}",
                "カードを{count}枚保存しました（シード {seed}）",
                count = grouped(count),
                seed = dealer.seed
            );
            context.notes.push(note.within(&folder.to_string_lossy()));
            if !as_json {
                return Ok(());
            }
        }
        None if count > 1 && !as_json => {
            return Err(error!(
                "a file holds one card, so {count} need --out DIR, or --json",
                "1つのファイルにカードは1枚です。{count}枚なら --out フォルダー か --json を指定してください"
            )
            .within("--count"));
        }
        None => {}
    }
    for index in 1..=count {
        let card = dealer.deal(index)?;
        if !context.print(&if as_json {
            json::card(&name(&dealer, index), &card)
        } else {
            file(&dealer, index, &card)
        })? {
            break;
        }
    }
    Ok(())
}

fn name(dealer: &Dealer, index: u64) -> String {
    format!("Made-up card {index} of seed {}", dealer.seed)
}

fn file(dealer: &Dealer, index: u64, card: &Card) -> String {
    card::file(card, &format!("{}, dealt by magical-mine's own model.", name(dealer, index)))
}

fn save(dealer: &Dealer, count: u64, folder: &Path) -> Result<()> {
    let path = |index: u64| -> PathBuf { folder.join(format!("card-{index:06}.txt")) };
    if let Some(taken) = (1..=count).map(path).find(|path| path.symlink_metadata().is_ok()) {
        let error = error!(
            "the file exists, and nothing is overwritten; choose another folder",
            "同じ名前のファイルがあります。上書きはしないので、別のフォルダーを指定してください"
        );
        return Err(error.within(&taken.to_string_lossy()));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, &error))?;
    for index in 1..=count {
        let (path, text) = (path(index), file(dealer, index, &dealer.deal(index)?));
        // Half a card could still be read as a smaller one.
        let write = |mut file: File| file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)));
        File::create_new(&path).and_then(write).map_err(|error| failed(&path, &error))?;
    }
    Ok(())
}
