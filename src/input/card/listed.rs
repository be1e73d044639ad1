//! Finds the grids in a JSON card or a nested list.

use super::draft::{Draft, row_counts_differ};
use super::words::{CardRow, Word};
use crate::error::{Note, Result, error, note};
use crate::input::lenient_json::{Entry, Node, Value};
use crate::input::typed::{fold, key, nearest};
use crate::lang::quote;

pub fn read_listed(root: &Node, notes: &mut Vec<Note>) -> Result<Draft> {
    let Value::Object(entries) = &root.value else {
        return Ok(Draft {
            colours: rows(root)?,
            ..Draft::default()
        });
    };
    let (mut draft, mut colours, mut numbers) = (Draft::default(), None, None);
    for Entry {
        at,
        key: typed,
        node,
    } in entries
    {
        match (&key(typed)[..], &node.value) {
            ("colours" | "colors", _) if colours.is_some() => {
                return Err(error!(
                    Syntax,
                    "both \"colours\" and \"colors\" are given; keep one",
                    "\"colours\" と \"colors\" が両方あります。片方にしてください"
                )
                .at(*at));
            }
            ("colours" | "colors", _) => colours = Some(rows(node)?),
            // `show --json` also gives the crystals and the line, which follow from the grids.
            ("name" | "numbers", Value::Null) | ("crystals" | "line", _) => {}
            ("numbers", _) => numbers = Some((node.at, rows(node)?)),
            ("name", Value::Word(name)) => draft.name = Some(name.chars().take(100).collect()),
            ("name", _) => return Err(node.is_not("a name", "名前")),
            // A misspelt "numbers" would leave a card with none, and odds that look right.
            (_, value)
                if matches!(value, Value::List(rows) if rows.iter().any(|row| matches!(row.value, Value::List(_))))
                    || nearest(typed, ["colours", "numbers"]).is_some() =>
            {
                let typed = quote(typed);
                return Err(error!(
                    Syntax,
                    "unknown key {typed}; expected \"name\", \"colours\" or \"numbers\"",
                    "キー {typed} は使えません。使えるのは \"name\"、\"colours\"、\"numbers\" です"
                )
                .at(*at));
            }
            _ => notes.push(
                note!(
                    PassedOver,
                    "the key {typed} is not used",
                    "キー {typed} は使いません",
                    typed = quote(typed)
                )
                .at(*at),
            ),
        }
    }
    draft.colours = colours.ok_or_else(|| {
        error!(
            Syntax,
            "the key \"colours\" is missing", "キー \"colours\" がありません"
        )
        .at(root.at)
    })?;
    if let Some((at, rows)) = numbers {
        if rows.len() != draft.colours.len() {
            return Err(row_counts_differ(rows.len(), draft.colours.len()).at(at));
        }
        draft.numbers = Some(rows);
    }
    Ok(draft)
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
    let words = cells.iter().enumerate().map(|(index, cell)| {
        let text = match &cell.value {
            Value::Word(word) if !word.trim().is_empty() => fold(word.trim()),
            Value::Word(_) | Value::Null => "0".into(),
            _ => return Err(cell.is_not("a cell", "マス")),
        };
        Ok(Word {
            index,
            at: cell.at,
            text,
        })
    });
    Ok(CardRow {
        at: row.at,
        words: words.collect::<Result<_>>()?,
        len: cells.len(),
        delimited: true,
    })
}
