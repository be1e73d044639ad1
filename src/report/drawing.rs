//! A board to be drawn, and the frames that move it.

use serde::Serialize;

use std::sync::Arc;

use crate::game::{Board, Cells, Chests, Game, Picture};

#[derive(Clone)]
pub struct Drawing {
    /// It stands in place of the crystals, in all but a terminal.
    pub photo: Option<Photo>,
    pub caption: String,
    pub picture: Picture,
    /// The cells that are about to go.
    pub marked: Cells,
    /// The cells of crystals that stand out from the others.
    pub outlined: Cells,
    /// Whether a terminal draws only a line for each row.
    pub is_compact: bool,
    /// The chests that are won and the chest line. A chain's field has neither.
    pub chests: Option<(Chests, usize)>,
    /// The chests that are known to be raised.
    pub raised: Chests,
    /// A word under each column, or none. A terminal does not show them.
    pub footers: Vec<String>,
}

/// The picture that a card was read from.
#[derive(Clone)]
pub struct Photo {
    pub jpeg: Arc<[u8]>,
    /// Each cell as it is written.
    pub read: Vec<String>,
}

impl Drawing {
    pub fn plain(picture: Picture) -> Drawing {
        Drawing {
            photo: None,
            caption: String::new(),
            picture,
            marked: 0,
            outlined: 0,
            is_compact: false,
            chests: None,
            raised: Chests::default(),
            footers: Vec::new(),
        }
    }

    pub fn new(game: &Game, board: &Board, won: Chests) -> Drawing {
        Drawing {
            chests: Some((won, game.rules.chest_line)),
            ..Drawing::plain(board.picture(&game.card))
        }
    }

    /// The card at rest.
    pub fn start(game: &Game) -> Drawing {
        let won = game.start.chests_won(game.rules.chest_line);
        Drawing::new(game, &game.start, won)
    }

    pub fn captioned(self, caption: impl Into<String>) -> Drawing {
        Drawing {
            caption: caption.into(),
            ..self
        }
    }
}

/// One moment of a game, for a script to show on the drawing of its start.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    /// The lotta's number from 1, or 0 before any ball.
    pub lotta: usize,
    /// `start`, `hit`, `gone`, `fall` or `rest`.
    pub phase: &'static str,
    pub title: String,
    pub caption: String,
    /// For each crystal, label 1 first, how many rows it has fallen, or none if it has gone.
    pub drops: Vec<Option<u8>>,
    /// The labels of the crystals that are about to go.
    pub hit: Vec<u8>,
    /// For each chest, the row that it rides on.
    pub chests: Vec<usize>,
    pub won: Vec<usize>,
    pub raised: Vec<usize>,
    /// What each chest pays, as far as is known.
    pub odds: Vec<String>,
}
