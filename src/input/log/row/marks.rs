//! The marks in a chest's own column, such as `○` and `×`.

use crate::error::{Result, error};
use crate::input::typed::{fold, is_dash};
use crate::lang::quote;

const WON: [&str; 12] = [
    "○", "〇", "◯", "●", "◎", "⭕", "o", "✓", "✔", "1", "1.0", "true",
];
/// The letter x is not here, because in English it may as well be a tick.
const NOT_WON: [&str; 7] = ["×", "✕", "✖", "❌", "0", "0.0", "false"];

/// Whether a mark says that the chest was won. None if the cell is not a mark.
pub fn mark(typed: &str) -> Option<bool> {
    let mark = fold(typed).trim().to_lowercase();
    if WON.contains(&mark.as_str()) {
        Some(true)
    } else if NOT_WON.contains(&mark.as_str()) || mark.chars().all(is_dash) {
        Some(false)
    } else {
        None
    }
}

pub fn read_mark(typed: &str) -> Result<bool> {
    mark(typed).ok_or_else(|| {
        error!(
            Syntax,
            "{typed} is not a chest's mark; expected ○ or 1 for won, and nothing, × or 0 for not",
            "{typed} は読めません。獲得したら ○ か 1 を書き、獲得しなければ空欄か × か 0 にしてください",
            typed = quote(typed)
        )
    })
}
