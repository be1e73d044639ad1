//! The place that an error or a note is about, and how a message names it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::lang::{Lang, Safe, Text, tr};

/// A position in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl At {
    pub(crate) fn line(line: usize) -> At {
        At { line, column: 1 }
    }

    /// The position that follows a character here.
    pub(crate) fn after(self, c: char) -> At {
        if c == '\n' {
            At::line(self.line + 1)
        } else {
            At {
                column: self.column + 1,
                ..self
            }
        }
    }

    fn name(self, lang: Lang) -> String {
        let At { line, column } = self;
        tr!(
            lang,
            "line {line}, column {column}",
            "{line}行目 {column}文字目"
        )
    }
}

/// A cell of a spreadsheet. It displays as `B5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// From 1.
    pub row: usize,
    /// From 1.
    pub column: usize,
}

impl Address {
    fn name(self, lang: Lang) -> String {
        tr!(lang, "cell {self}", "セル {self}")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ALPHABET: usize = 26;
        // Columns run from A to Z and then on from AA, so no letter stands for zero.
        let mut letters = String::new();
        let mut rest = self.column;
        while rest > 0 {
            let letter = b'A' + ((rest - 1) % ALPHABET) as u8;
            letters.insert(0, char::from(letter));
            rest = (rest - 1) / ALPHABET;
        }
        write!(f, "{letters}{}", self.row)
    }
}

/// What an error or a note is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// A file or a flag. Once it is set, callers further out no longer change the place.
    pub origin: Option<String>,
    pub at: Option<At>,
    pub cell: Option<Address>,
    /// The line at fault, parted where the fault begins.
    pub excerpt: Option<(String, String)>,
}

impl Place {
    /// A message with this place before it and the excerpt under it.
    pub(super) fn render(&self, lang: Lang, text: &Text) -> String {
        let mut message = match self.name(lang) {
            name if name.is_empty() => text.get(lang).to_owned(),
            name => format!("{name}: {}", text.get(lang)),
        };
        if let Some((before, from)) = &self.excerpt {
            let indent = " ".repeat(before.width());
            message += &format!("\n  | {before}{from}\n  | {indent}^");
        }
        message
    }

    /// As in `games.csv, cell B5`. It is empty if nothing is known.
    fn name(&self, lang: Lang) -> String {
        let mut parts = Vec::new();
        if let Some(origin) = &self.origin {
            parts.push(Safe(origin).to_string());
        }
        let cell = self.cell.map(|cell| cell.name(lang));
        let position = self.at.map(|at| at.name(lang));
        match (cell, position) {
            (Some(cell), Some(at)) => parts.push(tr!(lang, "{cell} ({at})", "{cell}（{at}）")),
            (Some(only), None) | (None, Some(only)) => parts.push(only),
            (None, None) => {}
        }
        parts.join(lang.pick(", ", " "))
    }
}
