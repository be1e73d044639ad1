//! Odds as people type them.

use super::{fold, scaled};
use crate::error::{Result, error};
use crate::game::Multiple;
use crate::lang::quote;

/// The odds of each chest from the left: `0.5 0.2 1.5`, or `×0.5, ×0.2, ×1.5`, or with `倍`.
pub fn read_chest_odds(typed: &str) -> Result<Vec<Multiple>> {
    let folded = fold(typed);
    let words = folded.split([' ', '\t', '\n', ',', '、', ';', '・', '/', '倍', '×', 'x']);
    let words = words.filter(|word| !word.is_empty());
    words.map(read_odds).collect()
}

pub fn read_odds(typed: &str) -> Result<Multiple> {
    // The comma in `1,500` could be a decimal one, so none is taken.
    let has_comma = fold(typed).contains(',');
    match scaled(typed, 3) {
        Some(thousandths) if !has_comma && thousandths <= Multiple::MAX.0.into() => {
            Ok(Multiple(thousandths as u32))
        }
        _ => Err(error!(
            OutOfRange,
            "expected odds from 0 to 10,000 with at most three decimals, found {typed}",
            "{typed} は使えません。オッズは0から10,000まで、小数は3桁までです",
            typed = quote(typed)
        )),
    }
}
