//! What a card's counts, or its colours, say of it.

use serde::Deserialize;

use super::Asker;
use super::card::labelled;
use crate::error::Result;
use crate::study::cards::model::{Kind, Model, Numberings, over_numberings};
use crate::study::cards::wins::mean;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KindBet {
    kind: Kind,
    bet: u64,
}

/// It takes seconds. Under weights it would take minutes, so the wheel is even.
pub fn model(asker: &Asker<'_>, (): ()) -> Result<Model> {
    Model::of(&asker.rules.on_an_even_wheel())
}

pub fn numberings(asker: &Asker<'_>, layout: String) -> Result<Option<Numberings>> {
    let even = asker.rules.on_an_even_wheel();
    over_numberings(&labelled(&layout, &even)?.game)
}

/// The share of the worth of such cards that rounding takes from a bet.
pub fn rounding(_: &Asker<'_>, KindBet { kind, bet }: KindBet) -> Result<f64> {
    /// No payout is rounded at this bet.
    const LARGE_BET: u64 = 1_000_000;
    let rate = |bet: u64| mean(&kind.wins(bet)) / bet as f64;
    Ok(lost_share(rate(LARGE_BET), rate(bet)))
}

pub fn lost_share(unrounded: f64, rounded: f64) -> f64 {
    if unrounded > rounded {
        1.0 - rounded / unrounded
    } else {
        0.0
    }
}
