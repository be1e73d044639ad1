//! Classifies each line of a text or CSV card by its look alone.

use super::cell::pieces;
use super::count::is_label_row;
use super::date::is_date_line;
use super::row::{COMMAS, CardRow, SEPARATORS};
use crate::error::{At, Result};
use crate::game::MAX_SIDE;
use crate::input::csv::{Record, Records};
use crate::input::sheet_error::{begins_with_known_error, is_sheet_error, is_too_narrow};
use crate::input::typed::{fold, is_dash, key};

const FEWEST_DASHES: usize = 3;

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
    pub typed: String,
    /// Its words, up to any comment.
    pub row: CardRow,
}

impl Line {
    pub fn read(number: usize, typed: &str) -> Result<Line> {
        let folded = fold(typed);
        let comment = comment_start(&folded);
        let row = CardRow::split(number, &folded[..comment.unwrap_or(folded.len())])?;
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
            typed: typed.to_owned(),
            row,
        })
    }

    pub fn at(&self) -> At {
        self.row.at
    }

    /// Its words with the comment left in, or none if it is too long to be a row.
    pub fn row_with_comment(&self) -> Option<CardRow> {
        CardRow::split(self.at().line, &fold(&self.typed)).ok()
    }

    fn has_words(&self) -> bool {
        matches!(
            self.look,
            Look::Label | Look::Date | Look::Text | Look::Cells
        )
    }

    /// Whether most of its words are cells, even if they count as a label does.
    pub fn has_cells(&self) -> bool {
        self.has_words() && self.look != Look::Date && self.row.is_mostly_cells()
    }

    fn has_several_cells(&self) -> bool {
        let pieces = self.row.words.iter().flat_map(|word| pieces(&word.text));
        self.has_cells() && pieces.count() > 1
    }
}

/// The lines of a text, read as they are asked for, so that a huge file is refused early.
pub fn lines(text: &str) -> impl Iterator<Item = Result<Line>> {
    Records::new(text, 1, &SEPARATORS).flat_map(|record| {
        match record.and_then(|record| lines_of(&record)) {
            Ok(lines) => lines.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }
    })
}

/// A line break inside a cell's quotes ends no line, unless a whole grid was pasted into that cell.
fn lines_of(record: &Record<'_>) -> Result<Vec<Line>> {
    let first = record.fields[0].at.line;
    let mut parts = Vec::new();
    for (typed, number) in record.typed.split('\n').zip(first..) {
        parts.push(Line::read(number, typed)?);
    }
    if parts.len() == 1 || is_pasted_grid(record, &parts) || has_quote_in_comment(record.typed) {
        return Ok(parts);
    }
    let mut joined = Line::read(first, &record.typed.replace('\n', " "))?;
    let is_text = |part: &Line| part.has_words() && !part.has_cells();
    if joined.has_words() && parts.iter().any(is_text) {
        joined.look = Look::Text;
    }
    Ok(vec![joined])
}

fn is_pasted_grid(record: &Record<'_>, parts: &[Line]) -> bool {
    let rows = parts.iter().filter(|part| part.has_several_cells());
    let broken_fields = record.fields.iter().filter(|field| field.runs_on);
    let long_lines_in_quotes = broken_fields
        .flat_map(|field| field.text.lines())
        .filter(|line| line.len() > 2);
    rows.count() > 1 && long_lines_in_quotes.count() > 1
}

/// Whether a comment begins before the first quote, which then opens no cell.
fn has_quote_in_comment(typed: &str) -> bool {
    typed.chars().find(|c| matches!(c, '#' | '"')) == Some('#')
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

/// Where the comment of a folded line begins: at the first `#` that begins no spreadsheet's error.
fn comment_start(line: &str) -> Option<usize> {
    let marks = line.match_indices('#').map(|(start, _)| start);
    // A line with this many errors is refused whatever follows them.
    marks
        .take(MAX_SIDE)
        .find(|&start| !is_sheet_error_at(line, start))
}

fn is_sheet_error_at(line: &str, start: usize) -> bool {
    let (before, rest) = line.split_at(start);
    let ends_word = |c: char| c == ' ' || SEPARATORS.contains(&c);
    let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
    let follows_comma = before.ends_with(COMMAS);
    let is_csv_cell = follows_comma || after.starts_with(COMMAS);
    begins_with_known_error(rest)
        || (is_csv_cell && is_sheet_error(word))
        || (follows_comma && is_too_narrow(word))
}
