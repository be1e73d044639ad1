//! What a card, or a game under way, is worth.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::even_if_unnumbered;
use super::game::Moment;
use super::glance::lost_share;
use crate::error::Result;
use crate::game::Rules;
use crate::lang::{Lang, join, tr};
use crate::odds::{Interval, Means, Position};
use crate::report::format::{self, one_in, percent, range, worth};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::next;
use crate::study::{Next, Outlook};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsAsked {
    moment: Moment,
    /// Whether to value each ball that may come next.
    next: bool,
    bet: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownOdds {
    payout_rate: f64,
    full_clear: f64,
    /// The payout rate in words.
    rate: String,
    headline: Headline,
    /// The mean win, if there is a bet.
    medals: Option<String>,
    /// The share of the worth that rounding takes from that bet.
    rounding: Option<f64>,
    /// Each chest's chance of being won.
    chests: Vec<String>,
    next: Vec<NextBall>,
    basis: String,
    /// A warning, if the figures are simulated.
    estimate: Option<String>,
    caveats: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Headline {
    worth: String,
    /// The chance of a full clear, as a percentage and as "1 in n".
    clear: String,
    often: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextBall {
    number: usize,
    payout_rate: f64,
    worth: String,
    effects: String,
    hope: Option<Hope>,
    /// What the headline will be if this number lands.
    headline: Headline,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Hope {
    Best,
    Good,
}

pub fn odds(asker: &Asker<'_>, asked: OddsAsked) -> Result<ShownOdds> {
    let lang = asker.lang;
    let moment = &asked.moment;
    let card = even_if_unnumbered(&moment.card, &asker.rules)?;
    let game = &card.game;
    let picks = moment.picks(game)?;
    let position = Position::after(game, &moment.draw(game)?, &picks)?;
    let outlook = Outlook::of(&position, asked.next, asked.bet)?;

    let payout_rate = outlook.means.payout_rate;
    let full_clear = outlook.means.full_clear;
    let chests: Vec<String> = outlook
        .chest_rates
        .iter()
        .copied()
        .map(in_a_chest)
        .collect();
    let next: Vec<NextBall> = outlook
        .next
        .iter()
        .map(|next| next_ball(lang, &outlook, next))
        .collect();
    let estimate = outlook.interval.map(|Interval { low, high }| {
        tr!(
            lang,
            "Simulated, not exact: {ends} (95%).",
            "理論値ではなくシミュレーションです（95%信頼区間 {ends}）。",
            ends = range(lang, &worth(lang, low), &worth(lang, high))
        )
    });
    let rounded_rate = outlook.mean_medals.zip(asked.bet);
    let rounded_rate = rounded_rate.map(|(medals, bet)| medals / bet as f64);
    let caveats = card.caveats.iter().map(|note| note.text.get(lang));
    Ok(ShownOdds {
        payout_rate,
        full_clear,
        rate: percent(payout_rate),
        headline: headline(lang, &outlook, outlook.means),
        medals: outlook.mean_medals.map(|mean| format!("{mean:.1}")),
        rounding: rounded_rate.map(|rounded| lost_share(payout_rate, rounded)),
        chests,
        next,
        // The page adds the changed settings, in the words of its own Settings.
        basis: basis::line(lang, &Rules::default(), &Cards::one(&card), &picks),
        estimate,
        caveats: join(caveats, lang.pick("; ", "。")),
    })
}

/// A chest has room for only a whole percentage. Only a sure thing shows as 0% or 100%.
fn in_a_chest(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 => ">99".into(),
        whole => format!("{whole}%"),
    }
}

fn headline(lang: Lang, outlook: &Outlook, means: Means) -> Headline {
    Headline {
        worth: worth(lang, means.payout_rate),
        clear: percent(means.full_clear),
        often: how_often(lang, outlook, means.full_clear),
    }
}

fn next_ball(lang: Lang, outlook: &Outlook, next: &Next) -> NextBall {
    let rate = next.means.payout_rate;
    NextBall {
        number: next.number.into(),
        payout_rate: rate,
        worth: format!("{rate:.2}"),
        effects: next::effects(lang, next),
        hope: hope(outlook, rate),
        headline: headline(lang, outlook, next.means),
    }
}

/// How the page marks a next ball that would bring the game to this payout rate.
fn hope(outlook: &Outlook, rate: f64) -> Option<Hope> {
    /// Where every ball is worth the same, rounding alone must not make one look better.
    const ROUNDING: f64 = 1e-9;
    let is_better = rate > outlook.means.payout_rate * (1.0 + ROUNDING);
    let is_best = outlook
        .next
        .iter()
        .all(|next| next.means.payout_rate <= rate);
    match (is_better, is_best) {
        (true, true) => Some(Hope::Best),
        (true, false) => Some(Hope::Good),
        (false, _) => None,
    }
}

/// A simulation that never saw something does not show that it is impossible.
fn how_often(lang: Lang, outlook: &Outlook, chance: f64) -> String {
    match chance {
        0.0 if outlook.is_simulated() => format::none_seen(lang).into(),
        0.0 => format::impossible(lang).into(),
        _ => one_in(lang, chance),
    }
}
