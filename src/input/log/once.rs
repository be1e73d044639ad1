//! Counts each game of a log once.

use rustc_hash::FxHashMap;

use super::purpose::Purpose;
use crate::error::{Note, note};
use crate::game::Rules;
use crate::lang::{Lang, grouped, join};
use crate::study::log::record::{Exclusion, Log, Record, differ};
use crate::study::{Identity, LabelledCard, originals};

/// Further pairs of rows that disagree are only counted.
const MOST_LISTED: usize = 10;

/// Leaves out the repeats. A later export holds what was mended, so each repeat's results replace
/// its original's, and the note names those that differ.
pub fn games_once(log: &mut Log, purpose: Purpose, rules: &Rules) -> Option<Note> {
    let first_alike = first_alike(&log.cards);
    let card_of = |game: &Record| game.card.map(|card| first_alike[card]);
    let is_wheel = purpose == Purpose::Wheel;
    let places: Vec<usize> = (0..log.games.len())
        .filter(|&place| log.games[place].seen.is_some())
        .collect();
    let identity = |&place: &usize| {
        let game = &log.games[place];
        Identity {
            id: game.id.as_deref(),
            card: card_of(game).filter(|_| !is_wheel),
            draw: game.draw.as_ref().filter(|_| !game.is_cut_short),
        }
    };
    let originals = originals(&Vec::from_iter(places.iter().map(identity)), rules);

    let mut pairs = Vec::new();
    let mut is_kept = vec![true; log.games.len()];
    for (&place, original) in places.iter().zip(originals) {
        let Some(Ok([original, repeat])) =
            original.map(|original| log.games.get_disjoint_mut([places[original], place]))
        else {
            continue;
        };
        let has_its_id = repeat.id.is_some() && repeat.id == original.id;
        let is_changed = differ(card_of(original), card_of(repeat))
            || differ(original.draw.as_ref(), repeat.draw.as_ref());
        if (has_its_id && is_changed) || original.disagrees_with(repeat) {
            // The page asks its player.
            if purpose == Purpose::Keeping {
                continue;
            }
            let name = |game: &Record, lang| game.name(lang, log.naming);
            let pair = |lang| format!("{} → {}", name(original, lang), name(repeat, lang));
            pairs.push([Lang::En, Lang::Ja].map(pair));
        }
        is_kept[place] = false;
        let repeat = std::mem::take(repeat);
        if has_its_id {
            log.left_out
                .push((Exclusion::SameId, std::mem::replace(original, repeat)));
            continue;
        }
        let reason = if is_wheel {
            Exclusion::SameDraw
        } else {
            Exclusion::SameCardAndDraw
        };
        let earlier = original.clone();
        original.amend(repeat.clone());
        let is_later_used = (original.line, &original.sheet) == (repeat.line, &repeat.sheet);
        log.left_out
            .push((reason, if is_later_used { earlier } else { repeat }));
    }
    let mut is_kept = is_kept.into_iter();
    log.games.retain(|_| is_kept.next() == Some(true));
    note_on_differing(&pairs)
}

/// Each pair is named in both languages.
fn note_on_differing(pairs: &[[String; 2]]) -> Option<Note> {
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

/// For each card, the place of the first with the same cells, wherever each is written.
fn first_alike(cards: &[LabelledCard]) -> Vec<usize> {
    let mut first_places = FxHashMap::default();
    let mut first_alike = Vec::new();
    for (place, labelled) in cards.iter().enumerate() {
        let card = &labelled.game.card;
        first_alike.push(*first_places.entry(card).or_insert(place));
    }
    first_alike
}
