//! A game, with what a report must say about its card.

use std::sync::Arc;

use crate::error::Note;
use crate::game::Game;

/// What a card is called.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// A path or a card line as the user gave it, or none for the built-in sample.
    pub given: Option<String>,
    /// The file's own name, with no folders, so that a report can be shared.
    pub file: Option<String>,
    /// From the file's title or `name`.
    pub name: Option<String>,
}

impl Label {
    /// For errors, JSON and CSV.
    pub fn origin(&self) -> &str {
        self.given.as_deref().unwrap_or("sample")
    }
}

#[derive(Clone, Debug)]
pub struct LabelledCard {
    pub label: Label,
    pub game: Game,
    /// The notes that change what its figures mean.
    pub caveats: Vec<Note>,
    /// Whether its numbers are known not to be a real card's.
    pub is_made_up: bool,
    pub pictured: Option<Pictured>,
}

/// The picture that a card was read from.
#[derive(Clone, Debug)]
pub struct Pictured {
    /// The card's corners in it, as `--frame` takes them.
    pub frame: Vec<i32>,
    /// The card alone, straightened.
    pub jpeg: Arc<[u8]>,
}
