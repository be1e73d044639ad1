//! Counts each game of a log once, and says what was left out.

use rustc_hash::FxHashMap;

use super::seen::SeenGame;
use crate::error::{Note, note};
use crate::game::{Draw, Rules};
use crate::lang::{grouped, join};
use crate::study::check::Naming;
use crate::study::{LabelledCard, originals, repeated_runs};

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
    mut games: Vec<SeenGame>,
    cards: &[LabelledCard],
    rules: &Rules,
    naming: Naming,
    notes: &mut Vec<Note>,
) -> Vec<SeenGame> {
    let originals = originals_by_draw(&games, cards, rules);
    let mut disagreements = Vec::new();
    for (place, &original) in originals.iter().enumerate() {
        let Some(original) = original else {
            continue;
        };
        let copy = std::mem::take(&mut games[place]);
        if games[original].disagrees_with(&copy) {
            let earlier = games[original].name(naming);
            disagreements.push(format!("{earlier} → {}", copy.name(naming)));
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
        notes.push(later_rows_used(&disagreements, naming));
    }
    without_copies(games, &originals)
}

/// For each game, the place of the one whose card and draw it repeats. A game with no draw has none.
fn originals_by_draw(
    games: &[SeenGame],
    cards: &[LabelledCard],
    rules: &Rules,
) -> Vec<Option<usize>> {
    let first_alike = first_alike(cards);
    let mut places = Vec::new();
    let mut played = Vec::new();
    for (place, game) in games.iter().enumerate() {
        if let Some(draw) = &game.draw {
            places.push(place);
            played.push((game.card.map(|card| first_alike[card]), draw));
        }
    }
    let mut by_game = vec![None; games.len()];
    for (&place, original) in places.iter().zip(originals(played, rules)) {
        by_game[place] = original.map(|original| places[original]);
    }
    by_game
}

/// Of the games with no draw, leaves out a run of cards that comes again with the same dates.
/// Without dates it may have been meant, so it is kept, with a note.
pub fn cards_once(
    games: Vec<SeenGame>,
    cards: &[LabelledCard],
    notes: &mut Vec<Note>,
) -> Vec<SeenGame> {
    let first_alike = first_alike(cards);
    let undrawn = games.iter().filter(|game| game.draw.is_none());
    let dealt = undrawn.map(|game| (game.card.map(|card| first_alike[card]), &game.date));
    let mut repeats = repeated_runs(&Vec::from_iter(dealt)).into_iter();

    let mut kept = Vec::new();
    let mut copies = 0;
    let mut undated = 0;
    for game in games {
        let is_repeat = game.draw.is_none() && repeats.next() == Some(true);
        if is_repeat && game.date.is_some() {
            copies += 1;
            continue;
        }
        undated += u64::from(is_repeat);
        kept.push(game);
    }
    if copies > 0 {
        notes.push(note!(
            LogCaveat,
            "games left out because they repeat an earlier run of cards and dates: {copies}",
            "カードと日付の並びが前と同じ{copies}ゲームは、重複として除きました",
            copies = grouped(copies)
        ));
    }
    if undated > 0 {
        notes.push(note!(
            LogCaveat,
            "games that repeat an earlier run of cards: {undated}; with no balls or date they are \
             counted again, so delete them if they were pasted twice",
            "カードの並びが前と同じゲームが{undated}件あります。入賞番号も日付もないので別のゲームとして数えます。二重に貼り付けたのなら削除してください",
            undated = grouped(undated)
        ));
    }
    kept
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

fn later_rows_used(disagreements: &[String], naming: Naming) -> Note {
    let mut rows = join(disagreements.iter().take(MOST_LISTED), ", ");
    if disagreements.len() > MOST_LISTED {
        rows += ", …";
    }
    let count = grouped(disagreements.len() as u64);
    if naming == Naming::ByDate {
        return note!(
            LogCaveat,
            "repeats whose results differ: {count} ({rows}); the one entered later is used, \
             so delete it if it is the wrong one",
            "重複のうち{count}件は結果が食い違っています（{rows}）。あとから記録したほうを使うので、そちらが誤りなら削除してください"
        );
    }
    note!(
        LogCaveat,
        "repeats whose results differ: {count} (lines {rows}); the later line is used, \
         so delete it if it is the wrong one",
        "重複のうち{count}件は結果が食い違っています（行 {rows}）。あとの行を使うので、そちらが誤りなら削除してください"
    )
}

fn without_copies<T>(games: Vec<T>, originals: &[Option<usize>]) -> Vec<T> {
    let marked = games.into_iter().zip(originals);
    marked
        .filter_map(|(game, original)| original.is_none().then_some(game))
        .collect()
}
