//! A game after some of its balls.

use crate::error::{Result, error};
use crate::game::batch::CrystalSet;
use crate::game::{Draw, Game, Pick, Standing, replay};
use crate::odds::boards::BallsToLand;
use crate::odds::budget::choose;

#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub game: &'a Game,
    /// After the lottas that are whole.
    pub standing: Standing,
    /// The count of those.
    whole: usize,
    /// Every ball so far.
    pub balls: Vec<u8>,
    /// Those of a lotta that is not yet whole, or whose groups have not yet gone.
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
        draw.check_fits(game.pockets())?;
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

    /// The position with one more ball, in a game that is not over. The board stays as it is, so that all such
    /// positions can share their boards.
    pub fn then(&self, ball: u8) -> Position<'a> {
        let mut next = self.clone();
        next.balls.push(ball);
        next.begun.push(ball);
        next
    }

    /// The crystals in the groups that the begun lotta has hit.
    pub fn hit(&self) -> CrystalSet {
        let (crystals, mut board) = (&self.game.crystals, self.standing.board.clone());
        board.hit(&self.game.card, &self.begun);
        crystals.left(&self.standing.board) & !crystals.left(&board)
    }

    /// The lottas to come.
    pub fn lottas(&self) -> Vec<BallsToLand> {
        let (mut undrawn, mut lottas) = (self.game.pockets() - self.balls.len(), Vec::new());
        for &size in &self.game.rules.lottas[self.whole..] {
            let is_begun = lottas.is_empty() && !self.begun.is_empty();
            let (balls, hit) = if is_begun {
                (size - self.begun.len(), self.hit())
            } else {
                (size, 0)
            };
            lottas.push(BallsToLand {
                balls,
                undrawn,
                hit,
            });
            undrawn -= balls;
        }
        lottas
    }

    /// The ways that the remaining balls can land.
    pub fn draws(&self) -> Result<u64> {
        const MOST: u64 = 1 << 53;
        let more =
            |draws: u64, lotta: &BallsToLand| draws.checked_mul(choose(lotta.undrawn, lotta.balls));
        self.lottas()
            .iter()
            .try_fold(1, more)
            .filter(|&draws| draws <= MOST)
            .ok_or_else(|| {
                error!(
                    TooLarge,
                    "the balls can land in more than 2^53 ways, too many to count exactly",
                    "入賞番号の組み合わせが 2^53 通りを超え、正確に数えられません"
                )
            })
    }
}
