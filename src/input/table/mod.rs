//! One table of cells, each with its position, whether it came from text, a sheet or the page.

pub mod cell;
pub mod csv;
pub mod lenient_json;
pub mod sheet_error;
pub mod source;

use std::collections::{BTreeMap, BTreeSet};

pub use self::cell::{Looks, TypedCell};
use self::csv::CsvRecords;
use crate::error::{Address, At, Result};

/// A row and a column, from 0.
pub type RowColumn = (usize, usize);

/// The cells of a sheet in which something is typed, in reading order.
pub type SheetCells = BTreeMap<RowColumn, String>;

/// What may part the cells of a table in text.
const SEPARATORS: [&[char]; 4] = [&[','], &['\t'], &[';'], &['、']];
/// A table is looked for below at most this many titles.
const MOST_TITLES: usize = 1000;
/// A row whose cells are wrapped may take up this many lines.
const MOST_LINES: usize = 64;

/// The [`Looks`] of a sheet's cells.
#[derive(Default)]
pub struct SheetLooks {
    pub hidden_rows: BTreeSet<usize>,
    pub hidden_columns: BTreeSet<usize>,
    pub struck: BTreeSet<RowColumn>,
    pub gathering: BTreeSet<RowColumn>,
    pub units: BTreeMap<RowColumn, &'static str>,
}

impl SheetLooks {
    pub fn hides(&self, (row, column): RowColumn) -> bool {
        self.hidden_rows.contains(&row) || self.hidden_columns.contains(&column)
    }

    fn cell(&self, (row, column): RowColumn, text: &str) -> TypedCell {
        let looks = Looks {
            is_hidden: self.hidden_rows.contains(&row),
            is_struck: self.struck.contains(&(row, column)),
            gathers: self.gathering.contains(&(row, column)),
            unit: self.units.get(&(row, column)).copied(),
        };
        let (row, column) = (row + 1, column + 1);
        TypedCell {
            at: At { line: row, column },
            address: Address { row, column },
            text: text.trim().to_owned(),
            runs_on: false,
            unclosed: false,
            looks,
        }
    }
}

/// Rows are made as they are asked for, so a long text is never held as cells.
pub enum TypedTable {
    /// With `\n` for every line end.
    Text(String),
    Sheet(SheetCells, SheetLooks),
}

/// Rows of at least one cell each.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<Vec<TypedCell>>> + 'a>;

/// A row at which a table could begin. In text, it is a line as one separator parts it.
pub struct Opening {
    pub cells: Vec<TypedCell>,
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

impl TypedTable {
    pub fn is_sheet(&self) -> bool {
        matches!(self, TypedTable::Sheet(..))
    }

    /// The lines of a text, or the typed cells of a sheet, each with its position.
    pub fn lines(&self) -> Box<dyn Iterator<Item = (At, &str)> + '_> {
        match self {
            TypedTable::Text(text) => Box::new((1..).map(At::line).zip(text.lines())),
            TypedTable::Sheet(typed, _) => Box::new(typed.iter().map(|(&(row, column), text)| {
                let (line, column) = (row + 1, column + 1);
                (At { line, column }, text.trim())
            })),
        }
    }

    /// Each line is tried afresh, so that a stray quote in a title cannot hide what is below it.
    pub fn openings(&self) -> Box<dyn Iterator<Item = Opening> + '_> {
        match self {
            TypedTable::Text(text) => Box::new(openings_of_text(text)),
            TypedTable::Sheet(typed, looks) => {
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
            TypedTable::Sheet(typed, looks) => {
                return Box::new(rows_of_sheet(typed, looks, opening.line() - 1).map(Ok));
            }
            TypedTable::Text(text) => text,
        };
        let (above, rest) = text.split_at(opening.start);
        let titles = CsvRecords::new(above, 1, opening.separators).count();
        // In a table of one column, a comma can only be part of a value.
        let separators = match opening.cells[..] {
            [_] => &[],
            _ => opening.separators,
        };
        let records = CsvRecords::new(rest, opening.line(), separators).in_row(titles + 1);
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
            let mut records = CsvRecords::new(&text[start..end], line + 1, separators);
            Some(Opening {
                cells: records.next()?.ok()?.fields,
                start,
                separators,
            })
        })
    })
}

/// Every row of the smallest rectangle that holds what is typed, without what is hidden.
pub fn whole_rows(typed: &SheetCells, looks: &SheetLooks) -> impl Iterator<Item = Vec<TypedCell>> {
    let rows = typed.keys().map(|&(row, _)| row);
    let columns = typed.keys().map(|&(_, column)| column);
    let top = rows.clone().min().unwrap_or(0);
    let end = rows.max().map_or(0, |bottom| bottom + 1);
    let left = columns.clone().min().unwrap_or(0);
    let right = columns.max().unwrap_or(0);
    let cell = |place| looks.cell(place, typed.get(&place).map_or("", String::as_str));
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
fn rows_of_sheet(
    typed: &SheetCells,
    looks: &SheetLooks,
    top: usize,
) -> impl Iterator<Item = Vec<TypedCell>> {
    let left = typed.keys().map(|&(_, column)| column).min().unwrap_or(0);
    let mut rest = typed.range((top, 0)..).peekable();
    std::iter::from_fn(move || {
        let &(&(row, _), _) = rest.peek()?;
        let mut cells = Vec::new();
        while let Some((&(_, column), text)) = rest.next_if(|(place, _)| place.0 == row) {
            let skipped = left + cells.len()..column;
            cells.extend(skipped.map(|column| looks.cell((row, column), "")));
            cells.push(looks.cell((row, column), text));
        }
        Some(cells)
    })
}
