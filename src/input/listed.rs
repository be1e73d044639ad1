//! Finds the grids in a JSON card or a nested list.

use super::sheet::{Sheet, row_counts_differ};
use super::tree::{Entry, Node, Value};
use super::typed::{fold, key, nearest};
use super::words::{Row, Word};
use crate::error::{Note, Result, error, note};
use crate::lang::quote;

pub fn read_listed(root: &Node, notes: &mut Vec<Note>) -> Result<Sheet> {
    let Value::Object(entries) = &root.value else { return Ok(Sheet { colours: rows(root)?, ..Sheet::default() }) };
    let (mut sheet, mut colours, mut numbers) = (Sheet::default(), None, None);
    for Entry { at, key: typed, node } in entries {
        match (&key(typed)[..], &node.value) {
            ("colours" | "colors", _) if colours.is_some() => {
                return Err(error!(
                    "both \"colours\" and \"colors\" are given; keep one",
                    "\"colours\" と \"colors\" が両方あります。片方にしてください"
                )
                .at(*at));
            }
            ("colours" | "colors", _) => colours = Some(rows(node)?),
            // `show --json` also gives the crystals, which follow from the colours.
            ("name" | "numbers", Value::Null) | ("crystals", _) => {}
            ("numbers", _) => numbers = Some((node.at, rows(node)?)),
            ("name", Value::Word(name)) => sheet.name = Some(name.chars().take(100).collect()),
            ("name", _) => return Err(node.is_not("a name", "名前")),
            // A misspelt "numbers" would leave a card with none, and odds that look right.
            (_, value)
                if matches!(value, Value::List(rows) if rows.iter().any(|row| matches!(row.value, Value::List(_))))
                    || nearest(typed, ["colours", "numbers"]).is_some() =>
            {
                let typed = quote(typed);
                return Err(error!(
                    "unknown key {typed}; expected \"name\", \"colours\" or \"numbers\"",
                    "キー {typed} は使えません。使えるのは \"name\"、\"colours\"、\"numbers\" です"
                )
                .at(*at));
            }
            _ => notes
                .push(note!("the key {typed} is not used", "キー {typed} は使いません", typed = quote(typed)).at(*at)),
        }
    }
    sheet.colours =
        colours.ok_or_else(|| error!("the key \"colours\" is missing", "キー \"colours\" がありません").at(root.at))?;
    if let Some((at, rows)) = numbers {
        if rows.len() != sheet.colours.len() {
            return Err(row_counts_differ(rows.len(), sheet.colours.len()).at(at));
        }
        sheet.numbers = Some(rows);
    }
    Ok(sheet)
}

fn rows(grid: &Node) -> Result<Vec<Row>> {
    let Value::List(rows) = &grid.value else { return Err(grid.is_not("a list of rows", "行のリスト")) };
    rows.iter().map(row).collect()
}

fn row(row: &Node) -> Result<Row> {
    let Value::List(cells) = &row.value else {
        return Err(row.is_not("a row, as a list of cells", "行（マスのリスト）"));
    };
    let words = cells.iter().enumerate().map(|(index, cell)| {
        let text = match &cell.value {
            Value::Word(word) if !word.trim().is_empty() => fold(word.trim()),
            Value::Word(_) | Value::Null => "0".into(),
            _ => return Err(cell.is_not("a cell", "マス")),
        };
        Ok(Word { index, at: cell.at, text })
    });
    Ok(Row { at: row.at, words: words.collect::<Result<_>>()?, len: cells.len(), delimited: true })
}
