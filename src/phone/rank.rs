//! Where a card stands among dealt ones.

use std::cell::RefCell;

use serde::Serialize;

use super::Asker;
use super::card::{labelled, on_an_even_wheel};
use crate::error::Result;
use crate::game::{CHANCE_COLOURS, REAL_COLOURS, Rules};
use crate::lang::{grouped, tr};
use crate::odds::{Position, means};
use crate::report::topics;
use crate::study::{Dealer, Layouts, QUIET, REAL_CRYSTALS, Survey, Surveyor};

/// A card is ranked among so many dealt ones: those of `survey --seed 1`.
const DEALT: u64 = 1000;
const SEED: u64 = 1;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranked {
    /// The share of dealt cards that pay less.
    rank: f64,
    text: String,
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

pub fn rank(asker: &Asker<'_>, card: String) -> Result<Ranked> {
    let lang = asker.lang;
    let rules = &asker.rules;
    // A thousand cards under weights would take minutes.
    let even = on_an_even_wheel(rules);
    let game = labelled(&card, &even)?.game;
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
    Ok(Ranked {
        rank: rank.rank,
        text,
    })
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
