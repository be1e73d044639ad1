//! One row of a log, and whether it is a game. `cells.rs` reads what a game's cells hold.

use super::columns::Columns;
use super::ditto;
use super::marks::mark;
use super::names::role_of;
use super::roles::Role;
use crate::error::{Error, Note, Result, error, note};
use crate::game::Rules;
use crate::input::csv::Field;
use crate::input::sheet_error::is_sheet_error;
use crate::input::typed::{fold, is_date, key, scaled};
use crate::lang::quote;

const TOTALS: [&str; 9] = [
    "合計", "計", "小計", "総計", "集計", "平均", "total", "sum", "average",
];

pub struct LogRow<'a> {
    pub fields: &'a [Field],
    pub columns: &'a Columns,
    /// A sheet has no commas or quotes to go astray.
    pub is_in_sheet: bool,
}

impl<'a> LogRow<'a> {
    pub fn first_typed(&self) -> Option<&'a Field> {
        self.fields.iter().find(|field| !field.text.is_empty())
    }

    /// The cell at a place, if something is typed in it.
    pub fn typed_at(&self, place: usize) -> Option<&'a Field> {
        self.fields
            .get(place)
            .filter(|field| !field.text.is_empty())
    }

    /// The first cell of a role in which something is typed.
    pub fn field(&self, role: Role) -> Option<&'a Field> {
        let places = &self.columns.get(role)?.places;
        places.iter().find_map(|&place| self.typed_at(place))
    }

    pub fn has(&self, role: Role) -> bool {
        self.field(role).is_some()
    }

    /// The cell of a role, if something is typed in it, whether or not its column is wanted.
    pub fn field_named(&self, role: Role) -> Option<&'a Field> {
        self.typed_at(self.columns.named(role)?)
    }

    /// An error about a cell that may be empty, or past the row's end.
    pub fn blame(&self, place: usize, error: Error) -> Error {
        let nearest = &self.fields[place.min(self.fields.len() - 1)];
        nearest.blame(error).placed(|blamed| {
            if let Some(cell) = &mut blamed.cell {
                cell.column = place + self.fields[0].address.column;
            }
        })
    }

    pub fn has_whole_draw(&self, rules: &Rules) -> bool {
        matches!(self.draw(rules, rules.pockets), Ok(Some(_)))
    }

    /// A fence comes along when a log is copied from a chat.
    fn is_code_fence(&self) -> bool {
        self.fields[0].text.starts_with("```")
    }

    /// Whether the first column names cards, whether or not they are wanted.
    pub fn begins_with_its_card(&self) -> bool {
        role_of(&self.columns.header[0].text) == Some(Role::Card)
    }

    /// Whether it begins with `#` and is not a game. A comment with balls might have been meant as
    /// a game, so it gets a note.
    pub fn is_comment(
        &self,
        names_a_card: impl FnOnce(&Field) -> bool,
        notes: &mut Vec<Note>,
    ) -> bool {
        let first_cell = fold(&self.fields[0].text);
        if !first_cell.starts_with('#') {
            return false;
        }
        let has_balls = self.has(Role::Balls);
        let is_spoilt_game = has_balls && is_sheet_error(&first_cell);
        if is_spoilt_game || self.field(Role::Card).is_some_and(names_a_card) {
            return false;
        }
        if has_balls {
            notes.push(self.fields[0].remark(note!(
                PassedOver,
                "this row begins with #, so it is passed over",
                "この行は # で始まるので読み飛ばしました"
            )));
        }
        true
    }

    /// Whether it is a fence, a row of totals, or one made ready for a game that was never played.
    pub fn is_spare(
        &self,
        names_a_card: impl FnOnce(&Field) -> bool,
        rules: &Rules,
        notes: &mut Vec<Note>,
    ) -> bool {
        if self.is_code_fence() || self.is_labelled_as_totals() {
            // The label may be a game's memo, or its card's name.
            let lacks_its_card = self.columns.get(Role::Card).is_some() && !self.has(Role::Card);
            let is_game = self.has_whole_draw(rules) && !lacks_its_card;
            if !is_game && let Some(balls) = self.listed_balls(rules) {
                notes.push(balls.remark(note!(
                    LogCaveat,
                    "the row with the balls {typed} is not a whole game, so it is passed over",
                    "入賞番号が {typed} の行は、1ゲーム分の記録になっていないので読み飛ばしました",
                    typed = quote(&balls.text)
                )));
            }
            return !is_game;
        }
        if self.shows_play(names_a_card) {
            return false;
        }
        if let Some(win) = self.field(Role::Win)
            && win.text != "0"
        {
            notes.push(win.remark(note!(
                PassedOver,
                "this row has no card and no balls, so it is passed over",
                "この行にはカードも入賞番号もないので読み飛ばしました"
            )));
        }
        true
    }

    /// The cell of balls, if it holds more numbers than a total would.
    fn listed_balls(&self, rules: &Rules) -> Option<&'a Field> {
        self.field(Role::Balls)
            .filter(|balls| count_numbers(&balls.text) > (rules.balls() / 2).max(2))
    }

    fn is_labelled_as_totals(&self) -> bool {
        self.first_typed().is_some_and(is_total) && self.field(Role::Card).is_none_or(is_total)
    }

    /// Whether it holds more than could be filled in ahead: numbers, dates and unticked boxes.
    fn shows_play(&self, names_a_card: impl FnOnce(&Field) -> bool) -> bool {
        let is_a_name = |card: &Field| scaled(&card.text, 3).is_none() && !is_date(&card.text);
        let is_a_card = |card: &Field| is_a_name(card) || names_a_card(card);
        let may_be_won = |chests: &Field| mark(&chests.text) != Some(false);
        self.has(Role::Balls)
            || self.field_named(Role::Card).is_some_and(is_a_card)
            || self.has_counts()
            || self.field(Role::Chests).is_some_and(may_be_won)
    }

    pub fn has_counts(&self) -> bool {
        self.has(Role::Crystals) && self.has(Role::Colours)
    }

    /// Refuses a quote that is never closed, a ditto with nothing above it, and a value that has
    /// spilt out of its column.
    pub fn check_shape(&self) -> Result<()> {
        if let Some(open) = self.fields.iter().find(|field| field.unclosed) {
            return Err(open.blame(error!(
                Syntax,
                "this quote is never closed; close it or delete it",
                "この引用符が閉じられていません。閉じるか、消してください"
            )));
        }
        for role in [Role::Card, Role::Balls] {
            self.field(role).map_or(Ok(()), ditto::check_filled)?;
        }
        self.check_asides()
    }
}

/// How many runs of digits a text has.
pub fn count_numbers(typed: &str) -> usize {
    let folded = fold(typed);
    let runs = folded.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).count()
}

/// Whether a cell says `合計`, `Totals:`, `Grand total` or the like.
fn is_total(field: &Field) -> bool {
    let word = key(&field.text).replace('_', "");
    let stem = word
        .trim_end_matches([':', 's'])
        .trim_start_matches("sub")
        .trim_start_matches("grand");
    TOTALS.contains(&stem)
}
