//! A log's games, or all its bad rows at once.

use crate::error::{Error, Result, error};
use crate::lang::grouped;

/// Further bad rows are only counted.
const MOST_LISTED: usize = 20;

/// The games so far, and the faults of the first bad rows.
pub struct Gathered<T> {
    games: Vec<T>,
    faults: Vec<Error>,
    unlisted_faults: u64,
}

impl<T> Gathered<T> {
    pub fn new() -> Self {
        Gathered {
            games: Vec::new(),
            faults: Vec::new(),
            unlisted_faults: 0,
        }
    }

    pub fn add(&mut self, row: Result<T>) {
        match row {
            Ok(game) => self.games.push(game),
            // A bad card file is one fault, however many rows name it.
            Err(fault) if self.faults.contains(&fault) => {}
            Err(fault) if self.faults.len() < MOST_LISTED => self.faults.push(fault),
            Err(_) => self.unlisted_faults += 1,
        }
    }

    pub fn finish(self) -> Result<Vec<T>> {
        let games = self.finish_even_if_empty()?;
        if games.is_empty() {
            return Err(no_games());
        }
        Ok(games)
    }

    pub fn finish_even_if_empty(mut self) -> Result<Vec<T>> {
        if self.unlisted_faults > 0 {
            self.faults.push(error!(
                Syntax,
                "more bad rows: {more}",
                "誤りのある行が、ほかに{more}行あります",
                more = grouped(self.unlisted_faults)
            ));
        }
        if let Some(error) = Error::all(self.faults) {
            return Err(error);
        }
        Ok(self.games)
    }
}

pub fn no_games() -> Error {
    error!(
        Syntax,
        "there are no games below the header; type one game in each row",
        "見出しの下にゲームの記録がありません。1行に1ゲームずつ入力してください"
    )
}
