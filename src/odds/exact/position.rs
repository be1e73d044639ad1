//! A game after some of its balls.

use crate::error::{Result, error};
use crate::game::batch::CrystalSet;
use crate::game::{Draw, Game, Pick, Standing, replay};
use crate::odds::boards::BallsToLand;
use crate::odds::budget::choose;

/// Up to this, a count of draws is exact as an `f64` too.
const MOST_DRAWS: u64 = 1 << 53;

#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub game: &'a Game,
    /// After the lottas that are whole.
    pub standing: Standing,
    /// The count of whole lottas.
    whole: usize,
    /// Every ball so far.
    pub balls: Vec<u8>,
    /// The balls of a lotta that is not yet whole, or whose groups have not yet gone.
    pub begun: Vec<u8>,
}

impl<'a> Position<'a> {
    pub fn start(game: &'a Game) -> Position<'a> {
        Position {
            game,
            standing: Standing::start(game),
            whole: 0,
            balls: Vec::new(),
            begun: Vec::new(),
        }
    }

    /// The game after a draw whose last lotta may be short, with the picks that are known.
    pub fn after(game: &'a Game, draw: &Draw, picks: &[Pick]) -> Result<Position<'a>> {
        game.check_draw(draw)?;
        let (whole, begun) = draw.parted(&game.rules.lottas)?;
        let standing = replay(game, &whole, picks)?.standing;
        Ok(Position {
            game,
            standing,
            whole: whole.lottas().len(),
            balls: draw.balls().collect(),
            begun: begun.to_vec(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.balls.len() == self.game.rules.balls()
    }

    /// The position with one more ball, in a game that is not over. The board stays as it is, so
    /// that all such positions can share their boards.
    pub fn then(&self, ball: u8) -> Position<'a> {
        let mut next = self.clone();
        next.balls.push(ball);
        next.begun.push(ball);
        next
    }

    /// The crystals in the groups that the begun lotta has hit.
    pub fn hit(&self) -> CrystalSet {
        let crystals = &self.game.crystals;
        let mut board = self.standing.board.clone();
        board.hit(&self.game.card, &self.begun);
        crystals.left(&self.standing.board) & !crystals.left(&board)
    }

    /// The lottas to come.
    pub fn lottas(&self) -> Vec<BallsToLand> {
        let mut undrawn = self.game.pockets() - self.balls.len();
        let mut lottas = Vec::new();
        for &balls in &self.game.rules.lottas[self.whole..] {
            let mut lotta = BallsToLand {
                balls,
                undrawn,
                hit: 0,
            };
            let is_begun = lottas.is_empty() && !self.begun.is_empty();
            if is_begun {
                lotta.balls -= self.begun.len();
                lotta.hit = self.hit();
            }
            undrawn -= lotta.balls;
            lottas.push(lotta);
        }
        lottas
    }

    /// The ways that the remaining balls can land.
    pub fn draws(&self) -> Result<u64> {
        let mut draws: u64 = 1;
        for lotta in self.lottas() {
            draws = draws.saturating_mul(choose(lotta.undrawn, lotta.balls));
        }
        if draws > MOST_DRAWS {
            return Err(error!(
                TooLarge,
                "the balls can land in more than 2^53 ways, too many to count exactly",
                "入賞番号の組み合わせが 2^53 通りを超え、正確に数えられません"
            ));
        }
        Ok(draws)
    }
}
