//! What a report is made of, apart from how it looks.

use super::frames::Frame;
use crate::game::{Cells, Chests, Game, Picture};
use crate::lang::Lang;
use crate::odds::Outcome;
use crate::study::Band;

pub struct Report {
    pub lang: Lang,
    pub(super) title: String,
    pub(super) subtitle: Option<String>,
    pub(super) blocks: Vec<Block>,
}

pub enum Block {
    /// The answer.
    Figures(Vec<Figure>),
    Heading(String),
    Text(String),
    /// Small print.
    Aside(String),
    Table(Table),
    /// Boards side by side.
    Boards(Vec<Drawing>),
    /// Every payout's chance, on scales that show the rare ones. Pages only.
    Spikes(Vec<Outcome>),
    /// Medals over time. Pages only.
    Bands(Vec<Band>),
    /// A replay to step through. Pages only.
    Player(Drawing, Vec<Frame>),
    /// What a terminal leaves out.
    OnPage(Vec<Block>),
    /// What a page shows in a better way.
    InTerminal(Vec<Block>),
}

pub struct Figure {
    pub label: String,
    pub value: String,
    pub detail: String,
}

impl Figure {
    pub fn new(label: &str, value: impl Into<String>, detail: impl Into<String>) -> Figure {
        Figure { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns that hold words. The others hold figures, and are set right.
    pub words: &'static [usize],
    /// A bar for each row, or none. The longest fills the room.
    pub bars: Vec<f64>,
}

impl Table {
    pub fn new(head: &[&str], words: &'static [usize], rows: impl IntoIterator<Item = Vec<String>>) -> Table {
        Table {
            head: head.iter().map(|&name| name.into()).collect(),
            rows: rows.into_iter().collect(),
            words,
            bars: Vec::new(),
        }
    }

    pub fn with_bars(self, values: impl IntoIterator<Item = f64>) -> Table {
        let values: Vec<f64> = values.into_iter().collect();
        let longest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        Table { bars: values.iter().map(|value| value / longest).collect(), ..self }
    }
}

#[derive(Clone)]
pub struct Drawing {
    pub caption: String,
    pub picture: Picture,
    /// The cells that are about to go.
    pub marked: Cells,
    /// The chests that are won and the chest line. A chain's field has neither.
    pub chests: Option<(Chests, usize)>,
    /// A word under each column, or none. Pages only.
    pub footers: Vec<String>,
}

impl Drawing {
    pub fn new(game: &Game, picture: Picture, won: Chests) -> Drawing {
        Drawing {
            caption: String::new(),
            picture,
            marked: 0,
            chests: Some((won, game.rules.chest_line)),
            footers: Vec::new(),
        }
    }

    /// The card at rest.
    pub fn start(game: &Game) -> Drawing {
        let board = game.start();
        Drawing::new(game, game.picture(&board), game.won(&board))
    }
}

impl Report {
    pub(super) fn new(lang: Lang, title: String) -> Report {
        Report { lang, title, subtitle: None, blocks: Vec::new() }
    }

    pub(super) fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(super) fn heading(&mut self, heading: impl Into<String>) {
        self.add(Block::Heading(heading.into()));
    }

    pub(super) fn text(&mut self, text: impl Into<String>) {
        self.add(Block::Text(text.into()));
    }

    pub(super) fn aside(&mut self, text: impl Into<String>) {
        self.add(Block::Aside(text.into()));
    }

    pub(super) fn table(&mut self, heading: impl Into<String>, table: Table) {
        self.heading(heading);
        self.add(Block::Table(table));
    }

    /// Gathers what `fill` adds into one block, such as [`Block::OnPage`].
    pub(super) fn only(&mut self, wrap: fn(Vec<Block>) -> Block, fill: impl FnOnce(&mut Report)) {
        let first = self.blocks.len();
        fill(self);
        let blocks = self.blocks.split_off(first);
        self.add(wrap(blocks));
    }
}
