//! The game that is being followed.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::{even_if_unnumbered, labelled};
use crate::error::Result;
use crate::game::{Draw, Game, Pick, play_draw, replay};
use crate::report::parts::frames;
use crate::report::{Drawing, Frame, html, topics};
use crate::study::{Question, Variant};

/// A card, and the game on it so far.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    pub card: String,
    pub balls: Vec<usize>,
    /// The chest that the player saw each odds-up raise, or 0.
    pub raised: Vec<usize>,
}

impl Moment {
    pub fn draw(&self, game: &Game) -> Result<Draw> {
        Draw::in_lottas_of(&game.rules.lottas, &self.balls, game.pockets())
    }

    /// A raised chest that these rules do not allow is evidence for the log. So it is not refused,
    /// only left out of the odds.
    pub fn picks(&self, game: &Game) -> Result<Vec<Pick>> {
        let (whole_lottas, _) = self.draw(game)?.parted(&game.rules.lottas)?;
        let odds_ups = play_draw(game, &whole_lottas).odds_ups;
        let mut picks = Vec::new();
        for (odds_up, &chest) in odds_ups.iter().zip(&self.raised) {
            let is_allowed = odds_up.eligible.numbers().contains(&chest);
            picks.push(is_allowed.then_some(chest));
        }
        Ok(picks)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    svg: String,
    frames: Vec<Frame>,
    /// The balls so far, by lotta.
    drawn: Vec<Vec<u8>>,
    /// How many balls each lotta has.
    lottas: Vec<usize>,
    pockets: usize,
    /// For each odds-up so far, its chest, if that is known and the rules allow it.
    picks: Vec<Pick>,
}

/// The board at the start, and the frames that bring it to where the game stands.
pub fn play(asker: &Asker<'_>, moment: Moment) -> Result<Played> {
    let lang = asker.lang;
    let rules = &asker.rules;
    let game = labelled(&moment.card, rules)?.game;
    let draw = moment.draw(&game)?;
    let mut picks = moment.picks(&game)?;
    let (whole, begun) = draw.parted(&rules.lottas)?;
    let played = replay(&game, &whole, &picks)?;
    let mut frames = frames::frames(lang, &game, &played);
    let start = Drawing {
        footers: frames[0].odds.clone(),
        ..Drawing::start(&game)
    };
    if !begun.is_empty() {
        let board = &played.standing.board;
        let last = frames.len() - 1;
        frames[last].hit = frames::labels(board, board.cells_hit_by(&game.card, begun));
    }
    picks.resize(played.standing.odds_ups.len(), None);
    Ok(Played {
        svg: html::board::svg(lang, &start).into_string(),
        frames,
        drawn: draw.lottas().to_vec(),
        lottas: rules.lottas.clone(),
        pockets: game.pockets(),
        picks,
    })
}

/// The report of `solve`, as the sections of a page.
pub fn details(asker: &Asker<'_>, moment: Moment) -> Result<String> {
    let card = even_if_unnumbered(&moment.card, &asker.rules)?;
    let game = &card.game;
    let draw = moment.draw(game)?;
    let picks = moment.picks(game)?;
    let is_even = game.rules.pocket_weights.is_none();
    let has_begun = !draw.is_empty();
    let variants = if is_even && picks.iter().all(Option::is_none) {
        Variant::rivals(&game.rules)
    } else {
        Vec::new()
    };
    let question = Question {
        stats: is_even && !has_begun,
        drawn: has_begun.then_some(draw),
        picks,
        variants,
        ..Question::default()
    };
    let solved = question.answer(game, &mut Vec::new())?;
    let position = question.position(game)?;
    let report = topics::solution::report(asker.lang, &card, (&question, &position), &solved, None);
    Ok(html::sections(&report).into_string())
}
