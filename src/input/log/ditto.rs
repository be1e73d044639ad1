//! `〃` and `同上`, which repeat the cell above.

use crate::error::{Result, error};
use crate::input::csv::Field;
use crate::lang::quote;

/// The double prime looks the same as `〃`, and an IME offers both.
const DITTOS: [&str; 3] = ["〃", "同上", "″"];

fn is_ditto(field: &Field) -> bool {
    DITTOS.contains(&field.text.as_str())
}

/// Gives each ditto the text of its cell in the game above. A short row ends in empty cells.
pub fn fill_in(fields: &mut [Field], above: &[Field]) {
    for (place, field) in fields.iter_mut().enumerate() {
        if is_ditto(field) {
            field.text = above
                .get(place)
                .map(|cell| cell.text.clone())
                .unwrap_or_default();
        }
    }
}

/// Refuses a ditto that could not be filled in.
pub fn check_filled(field: &Field) -> Result<()> {
    if !is_ditto(field) {
        return Ok(());
    }
    Err(field.blame(error!(
        Syntax,
        "{typed} repeats the cell above, but no game is above it; type the value itself",
        "{typed} は「上と同じ」の意味ですが、上にゲームの記録がありません。値をそのまま入力してください",
        typed = quote(&field.text)
    )))
}
