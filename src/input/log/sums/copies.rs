//! A sheet that may be a copy or a summary of others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::totals::Sum;
use crate::error::{Error, Result, error};
use crate::input::date::Spelt;
use crate::lang::{Lang, Text, quote, text};
use crate::study::log::record::{Naming, Record};

fn sums(games: &[Record]) -> (u64, u64) {
    let Sum { bet, win, .. } = games.iter().fold(Sum::default(), Sum::with);
    (bet, win)
}

/// Refuses a sheet of money alone whose sums are those of another, or of all the others.
pub fn check_sheets(games: &[Record]) -> Result<()> {
    let sheets: Vec<&[Record]> = games
        .chunk_by(|one, next| one.sheet == next.sheet)
        .collect();
    let mut by_sums: FxHashMap<(u64, u64), Vec<&[Record]>> = FxHashMap::default();
    for sheet in &sheets {
        by_sums.entry(sums(sheet)).or_default().push(sheet);
    }
    let name = |sheet: &[Record]| quote(sheet[0].sheet.as_deref().unwrap_or_default());
    for sheet in &sheets {
        let equals = by_sums.remove(&sums(sheet)).unwrap_or_default();
        if let Some(copy) = suspect(&equals, &equals) {
            let mut others = equals.iter().filter(|other| !std::ptr::eq(**other, copy));
            let other = others.next().map(|other| name(other)).unwrap_or_default();
            return Err(may_be_a_copy(&name(copy), &text!("{other}", "{other} ")));
        }
    }
    let others = text!("all the other sheets", "ほかの全シート");
    suspect(&halves(&sheets, games), &sheets)
        .map_or(Ok(()), |copy| Err(may_be_a_copy(&name(copy), &others)))
}

/// Refuses a table that sums up the others of its sheet in fewer rows. Each begins at a start.
pub fn check_tables(games: &[Record], starts: &[usize]) -> Result<()> {
    let ends = starts.iter().copied().skip(1).chain([games.len()]);
    let tables: Vec<&[Record]> = starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| &games[start..end])
        .collect();
    let mut halves = halves(&tables, games);
    halves.retain(|table| 2 * table.len() < games.len());
    let Some(summary) = suspect(&halves, &tables) else {
        return Ok(());
    };
    let [english, japanese] =
        [Lang::En, Lang::Ja].map(|lang| summary[0].name(lang, Naming::ByLine));
    Err(error!(
        Ambiguous,
        "the table from {english} has just the sums of the others, so it may be a summary; \
         label its rows as totals, or give its games their dates",
        "{japanese}からの表は合計がほかの表と同じで、集計表かもしれません。各行に「小計」と書くか、ゲームなら日付を書いてください"
    ))
}

/// The parts that have the same sums as all the rest.
fn halves<'a>(parts: &[&'a [Record]], all: &[Record]) -> Vec<&'a [Record]> {
    let (bet, win) = sums(all);
    let is_half = |part: &&[Record]| {
        let own = sums(part);
        own == (bet - own.0, win - own.1)
    };
    parts.iter().copied().filter(is_half).collect()
}

/// The shortest of the candidates that has money alone, wins, and no date that the other parts lack.
fn suspect<'a>(candidates: &[&'a [Record]], parts: &[&[Record]]) -> Option<&'a [Record]> {
    if candidates.is_empty() || parts.len() < 2 {
        return None;
    }
    let moment =
        |game: &Record| Spelt::read(game.date()).and_then(|spelt| Some((spelt.day?, spelt.clock)));
    let mut parts_with: FxHashMap<_, usize> = FxHashMap::default();
    for part in parts {
        // A summary gives only the day of games that have their times.
        let moments = part.iter().filter_map(moment);
        let own: FxHashSet<_> = moments
            .flat_map(|(day, clock)| [(day, clock), (day, None)])
            .collect();
        for moment in own {
            *parts_with.entry(moment).or_default() += 1;
        }
    }
    let is_suspect = |part: &&[Record]| {
        let is_shared = |game| moment(game).is_none_or(|moment| parts_with[&moment] > 1);
        sums(part).1 > 0
            && part
                .iter()
                .all(|game| game.seen.is_none() && is_shared(game))
    };
    candidates
        .iter()
        .rev()
        .copied()
        .filter(is_suspect)
        .min_by_key(|part| part.len())
}

fn may_be_a_copy(sheet: &str, Text { en, ja }: &Text) -> Error {
    error!(
        Ambiguous,
        "the sheet {sheet} has just the sums of {en}, so it may be a copy or a summary; hide it to \
         leave it out, or give its games their own dates",
        "シート {sheet} は合計が{ja}と同じで、コピーか集計表かもしれません。数えないならシートを非表示にし、別のゲームなら日付を書いてください"
    )
}
