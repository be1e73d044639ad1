//! One row of a log: whether it is a game, and what its cells hold.

use super::columns::{Columns, Role};
use crate::error::{Error, Note, Result, error, gather, note};
use crate::game::{Chests, Draw, Rules};
use crate::input::csv::Field;
use crate::input::draw::{read_chests, read_draw};
use crate::input::typed::{fold, is_dash, is_date, key, scaled, turned_into_date, whole};
use crate::lang::{join, quote};

const TOTALS: [&str; 9] = [
    "合計", "計", "小計", "総計", "集計", "平均", "total", "sum", "average",
];

pub struct LogRow<'a> {
    pub fields: &'a [Field],
    pub columns: &'a Columns,
}

impl<'a> LogRow<'a> {
    pub fn typed(&self) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.fields.iter().filter(|field| !field.text.is_empty())
    }

    /// The first cell of a role in which something is typed.
    pub fn field(&self, role: Role) -> Option<&'a Field> {
        let places = &self.columns.get(role)?.places;
        places
            .iter()
            .filter_map(|&place| self.fields.get(place))
            .find(|field| !field.text.is_empty())
    }

    /// An error about a cell that may be empty, or past the row's end.
    pub fn blame(&self, place: usize, error: Error) -> Error {
        let nearest = &self.fields[place.min(self.fields.len() - 1)];
        nearest
            .blame(error)
            .placed(|at| at.cell.iter_mut().for_each(|cell| cell.column = place + 1))
    }

    /// Whether it is a row of totals, or one made ready for a game that was never played.
    pub fn is_spare(&self, rules: &Rules, notes: &mut Vec<Note>) -> bool {
        let is_total = |field: &Field| {
            let word = key(&field.text).replace('_', "");
            TOTALS.contains(
                &word
                    .trim_end_matches([':', 's'])
                    .trim_start_matches("sub")
                    .trim_start_matches("grand"),
            )
        };
        if self.typed().next().is_some_and(is_total) && self.field(Role::Card).is_none_or(is_total)
        {
            // A card may have such a name.
            return self.field(Role::Card).is_none() || self.draw(rules, rules.pockets).is_err();
        }
        let is_bare = |field: &Field| scaled(&field.text, 3).is_some() || is_date(&field.text);
        let chests = self
            .field(Role::Chests)
            .filter(|field| mark(&field.text) != Some(false));
        if self.field(Role::Balls).is_some()
            || self.field(Role::Card).is_some_and(|card| !is_bare(card))
            || chests.is_some()
        {
            return false;
        }
        if let Some(win) = self.field(Role::Win).filter(|win| win.text != "0") {
            notes.push(win.remark(note!(
                PassedOver,
                "this row has no card and no balls, so it is passed over",
                "この行にはカードも入賞番号もないので読み飛ばしました"
            )));
        }
        true
    }

    /// Refuses a quote that is never closed, and a value under no header, which commas outside quotes leave behind.
    pub fn check_shape(&self) -> Result<()> {
        if let Some(open) = self.fields.iter().find(|field| field.unclosed) {
            return Err(open.blame(error!(
                Syntax,
                "this quote is never closed", "この引用符が閉じられていません"
            )));
        }
        let is_unnamed = |field: &&Field| {
            self.columns
                .header
                .get(field.cell.column - 1)
                .is_none_or(|name| name.text.is_empty())
        };
        match self.fields.iter().skip_while(is_unnamed).filter(is_unnamed).find(|field| !field.text.is_empty()) {
            None => Ok(()),
            Some(extra) => Err(extra.blame(error!(
                Syntax,
                "{typed} is in a column with no header; a value with commas needs quotes: \"13,14,1/5,9/2/7/20\"",
                "{typed} が見出しの列からはみ出しています。カンマを含む値は \"13,14,1/5,9/2/7/20\" のように引用符で囲んでください",
                typed = quote(&extra.text)
            ))),
        }
    }

    /// A whole draw, on a wheel of so many pockets.
    pub fn draw(&self, rules: &Rules, pockets: usize) -> Result<Draw> {
        let column = self
            .columns
            .get(Role::Balls)
            .expect("a header names the balls");
        let missing = |place| {
            self.blame(
                place,
                error!(
                    Syntax,
                    "the game's balls are missing here", "入賞番号が入力されていません"
                ),
            )
        };
        let typed = |place: usize| {
            self.fields
                .get(place)
                .filter(|field| !field.text.is_empty())
                .ok_or_else(|| missing(place))
        };
        if !column.is_run() {
            return typed(column.places[0])?
                .read(|typed| whole_draw(read_draw(typed, &rules.lottas, pockets)?, rules));
        }
        let (mut balls, mut draw) = (Vec::new(), Draw::default());
        // Ball by ball, so that a fault is tied to its own cell.
        for &place in &column.places {
            draw = typed(place)?.read(|typed| {
                balls.push(count(typed, 1..=pockets as u64)? as usize);
                Draw::in_lottas_of(&rules.lottas, &balls, pockets)
            })?;
        }
        Ok(draw)
    }

    /// None if they are not recorded.
    pub fn chests(&self, width: usize) -> Result<Option<Chests>> {
        let Some(column) = self.columns.get(Role::Chests) else {
            return Ok(None);
        };
        if !column.is_run() {
            return self
                .field(Role::Chests)
                .map(|field| field.read(|typed| listed_chests(typed, width)))
                .transpose();
        }
        if column.places.len() != width {
            let error = error!(
                Mismatch,
                "the log has columns for {count} chests, but this card has {width}",
                "宝箱の列は{count}個ですが、このカードの宝箱は{width}個です",
                count = column.places.len()
            );
            return Err(self.blame(column.places[0], error));
        }
        // In Japanese an x can only stand for ×.
        let is_japanese = !self.columns.header[column.places[0]].text.is_ascii();
        let is_cross = |field: &&Field| is_japanese && key(&field.text) == "x";
        let is_won = |&place: &usize| {
            self.fields
                .get(place)
                .filter(|field| !is_cross(field))
                .map_or(Ok(false), |field| field.read(marked))
        };
        let won = gather(column.places.iter().map(is_won))?;
        Ok(Some((0..width).filter(|&column| won[column]).collect()))
    }

    pub fn medals(&self, role: Role, range: std::ops::RangeInclusive<u64>) -> Result<Option<u64>> {
        self.field(role)
            .map(|field| field.read(|typed| count(typed.trim_end_matches('枚'), range)))
            .transpose()
    }
}

fn count(typed: &str, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
    if is_date(typed) {
        Err(turned_into_date(typed))
    } else {
        whole(typed, range)
    }
}

pub fn whole_draw(draw: Draw, rules: &Rules) -> Result<Draw> {
    if draw.sizes() != rules.lottas {
        return Err(error!(
            Mismatch,
            "{draw} is not a whole draw, in lottas of {lottas}",
            "{draw} は1ゲーム分の入賞番号（ロッタは {lottas} 個）になっていません",
            lottas = join(&rules.lottas, ", ")
        ));
    }
    Ok(draw)
}

fn listed_chests(typed: &str, width: usize) -> Result<Chests> {
    let chests = read_chests(typed, width)?;
    if let Some((_, chest)) = chests
        .iter()
        .enumerate()
        .find(|&(place, chest)| chests[..place].contains(chest))
    {
        return Err(error!(
            Mismatch,
            "chest {chest} is listed twice", "宝箱 {chest} が2回あります"
        ));
    }
    Ok(chests.into_iter().map(|chest| chest - 1).collect())
}

/// Whether a cell of a chest's own column says that it was won.
fn mark(typed: &str) -> Option<bool> {
    match fold(typed).trim().to_lowercase().as_str() {
        "○" | "〇" | "◯" | "●" | "◎" | "⭕" | "o" | "✓" | "✔" | "1" | "1.0" | "true" => {
            Some(true)
        }
        "×" | "✕" | "✖" | "❌" | "0" | "0.0" | "false" => Some(false),
        // In English an x may as well be a tick.
        other => other.chars().all(is_dash).then_some(false),
    }
}

fn marked(typed: &str) -> Result<bool> {
    mark(typed).ok_or_else(|| {
        error!(
            Syntax,
            "{typed} is not a chest's mark; expected ○ or 1 for won, and nothing, × or 0 for not",
            "{typed} は読めません。獲得したら ○ か 1 を書き、獲得しなければ空欄か × か 0 にしてください",
            typed = quote(typed)
        )
    })
}
