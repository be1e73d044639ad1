//! Only the draws of a log, for judging the wheel.

use super::gathered::Gathered;
use super::once::draws_once;
use super::roles::Role;
use super::rows::LogRow;
use super::tracker::read_export;
use super::walk::{Sought, each_row};
use crate::error::{Note, Result, error, note};
use crate::game::{Draw, MAX_POCKETS, Rules};
use crate::input::card::is_card_line;
use crate::input::source::Source;
use crate::input::typed::fold;
use crate::lang::grouped;

const ONLY_BALLS: Sought<'static> = Sought {
    headers: &[&[Role::Balls]],
    // The counts only tell a game without balls from a spare row.
    wanted: &[Role::Balls, Role::Crystals, Role::Colours],
};

/// What a game's row says of the wheel.
enum Balls {
    Drawn(Draw),
    NotRecorded,
    /// Its card line has no numbers, so its balls are cells' positions.
    Positions,
}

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
            let rows = each_row(source, ONLY_BALLS, rules, notes, read)?.finish()?;
            drawn_in(rows, notes)?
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

/// The draws of the rows that have one. The others are counted in notes.
fn drawn_in(rows: Vec<Balls>, notes: &mut Vec<Note>) -> Result<Vec<Draw>> {
    let mut draws = Vec::new();
    let mut not_recorded = 0;
    let mut positions = 0;
    for row in rows {
        match row {
            Balls::Drawn(draw) => draws.push(draw),
            Balls::NotRecorded => not_recorded += 1,
            Balls::Positions => positions += 1,
        }
    }
    if draws.is_empty() && positions > 0 {
        return Err(error!(
            Mismatch,
            "every game is on a card with no numbers, so its balls are cells' positions and not \
             the wheel's numbers; record the numbers that were drawn, with a numbered card or none",
            "ホイールの番号を記録したゲームがありません。番号のないカードの入賞番号はマスの位置です。番号つきのカードか、カードなしで入賞番号を記録してください"
        ));
    }
    if draws.is_empty() {
        return Err(error!(
            Mismatch,
            "no game has its balls recorded; fill in the column balls",
            "入賞番号を記録したゲームがありません。「入賞番号」の列を入力してください"
        ));
    }
    if not_recorded > 0 {
        notes.push(note!(
            LogCaveat,
            "games left out because their balls are not recorded: {count}",
            "入賞番号の記録がない{count}ゲームは除きました",
            count = grouped(not_recorded)
        ));
    }
    if positions > 0 {
        notes.push(note!(
            LogCaveat,
            "games left out because their card has no numbers, so that their balls are cells' \
             positions: {count}",
            "番号のないカードの{count}ゲームは、入賞番号がマスの位置なので除きました",
            count = grouped(positions)
        ));
    }
    Ok(draws)
}

/// None for a spare row or a comment.
fn read_row(row: &LogRow<'_>, rules: &Rules, notes: &mut Vec<Note>) -> Option<Result<Balls>> {
    if row.is_spare(|_| false, rules, notes) {
        return None;
    }
    // A `#` before a card's name takes the game out, unless it is a number, as in `#12`.
    let first_cell = fold(&row.fields[0].text);
    let is_numbered = first_cell.chars().skip(1).all(|c| c.is_ascii_digit());
    let is_taken_out = row.begins_with_its_card() && !is_numbered;
    let is_game = row.has_whole_draw(rules) && !is_taken_out;
    if !is_game && row.is_comment(|_| false, notes) {
        return None;
    }
    Some(balls(row, rules))
}

fn balls(row: &LogRow<'_>, rules: &Rules) -> Result<Balls> {
    if row.has(Role::Balls) {
        row.check_shape()?;
    }
    let card = row.field_named(Role::Card);
    let is_on_layout = card.is_some_and(|card| is_unnumbered_line(&card.text));
    let pockets = if is_on_layout {
        MAX_POCKETS
    } else {
        rules.pockets
    };
    Ok(match row.draw(rules, pockets)? {
        None => Balls::NotRecorded,
        Some(_) if is_on_layout => Balls::Positions,
        Some(draw) => Balls::Drawn(draw),
    })
}

fn is_unnumbered_line(typed: &str) -> bool {
    !typed.contains(char::is_numeric) && is_card_line(typed)
}
