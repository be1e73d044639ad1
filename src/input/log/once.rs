//! Counts each game of a log once.

use rustc_hash::FxHashMap;

use super::left_out::{LeftOut, Reason};
use super::purpose::Purpose;
use crate::error::{Note, note};
use crate::game::{Draw, Rules};
use crate::lang::{Lang, grouped, join};
use crate::study::record::{Log, Record};
use crate::study::{LabelledCard, originals, repeated_runs};

/// Further pairs of rows that disagree are only counted.
const MOST_LISTED: usize = 10;

/// Leaves out the repeats, and gives the notes on those that are in doubt.
pub fn games_once(
    log: &mut Log,
    purpose: Purpose,
    rules: &Rules,
    left_out: &mut LeftOut,
) -> Vec<Note> {
    keep_later_of_each_id(&mut log.games, left_out);
    let first_alike = first_alike(&log.cards);
    let card_of = |game: &Record| game.card.map(|card| first_alike[card]);
    let is_wheel = purpose == Purpose::Wheel;

    let mut places = Vec::new();
    let mut played = Vec::new();
    for (place, game) in log.games.iter().enumerate() {
        if let Some(draw) = telling_draw(game, rules) {
            places.push(place);
            played.push((card_of(game).filter(|_| !is_wheel), draw));
        }
    }
    let copies = places.iter().zip(originals(played, rules));
    let copies = copies.filter_map(|(&copy, original)| Some((copy, places[original?])));
    let has_id = |place: usize| log.games[place].id.is_some();
    let copies: Vec<_> = copies
        .filter(|&(copy, original)| !has_id(copy) || !has_id(original))
        .collect();
    let reason = if is_wheel {
        Reason::SameDraw
    } else {
        Reason::SameCardAndDraw
    };
    for &(copy, _) in &copies {
        left_out.add(reason, &log.games[copy]);
    }
    let on_differences = lay_over_originals(log, &copies);

    let on_runs = leave_out_runs(&mut log.games, card_of, rules, left_out);
    on_differences.into_iter().chain(on_runs).collect()
}

/// The later row takes the place of the earlier, so that the games keep their order.
fn keep_later_of_each_id(games: &mut Vec<Record>, left_out: &mut LeftOut) {
    let mut places = FxHashMap::default();
    for game in std::mem::take(games) {
        let place = game
            .id
            .clone()
            .map(|id| *places.entry(id).or_insert(games.len()));
        match place.and_then(|place| games.get_mut(place)) {
            Some(earlier) => left_out.add(Reason::SameId, &std::mem::replace(earlier, game)),
            None => games.push(game),
        }
    }
}

/// The first few balls of two games may well be the same.
fn telling_draw<'a>(game: &'a Record, rules: &Rules) -> Option<&'a Draw> {
    let draw = game.draw.as_ref();
    draw.filter(|draw| 2 * draw.balls().count() > rules.balls())
}

/// A later export holds what was mended, so each copy's results replace its original's.
/// `copies` are the places of each copy and of its original.
fn lay_over_originals(log: &mut Log, copies: &[(usize, usize)]) -> Option<Note> {
    let naming = log.naming;
    let mut pairs = Vec::new();
    let mut is_kept = vec![true; log.games.len()];
    for &(place, original) in copies {
        is_kept[place] = false;
        let copy = std::mem::take(&mut log.games[place]);
        let original = &mut log.games[original];
        if original.disagrees_with(&copy) {
            let pair = |lang| {
                format!(
                    "{} → {}",
                    original.name(lang, naming),
                    copy.name(lang, naming)
                )
            };
            pairs.push([Lang::En, Lang::Ja].map(pair));
        }
        original.amend(copy);
    }
    let mut is_kept = is_kept.into_iter();
    log.games.retain(|_| is_kept.next() == Some(true));

    let more = if pairs.len() > MOST_LISTED {
        ", …"
    } else {
        ""
    };
    let listed =
        |lang: usize| join(pairs.iter().take(MOST_LISTED).map(|pair| &pair[lang]), ", ") + more;
    let [english, japanese] = [0, 1].map(listed);
    (!pairs.is_empty()).then(|| {
        note!(
            LogCaveat,
            "repeats whose results differ: {count} ({english}); the later one is used, \
             so delete it if it is the wrong one",
            "重複のうち{count}件は結果が食い違っています（{japanese}）。あとのほうを使うので、そちらが誤りなら削除してください",
            count = grouped(pairs.len() as u64)
        )
    })
}

/// Of the games with a card and no draw, leaves out a run of cards that comes again with the same
/// dates. Without dates it may have been meant, so it is kept, with a note.
fn leave_out_runs(
    games: &mut Vec<Record>,
    card_of: impl Fn(&Record) -> Option<usize>,
    rules: &Rules,
    left_out: &mut LeftOut,
) -> Option<Note> {
    let is_card_alone = |game: &Record| game.card.is_some() && telling_draw(game, rules).is_none();
    if games
        .iter()
        .all(|game| !is_card_alone(game) || game.id.is_some())
    {
        return None;
    }
    let alone = games.iter().filter(|game| is_card_alone(game));
    let dealt = alone.map(|game| (card_of(game), &game.date));
    let mut repeats = repeated_runs(&Vec::from_iter(dealt)).into_iter();

    let mut undated = 0;
    left_out.take(games, Reason::SameRun, |game| {
        let is_repeat = is_card_alone(game) && repeats.next() == Some(true);
        undated += u64::from(is_repeat && game.date.is_none());
        is_repeat && game.date.is_some()
    });
    (undated > 0).then(|| {
        note!(
            LogCaveat,
            "games that repeat an earlier run of cards: {undated}; with no balls or date they are \
             counted again, so delete them if they were pasted twice",
            "カードの並びが前と同じゲームが{undated}件あります。入賞番号も日付もないので別のゲームとして数えます。二重に貼り付けたのなら削除してください",
            undated = grouped(undated)
        )
    })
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
