//! Finds the grids in a JSON card or a nested list.

use super::draft::{Draft, row_counts_differ};
use super::passed_over::LONGEST_NAME;
use super::row::{CardRow, Word};
use crate::error::{Error, Note, Result, error, note};
use crate::game::UNKNOWN_MARK;
use crate::input::lenient_json::{Entry, Node, Value};
use crate::input::typed::{fold, key, nearest};
use crate::lang::quote;

pub fn read_listed(root: &Node) -> Result<Draft> {
    let mut draft = Draft::default();
    let Value::Object(entries) = &root.value else {
        draft.colours = rows(root)?;
        return Ok(draft);
    };
    let mut colours = None;
    let mut numbers = None;
    let mut marked = Vec::new();
    for entry in entries {
        let node = &entry.node;
        match (key(&entry.key).as_str(), &node.value) {
            ("colours" | "colors", _) if colours.is_some() => {
                return Err(colours_twice().at(entry.at));
            }
            ("colours" | "colors", _) => colours = Some(rows(node)?),
            ("name" | "numbers", Value::Null) => {}
            ("numbers", _) => numbers = Some((node.at, rows(node)?)),
            ("name", Value::Word(name)) => {
                draft.name = Some(name.chars().take(LONGEST_NAME).collect());
            }
            ("name", _) => return Err(node.is_not("a name", "名前")),
            ("marked", _) => marked = rows(node)?,
            // `show --json` also gives these, which add nothing to the card.
            ("crystals" | "line" | "frame", _) => {}
            _ => draft.notes.push(pass_over(entry)?),
        }
    }
    draft.colours = colours.ok_or_else(|| no_colours().at(root.at))?;
    if let Some((at, mut rows)) = numbers {
        if rows.len() != draft.colours.len() {
            return Err(row_counts_differ(rows.len(), draft.colours.len()).at(at));
        }
        for (row, marks) in rows.iter_mut().zip(&marked) {
            for (word, mark) in row.words.iter_mut().zip(&marks.words) {
                if word.text == "0" && mark.text != "0" {
                    word.text = UNKNOWN_MARK.into();
                }
            }
        }
        draft.numbers = Some(rows);
    }
    Ok(draft)
}

/// Notes an unknown key, or refuses it if it may be a grid's. A misspelt "numbers" would leave a
/// card with none, and odds that look right.
fn pass_over(entry: &Entry) -> Result<Note> {
    let typed = quote(&entry.key);
    let is_misspelt = nearest(&entry.key, ["colours", "numbers"]).is_some();
    if is_misspelt || is_grid(&entry.node) {
        return Err(error!(
            Syntax,
            "unknown key {typed}; expected \"name\", \"colours\" or \"numbers\"",
            "キー {typed} は使えません。使えるのは \"name\"、\"colours\"、\"numbers\" です"
        )
        .at(entry.at));
    }
    let note = note!(
        PassedOver,
        "the key {typed} is not used",
        "キー {typed} は使いません"
    );
    Ok(note.at(entry.at))
}

fn is_grid(node: &Node) -> bool {
    let Value::List(rows) = &node.value else {
        return false;
    };
    rows.iter().any(|row| matches!(row.value, Value::List(_)))
}

fn rows(grid: &Node) -> Result<Vec<CardRow>> {
    let Value::List(rows) = &grid.value else {
        return Err(grid.is_not("a list of rows", "行のリスト"));
    };
    rows.iter().map(row).collect()
}

fn row(row: &Node) -> Result<CardRow> {
    let Value::List(cells) = &row.value else {
        return Err(row.is_not("a row, as a list of cells", "行（マスのリスト）"));
    };
    let mut words = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let text = match &cell.value {
            Value::Word(word) if !word.trim().is_empty() => fold(word.trim()),
            Value::Word(_) | Value::Null => "0".into(),
            _ => return Err(cell.is_not("a cell", "マス")),
        };
        words.push(Word {
            index,
            at: cell.at,
            text,
        });
    }
    Ok(CardRow {
        words,
        len: cells.len(),
        delimited: true,
        ..CardRow::empty(row.at)
    })
}

fn colours_twice() -> Error {
    error!(
        Syntax,
        "both \"colours\" and \"colors\" are given; keep one",
        "\"colours\" と \"colors\" が両方あります。片方にしてください"
    )
}

fn no_colours() -> Error {
    error!(
        Syntax,
        "the key \"colours\" is missing; give the card's rows under it",
        "キー \"colours\" がありません。カードの色をこのキーに書いてください"
    )
}
