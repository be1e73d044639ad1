//! Formulas that were never calculated, where a card needs their values.

use crate::error::{Address, Result, error};
use crate::game::REAL_SIZE;
use crate::input::table::TypedTable;
use crate::input::table::sheet_error::UNCALCULATED;

/// Blames such a formula if the reading failed, or if it lacks numbers that a row of them may hold.
pub fn check<T>(table: &TypedTable, reading: Result<T>, is_whole: bool) -> Result<T> {
    let formulas = table.lines().filter(|&(_, text)| text == UNCALCULATED);
    let formulas: Vec<_> = formulas.map(|(at, _)| at).collect();
    let blamed = match &reading {
        Ok(_) if is_whole || formulas.len() < REAL_SIZE.0 => None,
        Ok(_) => formulas.first(),
        Err(error) => match error.position() {
            Some(fault) => formulas.iter().find(|at| at.line == fault.line),
            None => formulas.first(),
        },
    };
    let Some(&at) = blamed.filter(|_| table.is_sheet()) else {
        return reading;
    };
    let error = error!(
        Syntax,
        "the formula in {cell} was never calculated; open the workbook in Excel and save it",
        "{cell} の数式が計算されていません。ブックを Excel で開いて保存し直してください",
        cell = Address {
            row: at.line,
            column: at.column
        }
    );
    Err(error.at(at))
}
