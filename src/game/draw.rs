//! A game's lottas, in order.

use std::fmt;

use super::{Game, MAX_BALLS, MAX_LOTTA};
use crate::error::{Result, error};
use crate::lang::join;

/// Lottas of distinct balls that are on a game's wheel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draw(Vec<Vec<u8>>);

impl Draw {
    pub fn new(lottas: &[Vec<usize>], game: &Game) -> Result<Draw> {
        let balls = lottas.concat();
        for (index, &ball) in balls.iter().enumerate() {
            if !(1..=game.pockets()).contains(&ball) {
                return Err(Game::off_the_wheel(ball, game.pockets()));
            }
            if balls[..index].contains(&ball) {
                return Err(error!(
                    "the ball {ball} is drawn twice; a pocket takes one ball in a game",
                    "番号 {ball} が2回あります。同じポケットには1ゲームに1回しか入りません"
                ));
            }
        }
        if let Some(count) = lottas.iter().map(Vec::len).find(|&count| count > MAX_LOTTA) {
            return Err(error!(
                "a lotta has {count} balls; the limit is {MAX_LOTTA}",
                "1回のロッタにボールが{count}個あります。上限は{MAX_LOTTA}個です"
            ));
        }
        if balls.len() > MAX_BALLS {
            return Err(error!(
                "the draw has {count} balls; the limit is {MAX_BALLS}",
                "ボールが{count}個あります。上限は{MAX_BALLS}個です",
                count = balls.len()
            ));
        }
        Ok(Draw(lottas.iter().map(|lotta| lotta.iter().map(|&ball| ball as u8).collect()).collect()))
    }

    pub fn lottas(&self) -> &[Vec<u8>] {
        &self.0
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    pub fn has(&self, number: u8) -> bool {
        self.0.iter().any(|lotta| lotta.contains(&number))
    }

    /// The draw with one more lotta, of one undrawn ball.
    pub fn then(&self, ball: u8) -> Draw {
        Draw([self.lottas(), &[vec![ball]]].concat())
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.0.iter().map(|lotta| join(lotta, ",")), "/"))
    }
}
