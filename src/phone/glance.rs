//! What a card's counts, or its colours, say of it.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::labelled;
use crate::error::Result;
use crate::study::Rank;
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    is_top: bool,
    /// Of the cards between it and that end. It is never 0.
    percent: f64,
}

/// Where a payout rate stands among others.
pub fn placing(_: &Asker<'_>, (rates, rate): (Vec<f64>, f64)) -> Result<Placing> {
    let rank = Rank::among(rates.into_iter(), rate);
    Ok(Placing {
        is_top: rank.is_near_top(),
        percent: (100.0 * rank.to_nearer_end()).round().max(1.0),
    })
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
