//! From a line of a card to its words, each with its place in the row.

use super::cell::{cell, first_cell, number, pieces};
use crate::error::{At, Result, error};
use crate::game::{MAX_POCKETS, MAX_SIDE};
use crate::input::csv::Records;
use crate::input::typed::{fold, is_dash, key};

/// No row, and no likely title, has more characters in its words.
const MOST_TYPED: usize = 4000;
/// A top row or first column is a label once it counts this far.
const SHORTEST_LABEL: usize = 6;
/// What parts cells, beside a tab.
const LISTING: [char; 3] = [',', ';', '、'];
pub const SEPARATORS: [char; 4] = [',', ';', '、', '\t'];
/// A spreadsheet's errors begin with `#`, but taking one for a comment would drop cells unseen.
const SPREADSHEET_ERRORS: &str = "#REF! #N/A #VALUE! #NAME? #DIV/0! #NUM! #NULL! #SPILL! #CALC! #FIELD! #BLOCKED! #BUSY! \
    #CONNECT! #UNKNOWN! #EXTERNAL! #PYTHON! #TIMEOUT! #ERROR! #GETTING_DATA #スピル!";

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
}

pub enum Line {
    Comment,
    Blank,
    /// Only separators: a row of empty cells, or a spreadsheet's blank row.
    EmptyCells,
    /// `numbers` or `番号`.
    Heading,
    Dashes,
    /// Only its place above the grid can tell a title from a row.
    Title(CardRow),
    CardRow(CardRow),
}

impl Line {
    pub fn read(line: usize, typed: &str) -> Result<Line> {
        let folded = fold(typed);
        let comment = comment_start(&folded);
        let row = CardRow::split(line, &folded[..comment.unwrap_or(folded.len())])?;
        let all_dashes = row.words.iter().all(|word| word.text.chars().all(is_dash));
        Ok(match &row.words[..] {
            [] if comment.is_some() => Line::Comment,
            // A fence comes along when a card is copied from a chat or a blog's source.
            [word] if word.text.starts_with("```") => Line::Comment,
            [] if row.delimited => Line::EmptyCells,
            [] => Line::Blank,
            [word]
                if matches!(
                    key(&word.text).trim_matches(['[', ']', '【', '】', ':']),
                    "numbers" | "番号"
                ) =>
            {
                Line::Heading
            }
            [word, ..] if all_dashes && word.text.chars().count() >= 3 => Line::Dashes,
            _ => Line::CardRow(row),
        })
    }
}

/// Where the comment of a folded line begins.
fn comment_start(line: &str) -> Option<usize> {
    let is_error = |start: usize| {
        let (before, from) = line.split_at(start);
        let word = from
            .split(|c| SEPARATORS.contains(&c) || c == ' ')
            .next()
            .unwrap_or_default();
        // Each release of Excel adds errors, so any cell of their form counts as one.
        let in_a_list = before.ends_with(LISTING) || from[word.len()..].starts_with(LISTING);
        let too_narrow =
            word.len() > 2 && word.bytes().all(|c| c == b'#') && before.ends_with(LISTING);
        SPREADSHEET_ERRORS
            .split(' ')
            .any(|error| from.starts_with(error))
            || (in_a_list && word.ends_with(['!', '?']))
            || too_narrow
    };
    // A line with this many errors is refused whatever follows them.
    let mut marks = line
        .match_indices('#')
        .map(|(start, _)| start)
        .take(MAX_SIDE);
    marks.find(|&start| !is_error(start))
}

impl CardRow {
    /// No cell holds a separator or a quote, so quotes protect nothing and count as space.
    pub fn split(line: usize, folded: &str) -> Result<CardRow> {
        let text = folded.replace(['"', '\''], " ");
        if text
            .chars()
            .filter(|c| !c.is_whitespace() && !LISTING.contains(c))
            .count()
            > MOST_TYPED
        {
            return Err(error!(
                OverLimit,
                "the line is far too long; a row has at most {MAX_SIDE} cells",
                "行が長すぎます。1行は{MAX_SIDE}マスまでです"
            )
            .at(At::line(line)));
        }
        // Where spaces or commas part the cells, a tab is only more space.
        let spaced = |field: &str| {
            field
                .split_whitespace()
                .filter(|&word| word != "AM")
                .count()
                > 1
        };
        let tabs_part = !text.contains(LISTING) && !text.split('\t').any(spaced);
        let record = Records::new(&text, line, if tabs_part { &SEPARATORS } else { &LISTING })
            .next()
            .transpose()?;
        let fields = record.map(|record| record.fields).unwrap_or_default();

        let mut row = CardRow {
            at: At::line(line),
            words: Vec::new(),
            len: 0,
            delimited: fields.len() > 1,
        };
        for field in fields {
            let mut column = field.at.column;
            for word in field.text.split([' ', '\t']) {
                if !word.is_empty() {
                    row.words.push(Word {
                        index: row.len,
                        at: At { line, column },
                        text: word.to_owned(),
                    });
                    row.len += 1;
                }
                column += word.chars().count() + 1;
            }
            row.len += usize::from(row.delimited && field.text.is_empty());
        }
        // An English spreadsheet writes `3:13` back as `3:13:00 AM`.
        while let Some(place) = row
            .words
            .windows(2)
            .position(|pair| pair[0].text.ends_with(":00") && pair[1].text == "AM")
        {
            row.words.remove(place + 1);
            row.words[place + 1..]
                .iter_mut()
                .for_each(|word| word.index -= 1);
            row.len -= 1;
        }
        Ok(row)
    }

    /// The count of cells up to the last typed one.
    pub fn extent(&self) -> usize {
        self.words.last().map_or(0, |word| word.index + 1)
    }

    /// Whether at most half of its words are cells or, where those may follow, numbers. One word counts by characters.
    pub fn is_title(&self, numbers_too: bool) -> bool {
        let (cells, all) = match &self.words[..] {
            [word] if !(numbers_too && number(&word.text).is_some()) => {
                let cells = pieces(&word.text).filter(|piece| first_cell(piece).is_some());
                (
                    cells.map(|cell| cell.chars().count()).sum(),
                    word.text.chars().count(),
                )
            }
            words => (
                words
                    .iter()
                    .filter(|word| {
                        cell(&word.text).is_some() || (numbers_too && number(&word.text).is_some())
                    })
                    .count(),
                words.len(),
            ),
        };
        // Comments are gone by now, so a `#` begins a spreadsheet's error, which stands for a cell.
        let errors = self
            .words
            .iter()
            .filter(|word| cells > 0 && word.text.starts_with('#'))
            .count();
        2 * (cells + errors) <= all
    }

    /// Whether it is a spreadsheet's header: A, B, C….
    pub fn is_column_letters(&self) -> bool {
        self.words
            .iter()
            .zip('a'..)
            .all(|(word, letter)| word.text.to_lowercase().chars().eq([letter]))
    }

    /// Whether it counts 1, 2, 3…, perhaps after a corner cell.
    pub fn is_label(&self) -> bool {
        let texts: Vec<&str> = match &self.words[..] {
            [word] => pieces(&word.text).collect(),
            words => words.iter().map(|word| &word.text[..]).collect(),
        };
        let corner = texts.first().is_some_and(|&first| {
            number(first).is_none_or(|number| number == 0)
                && cell(first).is_none_or(|cell| cell.colour == 0)
        });
        counts(texts[usize::from(corner)..].iter().copied().map(Some))
    }

    /// Whether it holds a value that no colour has. `ordinal` may stand first, as the row's label.
    pub fn has_high_number(&self, ordinal: usize) -> bool {
        let high = |word: &Word| {
            number(&word.text)
                .is_some_and(|number| number > 9 && (word.index, number) != (0, ordinal))
        };
        // A lone first word may be a whole row of colours, typed without spaces.
        let may_be_row = |word: &Word| {
            word.index == 0 && (!self.delimited || number(&word.text) > Some(MAX_POCKETS))
        };
        !matches!(&self.words[..], [word] if may_be_row(word)) && self.words.iter().any(high)
    }

    /// Parts a row that is one word into its cells.
    pub fn expand(&mut self) {
        let [Word { at, text, .. }] = &self.words[..] else {
            return;
        };
        let mut column = at.column;
        let words = pieces(text).enumerate().map(|(index, piece)| {
            let word = Word {
                index,
                at: At {
                    line: at.line,
                    column,
                },
                text: piece.to_owned(),
            };
            column += piece.chars().count();
            word
        });
        self.words = words.collect();
        self.len = self.words.len();
    }

    pub fn drop_first_cells(&mut self, count: usize) {
        self.words.retain(|word| word.index >= count);
        self.words.iter_mut().for_each(|word| word.index -= count);
        self.len = self.len.saturating_sub(count);
    }
}

/// Whether the rows' first cells count 1, 2, 3….
pub fn has_label_column<'a>(rows: impl Iterator<Item = &'a CardRow>) -> bool {
    counts(rows.map(|row| {
        row.words
            .first()
            .filter(|word| word.index == 0)
            .map(|word| &word.text[..])
    }))
}

fn counts<'a>(words: impl Iterator<Item = Option<&'a str>>) -> bool {
    let last = words.zip(1..).try_fold(0, |_, (word, ordinal)| {
        number(word?).filter(|&number| number == ordinal)
    });
    last.is_some_and(|last| last >= SHORTEST_LABEL)
}
