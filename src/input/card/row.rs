//! A row of words, each with its place in the grid and in the file.

use super::cell::{characters_in_cells, is_cell, is_spaced_cell, number, pieces};
use super::typed_row::{COMMAS, TypedRow};
use crate::error::{At, Result, error};
use crate::game::MAX_SIDE;

/// No row, and no likely title, has more characters in its words.
const MOST_TYPED: usize = 4000;

#[derive(Clone, Debug)]
pub struct Word {
    /// Its column of the grid, from 0.
    pub index: usize,
    pub at: At,
    /// Folded.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct CardRow {
    pub at: At,
    /// Only the cells in which something is typed.
    pub words: Vec<Word>,
    /// The count of cells, typed or not.
    pub len: usize,
    /// Whether it has tabs, commas or the like between its cells.
    pub delimited: bool,
    /// In a sheet, all the words of a cell have that cell's position.
    pub is_in_sheet: bool,
}

impl CardRow {
    pub fn empty(at: At) -> CardRow {
        CardRow {
            at,
            words: Vec::new(),
            len: 0,
            delimited: false,
            is_in_sheet: false,
        }
    }

    /// A row of cells with nothing typed, which fits a grid of any width.
    pub fn of_empty_cells(at: At) -> CardRow {
        CardRow {
            len: MAX_SIDE,
            delimited: true,
            ..CardRow::empty(at)
        }
    }

    /// Parts cells into words. `texts` are the cells' own, folded, as far as they are to be read.
    pub fn of_cells(typed: &TypedRow, texts: &[&str]) -> Result<CardRow> {
        check_length(texts).map_err(|error| error.at(typed.at()))?;
        let tabs_are_space = typed.is_tabbed && texts.iter().any(|text| has_several_words(text));
        let has_commas = texts.iter().any(|text| text.contains(COMMAS));
        let mut row = CardRow {
            delimited: has_commas || (texts.len() > 1 && !tabs_are_space),
            is_in_sheet: typed.is_in_sheet,
            ..CardRow::empty(typed.at())
        };
        if !row.is_in_sheet {
            row.at.column = 1;
        }
        for (cell, text) in typed.cells.iter().zip(texts) {
            let mut at = cell.at;
            // No square holds a comma or a quote, so quotes protect nothing and count as space.
            for part in text.replace(['"', '\''], " ").split(COMMAS) {
                row.push_words(part, at);
                at = row.after(row.after(at, part), ",");
            }
        }
        Ok(row)
    }

    /// Adds folded text whose cells need nothing between them, as in `BR13RR4GG`.
    pub fn push_compact(&mut self, folded: &str, mut at: At) {
        for piece in pieces(folded) {
            if !piece.trim().is_empty() {
                self.push(piece, at);
            }
            at = self.after(at, piece);
        }
    }

    /// The position that follows some text.
    pub fn after(&self, at: At, text: &str) -> At {
        if self.is_in_sheet {
            at
        } else {
            text.chars().fold(at, At::after)
        }
    }

    fn push(&mut self, text: &str, at: At) {
        self.words.push(Word {
            index: self.len,
            at,
            text: text.to_owned(),
        });
        self.len += 1;
    }

    fn push_words(&mut self, text: &str, mut at: At) {
        if self.delimited && text.trim().is_empty() {
            self.len += 1;
        }
        if self.delimited && is_spaced_cell(text) {
            return self.push(&text.replace(' ', ""), at);
        }
        for spaced in text.split_inclusive(char::is_whitespace) {
            let word = spaced.trim_end();
            // An English spreadsheet writes `3:13` back as `3:13:00 AM`.
            let ends_a_time = word == "AM" && self.ends_with_time();
            if !word.is_empty() && !ends_a_time {
                self.push(word, at);
            }
            at = self.after(at, spaced);
        }
    }

    fn ends_with_time(&self) -> bool {
        let last = self.words.last();
        last.is_some_and(|word| word.text.ends_with(":00"))
    }

    pub fn texts(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.text.as_str()).collect()
    }

    /// The count of cells up to the last typed one.
    pub fn extent(&self) -> usize {
        self.words.last().map_or(0, |word| word.index + 1)
    }

    /// The count of cells from the first typed one to the last, even if they are one word.
    pub fn cells_spanned(&self) -> usize {
        match &self.words[..] {
            [] => 0,
            [only] => pieces(&only.text).count(),
            [first, ..] => self.extent() - first.index,
        }
    }

    /// Whether more than half of it is cells, as in a row of colours.
    pub fn is_mostly_cells(&self) -> bool {
        self.is_mostly(is_cell)
    }

    /// Whether more than half of it is cells or numbers, as in a row of the lower grid.
    pub fn is_mostly_numbers(&self) -> bool {
        match &self.words[..] {
            [only] if number(&only.text).is_some() => true,
            _ => self.is_mostly(|word| is_cell(word) || number(word).is_some()),
        }
    }

    /// A lone word may be a row typed without spaces, so it is measured by its characters.
    fn is_mostly(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let texts = self.texts();
        let (wanted, all) = match texts[..] {
            [only] => (characters_in_cells(only), only.chars().count()),
            _ => {
                let wanted = texts.iter().filter(|text| is_wanted(text)).count();
                (wanted, texts.len())
            }
        };
        wanted > 0 && 2 * (wanted + self.sheet_errors()) > all
    }

    /// How many of its words are a spreadsheet's errors, each of which stands for a cell. Once the
    /// comment is cut off, no other word begins with `#`.
    pub fn sheet_errors(&self) -> usize {
        let errors = self.words.iter().filter(|word| word.text.starts_with('#'));
        errors.count()
    }

    /// Parts a row that is one word into its cells.
    pub fn expand(&mut self) {
        if self.words.len() == 1 {
            let only = self.words.remove(0);
            self.len = 0;
            self.push_compact(&only.text, only.at);
        }
    }

    /// Ends the row before its last word.
    pub fn drop_last_word(&mut self) {
        if let Some(last) = self.words.pop() {
            self.len = last.index;
        }
    }

    pub fn drop_first_cells(&mut self, count: usize) {
        self.words.retain(|word| word.index >= count);
        for word in &mut self.words {
            word.index -= count;
        }
        self.len = self.len.saturating_sub(count);
    }
}

fn check_length(texts: &[&str]) -> Result<()> {
    let characters = texts.iter().flat_map(|text| text.chars());
    if characters.filter(|c| !c.is_whitespace()).count() > MOST_TYPED {
        return Err(error!(
            OverLimit,
            "this row is far too long; a row has at most {MAX_SIDE} cells",
            "行が長すぎます。1行は{MAX_SIDE}マスまでです"
        ));
    }
    Ok(())
}

fn has_several_words(cell: &str) -> bool {
    let words = cell.split_whitespace().filter(|&word| word != "AM");
    words.count() > 1 && !is_spaced_cell(cell)
}
