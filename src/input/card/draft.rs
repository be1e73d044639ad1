//! Rows of words, from any form of file, and their check into grids.

use super::passed_over::{GridShape, PassedOver};
use super::row::CardRow;
use super::values::{CheckedGrids, Placed, parted_cell, read_cells, read_numbers};
use crate::error::{Error, Note, Result, error, note};
use crate::game::{Grid, MAX_SIDE, REAL_SIZE};

/// A card as typed, not yet checked.
#[derive(Default)]
pub struct Draft {
    pub name: Option<String>,
    pub passed_over: PassedOver,
    /// Whether cells are typed with nothing between them.
    pub compact: bool,
    pub colours: Vec<CardRow>,
    /// As many rows as `colours`.
    pub numbers: Option<Vec<CardRow>>,
    /// On what was dropped to find the rows.
    pub notes: Vec<Note>,
}

impl Draft {
    /// The colours, and numbers no higher than `pockets`.
    pub fn check(&self, pockets: usize) -> Result<CheckedGrids> {
        if self.colours.iter().all(|row| row.words.is_empty()) {
            return Err(self.no_grid());
        }
        // The cells are read first, since an odd word explains a row of the wrong length better
        // than the length does.
        let likelier = |error| parted_cell(&self.colours).unwrap_or(error);
        let cells = read_cells(&self.colours).map_err(likelier)?;
        let mut grids = self.empty_grids().map_err(likelier)?;
        let mut numbers = Vec::new();
        for Placed { value, place, at } in cells {
            grids.colours[place] = value.colour;
            numbers.push(Placed {
                value: value.number,
                place,
                at,
            });
        }
        numbers.extend(read_numbers(self.number_rows())?);
        for number in &numbers {
            grids.put_number(number, pockets)?;
        }
        Ok(grids)
    }

    fn number_rows(&self) -> &[CardRow] {
        self.numbers.as_deref().unwrap_or_default()
    }

    /// Grids of the draft's size, if every row has that size and no row can have been lost.
    fn empty_grids(&self) -> Result<CheckedGrids> {
        if let Some(row) = self.colours.get(MAX_SIDE) {
            return Err(too_tall().at(row.at));
        }
        let shape = GridShape {
            width: self.usual_width(),
            height: self.colours.len(),
            compact: self.compact,
        };
        for row in self.colours.iter().chain(self.number_rows()) {
            check_width(row, shape.width)?;
        }
        let colours =
            Grid::empty(shape.width, shape.height).map_err(|error| error.at(self.colours[0].at))?;
        self.passed_over.refuse_lost_rows(&shape)?;
        let numbers = colours.blank();
        Ok(CheckedGrids {
            colours,
            numbers,
            unknown: 0,
            notes: Vec::new(),
        })
    }

    /// The length that most rows of colours have, without trailing columns that have nothing typed.
    fn usual_width(&self) -> usize {
        let extent = |rows: &[CardRow]| rows.iter().map(CardRow::extent).max().unwrap_or(0);
        let shortest = self.colours.iter().map(|row| row.len).min().unwrap_or(0);
        // A number keeps a column only if every row of colours reaches that far.
        let numbered = extent(self.number_rows()).min(shortest);
        let widest = extent(&self.colours).max(numbered);

        let lengths: Vec<usize> = self.colours.iter().map(|row| row.len.min(widest)).collect();
        // A tie goes to the real width, and then to the longer row, since a forgotten cell is
        // likelier than an extra one.
        let rank = |&length: &usize| {
            let rows = lengths.iter().filter(|&&other| other == length).count();
            (rows, length == REAL_SIZE.0, length)
        };
        lengths.iter().copied().max_by_key(rank).unwrap_or(0)
    }

    fn no_grid(&self) -> Error {
        match self.passed_over.last_title {
            Some(at) => error!(
                NoGrid,
                "no grid found down to here; expected rows of cells such as B R13 R R4 G G",
                "ここまでにカードが見つかりません。B R13 R R4 G G のように、\
                 1段ずつマスを並べて書いてください"
            )
            .at(at),
            None => error!(
                NoGrid,
                "no grid found; expected rows of cells such as B R13 R R4 G G",
                "カードが見つかりません。B R13 R R4 G G のように、\
                 1段ずつマスを並べて書いてください"
            ),
        }
    }

    pub fn title_note(&self) -> Option<Note> {
        let note = note!(
            PassedOver,
            "this line was passed over as a title",
            "この行はタイトルとして読み飛ばしました"
        );
        Some(note.at(self.passed_over.last_title?))
    }

    /// Notes on a shape that no real card has, and on what may have caused it.
    pub fn shape_notes(&self, colours: &Grid) -> Vec<Note> {
        let mut notes = Vec::new();
        let width = colours.width();
        let height = colours.height();
        if (width, height) != REAL_SIZE {
            notes.push(note!(
                CardCaveat,
                "the card is {width} wide and {height} high; real cards are 6x9",
                "このカードは{width}列{height}行です（実機のカードは6列9行）"
            ));
            notes.extend(self.title_note());
        }
        if let Some(row) = self.colours.iter().find(|row| row.words.len() < width) {
            let note = note!(
                CardCaveat,
                "a cell with nothing typed is read as empty",
                "何も入力されていないマスは、空のマスとして読みました"
            );
            notes.push(note.at(row.at));
        }
        notes
    }
}

/// A row may run past the width only with cells that have nothing typed.
fn check_width(row: &CardRow, width: usize) -> Result<()> {
    if let Some(extra) = row.words.iter().find(|word| word.index >= width) {
        return Err(wrong_width(row.extent(), width).at(extra.at));
    }
    if row.len < width {
        return Err(wrong_width(row.len, width).at(row.at));
    }
    Ok(())
}

fn wrong_width(count: usize, width: usize) -> Error {
    error!(
        Mismatch,
        "this row has {count} cells, but the grid has {width} in a row; write . for an empty cell",
        "この行は{count}マスですが、表の幅は{width}マスです。空のマスは . と書いてください"
    )
}

pub fn too_tall() -> Error {
    error!(
        OverLimit,
        "the grid has more than the limit of {MAX_SIDE} rows; if the lower rows are numbers, type \
         \"numbers\" above them",
        "上限の{MAX_SIDE}行を超えています。下の部分が番号なら、その上に「番号」という行を入れてください"
    )
}

pub fn row_counts_differ(numbers: usize, colours: usize) -> Error {
    error!(
        Mismatch,
        "the numbers have {numbers} rows, but the colours have {colours}; the two grids must match",
        "番号は{numbers}行ですが、色は{colours}行です。2つの表は同じ行数にしてください"
    )
}
