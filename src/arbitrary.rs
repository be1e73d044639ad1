//! Random games for the unit tests, from the strategies that the whole suite uses.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../tests/suite/arbitrary.rs"]
mod strategies;

pub use strategies::{Setup, seeded, setups};

use crate::game::{Card, Game, Rules};

pub fn game(setup: &Setup) -> Game {
    let (card, _notes) = Card::parse(setup.card()).unwrap();
    let rules = Rules::parse(setup.rules.to_string()).unwrap();
    Game::new(&card, &rules).unwrap()
}
