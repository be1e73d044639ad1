//! Rows of words, from any form of file, and their check into grids.

use super::cell::{cell, number};
use super::words::{Row, Word};
use crate::error::{At, Error, Note, Result, error, note};
use crate::game::{Game, Grid, MAX_SIDE, REAL_SIZE};
use crate::lang::quote;

/// A card as typed, not yet checked.
#[derive(Default)]
pub struct Sheet {
    pub name: Option<String>,
    /// The last line that was passed over as a title or header.
    pub last_title: Option<At>,
    pub colours: Vec<Row>,
    /// As many rows as `colours`.
    pub numbers: Option<Vec<Row>>,
}

pub fn too_tall() -> Error {
    error!(
        "the grid has more than the limit of {MAX_SIDE} rows; if the lower rows are numbers, put a line \"numbers\" above them",
        "上限の{MAX_SIDE}行を超えています。下の部分が番号なら、その上に「番号」という行を入れてください"
    )
}

pub fn row_counts_differ(numbers: usize, colours: usize) -> Error {
    error!(
        "the numbers have {numbers} rows, but the colours have {colours}; the two grids must match",
        "番号は{numbers}行ですが、色は{colours}行です。2つの表は同じ行数にしてください"
    )
}

impl Sheet {
    /// The colours, and numbers no higher than `pockets`.
    pub fn grids(&self, pockets: usize, notes: &mut Vec<Note>) -> Result<(Grid, Grid)> {
        if self.colours.iter().all(|row| row.words.is_empty()) {
            let error = error!(
                "no grid found; expected rows of cells such as B R13 R R4 G G",
                "表が見つかりません。B R13 R R4 G G のようにマスを並べた行が必要です"
            );
            let Some(at) = self.last_title else { return Err(error) };
            return Err(error!("no grid found; this line and those above read as titles, since at most half of their words are cells such as R13", "表が見つかりません。この行までは、R13 のようなマスが半分以下なのでタイトルとみなしました").at(at));
        }
        // An odd word explains a row of the wrong length better than the length does.
        let mut cells = Vec::new();
        for (row, word) in placed(&self.colours) {
            cells.push((row, word, cell(&word.text).ok_or_else(|| not_a_cell(word))?));
        }
        if let Some(row) = self.colours.get(MAX_SIDE) {
            return Err(too_tall().at(row.at));
        }
        let mut colours =
            Grid::empty(self.width()?, self.colours.len()).map_err(|error| error.at(self.colours[0].at))?;
        let mut numbers = colours.blank();
        let mut typed_numbers = Vec::new();
        for &(row, word, cell) in &cells {
            colours[(row, word.index)] = cell.colour;
            typed_numbers.push((row, word, cell.number));
        }
        for (row, word) in placed(self.numbers.as_deref().unwrap_or_default()) {
            typed_numbers.push((row, word, number(&word.text).ok_or_else(|| not_a_number(word))?));
        }
        for (row, word, number) in typed_numbers.into_iter().filter(|&(_, _, number)| number != 0) {
            put_number(&colours, &mut numbers, (row, word.index), number, pockets, notes, word.at)
                .map_err(|error| error.at(word.at))?;
        }
        Ok((colours, numbers))
    }

    /// Trailing columns with nothing typed are dropped. Of rows that differ in length, the odd one out is blamed.
    fn width(&self) -> Result<usize> {
        let numbers = self.numbers.as_deref().unwrap_or_default();
        let extent = |rows: &[Row]| rows.iter().map(Row::extent).max().unwrap_or(0);
        let shortest = self.colours.iter().map(|row| row.len).min().unwrap_or(0);
        let widest = extent(&self.colours).max(extent(numbers).min(shortest));
        let lengths = || self.colours.iter().map(|row| row.len.min(widest));
        let width =
            lengths().rev().max_by_key(|&length| lengths().filter(|&other| other == length).count()).unwrap_or(0);
        let Some(odd) = self.colours.iter().chain(numbers).find(|row| row.len < width || row.extent() > width) else {
            return Ok(width);
        };
        let count = if odd.len < width { odd.len } else { odd.extent() };
        Err(error!(
            "this row has {count} cells, but the grid has {width} in a row; write . for an empty cell",
            "この行は{count}マスですが、表の幅は{width}マスです。空のマスは . と書いてください"
        )
        .at(odd.words.iter().find(|word| word.index >= width).map_or(odd.at, |word| word.at)))
    }

    pub fn note_title(&self, notes: &mut Vec<Note>) {
        notes.extend(
            self.last_title.map(|at| {
                note!("this line was passed over as a title", "この行はタイトルとして読み飛ばしました").at(at)
            }),
        );
    }

    /// Notes on a shape that no real card has, and on what may have caused it.
    pub fn note_shape(&self, colours: &Grid, notes: &mut Vec<Note>) {
        let (width, height) = (colours.width(), colours.height());
        if (width, height) != REAL_SIZE {
            notes.push(note!(
                "the card is {width} wide and {height} high; real cards are 6x9",
                "このカードは{width}列{height}行です（実機のカードは6列9行）"
            ));
            self.note_title(notes);
        }
        if let Some(row) = self.colours.iter().find(|row| row.words.len() < width) {
            notes.push(
                note!(
                    "a cell with nothing typed is read as empty",
                    "何も入力されていないマスは、空のマスとして読みました"
                )
                .at(row.at),
            );
        }
    }
}

fn placed(rows: &[Row]) -> impl Iterator<Item = (usize, &Word)> {
    rows.iter().enumerate().flat_map(|(index, row)| row.words.iter().map(move |word| (index, word)))
}

fn put_number(
    colours: &Grid,
    numbers: &mut Grid,
    place: (usize, usize),
    number: usize,
    pockets: usize,
    notes: &mut Vec<Note>,
    at: At,
) -> Result<()> {
    if number > pockets {
        return Err(Game::off_the_wheel(number, pockets));
    }
    if colours[place] == 0 {
        return Err(error!(
            "the number {number} is on an empty cell; expected 0 here",
            "番号 {number} が空のマスにあります。ここは 0 のはずです"
        ));
    }
    match usize::from(numbers[place]) {
        0 if numbers.cells().iter().filter(|&&other| usize::from(other) == number).count() == 1 => {
            notes.push(
                note!(
                    "the number {number} is used twice; its ball hits both",
                    "番号 {number} が重複しています。入賞するとどちらもHITします"
                )
                .at(at),
            );
        }
        earlier if earlier != 0 && earlier != number => {
            return Err(error!(
                "this cell is {number} here, but {earlier} among the colours",
                "このマスの番号は {number} ですが、色の表では {earlier} です"
            ));
        }
        _ => {}
    }
    numbers[place] = number as u8;
    Ok(())
}

fn not_a_cell(word: &Word) -> Error {
    let typed = quote(&word.text);
    let error = if number(&word.text).is_some_and(|number| number > 9) {
        error!(
            "{typed} is not a colour, which runs from 1 to 9; put a line \"numbers\" above a grid of numbers",
            "{typed} は色（1から9）ではありません。番号の表の上には「番号」という行を入れてください"
        )
    } else {
        error!(
            "{typed} is not a cell; expected a colour (R G B P Y or 1-9) and perhaps a number, as in R13 or 1:13, or . for empty",
            "{typed} はマスとして読めません。色（R G B P Y、赤 緑 青 紫 黄、1から9）を書き、番号があれば R13 や 1:13 のように続けます。空のマスは . です"
        )
    };
    error.at(word.at)
}

fn not_a_number(word: &Word) -> Error {
    error!(
        "{typed} is not a number; expected a pocket's number, or 0 for none",
        "{typed} は番号として読めません。番号か、番号がなければ 0 を書いてください",
        typed = quote(&word.text)
    )
    .at(word.at)
}
