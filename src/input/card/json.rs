//! Finds the grids in a JSON card, or in one or two nested lists.

use super::cell::number;
use super::draft::{Draft, row_counts_differ};
use super::passed_over::LONGEST_NAME;
use super::row::{CardRow, Word};
use crate::error::{Error, Note, Result, error, note};
use crate::game::{MAX_COLOUR, UNKNOWN_MARK};
#[cfg(feature = "cli")]
use crate::input::table::TypedTable;
use crate::input::table::lenient_json::{JsonEntry, JsonNode, JsonValue};
use crate::input::typed::{fold, key, nearest};
use crate::lang::quote;

pub fn read_listed(roots: &[JsonNode]) -> Result<Draft> {
    match roots {
        [root] => match &root.value {
            JsonValue::Object(entries) => read_object(root, entries),
            JsonValue::List(grids) if grids.first().is_some_and(is_grid) => read_matrices(grids),
            _ => read_matrices(roots),
        },
        _ => read_matrices(roots),
    }
}

/// The colours come first, unless only the first matrix has a value that no colour has.
fn read_matrices(matrices: &[JsonNode]) -> Result<Draft> {
    let mut colours = rows(&matrices[0])?;
    let mut numbers = matrices.get(1).map(rows).transpose()?;
    if let Some(numbers) = &mut numbers {
        let values = |rows: &[CardRow]| -> Vec<usize> {
            let words = rows.iter().flat_map(|row| &row.words);
            words
                .filter_map(|word| number(&word.text))
                .filter(|&value| value > 0)
                .collect()
        };
        let is_high =
            |rows: &[CardRow]| values(rows).iter().any(|&value| value > MAX_COLOUR.into());
        if is_high(&colours) && !is_high(numbers) {
            std::mem::swap(&mut colours, numbers);
        }
        let are_colours_too = !is_high(numbers) && values(numbers).len() > MAX_COLOUR.into();
        if matrices.len() > 2 || are_colours_too {
            return Err(not_one_card().at(matrices[matrices.len() - 1].at));
        }
        if numbers.len() != colours.len() {
            return Err(row_counts_differ(numbers.len(), colours.len()).at(matrices[1].at));
        }
    }
    Ok(Draft {
        colours,
        numbers,
        ..Draft::default()
    })
}

pub fn not_one_card() -> Error {
    error!(
        Mismatch,
        "these matrices are not one card; give its colours and then its numbers, as in \
         color = {{{{1, 2}}, …}}; num = {{{{13, 0}}, …}};",
        "1枚のカードとして読めません。color = {{{{1, 2}}, …}}; num = {{{{13, 0}}, …}}; のように、色の行列と番号の行列を1つずつ書いてください"
    )
}

/// Whether it is JSON with no grid under any key, as a report is.
#[cfg(feature = "cli")]
pub fn is_other_json(table: &TypedTable) -> bool {
    let TypedTable::Text(text) = table else {
        return false;
    };
    type Object = serde_json::Map<String, serde_json::Value>;
    let first = serde_json::Deserializer::from_str(text)
        .into_iter::<Object>()
        .next();
    first.is_some_and(|object| {
        object.is_ok_and(|object| !object.values().any(|value| value[0].is_array()))
    })
}

fn read_object(root: &JsonNode, entries: &[JsonEntry]) -> Result<Draft> {
    let mut draft = Draft::default();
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
            ("name" | "numbers", JsonValue::Null) => {}
            ("numbers", _) => numbers = Some((node.at, rows(node)?)),
            ("name", JsonValue::Word(name)) => {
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
fn pass_over(entry: &JsonEntry) -> Result<Note> {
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

fn is_grid(node: &JsonNode) -> bool {
    let JsonValue::List(rows) = &node.value else {
        return false;
    };
    rows.iter()
        .any(|row| matches!(row.value, JsonValue::List(_)))
}

fn rows(grid: &JsonNode) -> Result<Vec<CardRow>> {
    let JsonValue::List(rows) = &grid.value else {
        return Err(grid.is_not("a list of rows", "行のリスト"));
    };
    rows.iter().map(row).collect()
}

fn row(row: &JsonNode) -> Result<CardRow> {
    let JsonValue::List(cells) = &row.value else {
        return Err(row.is_not("a row, as a list of cells", "行（マスのリスト）"));
    };
    let mut words = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let text = match &cell.value {
            JsonValue::Word(word) if !word.trim().is_empty() => fold(word.trim()),
            JsonValue::Word(_) | JsonValue::Null => "0".into(),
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
