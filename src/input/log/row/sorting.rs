//! Whether a row of a log is a game, and what it is if not.

use super::cells::{game_id, has_whole_draw};
use super::marks::mark;
use super::money::is_nothing;
use super::{LogRow, count_numbers};
use crate::input::date::{Day, Spelt, is_date, is_month};
use crate::input::log::header::columns::Columns;
use crate::input::log::header::names::{is_counter, is_memo};
use crate::input::log::header::roles::Role;
use crate::input::table::TypedCell;
use crate::input::table::sheet_error::{UNCALCULATED, is_sheet_error};
use crate::input::typed::{fold, key, scaled};
use crate::study::log::record::Exclusion;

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

/// In a memo, only these are labels.
const BARE_TOTALS: [&str; 3] = ["合計", "小計", "total"];
/// A game's memo may well begin with one of these, but its date or its number would not.
const EXTREMES: [&str; 8] = [
    "最高", "最低", "最大", "最小", "max", "min", "best", "worst",
];

pub enum RowIs<'a> {
    Game,
    Blank,
    /// It dates the games below it.
    Day(Day),
    /// It gives no sums that we could check.
    Summary,
    /// By its label. Its figures are compared with our sums.
    Total,
    /// This cell is no game's, so the row is a total if its figures are sums, and is refused if not.
    Doubtful(&'a TypedCell),
    LeftOut(Exclusion),
}

/// What the rows around it show of a row.
#[derive(Default)]
pub struct Surroundings {
    /// The place of the column that numbers the games.
    pub running: Option<usize>,
    pub is_below_a_total: bool,
}

/// The column with no role in which these rows count up.
pub fn running_column(columns: &Columns, rows: &[Vec<TypedCell>]) -> Option<usize> {
    (0..columns.span.end).find(|&place| {
        let number = |row: &[TypedCell]| scaled(row.get(place)?.text.trim_start_matches('#'), 0);
        let counts_up = |pair: &&[Vec<TypedCell>]| {
            let numbers = number(&pair[0]).zip(number(&pair[1]));
            numbers.is_some_and(|(one, next)| next.checked_sub(one) == Some(1))
        };
        let heading = columns.heading_at(place);
        let fewest_steps = if is_counter(heading) { 1 } else { 2 };
        let is_free = columns.role_at(place).is_none() && !is_memo(heading);
        is_free && rows.windows(2).filter(counts_up).count() >= fewest_steps
    })
}

impl<'a> LogRow<'a> {
    pub fn is(
        &self,
        around: &Surroundings,
        mut names_a_card: impl FnMut(&TypedCell) -> bool,
    ) -> RowIs<'a> {
        if self.first_typed().is_none() {
            return RowIs::Blank;
        }
        if let Some(total) = self.as_total(around)
            && !self.is_surely_a_game()
            && self
                .card_cell()
                .is_none_or(|card| is_total(card) || !names_a_card(card))
        {
            return total;
        }
        if let Some(heading) = self.heading(&mut names_a_card) {
            return heading;
        }
        let has_result = self.cell(self.columns.result()).is_some_and(holds_medals);
        let is_free_game = has_result && self.has_bet();
        if !is_free_game && !self.shows_play(&mut names_a_card) {
            return RowIs::LeftOut(if has_result {
                Exclusion::NoBet
            } else {
                Exclusion::Spare
            });
        }
        if !self.is_comment(names_a_card) {
            return RowIs::Game;
        }
        let was_a_game = self.has(Role::Balls) || has_result || self.has_bet();
        RowIs::LeftOut(if was_a_game {
            Exclusion::Comment
        } else {
            Exclusion::Spare
        })
    }

    /// No total has a time of day, a whole draw or an id.
    fn is_surely_a_game(&self) -> bool {
        let has_clock = |role| {
            let spelt = self
                .cell_named(role)
                .and_then(|cell| Spelt::read(&cell.text));
            spelt.is_some_and(|spelt| spelt.clock.is_some())
        };
        has_clock(Role::Date)
            || has_clock(Role::Time)
            || has_whole_draw(self)
            || game_id(self).is_some()
    }

    /// What it is by its formulas or its labels, if it has any that a total would.
    fn as_total(&self, around: &Surroundings) -> Option<RowIs<'a>> {
        // A fence comes along when a log is copied from a chat.
        if self.cells[0].text.starts_with("```") {
            return Some(RowIs::LeftOut(Exclusion::Spare));
        }
        let date = self.cell_named(Role::Date);
        let number = around.running.and_then(|place| self.typed_at(place));
        if date.into_iter().chain(number).any(is_extreme) {
            return Some(RowIs::Summary);
        }
        if self.is_labelled(around) {
            let most_in_a_total = (self.rules.balls() / 2).max(2);
            let lists_balls = |balls: &TypedCell| count_numbers(&balls.text) > most_in_a_total;
            return Some(match self.cell(Role::Balls) {
                Some(balls) if lists_balls(balls) => RowIs::LeftOut(Exclusion::Labelled),
                _ => RowIs::Total,
            });
        }
        let gathers = |role| self.cell_named(role).is_some_and(|cell| cell.looks.gathers);
        if gathers(Role::Bet) || gathers(Role::Win) {
            return Some(RowIs::Summary);
        }
        let month = date.filter(|date| is_month(&date.text));
        let word = number.filter(|number| is_word(&number.text) && !is_sheet_error(&number.text));
        let is_money_alone = || self.has_bet() && !self.has(Role::Balls) && !self.has_counts();
        let is_doubtful =
            |_: &&TypedCell| is_money_alone() && !self.cells[0].text.starts_with(['#', '＃']);
        month.or(word).filter(is_doubtful).map(RowIs::Doubtful)
    }

    /// A label stands to the left of the figures, and is no part of a table in the margin.
    fn is_labelled(&self, around: &Surroundings) -> bool {
        let span = &self.columns.span;
        let is_figure = |cell: &TypedCell| {
            let role = self.columns.role_at(self.place_of(cell));
            role.is_some_and(Role::is_money) && !is_word(cell.text.trim_end_matches('枚'))
        };
        let own = self
            .cells
            .iter()
            .take(span.end)
            .filter(|cell| !cell.text.is_empty());
        let in_margin = own
            .clone()
            .filter(|cell| self.place_of(cell) < span.start)
            .count();
        let left = own
            .skip(if in_margin > 1 { in_margin } else { 0 })
            .take_while(|cell| !is_figure(cell));
        let named = [Role::Date, Role::Card].map(|role| self.cell_named(role));
        let mut words = left
            .chain(named.into_iter().flatten())
            .filter(|cell| is_word(&cell.text));
        words.any(|cell| {
            if is_memo(self.columns.heading_at(self.place_of(cell))) {
                return BARE_TOTALS.contains(&key(&cell.text).trim_end_matches(':'));
            }
            is_total(cell) || (around.is_below_a_total && is_extreme(cell))
        })
    }

    /// Whether it holds only money and perhaps a day, as a total with no label does.
    pub fn is_bare(&self) -> bool {
        let is_of_a_total = |(place, cell): (usize, &TypedCell)| match self.columns.role_at(place) {
            _ if cell.text.is_empty() => true,
            Some(Role::Date) => !self.is_surely_a_game(),
            Some(role) => role.is_money(),
            None if is_word(&cell.text) => is_total(cell),
            None => !is_counter(self.columns.heading_at(place)) && place > self.columns.span.start,
        };
        self.cells
            .iter()
            .take(self.columns.span.end)
            .enumerate()
            .all(is_of_a_total)
    }

    /// What it is, if all that it says is a day or a month.
    fn heading(&self, names_a_card: impl FnOnce(&TypedCell) -> bool) -> Option<RowIs<'a>> {
        let label = self.cell(Role::Date).or_else(|| self.first_typed())?;
        let is_other = |cell: &&TypedCell| cell.address != label.address;
        let mut others = Role::all()
            .filter(|&role| role != Role::Net || self.columns.result() == role)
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
            None => is_month(&label.text).then_some(RowIs::LeftOut(Exclusion::Spare)),
        }
    }

    /// Whether it begins with `#` and names no card. With no card typed, a whole draw will do, and
    /// so will a bet, if the `#` only numbers the row.
    fn is_comment(&self, names_a_card: impl FnOnce(&TypedCell) -> bool) -> bool {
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

    /// Whether it holds more than could be filled in ahead: numbers, dates and unticked boxes.
    fn shows_play(&self, names_a_card: impl FnOnce(&TypedCell) -> bool) -> bool {
        let is_a_name = |card: &TypedCell| scaled(&card.text, 3).is_none() && !is_date(&card.text);
        // With no column for balls, a number under "card" cannot be waiting for its game.
        let lacks_balls = self.columns.get(Role::Balls).is_none();
        let is_a_card = |card: &TypedCell| lacks_balls || is_a_name(card) || names_a_card(card);
        let may_be_won = |chests: &TypedCell| mark(&chests.text) != Some(false);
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
            .is_some_and(|bet| scaled(bet.text.trim_end_matches('枚'), 0).is_some())
    }
}

/// A formula that waits in an empty row shows nothing, or 0.
fn holds_medals(cell: &TypedCell) -> bool {
    !is_nothing(&cell.text) && cell.text != UNCALCULATED && mark(&cell.text) != Some(false)
}

fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_extreme(cell: &TypedCell) -> bool {
    let is_its_start = |word: &&str| key(&cell.text).starts_with(word);
    is_word(&cell.text) && EXTREMES.iter().any(is_its_start)
}

/// Whether a cell says `合計`, `12/1計`, `Totals:`, `Grand total` or the like.
fn is_total(cell: &TypedCell) -> bool {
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
