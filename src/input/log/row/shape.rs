//! Whether a row's cells are where they belong: a comma or a quote astray moves or hides them.

use super::ditto;
use super::marks::mark;
use super::{LogRow, count_numbers};
use crate::error::{Error, Result, error};
use crate::input::card::is_card_line;
use crate::input::log::header::names::role_of;
use crate::input::log::header::roles::Role;
use crate::input::table::TypedCell;
use crate::input::table::sheet_error::UNCALCULATED;
use crate::input::typed::fold;
use crate::lang::quote;

impl<'a> LogRow<'a> {
    /// Refuses a quote that is never closed, a ditto with nothing above it, a formula with no value,
    /// and a value that has spilt out of its column.
    pub fn check_shape(&self) -> Result<()> {
        if let Some(open) = self.cells.iter().find(|cell| cell.unclosed) {
            return Err(open.blame(error!(
                Syntax,
                "this quote is never closed; close it or delete it",
                "この引用符が閉じられていません。閉じるか、消してください"
            )));
        }
        for role in [Role::Card, Role::Balls, Role::Bet] {
            self.cell(role).map_or(Ok(()), ditto::check_filled)?;
        }
        let spare_net = self
            .cell(Role::Net)
            .filter(|_| self.columns.result() == Role::Win);
        let is_needed = |cell: &&TypedCell| spare_net.is_none_or(|net| net.address != cell.address);
        let mut needed = self.used_cells().filter(is_needed);
        if let Some(formula) = needed.find(|cell| cell.text == UNCALCULATED) {
            return Err(formula.blame(error!(
                Syntax,
                "this formula was saved without its value; open the workbook in Excel, and save it",
                "この数式は計算されないまま保存されています。Excel で開いて保存し直してください"
            )));
        }
        self.check_asides()
    }

    /// The values under no heading. Columns left of the first heading are a margin, and may hold
    /// anything.
    pub fn asides(&self) -> impl Iterator<Item = &'a TypedCell> {
        let is_headed = |cell: &TypedCell| self.heading_at(self.place_of(cell)).is_some();
        let past_margin = self.cells.iter().skip_while(move |cell| !is_headed(cell));
        past_margin.filter(move |cell| !cell.text.is_empty() && !is_headed(cell))
    }

    fn heading_at(&self, place: usize) -> Option<&str> {
        Some(self.columns.heading_at(place)).filter(|text| !text.is_empty())
    }

    /// Refuses a value under no heading that may belong to the game.
    fn check_asides(&self) -> Result<()> {
        match self.asides().find(|cell| self.may_be_spilt(cell)) {
            Some(cell) => Err(cell.blame(self.spilt(cell))),
            None => Ok(()),
        }
    }

    fn may_be_spilt(&self, aside: &TypedCell) -> bool {
        let place_before = self.place_of(aside) - 1;
        let is_of_log = |_: &&str| self.columns.span.contains(&place_before);
        let Some(heading) = self.heading_at(place_before).filter(is_of_log) else {
            return false;
        };
        let holds_values = role_of(heading).is_some_and(|role| role.description().is_result);
        if holds_values {
            return self.typed_at(place_before).is_some() && is_like_a_value(&aside.text);
        }
        // A comma outside quotes pushes each later cell along, and a memo out of its column.
        self.separator.is_some() && self.cells.len() > self.columns.header.len()
    }

    fn spilt(&self, cell: &TypedCell) -> Error {
        let typed = quote(&cell.text);
        if self.separator.is_none() {
            return error!(
                Syntax,
                "{typed} is in a column with no header; if it belongs to the cell on its left, \
                 type it there, and if it is a note, give its column a header such as memo",
                "{typed} の列に見出しがありません。左のセルの続きならそのセルにまとめ、メモなら列に「メモ」などの見出しを付けてください"
            );
        }
        error!(
            Syntax,
            "{typed} is in a column with no header; if it is a note, give its column a header; \
             a value with commas needs quotes: \"13,14,1/5,9/2/7/20\"",
            "{typed} の列に見出しがありません。メモなら列に見出しを付けてください。カンマを含む値は \"13,14,1/5,9/2/7/20\" のように引用符で囲んでください"
        )
    }

    /// A memo may have several lines, but in CSV a stray quote takes in the rows up to the next.
    pub fn check_quotes(&self) -> Result<()> {
        let hides_a_game = |cell: &&TypedCell| {
            let mut lines = cell.text.lines().enumerate();
            lines.any(|(index, line)| self.reads_as_a_game(line, cell, index == 0))
        };
        match self.cells.iter().filter(|cell| cell.runs_on).find(hides_a_game) {
            None => Ok(()),
            Some(cell) => Err(cell.blame(error!(
                Ambiguous,
                "this quote takes in lines that read as games; close or delete the stray quote",
                "この引用符の中に、ゲームの記録らしい行が入っています。余分な引用符を消すか、閉じてください"
            ))),
        }
    }

    /// Whether a line within a cell would have a bet or a draw if it were a row.
    fn reads_as_a_game(&self, line: &str, cell: &TypedCell, is_first: bool) -> bool {
        let start = if is_first { self.place_of(cell) } else { 0 };
        let folded = fold(line);
        let fields: Vec<&str> = folded.split(self.separator.unwrap_or(',')).collect();
        let field = |role| fields.get(self.columns.named(role)?.checked_sub(start)?);
        let has_bet =
            field(Role::Bet).is_some_and(|bet| count_numbers(bet) == 1 && is_like_a_value(bet));
        let has_card = field(Role::Card).is_some_and(|card| is_card_line(card));
        let is_of_balls = self.columns.role_at(self.place_of(cell)) == Some(Role::Balls);
        let has_draw = !is_of_balls && count_numbers(line) >= self.rules.balls();
        // A quote that closes before a cell was meant to open that cell.
        let ends_before_a_cell = fields.last() == Some(&"") && cell.text.ends_with(line);
        fields.len() > 1 && (has_bet || has_card || has_draw || ends_before_a_cell)
    }
}

/// Whether it is a chest's mark, or numbers with no words.
fn is_like_a_value(typed: &str) -> bool {
    let has_words = typed
        .trim_end_matches('枚')
        .chars()
        .any(char::is_alphabetic);
    mark(typed).is_some() || (count_numbers(typed) > 0 && !has_words)
}
