//! All that can be asked exactly about one card.

use serde::Serialize;

use super::live::{Next, next_balls};
use super::what_if::{Variant, WhatIf, compare};
use super::why::Why;
use crate::error::{ErrorKind, Note, NoteKind, Noted, Result};
use crate::game::{Draw, Game, Pick};
use crate::lang::text;
use crate::odds::{Means, Position, Solution, Stats, solve, stats};

#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The balls so far, if the game is being followed.
    pub drawn: Option<Draw>,
    pub picks: Vec<Pick>,
    /// Whether the next ball's worth is wanted even before the first.
    pub next: bool,
    pub bet: Option<u64>,
    pub within: Option<u64>,
    pub stats: bool,
    pub why: bool,
    pub variants: Vec<Variant>,
}

/// The chance of at least one full clear in so many games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Within {
    pub games: u64,
    pub full_clear: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    #[serde(flatten)]
    pub solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Within>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_medals: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<Next>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub what_if: Vec<WhatIf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Box<Stats>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Box<Why>>,
    /// On what is left out.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

impl Question {
    pub fn balls(&self) -> Draw {
        self.drawn.clone().unwrap_or_default()
    }

    pub fn position<'a>(&self, game: &'a Game) -> Result<Position<'a>> {
        Position::after(game, &self.balls(), &self.picks)
    }

    pub fn answer(&self, game: &Game) -> Result<Solved> {
        let position = self.position(game)?;
        let solution = solve(&position)?;
        let (next, notes) = self.next_balls(&position)?;
        let odds = &solution.odds;
        Ok(Solved {
            within: self.within.map(|games| Within {
                games,
                full_clear: odds.full_clear_within(games),
            }),
            mean_medals: self.bet.map(|bet| odds.mean_medals(bet)),
            next,
            what_if: compare(&game.card, &self.balls(), odds.into(), &self.variants)?,
            stats: self.stats.then(|| stats(game).map(Box::new)).transpose()?,
            why: self
                .why
                .then(|| Why::of(&position).map(Box::new))
                .transpose()?,
            solution,
            notes,
        })
    }

    /// The next balls come unasked where they are likely to be of use. If they are then too much
    /// work, they are left out with a note.
    fn next_balls(&self, position: &Position<'_>) -> Result<Noted<Vec<Next>>> {
        let starts_with_one_ball = position.game.rules.lottas[0] == 1;
        let is_of_use = starts_with_one_ball && position.game.card.check_numbers().is_ok();
        if !self.next && self.drawn.is_none() && !is_of_use {
            return Ok(Noted::default());
        }
        match next_balls(position) {
            Err(error) if !self.next && error.kind() == ErrorKind::TooLarge => {
                let outcome = text!(
                    "the next ball's worth is left out",
                    "次のボールごとの期待値は省略します"
                );
                let note = error.into_note(NoteKind::Incomplete, &outcome);
                Ok((Vec::new(), vec![note]))
            }
            next => Ok((next?, Vec::new())),
        }
    }
}

impl Solved {
    pub fn means(&self) -> Means {
        Means::from(&self.solution.odds)
    }
}

/// Best first. Equal cards keep their order.
pub fn rank<Name, Figures>(cards: &mut [(Name, Figures)], means: impl Fn(&Figures) -> Means) {
    cards.sort_by(|(_, a), (_, b)| means(b).payout_rate.total_cmp(&means(a).payout_rate));
}

/// The mean of one or more cards' figures.
pub fn mean_of(each: impl ExactSizeIterator<Item = Means> + Clone) -> Means {
    let mean = |figure: fn(Means) -> f64| each.clone().map(figure).sum::<f64>() / each.len() as f64;
    Means {
        payout_rate: mean(|means| means.payout_rate),
        full_clear: mean(|means| means.full_clear),
    }
}
