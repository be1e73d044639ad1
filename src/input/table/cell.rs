//! One cell of a table, with its position.

use crate::error::{Address, At, Error, Note, Result};

#[derive(Clone, Debug)]
pub struct TypedCell {
    /// In a sheet, this is its row and its column.
    pub at: At,
    pub address: Address,
    /// As typed, without its quotes and the space around it.
    pub text: String,
    /// Whether its quotes take in a line end.
    pub runs_on: bool,
    /// Whether it opens with a quote that nothing closes, which is then part of its text.
    pub unclosed: bool,
    pub looks: Looks,
}

/// What a sheet shows of a cell, besides its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    /// Its row is hidden, or filtered out.
    pub is_hidden: bool,
    /// All its text is struck through.
    pub is_struck: bool,
    /// Its formula gathers several rows of a log's bets or wins.
    pub gathers: bool,
    /// Its format shows this unit, which is not medals.
    pub unit: Option<&'static str>,
}

impl TypedCell {
    /// Ties an error to this cell.
    pub fn blame(&self, error: Error) -> Error {
        error.placed(|place| {
            place.at = Some(self.at);
            place.cell = Some(self.address);
        })
    }

    /// Ties a note to this cell.
    pub fn remark(&self, mut note: Note) -> Note {
        note.place.cell = Some(self.address);
        note.at(self.at)
    }

    /// Runs a reader on the text, and ties its error to this cell.
    pub fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        reader(&self.text).map_err(|error| self.blame(error))
    }
}
