//! The page's log. It is checked as the very file that it exports, so the page and the command cannot disagree.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Note, Result, error};
use crate::game::Rules;
use crate::input::{Document, MAX_LOG_BYTES, NoFiles, Source, read_draws, read_log};
use crate::lang::{Lang, join};
use crate::report::{csv, html, json, topics};
use crate::study::check::{Check, Log};
use crate::study::{QUIET, WheelTest};

/// A game, as the cells of its row. An empty one is not recorded.
#[derive(Deserialize, Serialize)]
pub struct Entry {
    date: String,
    card: String,
    balls: String,
    chests: String,
    raised: String,
    bet: String,
    win: String,
}

pub fn write(lang: Lang, games: &[Entry]) -> String {
    let head = lang.pick(
        ["date", "card", "balls", "chests", "raised", "bet", "win"],
        [
            "日付",
            "カード",
            "入賞番号",
            "宝箱",
            "オッズアップ",
            "BET",
            "WIN",
        ],
    );
    let rows = games.iter().map(|game| {
        let Entry {
            date,
            card,
            balls,
            chests,
            raised,
            bet,
            win,
        } = game;
        std::iter::once(csv::text(date))
            .chain([card, balls, chests, raised, bet, win].map(String::clone))
            .collect()
    });
    let mut out = Vec::new();
    csv::write(&mut out, head.map(String::from).to_vec(), rows)
        .expect("rows of one length are written to memory");
    String::from_utf8_lossy(&out).into_owned()
}

fn as_source(games: &[Entry]) -> Source {
    Source::typed(&write(Lang::En, games))
}

fn entries(log: &Log) -> Result<Vec<Entry>> {
    let listed = |chests: Option<Vec<usize>>| {
        chests
            .map(|chests| {
                if chests.is_empty() {
                    "-".into()
                } else {
                    join(chests, " ")
                }
            })
            .unwrap_or_default()
    };
    let medals = |count: Option<u64>| count.map(|count| count.to_string()).unwrap_or_default();
    let entry = |record: &crate::study::check::LoggedGame| {
        let no_line = || {
            error!(
                OverLimit,
                "this log keeps only cards of three or more rows and up to five colours",
                "この記録に残せるのは、3段以上で5色までのカードです"
            )
        };
        Ok(Entry {
            date: record.date.clone().unwrap_or_default(),
            card: log.cards[record.card]
                .game
                .card
                .line()
                .ok_or_else(no_line)?,
            balls: record.draw.to_string(),
            chests: listed(record.chests.map(|chests| chests.numbers())),
            raised: listed(record.raised.clone()),
            bet: medals(record.bet),
            win: medals(record.win),
        })
    };
    log.records.iter().map(entry).collect()
}

pub fn read(lang: Lang, rules: &Rules, file: &[u8]) -> Result<Value> {
    let (document, mut notes) = (Document::decode(file, None, MAX_LOG_BYTES)?, Vec::new());
    let explained = |error: Error| match error.kind() {
        ErrorKind::File => error!(
            File,
            "this log names card files, which the page cannot open; write each card as a card line, or as a sheet of the same workbook",
            "この記録はカードのファイル名を指していますが、ページからは開けません。カードは1行形式で書くか、同じブックのシートに入れてください"
        ),
        _ => error,
    };
    let log = read_log(
        document.log(None)?,
        document.sheets(),
        &mut NoFiles,
        rules,
        &mut notes,
    )
    .map_err(explained)?;
    Ok(
        json!({"games": entries(&log)?, "notes": notes.iter().map(|note: &Note| note.message(lang)).collect::<Vec<String>>()}),
    )
}

/// One game in its usual form, if it can be read.
pub fn tidy(rules: &Rules, game: Entry) -> Result<Value> {
    let raised = game.raised.clone();
    let outcome = read_log(
        &as_source(&[game]),
        &[],
        &mut NoFiles,
        rules,
        &mut Vec::new(),
    );
    // The player sees a form, not a file.
    let log = outcome.map_err(|error| error.placed(|place| *place = Default::default()))?;
    // A file's bad column of raised chests is only passed over.
    crate::input::read_picks(&raised, log.cards[0].game.width())?;
    Ok(json!(entries(&log)?.pop()))
}

pub fn check(lang: Lang, rules: &Rules, games: &[Entry]) -> Result<Value> {
    let mut notes = Vec::new();
    let log = read_log(&as_source(games), &[], &mut NoFiles, rules, &mut notes)?;
    let mut check = Check::run(&log, rules, &mut notes, QUIET)?;
    // Solving every card under weights would take minutes.
    if rules.pocket_weights.is_none() {
        check.add_returns(&log, rules, &mut notes, QUIET);
    }
    let best = check.likeliest.over(rules);
    Ok(json!({
        "html": html::sections(&topics::check::report(lang, "", &log, rules, &check)).into_string(),
        "rules": (check.tested > 0 && best != *rules).then(|| json::rules_file(&best)),
        "missed": check.likeliest_misses.iter().map(|miss| miss.record).collect::<Vec<usize>>(),
    }))
}

pub fn wheel(lang: Lang, rules: &Rules, games: &[Entry]) -> Result<Value> {
    let test = WheelTest::of(
        &read_draws(&as_source(games), rules, &mut Vec::new())?,
        rules,
    )?;
    let weighted = test.over(rules);
    Ok(json!({
        "html": html::sections(&topics::wheel::report(lang, "", &test)).into_string(),
        "rules": (test.is_uneven() && weighted != *rules).then(|| json::rules_file(&weighted)),
    }))
}
