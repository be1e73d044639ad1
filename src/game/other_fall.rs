//! Where a game would have gone otherwise under the other reading of how crystals fall.

use super::board::Board;
use super::draw::Draw;
use super::lotta::{Standing, play_lotta};
use super::readings::Reading;
use super::rules::Falling;
use super::setup::Game;

#[derive(Clone, Debug, PartialEq)]
pub struct OtherFall {
    /// The first after which the colours differ, from 1.
    pub lotta: usize,
    /// At rest after that lotta, under the rules in force and under the other reading.
    pub own: Board,
    pub other: Board,
}

impl OtherFall {
    pub fn of(game: &Game, draw: &Draw) -> Option<OtherFall> {
        let falling = match game.rules.falling {
            Falling::Crystals => Falling::Groups,
            Falling::Groups => Falling::Crystals,
        };
        let other_game = game.under(Reading {
            falling,
            ..Reading::of(&game.rules)
        });
        let colours = |standing: &Standing| standing.board.picture(&game.card).colours;
        let mut own = Standing::start(game);
        let mut other = Standing::start(&other_game);
        for (balls, lotta) in draw.lottas().iter().zip(1..) {
            play_lotta(game, &mut own, balls);
            play_lotta(&other_game, &mut other, balls);
            if own.board != other.board && colours(&own) != colours(&other) {
                return Some(OtherFall {
                    lotta,
                    own: own.board,
                    other: other.board,
                });
            }
        }
        None
    }
}
