//! Rows of words, from any form of file, and their check into grids.

use super::cell::{cell, number};
use super::titles::{PassedOver, Shape, refuse_lost_rows};
use super::words::{CardRow, Word};
use crate::error::{At, Error, Note, Result, error, note};
use crate::game::{Grid, MAX_COLOUR, MAX_CRYSTALS, MAX_SIDE, REAL_SIZE, off_the_wheel};
use crate::input::typed::{is_date, turned_into_date};
use crate::lang::quote;

/// A card as typed, not yet checked.
#[derive(Default)]
pub struct Draft {
    pub name: Option<String>,
    /// The last line that was passed over as a title or header.
    pub last_title: Option<At>,
    /// The last few titles and comments.
    pub passed_over: Vec<PassedOver>,
    /// Whether cells are typed with nothing between them.
    pub compact: bool,
    pub colours: Vec<CardRow>,
    /// As many rows as `colours`.
    pub numbers: Option<Vec<CardRow>>,
}

pub fn too_tall() -> Error {
    error!(
        OverLimit,
        "the grid has more than the limit of {MAX_SIDE} rows; if the lower rows are numbers, put a line \"numbers\" above them",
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

impl Draft {
    pub fn pass_over(&mut self, line: Option<PassedOver>) {
        self.passed_over.extend(line);
        if self.passed_over.len() > 2 * MAX_SIDE {
            self.passed_over.remove(0);
        }
    }

    /// The colours, and numbers no higher than `pockets`.
    pub fn grids(&self, pockets: usize, notes: &mut Vec<Note>) -> Result<(Grid, Grid)> {
        if self.colours.iter().all(|row| row.words.is_empty()) {
            let error = error!(
                NoGrid,
                "no grid found; expected rows of cells such as B R13 R R4 G G",
                "表が見つかりません。B R13 R R4 G G のようにマスを並べた行が必要です"
            );
            let Some(at) = self.last_title else {
                return Err(error);
            };
            return Err(error!(NoGrid, "no grid found; this line and those above read as titles, since at most half of their words are cells such as R13", "表が見つかりません。この行までは、R13 のようなマスが半分以下なのでタイトルとみなしました").at(at));
        }
        // An odd word explains a row of the wrong length better than the length does.
        let mut cells = Vec::new();
        for (row, word) in placed(&self.colours) {
            cells.push((
                row,
                word,
                cell(&word.text).ok_or_else(|| self.not_a_cell(word))?,
            ));
        }
        if let Some(row) = self.colours.get(MAX_SIDE) {
            return Err(too_tall().at(row.at));
        }
        let mut colours = Grid::empty(self.width()?, self.colours.len())
            .map_err(|error| error.at(self.colours[0].at))?;
        refuse_lost_rows(
            &self.passed_over,
            &Shape {
                width: colours.width(),
                height: colours.height(),
                compact: self.compact,
            },
        )?;
        let mut numbers = colours.blank();
        let mut typed_numbers = Vec::new();
        for &(row, word, cell) in &cells {
            colours[(row, word.index)] = cell.colour;
            typed_numbers.push((row, word, cell.number));
        }
        for (row, word) in placed(self.numbers.as_deref().unwrap_or_default()) {
            typed_numbers.push((
                row,
                word,
                number(&word.text).ok_or_else(|| not_a_number(word))?,
            ));
        }
        for (row, word, number) in typed_numbers
            .into_iter()
            .filter(|&(_, _, number)| number != 0)
        {
            put_number(
                &colours,
                &mut numbers,
                (row, word.index),
                number,
                pockets,
                notes,
                word.at,
            )
            .map_err(|error| error.at(word.at))?;
        }
        Ok((colours, numbers))
    }

    fn not_a_cell(&self, word: &Word) -> Error {
        let typed = quote(&word.text);
        let is_high = number(&word.text).is_some_and(|number| number > usize::from(MAX_COLOUR));
        let error = if is_high && numbers_groups(self.colours.iter()) {
            error!(
                Syntax,
                "{typed} is not a colour; these look like the numbers of groups, but a card needs its colours (R G B P, or 1 to 4), since crystals of one colour join",
                "{typed} は色ではありません。グループの番号の表のようですが、同じ色どうしはつながるので、色（赤 緑 青 紫、または1から4）で書いてください"
            )
        } else if is_high {
            error!(
                Syntax,
                "{typed} is not a colour; this grid needs colours (R G B P Y or 1-9), and a grid of numbers needs a line \"numbers\" above it",
                "{typed} は色（1から9）ではありません。この表には色を書き、番号の表の上には「番号」という行を入れてください"
            )
        } else if is_date(&word.text) {
            turned_into_date(&word.text)
        } else {
            error!(
                Syntax,
                "{typed} is not a cell; expected a colour (R G B P Y or 1-9) and perhaps a number, as in R13 or 1:13, or . for empty",
                "{typed} はマスとして読めません。色（R G B P Y、赤 緑 青 紫 黄、1から9）を書き、番号があれば R13 や 1:13 のように続けます。空のマスは . です"
            )
        };
        error.at(word.at)
    }

    /// Trailing columns with nothing typed are dropped. Of rows that differ in length, the odd one out is blamed.
    fn width(&self) -> Result<usize> {
        let numbers = self.numbers.as_deref().unwrap_or_default();
        let extent = |rows: &[CardRow]| rows.iter().map(CardRow::extent).max().unwrap_or(0);
        let shortest = self.colours.iter().map(|row| row.len).min().unwrap_or(0);
        let widest = extent(&self.colours).max(extent(numbers).min(shortest));
        let lengths = || self.colours.iter().map(|row| row.len.min(widest));
        let rows_of = |length: usize| lengths().filter(|&other| other == length).count();
        // With no majority, a forgotten cell is likelier than an extra one.
        let width = lengths()
            .max_by_key(|&length| (rows_of(length), length == REAL_SIZE.0, length))
            .unwrap_or(0);
        let Some(odd) = self
            .colours
            .iter()
            .chain(numbers)
            .find(|row| row.len < width || row.extent() > width)
        else {
            return Ok(width);
        };
        let count = if odd.len < width {
            odd.len
        } else {
            odd.extent()
        };
        Err(error!(
            Mismatch,
            "this row has {count} cells, but the grid has {width} in a row; write . for an empty cell",
            "この行は{count}マスですが、表の幅は{width}マスです。空のマスは . と書いてください"
        )
        .at(odd.words.iter().find(|word| word.index >= width).map_or(odd.at, |word| word.at)))
    }

    pub fn note_title(&self, notes: &mut Vec<Note>) {
        notes.extend(self.last_title.map(|at| {
            note!(
                PassedOver,
                "this line was passed over as a title",
                "この行はタイトルとして読み飛ばしました"
            )
            .at(at)
        }));
    }

    /// Notes on a shape that no real card has, and on what may have caused it.
    pub fn note_shape(&self, colours: &Grid, notes: &mut Vec<Note>) {
        let (width, height) = (colours.width(), colours.height());
        if (width, height) != REAL_SIZE {
            notes.push(note!(
                CardCaveat,
                "the card is {width} wide and {height} high; real cards are 6x9",
                "このカードは{width}列{height}行です（実機のカードは6列9行）"
            ));
            self.note_title(notes);
        }
        if let Some(row) = self.colours.iter().find(|row| row.words.len() < width) {
            notes.push(
                note!(
                    CardCaveat,
                    "a cell with nothing typed is read as empty",
                    "何も入力されていないマスは、空のマスとして読みました"
                )
                .at(row.at),
            );
        }
    }
}

/// Whether the rows hold only the labels of groups: they count past the colours, and each stands on several cells.
pub fn numbers_groups<'a>(rows: impl Iterator<Item = &'a CardRow>) -> bool {
    let labels: Option<Vec<usize>> = rows
        .flat_map(|row| &row.words)
        .map(|word| number(&word.text))
        .collect();
    let labels = labels.unwrap_or_default();
    let stands_again = |label: usize| labels.iter().filter(|&&other| other == label).count() > 1;
    let highest = labels.iter().copied().max().unwrap_or(0);
    let past_the_colours = usize::from(MAX_COLOUR) + 1..=highest;
    !labels.contains(&0)
        && !past_the_colours.is_empty()
        && highest <= MAX_CRYSTALS
        && past_the_colours.into_iter().all(stands_again)
}

fn placed(rows: &[CardRow]) -> impl Iterator<Item = (usize, &Word)> {
    rows.iter()
        .enumerate()
        .flat_map(|(index, row)| row.words.iter().map(move |word| (index, word)))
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
        return Err(off_the_wheel(number, pockets));
    }
    if colours[place] == 0 {
        return Err(error!(
            Mismatch,
            "the number {number} is on an empty cell; expected 0 here",
            "番号 {number} が空のマスにあります。ここは 0 のはずです"
        ));
    }
    match usize::from(numbers[place]) {
        0 if numbers
            .cells()
            .iter()
            .filter(|&&other| usize::from(other) == number)
            .count()
            == 1 =>
        {
            notes.push(
                note!(
                    CardCaveat,
                    "the number {number} is used twice; its ball hits both",
                    "番号 {number} が重複しています。入賞するとどちらもHITします"
                )
                .at(at),
            );
        }
        earlier if earlier != 0 && earlier != number => {
            return Err(error!(
                Mismatch,
                "this cell is {number} here, but {earlier} among the colours",
                "このマスの番号は {number} ですが、色の表では {earlier} です"
            ));
        }
        _ => {}
    }
    numbers[place] = number as u8;
    Ok(())
}

fn not_a_number(word: &Word) -> Error {
    if is_date(&word.text) {
        return turned_into_date(&word.text).at(word.at);
    }
    error!(
        Syntax,
        "{typed} is not a number; expected a pocket's number, or 0 for none",
        "{typed} は番号として読めません。番号か、番号がなければ 0 を書いてください",
        typed = quote(&word.text)
    )
    .at(word.at)
}
