//! A game under way: where it stands, and what each next ball would make it worth.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::game::{Chests, Draw, Game, Replay};
use crate::odds::{Means, Position};

#[derive(Clone, Debug, Serialize)]
pub struct Next {
    pub number: u8,
    #[serde(flatten)]
    pub means: Means,
    /// Whether the number is on the board.
    pub hits: bool,
    /// The chests that it wins at once.
    pub wins_chests: Vec<usize>,
    pub raises_odds: bool,
    pub clears: bool,
}

pub struct Live {
    pub drawn: Draw,
    pub replay: Replay,
    pub won: Chests,
    /// For each undrawn number, ascending, if one ball comes next.
    pub next: Option<Vec<Next>>,
}

impl Live {
    /// `drawn` is whole lottas, and `picks` the chests that its first odds-ups raised.
    pub fn new(game: &Game, drawn: &Draw, picks: &[usize]) -> Result<Live> {
        let replay = game.replay_draw(drawn, picks)?;
        let won = game.won(&replay.board);
        // Numbers on the same crystals do the same.
        let mut known: FxHashMap<_, Next> = FxHashMap::default();
        let mut next = |number: u8| -> Result<Next> {
            let struck = game.holders()[usize::from(number) - 1] & replay.board.left();
            if let Some(same) = known.get(&struck) {
                return Ok(Next { number, ..same.clone() });
            }
            let draw = drawn.then(number);
            let after = game.replay_draw(&draw, picks)?;
            let next = Next {
                number,
                means: Position::after(game, &draw, picks)?.means()?,
                hits: struck != 0,
                wins_chests: game.won(&after.board).without(won).numbers(),
                raises_odds: after.odds_ups.len() > replay.odds_ups.len(),
                clears: after.full_clear && !replay.full_clear,
            };
            Ok(known.entry(struck).or_insert(next).clone())
        };
        let undrawn = (1..=game.pockets() as u8).filter(|&number| !drawn.has(number));
        let one_ball = game.rules.lottas.get(drawn.lottas().len()) == Some(&1);
        let next = one_ball.then(|| undrawn.map(&mut next).collect()).transpose()?;
        Ok(Live { drawn: drawn.clone(), replay, won, next })
    }
}
