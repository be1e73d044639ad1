//! Rows of CSV, with the position of each field.
//!
//! The csv crate gives no columns, takes no `、` for a separator, and reads `, "1,2"` as two fields.

use std::iter::Peekable;
use std::str::Chars;

use super::typed::plain;
use crate::error::{At, Result, error};

/// Wider than any spreadsheet.
const MAX_FIELDS: usize = 20_000;

pub struct Field {
    pub at: At,
    /// As typed, without its quotes and the space around it.
    pub text: String,
    /// Whether its quotes take in a line end.
    pub runs_on: bool,
}

impl Field {
    pub fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        reader(&self.text).map_err(|error| error.at(self.at))
    }
}

pub struct Rows<'a> {
    chars: Peekable<Chars<'a>>,
    at: At,
    separator: char,
}

impl<'a> Rows<'a> {
    /// The rows from a line on.
    pub fn new(text: &'a str, line: usize, separator: char) -> Rows<'a> {
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        Rows { chars: text[start..].chars().peekable(), at: At { line, column: 1 }, separator: plain(separator) }
    }

    fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let c = self.chars.next_if(|&c| wanted(plain(c)))?;
        self.at = self.at.after(c);
        Some(c)
    }

    pub fn next_row(&mut self) -> Result<Option<Vec<Field>>> {
        if self.chars.peek().is_none() {
            return Ok(None);
        }
        let mut row = vec![self.field()?];
        while self.next_if(|_| true).is_some_and(|end| end != '\n') {
            if row.len() == MAX_FIELDS {
                return Err(error!("more than {MAX_FIELDS} columns", "列が{MAX_FIELDS}を超えています").at(self.at));
            }
            row.push(self.field()?);
        }
        Ok(Some(row))
    }

    fn field(&mut self) -> Result<Field> {
        while self.next_if(|c| c == ' ').is_some() {}
        let (at, separator, mut text) = (self.at, self.separator, String::new());
        // A quote right after the closing one stands for itself, and opens the field again.
        let mut reopened = false;
        while let Some(open) = self.next_if(|c| c == '"') {
            text.extend(std::mem::replace(&mut reopened, true).then_some('"'));
            // An ASCII quote is closed only by its like, so a memo may hold the others.
            while let Some(c) = self.chars.next_if(|&c| if open == '"' { c != '"' } else { plain(c) != '"' }) {
                self.at = self.at.after(c);
                text.push(c);
            }
            if self.next_if(|_| true).is_none() {
                return Err(error!("this quote is never closed", "この引用符が閉じられていません").at(at));
            }
        }
        text.extend(std::iter::from_fn(|| self.next_if(|c| c != separator && c != '\n')));
        Ok(Field { at, text: text.trim().to_owned(), runs_on: self.at.line > at.line })
    }
}
