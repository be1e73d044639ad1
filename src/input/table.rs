//! One table of cells, each with its position, whether it came from text, a sheet or the page.

use std::collections::{BTreeMap, BTreeSet};

use super::csv::Records;
use crate::error::{Address, At, Error, Note, Result};

/// A row and a column, from 0.
pub type Place = (usize, usize);

/// The cells of a sheet in which something is typed, in reading order.
pub type Typed = BTreeMap<Place, String>;

/// What may part the cells of a table in text.
const SEPARATORS: [&[char]; 4] = [&[','], &['\t'], &[';'], &['、']];
/// A table is looked for below at most this many titles.
const MOST_TITLES: usize = 1000;
/// A row whose cells are wrapped may take up this many lines.
const MOST_LINES: usize = 64;

#[derive(Clone, Debug)]
pub struct Cell {
    /// In a sheet, this is its row and its column.
    pub at: At,
    pub address: Address,
    /// As typed, without its quotes and the space around it.
    pub text: String,
    /// Whether its quotes take in a line end.
    pub runs_on: bool,
    /// Whether it opens with a quote that nothing closes, which is then part of its text.
    pub unclosed: bool,
    pub looks: Looks,
}

/// What a sheet shows of a cell, besides its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    /// Its row is hidden, or filtered out.
    pub is_hidden: bool,
    /// All its text is struck through.
    pub is_struck: bool,
    /// Its formula gathers several rows of a log's bets or wins.
    pub gathers: bool,
    /// Its format shows this unit, which is not medals.
    pub unit: Option<&'static str>,
}

/// The [`Looks`] of a sheet's cells.
#[derive(Default)]
pub struct SheetLooks {
    pub hidden_rows: BTreeSet<usize>,
    pub hidden_columns: BTreeSet<usize>,
    pub struck: BTreeSet<Place>,
    pub gathering: BTreeSet<Place>,
    pub units: BTreeMap<Place, &'static str>,
}

impl SheetLooks {
    pub fn hides(&self, (row, column): Place) -> bool {
        self.hidden_rows.contains(&row) || self.hidden_columns.contains(&column)
    }
}

impl Cell {
    fn of_sheet((row, column): Place, text: &str, sheet: &SheetLooks) -> Cell {
        let looks = Looks {
            is_hidden: sheet.hidden_rows.contains(&row),
            is_struck: sheet.struck.contains(&(row, column)),
            gathers: sheet.gathering.contains(&(row, column)),
            unit: sheet.units.get(&(row, column)).copied(),
        };
        let (row, column) = (row + 1, column + 1);
        Cell {
            at: At { line: row, column },
            address: Address { row, column },
            text: text.trim().to_owned(),
            runs_on: false,
            unclosed: false,
            looks,
        }
    }

    /// Ties an error to this cell.
    pub fn blame(&self, error: Error) -> Error {
        error.placed(|place| {
            place.at = Some(self.at);
            place.cell = Some(self.address);
        })
    }

    /// Ties a note to this cell.
    pub fn remark(&self, mut note: Note) -> Note {
        note.place.cell = Some(self.address);
        note.at(self.at)
    }

    /// Runs a reader on the text, and ties its error to this cell.
    pub fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        reader(&self.text).map_err(|error| self.blame(error))
    }
}

/// Rows are made as they are asked for, so a long text is never held as cells.
pub enum Table {
    /// With `\n` for every line end.
    Text(String),
    Sheet(Typed, SheetLooks),
}

/// Rows of at least one cell each.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<Vec<Cell>>> + 'a>;

/// A row at which a table could begin. In text, it is a line as one separator parts it.
pub struct Opening {
    pub cells: Vec<Cell>,
    /// The byte of the text at which it begins.
    start: usize,
    separators: &'static [char],
}

impl Opening {
    /// A sheet has none.
    pub fn separator(&self) -> Option<char> {
        self.separators.first().copied()
    }

    pub fn line(&self) -> usize {
        self.cells[0].at.line
    }
}

impl Table {
    pub fn is_sheet(&self) -> bool {
        matches!(self, Table::Sheet(..))
    }

    /// The lines of a text, or the typed cells of a sheet, each with its position.
    pub fn lines(&self) -> Box<dyn Iterator<Item = (At, &str)> + '_> {
        match self {
            Table::Text(text) => Box::new((1..).map(At::line).zip(text.lines())),
            Table::Sheet(typed, _) => Box::new(typed.iter().map(|(&(row, column), text)| {
                let (line, column) = (row + 1, column + 1);
                (At { line, column }, text.trim())
            })),
        }
    }

    /// Each line is tried afresh, so that a stray quote in a title cannot hide what is below it.
    pub fn openings(&self) -> Box<dyn Iterator<Item = Opening> + '_> {
        match self {
            Table::Text(text) => Box::new(openings_of_text(text)),
            Table::Sheet(typed, looks) => {
                let rows = rows_of_sheet(typed, looks, 0).take(MOST_TITLES);
                Box::new(rows.map(|cells| Opening {
                    cells,
                    start: 0,
                    separators: &[],
                }))
            }
        }
    }

    /// The rows from an opening on. A sheet gives only those in which something is typed.
    pub fn rows_from(&self, opening: &Opening) -> Rows<'_> {
        let text = match self {
            Table::Sheet(typed, looks) => {
                return Box::new(rows_of_sheet(typed, looks, opening.line() - 1).map(Ok));
            }
            Table::Text(text) => text,
        };
        let (above, rest) = text.split_at(opening.start);
        let titles = Records::new(above, 1, opening.separators).count();
        // In a table of one column, a comma can only be part of a value.
        let separators = match opening.cells[..] {
            [_] => &[],
            _ => opening.separators,
        };
        let records = Records::new(rest, opening.line(), separators).in_row(titles + 1);
        Box::new(records.map(|record| Ok(record?.fields)))
    }
}

fn openings_of_text(text: &str) -> impl Iterator<Item = Opening> {
    let mut line_starts = vec![0];
    let later_starts = text.match_indices('\n').map(|(end, _)| end + 1);
    line_starts.extend(later_starts.take(MOST_TITLES + MOST_LINES));
    let lines = line_starts.len().min(MOST_TITLES);
    (0..lines).flat_map(move |line| {
        let start = line_starts[line];
        let end = *line_starts.get(line + MOST_LINES).unwrap_or(&text.len());
        SEPARATORS.into_iter().filter_map(move |separators| {
            let mut records = Records::new(&text[start..end], line + 1, separators);
            Some(Opening {
                cells: records.next()?.ok()?.fields,
                start,
                separators,
            })
        })
    })
}

/// Every row of the smallest rectangle that holds what is typed, without what is hidden.
pub fn whole_rows(typed: &Typed, looks: &SheetLooks) -> impl Iterator<Item = Vec<Cell>> {
    let rows = typed.keys().map(|&(row, _)| row);
    let columns = typed.keys().map(|&(_, column)| column);
    let top = rows.clone().min().unwrap_or(0);
    let end = rows.max().map_or(0, |bottom| bottom + 1);
    let left = columns.clone().min().unwrap_or(0);
    let right = columns.max().unwrap_or(0);
    let cell = |place| Cell::of_sheet(place, typed.get(&place).map_or("", String::as_str), looks);
    let rows = (top..end).map(move |row| {
        let places = (left..=right).map(|column| (row, column));
        places
            .filter(|&place| !looks.hides(place))
            .map(cell)
            .collect::<Vec<_>>()
    });
    rows.filter(|cells| !cells.is_empty())
}

/// Each typed row from `top` on, from the sheet's first typed column to the row's last typed cell.
fn rows_of_sheet(typed: &Typed, looks: &SheetLooks, top: usize) -> impl Iterator<Item = Vec<Cell>> {
    let left = typed.keys().map(|&(_, column)| column).min().unwrap_or(0);
    let mut rest = typed.range((top, 0)..).peekable();
    std::iter::from_fn(move || {
        let &(&(row, _), _) = rest.peek()?;
        let mut cells = Vec::new();
        while let Some((&(_, column), text)) = rest.next_if(|(place, _)| place.0 == row) {
            let skipped = left + cells.len()..column;
            cells.extend(skipped.map(|column| Cell::of_sheet((row, column), "", looks)));
            cells.push(Cell::of_sheet((row, column), text, looks));
        }
        Some(cells)
    })
}
