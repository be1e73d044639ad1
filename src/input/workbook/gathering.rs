//! Formulas that gather a range of a log's bets or wins, as those of a total do.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::input::log::is_money_heading;
use crate::input::table::TypedTable;

/// The columns, from 1, that hold money on each sheet of a log.
#[derive(Default)]
pub struct MoneyColumns(FxHashMap<String, BTreeSet<usize>>);

impl MoneyColumns {
    pub fn add(&mut self, sheet: &str, table: &TypedTable) {
        let headings = table.lines().filter(|(_, text)| is_money_heading(text));
        let columns = headings.map(|(at, _)| at.column).collect();
        self.0.insert(sheet.to_owned(), columns);
    }

    /// `own` is the sheet that the formula stands on.
    pub fn are_gathered_by(&self, formula: &str, own: &str) -> bool {
        let is_of_money = |(colon, _): (usize, &str)| {
            let (sheet, range) = range_at(formula, colon)?;
            let columns = self.0.get(sheet.as_deref().unwrap_or(own))?;
            columns.range(range).next()
        };
        // An Excel table's column is named in brackets, and so is one cell of it.
        let is_one_row = formula.contains("#This Row") || formula.contains('@');
        let mut bracketed = formula
            .split('[')
            .skip(1)
            .filter_map(|rest| rest.split_once(']'));
        formula.match_indices(':').find_map(is_of_money).is_some()
            || (!is_one_row && bracketed.any(|(column, _)| is_money_heading(column)))
    }
}

/// The sheet, if one is named, and the columns of the range around a colon. None if it is one row.
fn range_at(formula: &str, colon: usize) -> Option<(Option<String>, RangeInclusive<usize>)> {
    let is_of_address = |c: char| c.is_ascii_alphanumeric() || c == '$';
    let before = formula[..colon].trim_end_matches(is_of_address);
    let (left, top) = corner(&formula[before.len()..colon])?;
    let (right, bottom) = corner(formula[colon + 1..].split(|c| !is_of_address(c)).next()?)?;
    let is_one_row = !top.is_empty() && top == bottom;
    let sheet = before.strip_suffix('!').and_then(sheet_at_end);
    (!is_one_row && left <= right).then_some((sheet, left..=right))
}

/// The column of `$B$2`, and its row, which is empty for a whole column.
fn corner(address: &str) -> Option<(usize, &str)> {
    const MOST_LETTERS: usize = 3;
    let row = address.trim_start_matches(|c: char| !c.is_ascii_digit());
    let letters = address[..address.len() - row.len()].trim_matches('$');
    let add = |column: usize, letter: char| Some(26 * column + letter.to_digit(36)? as usize - 9);
    let is_column = (1..=MOST_LETTERS).contains(&letters.len());
    Some((is_column.then_some(letters)?.chars().try_fold(0, add)?, row))
}

fn sheet_at_end(text: &str) -> Option<String> {
    let Some(quoted) = text.strip_suffix('\'') else {
        let ends_a_name = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"_.".contains(c);
        return text.rsplit(ends_a_name).next().map(str::to_owned);
    };
    // A quote within the name is doubled.
    let quoted = quoted.replace("''", "\0");
    Some(quoted.rsplit('\'').next()?.replace('\0', "'"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_several_rows_of_money_are_gathered() {
        let sheets = ["log", "Kei's 12月", "記録"].map(|name| (name.into(), [2, 3].into()));
        let money = MoneyColumns(sheets.into_iter().collect());
        for formula in [
            "SUM(B2:B7)",
            "ROUND(AVERAGE($C$2:C7),0)",
            "SUMIF(記録!A:A,A2,記録!B:B)",
            "1+MAX('Kei''s 12月'!A2:D9)",
            "SUBTOTAL(109,Table1[投資])",
        ] {
            assert!(money.are_gathered_by(formula, "log"), "{formula}");
        }
        for formula in [
            "B2*2",
            "settings!A1",
            "SUM(B2:F2)",
            "COUNTA(A2:A7)",
            "VLOOKUP(A2,settings!A1:C9,2)",
            "Table1[[#This Row],[bet]]*2",
        ] {
            assert!(!money.are_gathered_by(formula, "log"), "{formula}");
        }
    }
}
