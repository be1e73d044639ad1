//! What stands outside a log's columns or lines: a note, or the trace of a comma or quote astray.

use rustc_hash::FxHashSet;

use super::marks::mark;
use super::names::role_of;
use super::roles::Role;
use super::rows::{LogRow, count_numbers};
use crate::error::{Error, Note, Result, error, note};
use crate::game::Rules;
use crate::input::csv::Field;
use crate::input::typed::fold;
use crate::lang::quote;

impl<'a> LogRow<'a> {
    /// The values under no heading. Columns left of the first heading are a margin, and may hold
    /// anything.
    fn asides(&self) -> impl Iterator<Item = &'a Field> {
        let is_headed = |field: &Field| self.heading_at(self.place_of(field)).is_some();
        let past_margin = self
            .fields
            .iter()
            .skip_while(move |field| !is_headed(field));
        past_margin.filter(move |field| !field.text.is_empty() && !is_headed(field))
    }

    fn place_of(&self, field: &Field) -> usize {
        field.address.column - self.fields[0].address.column
    }

    fn heading_at(&self, place: usize) -> Option<&str> {
        let heading = self.columns.header.get(place)?;
        Some(heading.text.as_str()).filter(|text| !text.is_empty())
    }

    /// Refuses a value under no heading that may belong to the game.
    pub fn check_asides(&self) -> Result<()> {
        match self.asides().find(|field| self.may_be_spilt(field)) {
            Some(field) => Err(field.blame(self.spilt(field))),
            None => Ok(()),
        }
    }

    fn may_be_spilt(&self, aside: &Field) -> bool {
        let place_before = self.place_of(aside) - 1;
        let Some(heading) = self.heading_at(place_before) else {
            return false;
        };
        let holds_values =
            role_of(heading).is_some_and(|role| role != Role::Date && !role.is_count());
        if holds_values {
            return self.typed_at(place_before).is_some() && is_like_a_value(&aside.text);
        }
        // A comma outside quotes pushes each later cell along, and a memo out of its column.
        !self.is_in_sheet && self.fields.len() > self.columns.header.len()
    }

    fn spilt(&self, field: &Field) -> Error {
        let typed = quote(&field.text);
        if self.is_in_sheet {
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

    /// Each column of notes is named once. `noted` holds those that have been.
    pub fn note_asides(&self, noted: &mut FxHashSet<usize>, notes: &mut Vec<Note>) {
        for field in self.asides() {
            if noted.insert(field.address.column) {
                notes.push(field.remark(note!(
                    PassedOver,
                    "{typed} has no header, so its column is passed over as notes",
                    "{typed} の列には見出しがないので、メモとして読み飛ばしました",
                    typed = quote(&field.text)
                )));
            }
        }
    }

    /// A memo may have several lines, but in CSV a stray quote takes in the rows up to the next.
    pub fn note_swallowed_rows(&self, rules: &Rules, notes: &mut Vec<Note>) {
        if self.is_in_sheet {
            return;
        }
        for field in self.fields.iter().filter(|field| field.runs_on) {
            let is_balls = self
                .field(Role::Balls)
                .is_some_and(|balls| balls.address == field.address);
            let holds_a_draw = |line| count_numbers(line) >= rules.balls();
            // The quote that closed it was meant to open another cell.
            let ends_before_a_cell = fold(&field.text).ends_with([',', ';']);
            if ends_before_a_cell || (!is_balls && field.text.lines().any(holds_a_draw)) {
                notes.push(field.remark(note!(
                    LogCaveat,
                    "a quoted cell on line {line} runs on into the next line, and may hide games; \
                     look for a stray quote",
                    "{line}行目の引用符で囲まれたセルが次の行まで続いていて、ゲームを読み落としているかもしれません。余分な引用符がないか確かめてください",
                    line = field.at.line
                )));
            }
        }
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
