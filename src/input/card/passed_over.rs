//! The titles and comments of a card, and the decision whether it is safe to pass over them.
//!
//! A top row with enough slips in it looks like text, and one that begins with `#` looks like a
//! comment. So once the grid's size is known, each such line is held against it.

use std::collections::{BTreeSet, VecDeque};

use super::cell::{is_cell, pieces};
use super::line::Line;
use super::row::CardRow;
use super::values::not_a_cell;
use crate::error::{At, Error, Result, error};
use crate::game::{MAX_SIDE, REAL_SIZE};
use crate::input::table::TypedCell;
use crate::input::typed::key;

/// The most characters kept of a card's name.
pub const LONGEST_NAME: usize = 100;
/// Only the last lines are kept, so that a file of nothing else takes little memory.
const MOST_KEPT: usize = 2 * MAX_SIDE;
/// A word has more different letters than a row has kinds of slip.
const MOST_KINDS_OF_SLIP: usize = 2;
/// Ordinary text often holds this many cells in a row by chance.
const FEW_CELLS: usize = 3;

#[derive(Default)]
pub struct PassedOver {
    /// The first title that can name the card.
    pub name: Option<String>,
    pub last_title: Option<At>,
    /// The notes in the cells around the card.
    pub remarks: Vec<TypedCell>,
    lines: VecDeque<Passed>,
}

enum Passed {
    Title(CardRow),
    /// With its `#` as part of the text.
    Comment(CardRow),
}

/// The grid without the lines that were passed over.
pub struct GridShape {
    pub width: usize,
    pub height: usize,
    /// Whether its cells are typed with nothing between them.
    pub compact: bool,
}

impl PassedOver {
    pub fn add_title(&mut self, line: Line) {
        self.add_date(&line);
        self.keep(Passed::Title(line.row));
    }

    /// A date is a title that is known to be no row.
    pub fn add_date(&mut self, line: &Line) {
        if self.name.is_none() {
            self.name = name_in(&line.caption);
        }
        self.last_title = Some(line.at());
    }

    pub fn add_comment(&mut self, line: Line) {
        self.keep(Passed::Comment(line.row));
    }

    fn keep(&mut self, line: Passed) {
        if self.lines.len() == MOST_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    /// Refuses the first line that could be a row of the grid. A card of the real size has all its
    /// rows, so whatever else is in its file is a title, a comment or a remark.
    pub fn refuse_lost_rows(&self, shape: &GridShape) -> Result<()> {
        if (shape.width, shape.height) == REAL_SIZE {
            return Ok(());
        }
        if let Some(remark) = self.remarks.first() {
            return Err(not_a_cell(&remark.text, &[]).at(remark.at));
        }
        for line in &self.lines {
            match line {
                Passed::Title(row) if is_picture(row) => return Err(spaces_for_cells().at(row.at)),
                Passed::Title(row) if could_be_row(row, shape) => {
                    return Err(title_or_row().at(row.at));
                }
                Passed::Comment(row) if is_row_with_hashes(row, shape) => {
                    return Err(comment_or_row().at(row.at));
                }
                Passed::Title(_) | Passed::Comment(_) => {}
            }
        }
        Ok(())
    }
}

/// A title's text, unless it is a header of several cells or only says what the grid is.
fn name_in(title: &str) -> Option<String> {
    let name = title.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_caption = matches!(
        key(name).trim_end_matches(':'),
        "colours" | "colors" | "色" | "sep="
    );
    let is_header = name.matches([',', ';', '\t']).count() >= 2;
    if is_caption || is_header {
        return None;
    }
    Some(name.chars().take(LONGEST_NAME).collect())
}

/// Whether it is nothing but cells, in runs with spaces between them: `RR  GG`.
fn is_picture(row: &CardRow) -> bool {
    !row.delimited && row.texts().iter().all(|word| pieces(word).all(is_cell))
}

/// Whether a title holds what only a row would, or has the size and the look of one.
fn could_be_row(title: &CardRow, shape: &GridShape) -> bool {
    let words = title.texts();
    if title.sheet_errors() > 0 || holds_row(&words, shape) {
        return true;
    }
    match words[..] {
        [only] if shape.compact => is_slipped_compact_row(only, shape),
        _ => is_slipped_row(&words, shape),
    }
}

/// Whether a whole row stands among the words, with a remark beside it: `R G B B is the top`.
fn holds_row(words: &[&str], shape: &GridShape) -> bool {
    let width = shape.width;
    let slips_allowed = if width > FEW_CELLS { 1 } else { 0 };
    let is_row = |run: &[&str]| count_cells(run) + slips_allowed >= width;
    let begins_with_row = |run: &[&str]| run.get(..width).is_some_and(is_row);
    let begins_with_compact_row = |word: &&str| begins_with_row(&pieces(word).collect::<Vec<_>>());

    begins_with_row(words)
        || (width > 1 && words.windows(width).any(is_row))
        || (shape.compact && words.iter().any(begins_with_compact_row))
}

/// Whether several words are a row with slips in it: `R G old new`, or `X Z Q W`.
fn is_slipped_row(words: &[&str], shape: &GridShape) -> bool {
    let cells = count_cells(words);
    let as_wide = words.len() == shape.width;
    let half_cells = as_wide && cells > 1 && 2 * cells >= words.len();
    let all_like_cells =
        shape.is_about_as_wide_as(words.len()) && words.iter().all(|word| is_like_a_cell(word));
    let completes_real_card = as_wide && (shape.width, shape.height + 1) == REAL_SIZE;
    half_cells || all_like_cells || completes_real_card
}

/// Whether one word is a row with slips in it: `BXXX.`, or `OOOOOO`.
fn is_slipped_compact_row(word: &str, shape: &GridShape) -> bool {
    let pieces: Vec<&str> = pieces(word).collect();
    let cells = count_cells(&pieces);
    let slips: BTreeSet<&&str> = pieces.iter().filter(|piece| !is_cell(piece)).collect();
    let few_kinds_of_slip = slips.len() == 1 || (slips.len() <= MOST_KINDS_OF_SLIP && cells > 0);
    shape.is_about_as_wide_as(pieces.len()) && few_kinds_of_slip
}

/// Whether a comment is a row with `#` for some of its cells: `#,R,G,B`.
fn is_row_with_hashes(comment: &CardRow, shape: &GridShape) -> bool {
    let mut words = comment.texts();
    if shape.compact
        && let [only] = words[..]
    {
        words = pieces(only).collect();
    }
    // `# 1` and `#12` are how cards are numbered.
    let is_numeral = |word: &&str| word.chars().all(|c| c == '#' || c.is_ascii_digit());
    let is_card_number = shape.width <= FEW_CELLS && words.iter().all(is_numeral);
    let only_cells_and_hashes = words.iter().all(|&word| word == "#" || is_cell(word));
    words.len() == shape.width
        && only_cells_and_hashes
        && count_cells(&words) > 0
        && !is_card_number
}

impl GridShape {
    fn is_about_as_wide_as(&self, cells: usize) -> bool {
        cells > 1 && cells.abs_diff(self.width) <= 1
    }
}

fn count_cells(words: &[&str]) -> usize {
    words.iter().filter(|word| is_cell(word)).count()
}

/// Whether it is a cell, or would be one if its one character were a colour: `X13`.
fn is_like_a_cell(word: &str) -> bool {
    let beside_number = word.chars().filter(|&c| !c.is_ascii_digit() && c != ':');
    is_cell(word) || beside_number.count() == 1
}

pub fn spaces_for_cells() -> Error {
    error!(
        Ambiguous,
        "spaces seem to stand for empty cells here; write . for each empty cell",
        "空のマスをスペースで表しているようです。空のマスは . と書いてください"
    )
}

fn title_or_row() -> Error {
    error!(
        Ambiguous,
        "expected only cells such as R13, but this is a title, or a row with a slip or a remark \
         in it; correct the row, or put # before a title or remark",
        "この行にはマスとして読めないものがあります。カードの段なら R13 のようなマスだけを書き、\
         タイトルやメモなら前に # を付けてください"
    )
}

fn comment_or_row() -> Error {
    error!(
        Ambiguous,
        "this row of cells has a # in it; type a colour or . in its place, or delete the line if \
         it is a comment",
        "マスの並びに # があります。カードの段なら # を色か . に直し、\
         コメントなら行を消してください"
    )
}
