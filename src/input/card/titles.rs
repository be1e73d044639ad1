//! Keeps a row with a slip in it from being passed over as a title or a comment.

use super::cell::{cell, pieces};
use super::words::CardRow;
use crate::error::{Result, error};
use crate::game::REAL_SIZE;

/// A line above the grid that was not read as one of its rows.
pub enum PassedOver {
    Title(CardRow),
    /// With its `#` as part of the text.
    Comment(CardRow),
}

/// The grid without the lines that were passed over.
pub struct Shape {
    pub width: usize,
    pub height: usize,
    /// Whether its cells are typed with nothing between them.
    pub compact: bool,
}

/// A card of the real size has all its rows, so whatever stands above it is a title.
pub fn refuse_lost_rows(lines: &[PassedOver], shape: &Shape) -> Result<()> {
    if (shape.width, shape.height) == REAL_SIZE {
        return Ok(());
    }
    for line in lines {
        match line {
            PassedOver::Title(row) if is_picture(row) => {
                return Err(spaces_for_cells().at(row.at));
            }
            PassedOver::Title(row)
                if has_error(row)
                    || has_slip(row, shape)
                    || has_remark(row, shape)
                    || fills_the_card(row, shape) =>
            {
                return Err(error!(
                    Ambiguous,
                    "this line could be a title, or a row with a slip or a remark in it; mend the row, or put # before a title or remark",
                    "この行は、タイトルなのか、書き間違いやメモを含む段なのか決められません。段なら書き直し、タイトルやメモなら前に # を付けてください"
                )
                .at(row.at));
            }
            PassedOver::Comment(row) if is_row_with_hashes(row, shape) => {
                return Err(error!(
                    Ambiguous,
                    "this line could be a comment, or a row with # for a cell; mend the row, or delete the line",
                    "この行は、コメントなのか、マスに # を書いた段なのか決められません。段なら書き直し、不要なら行を消してください"
                )
                .at(row.at));
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn spaces_for_cells() -> crate::error::Error {
    error!(
        Ambiguous,
        "spaces seem to stand for empty cells here; write . for each empty cell",
        "空のマスをスペースで表しているようです。空のマスは . と書いてください"
    )
}

fn is_cell(text: &str) -> bool {
    cell(text).is_some()
}

/// One unknown character, and perhaps a number.
fn is_like_a_cell(word: &str) -> bool {
    is_cell(word)
        || word
            .chars()
            .filter(|c| !c.is_ascii_digit() && *c != ':')
            .count()
            == 1
}

fn texts(row: &CardRow) -> Vec<&str> {
    row.words.iter().map(|word| &word.text[..]).collect()
}

/// Nothing but cells, in runs with spaces between them.
fn is_picture(row: &CardRow) -> bool {
    !row.delimited && texts(row).iter().all(|word| pieces(word).all(is_cell))
}

/// Comments are gone by now, so a `#` begins a spreadsheet's error.
fn has_error(row: &CardRow) -> bool {
    texts(row).iter().any(|word| word.starts_with('#'))
}

/// A word for each column of a real card that is one row short, unless they only count the columns.
fn fills_the_card(row: &CardRow, shape: &Shape) -> bool {
    let counts = (1..)
        .zip(texts(row))
        .all(|(column, word): (usize, _)| word.contains(&column.to_string()));
    (shape.width, shape.height + 1) == REAL_SIZE
        && row.words.len() == shape.width
        && !counts
        && !row.is_column_letters()
}

fn has_slip(row: &CardRow, shape: &Shape) -> bool {
    /// A word has more different letters than a row has kinds of slip.
    const MOST_UNKNOWN: usize = 2;
    let about_as_wide = |cells: usize| cells > 1 && cells.abs_diff(shape.width) <= 1;
    match texts(row)[..] {
        [word] if shape.compact => {
            let (cells, mut unknown): (Vec<&str>, Vec<&str>) =
                pieces(word).partition(|piece| is_cell(piece));
            let count = cells.len() + unknown.len();
            unknown.sort_unstable();
            unknown.dedup();
            let mostly_cells = count == shape.width && 2 * cells.len() >= count;
            let one_kind_of_slip =
                unknown.len() == 1 || (unknown.len() <= MOST_UNKNOWN && !cells.is_empty());
            mostly_cells || (about_as_wide(count) && one_kind_of_slip)
        }
        [word] => shape.width == 1 && is_like_a_cell(word),
        ref words => {
            let cells = words.iter().filter(|word| is_cell(word)).count();
            let half_cells = words.len() == shape.width && cells > 1 && 2 * cells >= words.len();
            let all_alike =
                about_as_wide(words.len()) && words.iter().all(|word| is_like_a_cell(word));
            (half_cells || all_alike) && !row.is_column_letters()
        }
    }
}

/// A whole row, with something more on its line.
fn has_remark(row: &CardRow, shape: &Shape) -> bool {
    let is_row = |cells: &[&str]| {
        let known = cells.iter().filter(|text| is_cell(text)).count();
        known == shape.width || (shape.width > 3 && known + 1 == shape.width)
    };
    let begins_with_row = |cells: &[&str]| cells.get(..shape.width).is_some_and(is_row);
    let words = texts(row);
    let spaced =
        begins_with_row(&words) || (shape.width > 1 && words.windows(shape.width).any(is_row));
    spaced
        || (shape.compact
            && words
                .iter()
                .any(|word| begins_with_row(&pieces(word).collect::<Vec<_>>())))
}

fn is_row_with_hashes(row: &CardRow, shape: &Shape) -> bool {
    let cells = match texts(row)[..] {
        [word] if shape.compact => pieces(word).collect(),
        ref words => words.to_vec(),
    };
    let known = cells.iter().filter(|text| is_cell(text)).count();
    let hashes = cells.iter().filter(|&&text| text == "#").count();
    // `# 1` and `#12` are how cards are numbered.
    let numerals = cells
        .iter()
        .all(|text| text.chars().all(|c| c == '#' || c.is_ascii_digit()));
    cells.len() == shape.width
        && known + hashes == cells.len()
        && (shape.width > 3 || !numerals)
        && known > 0
}
