//! One row of a log, and whether it is a game. `cells.rs` reads what a game's cells hold.

use super::columns::Columns;
use super::marks::mark;
use super::roles::Role;
use super::{cells, ditto};
use crate::error::{Error, Note, Result, error, note};
use crate::game::{Game, Rules};
use crate::input::sheet_error::is_sheet_error;
use crate::input::table::Cell;
use crate::input::typed::{fold, is_date, key, scaled};
use crate::lang::quote;
use crate::study::record::Record;

const TOTALS: [&str; 9] = [
    "合計", "計", "小計", "総計", "集計", "平均", "total", "sum", "average",
];

pub struct LogRow<'a> {
    pub cells: &'a [Cell],
    pub columns: &'a Columns,
    pub rules: &'a Rules,
    /// A sheet has no commas or quotes to go astray.
    pub is_in_sheet: bool,
    /// Its card, once that is found.
    pub card: Option<&'a Game>,
}

pub enum RowIs {
    Game,
    /// A blank, a comment or a total, with a note if it might have been meant as a game.
    Spare(Option<Note>),
}

impl<'a> LogRow<'a> {
    pub fn first_typed(&self) -> Option<&'a Cell> {
        self.cells.iter().find(|cell| !cell.text.is_empty())
    }

    /// The cell at a place, if something is typed in it.
    pub fn typed_at(&self, place: usize) -> Option<&'a Cell> {
        self.cells.get(place).filter(|cell| !cell.text.is_empty())
    }

    /// The first cell of a role in which something is typed.
    pub fn cell(&self, role: Role) -> Option<&'a Cell> {
        let places = &self.columns.get(role)?.places;
        places.iter().find_map(|&place| self.typed_at(place))
    }

    pub fn has(&self, role: Role) -> bool {
        self.cell(role).is_some()
    }

    /// The cell of a role, if something is typed in it, whether or not its column is wanted.
    pub fn cell_named(&self, role: Role) -> Option<&'a Cell> {
        self.typed_at(self.columns.named(role)?)
    }

    /// Reads a role's cell, if something is typed in it, and ties any error to that cell.
    pub fn read<T>(&self, role: Role, reader: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.cell(role).map(|cell| cell.read(reader)).transpose()
    }

    /// An error about a cell that may be empty, or past the row's end.
    pub fn blame(&self, place: usize, error: Error) -> Error {
        let nearest = &self.cells[place.min(self.cells.len() - 1)];
        nearest.blame(error).placed(|blamed| {
            if let Some(cell) = &mut blamed.cell {
                cell.column = place + self.cells[0].address.column;
            }
        })
    }

    pub fn has_whole_draw(&self) -> bool {
        self.has(Role::Balls) && cells::balls(self, &mut Record::default()).is_ok()
    }

    pub fn is(&self, mut names_a_card: impl FnMut(&Cell) -> bool) -> RowIs {
        // A fence comes along when a log is copied from a chat.
        if self.cells[0].text.starts_with("```") || self.is_labelled_as_totals() {
            return self.total_or_game();
        }
        if !self.shows_play(&mut names_a_card) {
            let win = self.cell(Role::Win).filter(|win| win.text != "0");
            return RowIs::Spare(win.map(|win| {
                win.remark(note!(
                    PassedOver,
                    "this row has no card and no balls, so it is passed over",
                    "この行にはカードも入賞番号もないので読み飛ばしました"
                ))
            }));
        }
        if !self.is_comment(names_a_card) {
            return RowIs::Game;
        }
        RowIs::Spare(self.has(Role::Balls).then(|| {
            self.cells[0].remark(note!(
                PassedOver,
                "this row begins with #, so it is passed over",
                "この行は # で始まるので読み飛ばしました"
            ))
        }))
    }

    /// Whether it begins with `#` and names no card. With no card typed, a whole draw will do.
    fn is_comment(&self, names_a_card: impl FnOnce(&Cell) -> bool) -> bool {
        let first_cell = fold(&self.cells[0].text);
        if !first_cell.starts_with('#') || (self.has(Role::Balls) && is_sheet_error(&first_cell)) {
            return false;
        }
        match self.cell_named(Role::Card) {
            Some(card) => !names_a_card(card),
            None => !self.has_whole_draw(),
        }
    }

    /// The label may be a game's memo, or its card's name.
    fn total_or_game(&self) -> RowIs {
        let lacks_its_card = self.columns.get(Role::Card).is_some() && !self.has(Role::Card);
        if self.has_whole_draw() && !lacks_its_card {
            return RowIs::Game;
        }
        let most_in_a_total = (self.rules.balls() / 2).max(2);
        let balls = self.cell(Role::Balls);
        let listed = balls.filter(|balls| count_numbers(&balls.text) > most_in_a_total);
        RowIs::Spare(listed.map(|balls| {
            balls.remark(note!(
                LogCaveat,
                "the row with the balls {typed} is not a whole game, so it is passed over",
                "入賞番号が {typed} の行は、1ゲーム分の記録になっていないので読み飛ばしました",
                typed = quote(&balls.text)
            ))
        }))
    }

    fn is_labelled_as_totals(&self) -> bool {
        self.first_typed().is_some_and(is_total) && self.cell(Role::Card).is_none_or(is_total)
    }

    /// Whether it holds more than could be filled in ahead: numbers, dates and unticked boxes.
    fn shows_play(&self, names_a_card: impl FnOnce(&Cell) -> bool) -> bool {
        let is_a_name = |card: &Cell| scaled(&card.text, 3).is_none() && !is_date(&card.text);
        // With no column for balls, a number under "card" cannot be waiting for its game.
        let lacks_balls = self.columns.get(Role::Balls).is_none();
        let is_a_card = |card: &Cell| lacks_balls || is_a_name(card) || names_a_card(card);
        let may_be_won = |chests: &Cell| mark(&chests.text) != Some(false);
        self.has(Role::Balls)
            || self.cell_named(Role::Card).is_some_and(is_a_card)
            || self.has_counts()
            || self.cell(Role::Chests).is_some_and(may_be_won)
    }

    pub fn has_counts(&self) -> bool {
        let has = |role| self.cell_named(role).is_some();
        has(Role::Crystals) && has(Role::Colours)
    }

    /// Refuses a quote that is never closed, a ditto with nothing above it, and a value that has
    /// spilt out of its column.
    pub fn check_shape(&self) -> Result<()> {
        if let Some(open) = self.cells.iter().find(|cell| cell.unclosed) {
            return Err(open.blame(error!(
                Syntax,
                "this quote is never closed; close it or delete it",
                "この引用符が閉じられていません。閉じるか、消してください"
            )));
        }
        for role in [Role::Card, Role::Balls] {
            self.cell(role).map_or(Ok(()), ditto::check_filled)?;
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
fn is_total(cell: &Cell) -> bool {
    let word = key(&cell.text).replace('_', "");
    let stem = word
        .trim_end_matches([':', 's'])
        .trim_start_matches("sub")
        .trim_start_matches("grand");
    TOTALS.contains(&stem)
}
