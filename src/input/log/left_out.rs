//! The note on the games of a log that are not used.

use std::collections::BTreeMap;

use crate::error::{Note, note};
use crate::lang::{Lang, Text, grouped, join, text, tr};
use crate::study::log::record::{Exclusion, Log, Record};

/// Further rows are only counted.
const MOST_NAMED: usize = 5;

/// It completes "left out because", and in Japanese stands before a count of games. None for a row
/// that is plainly no game.
fn words(reason: Exclusion) -> Option<Text> {
    Some(match reason {
        Exclusion::Title
        | Exclusion::Header
        | Exclusion::Day
        | Exclusion::Total
        | Exclusion::Spare => {
            return None;
        }
        Exclusion::Struck => text!("they are struck through", "取り消し線のある"),
        Exclusion::Comment => text!("their row begins with #", "行が # で始まる"),
        Exclusion::Labelled => text!(
            "they are labelled as totals, and are not a whole game",
            "合計の行に書かれていて記録がそろっていない"
        ),
        Exclusion::Sums => text!(
            "they hold the sums of other rows",
            "ほかの行の合計と同じ値で、合計の行とみられる"
        ),
        Exclusion::NoBet => text!("they have no bet", "BET の記録がない"),
        Exclusion::NoCard => text!("their card is not written down", "カードの記録がない"),
        Exclusion::NoBalls => text!("their balls are not recorded", "入賞番号の記録がない"),
        Exclusion::NoCardOrBalls => {
            text!("they lack a card or balls", "カードか入賞番号の記録がない")
        }
        Exclusion::CutShort => text!("their draw stops early", "入賞番号が途中までの"),
        Exclusion::Positions => text!(
            "their card has no numbers, so that their balls are cells' positions",
            "カードに番号がなく、入賞番号がマスの位置になっている"
        ),
        Exclusion::SameId => text!("a later row has their game_id", "game_id が重複している"),
        Exclusion::SameDraw => text!(
            "they repeat an earlier game's draw",
            "入賞番号が前と同じで重複している"
        ),
        Exclusion::SameCardAndDraw => text!(
            "they repeat an earlier game's card and draw",
            "カードも入賞番号も前と同じで重複している"
        ),
        Exclusion::Example => text!(
            "they are the template's made-up examples",
            "テンプレートの記入例（架空）の"
        ),
    })
}

/// One note says it all, so that its counts add up.
pub fn note_on_left_out(log: &Log) -> Option<Note> {
    let mut by_reason: BTreeMap<Exclusion, Vec<&Record>> = BTreeMap::new();
    for (reason, row) in &log.left_out {
        by_reason.entry(*reason).or_default().push(row);
    }
    let worded = |(reason, rows)| Some((reason, words(reason)?, rows));
    let reasons: Vec<(Exclusion, Text, Vec<&Record>)> =
        by_reason.into_iter().filter_map(worded).collect();
    let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| {
        let each = reasons.iter().map(|(reason, Text { en, ja }, rows)| {
            let count = grouped(rows.len() as u64);
            let names = names(lang, log, *reason, rows);
            tr!(
                lang,
                "because {en}: {count}{names}",
                "{ja}{count}ゲーム{names}"
            )
        });
        join(each, lang.pick("; ", "、"))
    });
    let total: usize = reasons.iter().map(|(.., rows)| rows.len()).sum();
    match reasons.len() {
        0 => None,
        1 => Some(note!(
            LogCaveat,
            "games left out {english}",
            "{japanese}は除きました"
        )),
        _ => Some(note!(
            LogCaveat,
            "games left out: {total} of {all}; {english}",
            "{all}ゲームのうち{total}ゲームを除きました（{japanese}）",
            total = grouped(total as u64),
            all = grouped((total + log.games.len()) as u64)
        )),
    }
}

/// Empty unless the player may want to look at the rows.
fn names(lang: Lang, log: &Log, reason: Exclusion, rows: &[&Record]) -> String {
    use Exclusion::*;
    if !matches!(reason, Comment | Labelled | Sums | NoBet | CutShort) {
        return String::new();
    }
    let named = rows.iter().take(MOST_NAMED);
    let names = join(named.map(|row| row.name(lang, log.naming)), ", ");
    let more = if rows.len() > MOST_NAMED { ", …" } else { "" };
    tr!(lang, " ({names}{more})", "（{names}{more}）")
}
