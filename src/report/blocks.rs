//! What a report is made of, apart from how it looks.

use super::drawing::{BoardState, Drawing};
use super::format::{self, percent, span, times, worth};
use crate::game::Grid;
use crate::lang::{Lang, grouped};
use crate::odds::{Estimate, Interval, Means, Outcome};
use crate::study::WheelTest;
use crate::study::bankroll::Band;
use crate::study::log::evening::Point;

pub struct Report {
    pub lang: Lang,
    pub(super) title: String,
    pub(super) subtitle: Option<String>,
    /// The card, for a picture that stands alone.
    pub(super) picture: Option<Drawing>,
    /// In place of the card, such a picture may tell a game.
    pub(super) panels: Vec<Drawing>,
    /// Each block, with the media and the lengths of report that it appears in.
    blocks: Vec<(Media, Option<Length>, Block)>,
    /// Where the blocks that are added next will appear. No length is both.
    media: Media,
    length: Option<Length>,
}

/// A terminal's report is brief unless `--details` is given. Pages and workbooks are always full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Brief,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Page,
    Workbook,
}

pub type Media = &'static [Medium];
pub const TERMINAL: Media = &[Medium::Terminal];
pub const PAGE: Media = &[Medium::Page];
pub const WORKBOOK: Media = &[Medium::Workbook];
pub const SCREENS: Media = &[Medium::Terminal, Medium::Page];
pub const FILES: Media = &[Medium::Page, Medium::Workbook];
/// For a table that a page shows as a picture.
pub const TABLES: Media = &[Medium::Terminal, Medium::Workbook];
const EVERYWHERE: Media = &[Medium::Terminal, Medium::Page, Medium::Workbook];

pub enum Block {
    /// The answer.
    Figures(Vec<Figure>),
    /// What the answer rests on.
    Basis(String),
    /// What changes the answer's meaning.
    Caveat(String),
    Heading(String),
    Text(String),
    /// To be copied, and so never broken into lines.
    Verbatim(String),
    /// Small print.
    Aside(String),
    Table(Table),
    /// Workbooks only.
    LongTable(LongTable),
    /// Boards side by side.
    Boards(Vec<Drawing>),
    /// Pages only.
    Chart(Chart),
    /// A grid with its caption, as bare figures to be copied.
    Matrix(String, Grid),
    /// Replays to step through. Pages only.
    Players(Vec<Player>),
}

pub struct Player {
    /// One of several has a name, which opens it.
    pub name: Option<String>,
    pub start: Drawing,
    pub frames: Vec<BoardState>,
}

pub enum Chart {
    Payouts(Vec<Outcome>),
    Medals(Vec<Band>),
    /// What the net is set beside, if anything.
    Net(Vec<Point>, Option<Beside>),
    /// With the exact values, if they are known.
    Convergence(Vec<Estimate>, Option<Means>),
    Wheel(WheelTest),
}

#[derive(Clone, Copy, Debug)]
pub enum Beside {
    OrdinaryMachine,
    OwnCards,
}

/// How a spreadsheet holds a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Text,
    Number(f64),
    Rate(f64),
    Rates(Interval),
}

/// A figure or words, as a reader sees them and as a spreadsheet holds them.
#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub value: Value,
}

impl Cell {
    pub fn number(number: f64, text: impl Into<String>) -> Cell {
        Cell {
            text: text.into(),
            value: Value::Number(number),
        }
    }

    pub fn count(count: impl TryInto<u64>) -> Cell {
        let count = count.try_into().unwrap_or(u64::MAX);
        Cell::number(count as f64, grouped(count))
    }

    pub fn decimal(number: f64, decimals: usize) -> Cell {
        Cell::number(number, format!("{number:.decimals$}"))
    }

    pub fn times(lang: Lang, payout: f64) -> Cell {
        Cell::number(payout, times(lang, payout))
    }

    pub fn rate(rate: f64) -> Cell {
        Cell {
            text: percent(rate),
            value: Value::Rate(rate),
        }
    }

    pub fn chance(chance: f64) -> Cell {
        Cell::rate(chance).shown_as(format::chance(chance))
    }

    /// The mean payout of a game under way, as a multiple of the bet.
    pub fn worth(lang: Lang, mean: f64) -> Cell {
        Cell::number(mean, worth(lang, mean))
    }

    pub fn percentile(percentile: u8) -> Cell {
        Cell::rate(f64::from(percentile) / 100.0).shown_as(format!("{percentile}%"))
    }

    pub fn rates(lang: Lang, interval: Interval) -> Cell {
        Cell {
            text: span(lang, interval),
            value: Value::Rates(interval),
        }
    }

    pub fn shown_as(self, text: impl Into<String>) -> Cell {
        Cell {
            text: text.into(),
            ..self
        }
    }

    /// Whether it is balls with no space between them, which a line must not break at just any place.
    pub(super) fn is_draw(&self) -> bool {
        let is_of_a_draw = |c: char| c.is_ascii_digit() || matches!(c, ',' | '/');
        self.value == Value::Text
            && self.text.contains([',', '/'])
            && self.text.chars().all(is_of_a_draw)
    }

    fn bar_length(&self) -> f64 {
        match self.value {
            Value::Number(figure) | Value::Rate(figure) => figure,
            Value::Text | Value::Rates(_) => 0.0,
        }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Cell {
        Cell {
            text: text.into(),
            value: Value::Text,
        }
    }
}

pub struct Figure {
    pub label: String,
    pub value: Cell,
    pub detail: String,
    /// The interval that `detail` gives in words, for a workbook to hold as numbers.
    pub interval: Option<Interval>,
}

impl Figure {
    pub fn new(label: &str, value: impl Into<Cell>, detail: impl Into<String>) -> Figure {
        Figure {
            label: label.into(),
            value: value.into(),
            detail: detail.into(),
            interval: None,
        }
    }

    pub fn within(self, interval: impl Into<Option<Interval>>) -> Figure {
        Figure {
            interval: interval.into(),
            ..self
        }
    }
}

pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The columns that hold words. The others hold figures, and are set right.
    pub words: &'static [usize],
    /// A bar for each row, or none. The longest fills the room.
    pub bars: Vec<f64>,
}

impl Table {
    pub fn new(
        head: &[impl AsRef<str>],
        words: &'static [usize],
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        Table {
            head: head.iter().map(|name| name.as_ref().into()).collect(),
            rows: rows.into_iter().collect(),
            words,
            bars: Vec::new(),
        }
    }

    /// With a bar for each figure of a column.
    pub fn with_bars(self, column: usize) -> Table {
        let lengths = self.rows.iter().map(|row| row[column].bar_length());
        let longest = lengths.clone().fold(f64::MIN_POSITIVE, f64::max);
        let bars = lengths.map(|length| length / longest).collect();
        Table { bars, ..self }
    }
}

/// A table too long to hold in memory, whose rows are made a part at a time. No column holds
/// intervals.
pub struct LongTable {
    pub head: Vec<String>,
    pub parts: usize,
    pub rows_of_part: Box<dyn Fn(usize) -> Vec<Vec<Cell>>>,
}

impl LongTable {
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.parts).flat_map(&self.rows_of_part)
    }
}

impl Report {
    /// The most rows of a table in a workbook. Excel's own limit is only a little higher.
    pub const MOST_ROWS: usize = 1_000_000;

    pub(super) fn new(lang: Lang, title: impl Into<String>) -> Report {
        Report {
            lang,
            title: title.into(),
            subtitle: None,
            picture: None,
            panels: Vec::new(),
            blocks: Vec::new(),
            media: EVERYWHERE,
            length: None,
        }
    }

    pub(super) fn add(&mut self, block: Block) {
        self.blocks.push((self.media, self.length, block));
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

    pub(super) fn caveat(&mut self, text: impl Into<String>) {
        self.add(Block::Caveat(text.into()));
    }

    pub(super) fn table(&mut self, heading: impl Into<String>, table: Table) {
        self.heading(heading);
        self.add(Block::Table(table));
    }

    /// What `fill` adds appears only in these media.
    pub(super) fn only(&mut self, media: Media, fill: impl FnOnce(&mut Report)) {
        let outer = std::mem::replace(&mut self.media, media);
        fill(self);
        self.media = outer;
    }

    /// What `fill` adds is left out of a brief report.
    pub(super) fn details(&mut self, fill: impl FnOnce(&mut Report)) {
        self.at_length(Length::Full, fill);
    }

    /// What `fill` adds appears only in a brief report, where it stands for some details.
    pub(super) fn in_brief(&mut self, fill: impl FnOnce(&mut Report)) {
        self.at_length(Length::Brief, fill);
    }

    /// What `fill` adds is left out of a brief report, unless that has room for it.
    pub(super) fn details_unless(&mut self, has_room: bool, fill: impl FnOnce(&mut Report)) {
        if has_room {
            fill(self);
        } else {
            self.details(fill);
        }
    }

    fn at_length(&mut self, length: Length, fill: impl FnOnce(&mut Report)) {
        // A stand-in inside some details belongs to neither length.
        if self.length.is_some_and(|outer| outer != length) {
            return;
        }
        let outer = self.length.replace(length);
        fill(self);
        self.length = outer;
    }

    pub(super) fn has_details(&self, medium: Medium) -> bool {
        let mut blocks = self.blocks.iter();
        blocks.any(|(media, length, _)| media.contains(&medium) && *length == Some(Length::Full))
    }

    /// Those of the full report.
    pub(super) fn blocks(&self, medium: Medium) -> impl Iterator<Item = &Block> {
        self.blocks_at(medium, Length::Full)
    }

    pub(super) fn blocks_at(&self, medium: Medium, wanted: Length) -> impl Iterator<Item = &Block> {
        self.blocks
            .iter()
            .filter(move |(media, _, _)| media.contains(&medium))
            .filter(move |(_, length, _)| length.is_none_or(|length| length == wanted))
            .map(|(_, _, block)| block)
    }
}
