//! Hidden rows and columns in a card. Only the real size shows that they are no part of it.

use std::collections::BTreeSet;

use super::cells::address;
use crate::error::{error, note};
use crate::input::card::is_real_card;
use crate::input::file::contents::is_list;
use crate::input::table::source::Source;
use crate::input::table::{SheetCells, SheetLooks};
use crate::lang::{Text, join, text};

/// A message names no more rows or columns than this.
const MOST_NAMED: usize = 12;

/// A sheet that is not a log, with a note or a refusal if something typed in it is hidden.
pub fn as_seen(cells: SheetCells, looks: SheetLooks) -> Source {
    let Some(Text { en, ja }) = name_hidden(&cells, &looks) else {
        return Source::of_sheet(cells, looks);
    };
    let mut seen = cells.clone();
    seen.retain(|&place, _| !looks.hides(place));
    let mut seen = Source::of_sheet(seen, looks);
    let mut whole = Source::of_cells(cells);
    if is_list(&whole.table) {
        return whole;
    }
    if is_real_card(&seen.table) {
        seen.notes.push(note!(
            CardCaveat,
            "what is hidden in the sheet is not read ({en})",
            "シートの非表示の部分（{ja}）は読み取りませんでした"
        ));
        return seen;
    }
    whole.refusal = Some(error!(
        Syntax,
        "part of the sheet is hidden ({en}), and the rest is not a 6x9 card; \
         unhide it or delete it",
        "シートに非表示の部分（{ja}）があり、残りは6列9行のカードになりません。再表示するか、削除してください"
    ));
    whole
}

/// The hidden rows and columns in which something is typed.
fn name_hidden(cells: &SheetCells, looks: &SheetLooks) -> Option<Text> {
    let rows = cells.keys().map(|&(row, _)| row);
    let rows: BTreeSet<usize> = rows.filter(|row| looks.hidden_rows.contains(row)).collect();
    let columns = cells.keys().map(|&(_, column)| column);
    let columns: BTreeSet<usize> = columns
        .filter(|column| looks.hidden_columns.contains(column))
        .collect();

    let letters = |column: &usize| address((0, *column)).to_string().replace('1', "");
    let rows = join(rows.iter().take(MOST_NAMED).map(|row| row + 1), ", ");
    let columns = join(columns.iter().take(MOST_NAMED).map(letters), ", ");
    match (rows.is_empty(), columns.is_empty()) {
        (true, true) => None,
        (false, true) => Some(text!("row {rows}", "{rows}行目")),
        (true, false) => Some(text!("column {columns}", "{columns}列")),
        (false, false) => Some(text!(
            "row {rows} and column {columns}",
            "{rows}行目と{columns}列"
        )),
    }
}
