//! Only the draws of a log, for judging the wheel.

use super::gathered::Gathered;
use super::once::draws_once;
use super::roles::Role;
use super::rows::LogRow;
use super::tracker::read_export;
use super::walk::{Sought, each_row};
use crate::error::{Note, Result};
use crate::game::{Draw, Rules};
use crate::input::source::Source;
use crate::input::typed::fold;

const ONLY_BALLS: Sought<'static> = Sought {
    needed: &[Role::Balls],
    wanted: &[Role::Balls],
};

/// Each game's draw, once.
pub struct Draws {
    pub draws: Vec<Draw>,
    /// The notes that change what they show.
    pub caveats: Vec<Note>,
}

/// The draws of a log or of AnimaTracker's export.
pub fn read_draws(source: &Source, rules: &Rules, notes: &mut Vec<Note>) -> Result<Draws> {
    source.read(notes, |text, notes| {
        let is_json = text.trim_start().starts_with('{');
        let all = if is_json {
            exported_draws(text, rules)?
        } else {
            let read = |row: &LogRow<'_>, notes: &mut Vec<Note>| read_row(row, rules, notes);
            each_row(source, ONLY_BALLS, rules, notes, read)?.finish()?
        };
        let draws = draws_once(all, rules, notes);
        let caveats = notes
            .iter()
            .filter(|note| note.is_caveat())
            .cloned()
            .collect();
        Ok(Draws { draws, caveats })
    })
}

fn exported_draws(text: &str, rules: &Rules) -> Result<Vec<Draw>> {
    let mut gathered = Gathered::new();
    for draw in read_export(text, rules)? {
        gathered.add(draw);
    }
    gathered.finish()
}

/// None for a comment.
fn read_row(row: &LogRow<'_>, rules: &Rules, notes: &mut Vec<Note>) -> Option<Result<Draw>> {
    let draw = row
        .check_shape()
        .and_then(|()| row.draw(rules, rules.pockets));
    // A `#` before a card's name takes the game out, unless it is a number, as in `#12`.
    let first_cell = fold(&row.fields[0].text);
    let is_numbered = first_cell.chars().skip(1).all(|c| c.is_ascii_digit());
    let is_taken_out = row.begins_with_its_card() && !is_numbered;
    let is_game = row.has_whole_draw(rules) && !is_taken_out;
    if !is_game && row.is_comment(|_| false, notes) {
        return None;
    }
    Some(draw)
}
