//! Counts each game of a log once, and says what was left out.

use rustc_hash::FxHashMap;

use crate::error::{Note, note};
use crate::game::{Draw, Rules};
use crate::lang::{grouped, join};
use crate::study::check::LoggedGame;
use crate::study::{LabelledCard, originals};

/// Further pairs of rows that disagree are only counted.
const MOST_LISTED: usize = 10;

pub fn draws_once(draws: Vec<Draw>, rules: &Rules, notes: &mut Vec<Note>) -> Vec<Draw> {
    let originals = originals(draws.iter().map(|draw| ((), draw)), rules);
    let copies = originals.iter().flatten().count();
    if copies > 0 {
        notes.push(note!(
            LogCaveat,
            "games left out because they repeat an earlier game's draw: {copies}",
            "前と同じ入賞番号の{copies}ゲームは、重複として除きました",
            copies = grouped(copies as u64)
        ));
    }
    without_copies(draws, &originals)
}

/// A copy's results are laid over its original's, since a later export holds what was mended.
pub fn games_once(
    mut games: Vec<LoggedGame>,
    cards: &[LabelledCard],
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Vec<LoggedGame> {
    let first_alike = first_alike(cards);
    let played = games
        .iter()
        .map(|game| (first_alike[game.card], &game.draw));
    let originals = originals(played, rules);
    let mut disagreements = Vec::new();
    for (place, &original) in originals.iter().enumerate() {
        let Some(original) = original else {
            continue;
        };
        let copy = std::mem::take(&mut games[place]);
        if games[original].disagrees_with(&copy) {
            disagreements.push(format!("{} → {}", games[original].line, copy.line));
        }
        games[original].amend(copy);
    }
    let copies = originals.iter().flatten().count();
    if copies > 0 {
        notes.push(note!(
            LogCaveat,
            "games left out because they repeat an earlier game's card and draw: {copies}",
            "カードも入賞番号も前と同じ{copies}ゲームは、重複として除きました",
            copies = grouped(copies as u64)
        ));
    }
    if !disagreements.is_empty() {
        notes.push(later_rows_used(&disagreements));
    }
    without_copies(games, &originals)
}

/// For each card, the place of the first with the same cells, wherever each is written.
fn first_alike(cards: &[LabelledCard]) -> Vec<usize> {
    let mut first_places = FxHashMap::default();
    let mut first_alike = Vec::new();
    for (place, labelled) in cards.iter().enumerate() {
        let card = &labelled.game.card;
        let cells = (card.colours(), card.numbers());
        first_alike.push(*first_places.entry(cells).or_insert(place));
    }
    first_alike
}

fn later_rows_used(disagreements: &[String]) -> Note {
    let mut rows = join(disagreements.iter().take(MOST_LISTED), ", ");
    if disagreements.len() > MOST_LISTED {
        rows += ", …";
    }
    note!(
        LogCaveat,
        "repeats whose results differ: {count} (lines {rows}); the later line is used, \
         so delete it if it is the wrong one",
        "重複のうち{count}件は結果が食い違っています（行 {rows}）。あとの行を使うので、そちらが誤りなら削除してください",
        count = grouped(disagreements.len() as u64)
    )
}

fn without_copies<T>(games: Vec<T>, originals: &[Option<usize>]) -> Vec<T> {
    let marked = games.into_iter().zip(originals);
    marked
        .filter_map(|(game, original)| original.is_none().then_some(game))
        .collect()
}
