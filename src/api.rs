//! The library's entry points. All that is public is promised, so there are few.

use std::sync::atomic::AtomicBool;

use crate::error::{Error, Note};
use crate::game::{Card, Game, MAX_POCKETS, Replay, Rules};
use crate::input::{Source, read_card, read_draw, read_rules, set_rule, whole};
use crate::odds::{MAX_GAMES, Plan, Position, Simulation, Solution};

impl Card {
    /// Reads a card file's contents, in any form and encoding that the command reads, with notes on likely slips.
    ///
    /// # Errors
    ///
    /// If it is no card, or passes a limit.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<(Card, Vec<Note>), Error> {
        let mut notes = Vec::new();
        let (card, _) =
            Source::decode(contents.as_ref())?.read(&mut notes, |text, notes| read_card(text, MAX_POCKETS, notes))?;
        Ok((card, notes))
    }
}

impl Rules {
    /// Reads a rules file's contents. Missing keys keep their defaults.
    ///
    /// # Errors
    ///
    /// If a key is unknown or a value is out of range.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Rules, Error> {
        Source::decode(contents.as_ref())?.read(&mut Vec::new(), |text, _| read_rules(text))
    }

    /// Changes one setting, as `--set KEY=VALUE` does.
    ///
    /// # Errors
    ///
    /// If the key is unknown or the value is out of range. The rules are then unchanged.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        set_rule(self, key, value)
    }
}

impl Game {
    /// The exact odds of a whole game.
    ///
    /// # Errors
    ///
    /// If the game is too large to solve. [`Game::simulate`] takes any game.
    pub fn solve(&self) -> Result<Solution, Error> {
        Position::start(self).solve()
    }

    /// Plays random games on rayon's threads. One seed gives one result on any number of threads.
    ///
    /// # Errors
    ///
    /// If `games` is 0 or above 10^15.
    pub fn simulate(&self, games: u64, seed: u64) -> Result<Simulation, Error> {
        whole(&games.to_string(), 1..=MAX_GAMES).map_err(|error| error.about("games"))?;
        Ok(Plan { games, seed, precision: None, stop: &AtomicBool::new(false), progress: &|_, _| () }.run(self))
    }

    /// Plays a draw such as `13,14,1/5,9/2/7/20`. `raised` are the chests, from 1, that its first odds-ups raised.
    ///
    /// # Errors
    ///
    /// If the draw cannot happen on this wheel, or a chest cannot have been raised.
    pub fn replay(&self, draw: &str, raised: &[usize]) -> Result<Replay, Error> {
        self.replay_draw(&read_draw(draw, self)?, raised)
    }
}
