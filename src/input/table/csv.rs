//! The one reader of CSV, for cards and logs, with the position of each field.
//!
//! The csv crate gives no columns, takes no `、` for a separator, and reads `, "1,2"` as two
//! fields.

use super::cell::TypedCell;
use crate::error::{Address, At, Result, error};
use crate::input::typed::plain;

/// Wider than any spreadsheet.
const MAX_FIELDS: usize = 20_000;

/// A spreadsheet's row: one line, or more if a field runs on.
pub struct CsvRecord<'a> {
    pub typed: &'a str,
    /// At least one.
    pub fields: Vec<TypedCell>,
}

#[derive(Clone)]
pub struct CsvRecords<'a> {
    rest: &'a str,
    at: At,
    row: usize,
    /// In plain form.
    separators: &'a [char],
}

impl<'a> CsvRecords<'a> {
    /// The text begins on this line.
    pub fn new(text: &'a str, line: usize, separators: &'a [char]) -> CsvRecords<'a> {
        CsvRecords {
            rest: text,
            at: At::line(line),
            row: line,
            separators,
        }
    }

    /// Sets the number of the first row, which is less than its line's if a field above ran on.
    pub fn in_row(self, row: usize) -> CsvRecords<'a> {
        CsvRecords { row, ..self }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.at = taken.chars().fold(self.at, At::after);
        taken
    }

    fn take_until(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        let stop = self.rest.find(|c| stops(plain(c)));
        self.take(stop.unwrap_or(self.rest.len()))
    }

    fn take_char(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.take(next.len_utf8());
        Some(next)
    }

    /// The text between the quote that stands here and its partner.
    fn take_quoted(&mut self) -> Option<&'a str> {
        let open = self.rest.chars().next()?;
        if plain(open) != '"' {
            return None;
        }
        // An ASCII quote is closed only by an ASCII quote, so that a memo may hold curly ones.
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

    fn field(&mut self, column: usize) -> TypedCell {
        let separators = self.separators;
        let ends = |c: char| c == '\n' || separators.contains(&c);
        self.take_until(|c| ends(c) || !c.is_whitespace());
        let at = self.at;
        // A quote right after the closing one stands for itself, and opens the field again.
        let quoted: Vec<&str> = std::iter::from_fn(|| self.take_quoted()).collect();
        let unclosed = self.rest.starts_with(|c| plain(c) == '"');
        let text = quoted.join("\"") + self.take_until(ends);
        let address = Address {
            row: self.row,
            column,
        };
        TypedCell {
            at,
            address,
            text: text.trim().to_owned(),
            runs_on: self.at.line > at.line,
            unclosed,
            looks: Default::default(),
        }
    }
}

impl<'a> Iterator for CsvRecords<'a> {
    type Item = Result<CsvRecord<'a>>;

    fn next(&mut self) -> Option<Result<CsvRecord<'a>>> {
        if self.rest.is_empty() {
            return None;
        }
        let start = self.rest;
        let mut fields = vec![self.field(1)];
        while self.take_char().is_some_and(|end| end != '\n') {
            if fields.len() == MAX_FIELDS {
                self.rest = "";
                let error = error!(
                    OverLimit,
                    "this row has more than {MAX_FIELDS} columns; delete those that are not needed",
                    "上限の{MAX_FIELDS}列を超えています。不要な列を削除してください"
                );
                return Some(Err(error.at(self.at)));
            }
            fields.push(self.field(fields.len() + 1));
        }
        self.row += 1;
        let typed = &start[..start.len() - self.rest.len()];
        Some(Ok(CsvRecord {
            typed: typed.strip_suffix('\n').unwrap_or(typed),
            fields,
        }))
    }
}
