//! The card that is being entered.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, gather};
use crate::game::{Card, Grid, MAX_POCKETS, REAL_COLOURS, Rules, members};
use crate::input::{Document, MAX_BYTES, Source, read_card, read_labelled};
use crate::lang::{Lang, grouped, join, tr};
use crate::odds::{Position, means};
use crate::report::topics;
use crate::study::{Dealer, LabelledCard, Layouts, QUIET, REAL_CRYSTALS, Survey, Surveyor};

/// The cards that one is ranked among, and their seed, as in `survey --seed 1`.
const DEALT: u64 = 1000;
const SEED: u64 = 1;
const CHANCE_COLOURS: usize = 3;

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
    let (colours, numbers) = (
        Grid::from_rows(&grids.colours)?,
        Grid::from_rows(&grids.numbers)?,
    );
    let count = |number: &u8| numbers.cells().iter().filter(|&own| own == number).count();
    let missing: Vec<u8> = (1..=rules.pockets as u8)
        .filter(|number| count(number) == 0)
        .collect();
    let doubled: Vec<u8> = (1..=MAX_POCKETS as u8)
        .filter(|number| count(number) > 1)
        .collect();
    let (layout, card) = (
        Card::from_grids(colours.clone(), None)?,
        Card::from_grids(colours, Some(numbers))?,
    );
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
    let read_one = |(source, sheet): (&Source, Option<&str>)| {
        let mut notes = Vec::new();
        let (card, _) = source.read(&mut notes, |text, notes| {
            read_card(text, rules.pockets, notes)
        })?;
        Ok(
            json!({"name": sheet, "grids": Grids::of(&card), "notes": notes.iter().map(|note| note.message(lang)).collect::<Vec<_>>()}),
        )
    };
    Ok(gather(document.cards(&mut Vec::new())?.into_iter().map(read_one))?.into())
}

thread_local! {
    /// The last survey, with its rules and colours. It serves every card that is entered after it.
    static SURVEYED: RefCell<Option<((Rules, usize), Survey)>> = const { RefCell::new(None) };
}

pub fn rank(lang: Lang, rules: &Rules, card: &str) -> Result<Value> {
    // A thousand cards under weights would take minutes.
    let even = Rules {
        pocket_weights: None,
        ..rules.clone()
    };
    let game = labelled(card, &even)?.game;
    let colours = game.card.colour_count().clamp(CHANCE_COLOURS, REAL_COLOURS);
    let (key, payout_rate) = (
        (even.clone(), colours),
        means(&Position::start(&game))?.payout_rate,
    );
    let survey = match SURVEYED.take().filter(|(known, _)| *known == key) {
        Some((_, survey)) => survey,
        None => {
            let dealer = Dealer::new(
                SEED,
                Layouts::Dealt {
                    crystals: REAL_CRYSTALS,
                    colours,
                },
                &even,
            )?;
            Surveyor {
                dealer: &dealer,
                rules: &even,
                variants: &[],
                stats: false,
            }
            .run(DEALT, QUIET)?
        }
    };
    let rank = survey.rank(payout_rate);
    SURVEYED.set(Some((key, survey)));

    let (standing, dealt) = (topics::survey::standing(lang, rank), grouped(DEALT));
    let sentences = [
        Some(tr!(
            lang,
            "Among {dealt} cards of {colours} colours from our own model, it is {standing}.",
            "このツールが作った{colours}色のカード{dealt}枚の中で{standing}。"
        )),
        (even != *rules).then(|| {
            lang.pick(
                "The ranking is for an even wheel.",
                "順位はホイールに偏りがない場合のものです。",
            )
            .into()
        }),
    ];
    Ok(json!({"rank": rank.rank, "text": join(sentences.into_iter().flatten(), " ")}))
}
