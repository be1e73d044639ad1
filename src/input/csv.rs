//! The one reader of CSV, for cards and logs, with the position of each field.
//!
//! The csv crate gives no columns, takes no `、` for a separator, and reads `, "1,2"` as two fields.

use super::typed::plain;
use crate::error::{Address, At, Error, Note, Result, error};

/// Wider than any spreadsheet.
const MAX_FIELDS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Field {
    pub at: At,
    pub cell: Address,
    /// As typed, without its quotes and the space around it.
    pub text: String,
    /// Whether its quotes take in a line end.
    pub runs_on: bool,
    /// Whether it opens with a quote that nothing closes, which is then part of its text.
    pub unclosed: bool,
}

impl Field {
    pub fn blame(&self, error: Error) -> Error {
        error.placed(|place| (place.at, place.cell) = (Some(self.at), Some(self.cell)))
    }

    pub fn remark(&self, mut note: Note) -> Note {
        note.place.cell = Some(self.cell);
        note.at(self.at)
    }

    pub fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        reader(&self.text).map_err(|error| self.blame(error))
    }
}

/// A spreadsheet's row: one line, or more if a field runs on.
pub struct Record<'a> {
    pub typed: &'a str,
    /// At least one.
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Records<'a> {
    rest: &'a str,
    at: At,
    row: usize,
    /// In plain form.
    separators: &'a [char],
}

impl<'a> Records<'a> {
    /// The text begins on this line.
    pub fn new(text: &'a str, line: usize, separators: &'a [char]) -> Records<'a> {
        Records {
            rest: text,
            at: At::line(line),
            row: line,
            separators,
        }
    }

    /// Where the text's first row is not the one on its first line.
    pub fn in_row(self, row: usize) -> Records<'a> {
        Records { row, ..self }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.at = taken.chars().fold(self.at, At::after);
        taken
    }

    fn take_until(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        self.take(
            self.rest
                .find(|c| stops(plain(c)))
                .unwrap_or(self.rest.len()),
        )
    }

    fn take_char(&mut self) -> Option<char> {
        self.rest
            .chars()
            .next()
            .inspect(|c| _ = self.take(c.len_utf8()))
    }

    /// The text between the quote that stands here and its partner.
    fn take_quoted(&mut self) -> Option<&'a str> {
        let open = self.rest.chars().next().filter(|&c| plain(c) == '"')?;
        // An ASCII quote is closed only by its like, so a memo may hold the others.
        let closes = |c: char| {
            if open == '"' {
                c == '"'
            } else {
                plain(c) == '"'
            }
        };
        let length = self.rest[open.len_utf8()..].find(closes)?;
        self.take_char();
        let quoted = self.take(length);
        self.take_char();
        Some(quoted)
    }

    fn field(&mut self, column: usize) -> Field {
        let separators = self.separators;
        let ends = |c: char| c == '\n' || separators.contains(&c);
        self.take_until(|c| ends(c) || !c.is_whitespace());
        let at = self.at;
        // A quote right after the closing one stands for itself, and opens the field again.
        let quoted: Vec<&str> = std::iter::from_fn(|| self.take_quoted()).collect();
        let unclosed = self.rest.starts_with(|c| plain(c) == '"');
        let text = quoted.join("\"") + self.take_until(ends);
        let cell = Address {
            row: self.row,
            column,
        };
        Field {
            at,
            cell,
            text: text.trim().to_owned(),
            runs_on: self.at.line > at.line,
            unclosed,
        }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>>;

    fn next(&mut self) -> Option<Result<Record<'a>>> {
        let start = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let mut fields = vec![self.field(1)];
        while self.take_char().is_some_and(|end| end != '\n') {
            if fields.len() == MAX_FIELDS {
                self.rest = "";
                let error = error!(
                    OverLimit,
                    "more than {MAX_FIELDS} columns", "列が{MAX_FIELDS}を超えています"
                );
                return Some(Err(error.at(self.at)));
            }
            fields.push(self.field(fields.len() + 1));
        }
        self.row += 1;
        let typed = &start[..start.len() - self.rest.len()];
        Some(Ok(Record {
            typed: typed.strip_suffix('\n').unwrap_or(typed),
            fields,
        }))
    }
}
