//! Why a card pays: its best merges, one at a time.

use serde::Serialize;

use super::Asker;
use super::card::even_if_unnumbered;
use crate::error::Result;
use crate::odds::{Position, causes};
use crate::report::html;
use crate::report::parts::why::{BEST_MERGES, drawings, legend, merge_sentence, the_rest};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reasons {
    merges: Vec<Reason>,
    /// What the other merges add, or that there are none.
    rest: String,
    legend: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reason {
    svg: String,
    sentence: String,
}

pub fn why(asker: &Asker<'_>, card: String) -> Result<Reasons> {
    let lang = asker.lang;
    let game = &even_if_unnumbered(&card, &asker.rules)?.game;
    let merges = causes(&Position::start(game))?.merges;
    let (best, rest) = merges.split_at(merges.len().min(BEST_MERGES));
    let reason = |(merge, drawing)| Reason {
        svg: html::board::svg(lang, &drawing).into_string(),
        sentence: merge_sentence(lang, merge),
    };
    let drawn = best.iter().zip(drawings(lang, game, best));
    Ok(Reasons {
        merges: drawn.map(reason).collect(),
        rest: the_rest(lang, best, rest),
        legend: legend(lang).into(),
    })
}
