//! The game that is being followed.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::even_if_unnumbered;
use crate::error::Result;
use crate::game::{Board, Card, Cells, Draw, Game, Pick, Replay, members, play_draw, replay};
use crate::report::parts::frames;
use crate::report::{BoardState, Drawing, html, topics};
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
    frames: Vec<BoardState>,
    /// The balls so far, by lotta.
    drawn: Vec<Vec<u8>>,
    /// How many balls each lotta has.
    lottas: Vec<usize>,
    pockets: usize,
    /// For each odds-up so far, its chest, if that is known and the rules allow it.
    picks: Vec<Pick>,
    /// In the same order.
    odds_ups: Vec<Earned>,
    /// After the last ball, or a full clear.
    is_over: bool,
    is_full_clear: bool,
    /// For a card with no numbers.
    stand_ins: Option<StandIns>,
}

/// The group that earned an odds-up.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Earned {
    /// From 1.
    lotta: usize,
    ball: u8,
    colour: u8,
    size: u8,
    /// The labels of its crystals.
    crystals: Vec<u8>,
}

/// A card with no numbers takes cells' positions for balls. These are the ones to play next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StandIns {
    /// For each crystal, label 1 first, a ball that hits it, unless it has gone or has no more.
    hits: Vec<Option<u8>>,
    /// A ball that hits nothing, once some crystal has gone.
    miss: Option<u8>,
}

impl StandIns {
    fn of(card: &Card, board: &Board, draw: &Draw) -> StandIns {
        let free_ball = |&cells: &Cells| {
            let mut balls = members(cells).map(|cell| card.numbers().cells()[cell]);
            balls.find(|&ball| draw.balls().all(|drawn| drawn != ball))
        };
        let mut hits = Vec::new();
        let mut miss = None;
        for (label, cells) in (1..).zip(card.crystals()) {
            let has_gone = board.dropped(label).is_none();
            hits.push(free_ball(cells).filter(|_| !has_gone));
            miss = miss.or(free_ball(cells).filter(|_| has_gone));
        }
        StandIns { hits, miss }
    }
}

fn earned(game: &Game, played: &Replay) -> Vec<Earned> {
    let mut earned = Vec::new();
    let mut before = &game.start;
    for (number, lotta) in (1..).zip(&played.lottas) {
        for hit in lotta.hits.iter().filter(|hit| hit.odds_up.is_some()) {
            earned.push(Earned {
                lotta: number,
                ball: hit.ball,
                colour: hit.colour,
                size: hit.size,
                crystals: frames::labels(before, hit.cells),
            });
        }
        before = &lotta.settled;
    }
    earned
}

/// The board at the start, and the frames that bring it to where the game stands.
pub fn play(asker: &Asker<'_>, moment: Moment) -> Result<Played> {
    let lang = asker.lang;
    let rules = &asker.rules;
    let game = even_if_unnumbered(&moment.card, rules)?.game;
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
    let stand_ins = || StandIns::of(&game.card, &played.standing.board, &draw);
    Ok(Played {
        odds_ups: earned(&game, &played),
        is_over: played.full_clear || moment.balls.len() == rules.balls(),
        is_full_clear: played.full_clear,
        stand_ins: (!game.card.is_numbered()).then(stand_ins),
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
    let is_quick = !game.rules.is_slow_to_solve();
    let has_begun = !draw.is_empty();
    let variants = if is_quick && picks.iter().all(Option::is_none) {
        Variant::rivals(&game.rules)
    } else {
        Vec::new()
    };
    let question = Question {
        stats: is_quick && !has_begun,
        drawn: has_begun.then_some(draw),
        picks,
        variants,
        ..Question::default()
    };
    let solved = question.answer(game)?;
    let position = question.position(game)?;
    let report = topics::solution::report(asker.lang, &card, (&question, &position), &solved, None);
    Ok(html::sections(&report).into_string())
}
