//! The card that is being entered.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, gather};
use crate::game::{CHANCE_COLOURS, Card, Grid, MAX_POCKETS, REAL_COLOURS, Rules, members};
use crate::input::{Document, MAX_BYTES, Source, read_card, read_labelled};
use crate::lang::{Lang, grouped, tr};
use crate::odds::{Position, means};
use crate::report::topics;
use crate::study::{Dealer, LabelledCard, Layouts, QUIET, REAL_CRYSTALS, Survey, Surveyor};

/// A card is ranked among so many dealt ones: those of `survey --seed 1`.
const DEALT: u64 = 1000;
const SEED: u64 = 1;

#[derive(Deserialize, Serialize)]
pub struct Grids {
    colours: Vec<Vec<u8>>,
    numbers: Vec<Vec<u8>>,
}

impl Grids {
    pub fn of(card: &Card) -> Grids {
        let rows = |grid: &Grid| grid.rows().map(<[u8]>::to_vec).collect();
        let numbers = if card.is_numbered() {
            card.numbers().clone()
        } else {
            card.colours().blank()
        };
        Grids {
            colours: rows(card.colours()),
            numbers: rows(&numbers),
        }
    }
}

/// Its card line or, if it has none, its rows.
fn text(card: &Card) -> String {
    card.line()
        .unwrap_or_else(|| json!(Grids::of(card)).to_string())
}

pub fn labelled(card: &str, rules: &Rules) -> Result<LabelledCard> {
    let labelled = read_labelled(&Source::typed(card), None, rules, &mut Vec::new())?;
    Ok(LabelledCard {
        is_made_up: labelled.game.card == Card::sample(),
        ..labelled
    })
}

/// What a card still lacks, and its text with and without its numbers.
pub fn draft(rules: &Rules, grids: Grids) -> Result<Value> {
    let colours = Grid::from_rows(&grids.colours)?;
    let numbers = Grid::from_rows(&grids.numbers)?;
    let count = |number: &u8| numbers.cells().iter().filter(|&own| own == number).count();
    let missing: Vec<u8> = (1..=rules.pockets as u8)
        .filter(|number| count(number) == 0)
        .collect();
    let doubled: Vec<u8> = (1..=MAX_POCKETS as u8)
        .filter(|number| count(number) > 1)
        .collect();
    let layout = Card::from_grids(colours.clone(), None)?;
    let card = Card::from_grids(colours, Some(numbers))?;
    Ok(json!({
        "card": text(&card),
        "layout": text(&layout),
        "missing": missing,
        "doubled": doubled,
        "bare": card.bare_crystals().flat_map(members).collect::<Vec<usize>>(),
    }))
}

/// The cards in a file or in pasted text, or the sample if there is neither.
pub fn read(lang: Lang, rules: &Rules, file: &[u8]) -> Result<Value> {
    if file.is_empty() {
        return Ok(json!([{"name": null, "grids": Grids::of(&Card::sample()), "notes": []}]));
    }
    let document = Document::decode(file, None, MAX_BYTES)?;
    let mut caveats = Vec::new();
    let sources = document.cards(&mut caveats)?;
    caveats.retain(|note| note.is_caveat());
    let read_one = |(source, sheet): (&Source, Option<&str>)| {
        let mut notes = caveats.clone();
        let (card, _) = source.read(&mut notes, |text, notes| {
            read_card(text, rules.pockets, notes)
        })?;
        let notes: Vec<_> = notes.iter().map(|note| note.message(lang)).collect();
        Ok(json!({"name": sheet, "grids": Grids::of(&card), "notes": notes}))
    };
    let cards = gather(sources.into_iter().map(read_one))?;
    Ok(cards.into())
}

/// A survey of dealt cards, with what it was made for.
struct Surveyed {
    rules: Rules,
    colours: usize,
    survey: Survey,
}

thread_local! {
    /// The last survey. It serves every later card with the same rules and count of colours.
    static SURVEYED: RefCell<Option<Surveyed>> = const { RefCell::new(None) };
}

pub fn rank(lang: Lang, rules: &Rules, card: &str) -> Result<Value> {
    // A thousand cards under weights would take minutes.
    let even = on_an_even_wheel(rules);
    let game = labelled(card, &even)?.game;
    let colours = game.card.colour_count().clamp(CHANCE_COLOURS, REAL_COLOURS);
    let payout_rate = means(&Position::start(&game))?.payout_rate;
    let surveyed = match SURVEYED.take() {
        Some(last) if last.rules == even && last.colours == colours => last,
        _ => survey(&even, colours)?,
    };
    let rank = surveyed.survey.rank(payout_rate);
    SURVEYED.set(Some(surveyed));

    let standing = topics::survey::standing(lang, rank);
    let dealt = grouped(DEALT);
    let mut text = tr!(
        lang,
        "Among {dealt} cards of {colours} colours from our own model, it is {standing}.",
        "このツールが作った{colours}色のカード{dealt}枚の中で{standing}。"
    );
    if rules.pocket_weights.is_some() {
        text.push(' ');
        text.push_str(lang.pick(
            "The ranking is for an even wheel.",
            "順位はホイールに偏りがない場合のものです。",
        ));
    }
    Ok(json!({"rank": rank.rank, "text": text}))
}

fn survey(rules: &Rules, colours: usize) -> Result<Surveyed> {
    let layouts = Layouts::Dealt {
        crystals: REAL_CRYSTALS,
        colours,
    };
    let dealer = Dealer::new(SEED, layouts, rules)?;
    Ok(Surveyed {
        rules: rules.clone(),
        colours,
        survey: Surveyor::new(rules).dealt(&dealer, DEALT, QUIET)?,
    })
}

pub fn on_an_even_wheel(rules: &Rules) -> Rules {
    Rules {
        pocket_weights: None,
        ..rules.clone()
    }
}
