//! Why a card pays: its best merges, one at a time.

use serde::Serialize;

use super::Asker;
use super::card::even_if_unnumbered;
use crate::error::Result;
use crate::odds::{Position, causes, solve};
use crate::report::html;
use crate::report::parts::why::Told;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reasons {
    whole: String,
    merges: Vec<Reason>,
    /// What the other merges add, or that there are none.
    rest: String,
    full_clear: Option<String>,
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
    let start = Position::start(game);
    let told = Told::of(lang, game, &causes(&start)?, &solve(&start)?.odds.sources);
    let reason = |(sentence, drawing)| Reason {
        svg: html::board::svg(lang, &drawing).into_string(),
        sentence,
    };
    Ok(Reasons {
        whole: told.whole,
        merges: told.merges.into_iter().map(reason).collect(),
        rest: told.rest,
        full_clear: told.full_clear,
    })
}
