//! A board to be drawn, and the frames that move it.

use serde::Serialize;

use std::sync::Arc;

use crate::game::{Board, Cells, Chests, Game, Picture};
use crate::lang::{Lang, join};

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
    /// Whether the crystals' names stand in place of the numbers.
    pub is_lettered: bool,
    /// The chests that are won and the chest line. A chain's field has neither.
    pub chests: Option<(Chests, usize)>,
    /// The chests that are known to be raised.
    pub raised: Chests,
    /// A word under each column, or none. A terminal does not show them.
    pub footers: Vec<String>,
    /// The sentence that says what those are.
    pub footers_key: &'static str,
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
            is_lettered: false,
            chests: None,
            raised: Chests::default(),
            footers: Vec::new(),
            footers_key: "",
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

/// What the marks on these drawings mean, where they are pictures.
pub fn key(lang: Lang, drawings: &[Drawing]) -> String {
    let mut sentences = Vec::new();
    let mut say = |has: fn(&Drawing) -> bool, en, ja| {
        sentences.extend(drawings.iter().any(has).then(|| lang.pick(en, ja)));
    };
    say(
        |drawing| drawing.photo.is_some(),
        "What was read stands in the corner of each cell.",
        "各マスの左上が、読み取った色と番号です。",
    );
    say(
        |drawing| drawing.is_lettered,
        "Letters name the crystals.",
        "アルファベットはクリスタルの名前です。",
    );
    say(
        |drawing| drawing.outlined != 0,
        "Those with a bold outline go together.",
        "太枠のクリスタルが合体して消えます。",
    );
    say(
        |drawing| drawing.marked != 0,
        "Faded crystals are hit, and go.",
        "薄い色のクリスタルは、HITして消えるところです。",
    );
    say(
        |drawing| drawing.chests.is_some(),
        "A chest is won, and turns gold, when nothing in its column is above the dashed line.",
        "点線より上にクリスタルがなくなった列の宝箱を獲得し、金色になります。",
    );
    say(
        |drawing| !drawing.raised.is_empty(),
        "A red arrow marks a chest with raised odds.",
        "赤い矢印は、オッズアップした宝箱です。",
    );
    sentences.extend(
        drawings
            .first()
            .map(|first| first.footers_key)
            .filter(|key| !key.is_empty()),
    );
    join(sentences, lang.pick(" ", ""))
}

/// One moment of a game, for a script to show on the drawing of its start.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardState {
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
