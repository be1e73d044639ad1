//! `〃` and `同上`, which repeat the cell above.

use crate::error::{Result, error};
use crate::input::table::TypedCell;
use crate::lang::quote;

/// The double prime looks the same as `〃`, and an IME offers both.
const DITTOS: [&str; 3] = ["〃", "同上", "″"];

fn is_ditto(cell: &TypedCell) -> bool {
    DITTOS.contains(&cell.text.as_str())
}

/// Gives each ditto the text of its cell in the game above. A short row ends in empty cells.
pub fn fill_in(cells: &mut [TypedCell], above: &[TypedCell]) {
    for (place, cell) in cells.iter_mut().enumerate() {
        if is_ditto(cell) {
            cell.text = above
                .get(place)
                .map(|cell| cell.text.clone())
                .unwrap_or_default();
        }
    }
}

/// Refuses a ditto that could not be filled in.
pub fn check_filled(cell: &TypedCell) -> Result<()> {
    if !is_ditto(cell) {
        return Ok(());
    }
    Err(cell.blame(error!(
        Syntax,
        "{typed} repeats the cell above, but no game is above it; type the value itself",
        "{typed} は「上と同じ」の意味ですが、上にゲームの記録がありません。値をそのまま入力してください",
        typed = quote(&cell.text)
    )))
}
