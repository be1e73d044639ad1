//! Whether a row of a log is a game, and what it is if not.

use super::cells::has_whole_draw;
use super::left_out::Reason;
use super::marks::mark;
use super::money::is_nothing;
use super::roles::Role;
use super::rows::{LogRow, count_numbers};
use crate::input::date::{Day, Spelt, is_date};
use crate::input::sheet_error::{UNCALCULATED, is_sheet_error};
use crate::input::table::Cell;
use crate::input::typed::{fold, key, scaled};

/// The labels of a row that sums up the games.
const TOTALS: [&str; 13] = [
    "計",
    "平均",
    "収支",
    "差枚",
    "回収率",
    "勝率",
    "total",
    "sum",
    "average",
    "net",
    "balance",
    "rate",
    "count",
];
/// These may follow what they sum up, as in `12月計` and `Dec total`.
const ENDS_OF_TOTALS: [&str; 12] = [
    "合計", "小計", "総計", "累計", "集計", "日計", "週計", "月計", "年計", "平均", "total",
    "average",
];

pub enum RowIs {
    Game,
    /// It dates the games below it.
    Day(Day),
    Total,
    /// A blank, a heading, or a row made ready for a game that was never played.
    Spare,
    LeftOut(Reason),
}

impl LogRow<'_> {
    pub fn is(&self, mut names_a_card: impl FnMut(&Cell) -> bool) -> RowIs {
        // A fence comes along when a log is copied from a chat.
        if self.cells[0].text.starts_with("```") || self.is_labelled_as_totals() {
            return self.total_or_game();
        }
        if let Some(heading) = self.heading(&mut names_a_card) {
            return heading;
        }
        let has_won = |role| self.cell(role).is_some_and(holds_medals);
        let has_result = has_won(Role::Win) || has_won(Role::Net);
        if !self.shows_play(&mut names_a_card) {
            return if has_result {
                RowIs::LeftOut(Reason::NoBet)
            } else {
                RowIs::Spare
            };
        }
        if !self.is_comment(names_a_card) {
            return RowIs::Game;
        }
        if self.has(Role::Balls) || has_result || self.has_bet() {
            return RowIs::LeftOut(Reason::Comment);
        }
        RowIs::Spare
    }

    /// What it is, if all that it says is a day or a month.
    fn heading(&self, names_a_card: impl FnOnce(&Cell) -> bool) -> Option<RowIs> {
        let label = self.cell(Role::Date).or_else(|| self.first_typed())?;
        let is_other = |cell: &&Cell| cell.address != label.address;
        let mut others = Role::all()
            .filter_map(|role| self.cell_named(role))
            .filter(is_other);
        if others.any(holds_medals) || has_whole_draw(self) {
            return None;
        }
        let is_in = |role| self.cell_named(role).is_some_and(|cell| !is_other(&cell));
        let is_figure = scaled(&label.text, 3).is_some() && !is_in(Role::Date);
        if is_figure || (is_in(Role::Card) && names_a_card(label)) {
            return None;
        }
        match Spelt::read(&label.text).and_then(|spelt| spelt.day) {
            Some(day) => Some(RowIs::Day(day)),
            None => label.text.ends_with('月').then_some(RowIs::Spare),
        }
    }

    /// Whether it begins with `#` and names no card. With no card typed, a whole draw will do, and
    /// so will a bet, if the `#` only numbers the row.
    fn is_comment(&self, names_a_card: impl FnOnce(&Cell) -> bool) -> bool {
        let first_cell = fold(&self.cells[0].text);
        let Some(after_mark) = first_cell.strip_prefix('#') else {
            return false;
        };
        if is_sheet_error(&first_cell) && (self.has(Role::Balls) || self.has(Role::Bet)) {
            return false;
        }
        let is_numbered = scaled(after_mark, 0).is_some();
        match self.card_cell() {
            Some(card) => !names_a_card(card),
            None => !(has_whole_draw(self) || is_numbered && self.has_bet()),
        }
    }

    /// The label may be a game's memo, or its card's name.
    fn total_or_game(&self) -> RowIs {
        let lacks_its_card = self.columns.get(Role::Card).is_some() && !self.has(Role::Card);
        if has_whole_draw(self) && !lacks_its_card {
            return RowIs::Game;
        }
        let most_in_a_total = (self.rules.balls() / 2).max(2);
        match self.cell(Role::Balls) {
            Some(balls) if count_numbers(&balls.text) > most_in_a_total => {
                RowIs::LeftOut(Reason::Total)
            }
            _ => RowIs::Total,
        }
    }

    /// A label stands to the left of the figures, and is no part of a table in the margin.
    fn is_labelled_as_totals(&self) -> bool {
        let mut typed = self.cells.iter().filter(|cell| !cell.text.is_empty());
        let Some(first) = typed.next() else {
            return false;
        };
        let is_in_margin = |cell: &Cell| self.place_of(cell) < self.columns.span.start;
        if self.place_of(first) >= self.columns.span.end || typed.next().is_some_and(is_in_margin) {
            return false;
        }
        let mut labels = [Role::Date, Role::Card]
            .into_iter()
            .filter_map(|role| self.cell_named(role));
        (is_total(first) || labels.any(is_total))
            && self.cell_named(Role::Card).is_none_or(is_total)
    }

    /// Whether it holds more than could be filled in ahead: numbers, dates and unticked boxes.
    fn shows_play(&self, names_a_card: impl FnOnce(&Cell) -> bool) -> bool {
        let is_a_name = |card: &Cell| scaled(&card.text, 3).is_none() && !is_date(&card.text);
        // With no column for balls, a number under "card" cannot be waiting for its game.
        let lacks_balls = self.columns.get(Role::Balls).is_none();
        let is_a_card = |card: &Cell| lacks_balls || is_a_name(card) || names_a_card(card);
        let may_be_won = |chests: &Cell| mark(&chests.text) != Some(false);
        self.has(Role::Balls)
            || self.card_cell().is_some_and(is_a_card)
            || self.has_counts()
            || self
                .cell_named(Role::Bet)
                .is_some_and(|bet| !is_nothing(&bet.text))
            || self.cell(Role::Chests).is_some_and(may_be_won)
    }

    fn has_bet(&self) -> bool {
        self.cell(Role::Bet)
            .is_some_and(|bet| scaled(&bet.text, 0).is_some())
    }
}

/// A formula that waits in an empty row shows nothing, or 0.
fn holds_medals(cell: &Cell) -> bool {
    !is_nothing(&cell.text) && cell.text != UNCALCULATED && mark(&cell.text) != Some(false)
}

/// Whether a cell says `合計`, `12/1計`, `Totals:`, `Grand total` or the like.
fn is_total(cell: &Cell) -> bool {
    let word = key(&cell.text).replace('_', "");
    let stem = word.trim_end_matches([':', 's', ')', ']', '】']);
    let undated = stem.trim_start_matches(|c: char| !c.is_alphabetic());
    let begins_as_total = ["合計", "小計", "subtotal"]
        .iter()
        .any(|start| undated.starts_with(start));
    TOTALS.contains(&undated)
        || begins_as_total
        || ENDS_OF_TOTALS.iter().any(|end| stem.ends_with(end))
}
