//! How an evening went, from whatever was recorded of its cards.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::labelled;
use super::entry::Entry;
use super::remembered::SOLVER;
use crate::error::Result;
use crate::game::{Game, Rules};
use crate::report::html::plot::Axis;
use crate::study::Wins;
use crate::study::cards::model::{Kind, ordinary, pays_among, rate_among};
use crate::study::cards::wins::Payouts;
use crate::study::log::evening;
use crate::study::log::evening::{KnownRate, Lasting, Reckoning, Stake, Totals};

/// A phone is slow, so a layout never gets more numberings than one of so many cards.
const FEWEST_CARDS: u64 = 128;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EveningAsked {
    /// In the order played.
    games: Vec<Entry>,
    /// The model's.
    kinds: Vec<Kind>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastingAsked {
    evening: EveningAsked,
    medals: u64,
    bet: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evening {
    /// For each game, or null if its card cannot be valued.
    cards: Vec<Option<Valued>>,
    /// The mean of their payout rates.
    payout_rate: Option<f64>,
    /// The 95% interval for the mean of the machine's cards.
    interval: Option<(f64, f64)>,
    reckoning: Reckoning,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Valued {
    known: Known,
    payout_rate: f64,
}

/// How much of a card was recorded.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Known {
    Counts,
    Colours,
    Numbers,
}

enum Worth<'a> {
    OfKind(&'a Kind),
    OfCard {
        game: Box<Game>,
        /// The count of cards that it is one of.
        among: u64,
        payout_rate: f64,
    },
}

impl Worth<'_> {
    fn of_card(line: &str, among: u64, rules: &Rules) -> Result<Self> {
        let game = Box::new(labelled(line, rules)?.game);
        let payout_rate = rate_among(&game, among, &*SOLVER)?;
        Ok(Worth::OfCard {
            game,
            among,
            payout_rate,
        })
    }

    fn rate(&self) -> KnownRate {
        match *self {
            Worth::OfKind(kind) => KnownRate {
                mean: kind.payout_rate,
                variance: kind.variance,
            },
            Worth::OfCard { payout_rate, .. } => KnownRate {
                mean: payout_rate,
                variance: 0.0,
            },
        }
    }

    fn pays(&self) -> Result<Payouts> {
        match self {
            Worth::OfKind(kind) => Ok(kind.pays()),
            Worth::OfCard { game, among, .. } => pays_among(game, *among, &*SOLVER),
        }
    }

    fn valued(&self) -> Valued {
        let known = match self {
            Worth::OfKind(_) => Known::Counts,
            Worth::OfCard { game, .. } if game.card.is_numbered() => Known::Numbers,
            Worth::OfCard { .. } => Known::Colours,
        };
        Valued {
            known,
            payout_rate: self.rate().mean,
        }
    }
}

impl EveningAsked {
    /// On an even wheel, as the model is. One card that cannot be solved does not stop the rest.
    fn worths(&self, rules: &Rules) -> Vec<Option<Worth<'_>>> {
        let even = rules.on_an_even_wheel();
        let among = FEWEST_CARDS.max(self.games.len() as u64);
        let worth = |game: &Entry| match &game.card {
            Some(line) => Worth::of_card(line, among, &even).ok(),
            None => self.kind_of(game).map(Worth::OfKind),
        };
        self.games.iter().map(worth).collect()
    }

    fn kind_of(&self, game: &Entry) -> Option<&Kind> {
        Kind::with(game.crystals.zip(game.colours)?, &self.kinds)
    }
}

/// Round whole numbers between two ends, at which a chart's axis is marked.
pub fn ticks(_: &Asker<'_>, (low, high): (f64, f64)) -> Result<Vec<f64>> {
    let axis = Axis::round("", (low, high), 1.0, |_, _| String::new());
    let ticks = axis.ticks.into_iter().map(|(value, _)| value);
    Ok(ticks.filter(|tick| (low..=high).contains(tick)).collect())
}

/// Unlike the rest of an evening, these need no card solved.
pub fn takings(_: &Asker<'_>, games: Vec<Entry>) -> Result<Totals> {
    Ok(Totals::of(games.iter().filter_map(Entry::money)))
}

pub fn evening(asker: &Asker<'_>, asked: EveningAsked) -> Result<Evening> {
    let worths = asked.worths(&asker.rules);
    let mut played = Vec::new();
    for (game, worth) in asked.games.iter().zip(&worths) {
        if let Some((bet, win)) = game.money() {
            played.push((bet, win, worth.as_ref().map(Worth::pays).transpose()?));
        }
    }
    let stakes = played.iter().map(|(bet, win, card)| Stake {
        bet: *bet,
        win: *win,
        card: card.as_ref(),
    });
    let ordinary = ordinary(&asked.kinds);
    let rates: Vec<KnownRate> = worths.iter().flatten().map(Worth::rate).collect();
    let mean = (!rates.is_empty()).then(|| evening::mean_rate(&rates));
    let interval = mean.and_then(|(_, interval)| interval);
    let valued = |worth: &Option<Worth<'_>>| worth.as_ref().map(Worth::valued);
    Ok(Evening {
        cards: worths.iter().map(valued).collect(),
        payout_rate: mean.map(|(rate, _)| rate),
        interval: interval.map(|interval| (interval.low, interval.high)),
        reckoning: Reckoning::of(stakes, ordinary.as_ref()),
    })
}

/// None if no card of the evening can be valued.
pub fn lasting(asker: &Asker<'_>, asked: LastingAsked) -> Result<Option<Lasting>> {
    let worths = asked.evening.worths(&asker.rules);
    let wins = |worth: &Worth<'_>| Ok(worth.pays()?.wins(asked.bet));
    let cards: Vec<Wins> = worths.iter().flatten().map(wins).collect::<Result<_>>()?;
    let lasting = || evening::lasting(asked.medals, asked.bet, &cards);
    (!cards.is_empty()).then(lasting).transpose()
}
