//! Classifies each row of a card's table by its look alone.

use super::cell::{is_cell, pieces};
use super::count::is_label_row;
use super::date::is_date_line;
use super::row::CardRow;
use super::typed_row::{TypedRow, rows_of_text, typed_rows};
use crate::error::{At, Result};
use crate::game::MAX_SIDE;
use crate::input::table::TypedTable;
use crate::input::table::sheet_error::{begins_with_known_error, is_sheet_error, is_too_narrow};
use crate::input::typed::{fold, is_dash, key};

const FEWEST_DASHES: usize = 3;
/// A log may call its cards `B1` and `B2`, but has no row of this many such words and no others.
const FEWEST_LETTERS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Only a comment, or a code fence.
    Comment,
    Blank,
    /// Only separators: a row of empty cells, or a spreadsheet's blank row.
    EmptyCells,
    /// `numbers` or `番号`.
    Heading,
    Dashes,
    /// Words that count up or down.
    Label,
    /// A date or a time.
    Date,
    /// Words of which at most half are cells.
    Text,
    /// Words of which most are cells.
    Cells,
}

pub struct Line {
    pub look: Look,
    pub caption: String,
    /// Its words up to any comment, or the comment's if there are no others.
    pub row: CardRow,
}

impl Line {
    pub fn read(typed: &TypedRow) -> Result<Line> {
        let folded: Vec<String> = typed.cells.iter().map(|cell| fold(&cell.text)).collect();
        let mut texts: Vec<&str> = folded.iter().map(String::as_str).collect();
        let comment = find_comment(&texts);
        let with_comment = comment.and_then(|_| CardRow::of_cells(typed, &texts).ok());
        if let Some((index, start)) = comment {
            texts.truncate(index + 1);
            texts[index] = &folded[index][..start];
        }
        let row = CardRow::of_cells(typed, &texts)?;
        let look = match &row.words[..] {
            [] if comment.is_some() => Look::Comment,
            [] if row.delimited => Look::EmptyCells,
            [] => Look::Blank,
            // A fence comes along when a card is copied from a chat or a blog's source.
            [only] if only.text.starts_with("```") => Look::Comment,
            [only] if is_heading(&only.text) => Look::Heading,
            _ if is_dashes(&row) => Look::Dashes,
            _ if is_date_line(&row) => Look::Date,
            _ if is_label_row(&row) => Look::Label,
            _ if row.is_mostly_cells() => Look::Cells,
            _ => Look::Text,
        };
        Ok(Line {
            look,
            caption: typed.caption.clone(),
            row: with_comment
                .filter(|_| look == Look::Comment)
                .unwrap_or(row),
        })
    }

    pub fn at(&self) -> At {
        self.row.at
    }

    /// Whether most of its words are cells, even if they count as a label does.
    pub fn has_cells(&self) -> bool {
        matches!(self.look, Look::Label | Look::Cells) && self.row.is_mostly_cells()
    }

    fn has_several_cells(&self) -> bool {
        let pieces = self.row.words.iter().flat_map(|word| pieces(&word.text));
        self.has_cells() && pieces.count() > 1
    }
}

/// A line break inside a cell ends no line, unless a whole grid was pasted into that cell.
pub fn lines_of(typed: &TypedRow) -> Result<Vec<Line>> {
    let inner = typed.lines_of_lone_cell().unwrap_or_default();
    let inner: Vec<Line> = inner.iter().map(Line::read).collect::<Result<_>>()?;
    let rows = inner.iter().filter(|line| line.has_several_cells());
    if rows.count() > 1 {
        return Ok(inner);
    }
    Ok(vec![Line::read(typed)?])
}

/// Whether a line of text is mostly cells.
pub fn is_row_of_cells(text: &str) -> bool {
    let rows = rows_of_text(text, 1).unwrap_or_default();
    let mut lines = rows.iter().flat_map(Line::read);
    lines.any(|line| line.has_cells())
}

/// Whether a row near the top is nothing but cells in letters, as no row of a log is.
pub fn has_row_of_letters(table: &TypedTable) -> bool {
    let is_lettered = |word: &&str| is_cell(word) && word.starts_with(char::is_alphabetic);
    let rows = typed_rows(table).take(MAX_SIDE).map_while(Result::ok);
    let lines = rows.flat_map(|row| Line::read(&row));
    lines.filter(Line::has_cells).any(|line| {
        let words = line.row.texts();
        words.len() >= FEWEST_LETTERS && words.iter().all(is_lettered)
    })
}

pub fn is_heading(word: &str) -> bool {
    let key = key(word);
    let bare = key.trim_matches(['[', ']', '【', '】', ':']);
    matches!(bare, "numbers" | "番号")
}

fn is_dashes(row: &CardRow) -> bool {
    let all_dashes = row.words.iter().all(|word| word.text.chars().all(is_dash));
    all_dashes && row.words[0].text.chars().count() >= FEWEST_DASHES
}

/// The cell and the byte of the first `#` that begins no spreadsheet's error.
fn find_comment(cells: &[&str]) -> Option<(usize, usize)> {
    cells.iter().enumerate().find_map(|(index, cell)| {
        let is_error = is_sheet_error(cell) || (index > 0 && is_too_narrow(cell));
        if is_error && cells.len() > 1 {
            return None;
        }
        let mut marks = cell.match_indices('#').map(|(start, _)| start);
        let start = marks.find(|&start| !begins_with_known_error(&cell[start..]))?;
        Some((index, start))
    })
}
