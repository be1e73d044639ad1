//! What the cells of a game's row hold. Where a value is optional, None means "not recorded".

use std::ops::RangeInclusive;

use super::columns::Column;
use super::marks::read_mark;
use super::roles::Role;
use super::rows::LogRow;
use crate::error::{Result, error, gather};
use crate::game::{Chests, Draw, MAX_COLOUR, MAX_CRYSTALS, MAX_SIDE, Multiple, Rules};
use crate::input::csv::Field;
use crate::input::draw::{read_chests, read_draw, read_raised};
use crate::input::odds::read_chest_odds;
use crate::input::typed::{is_dash, is_date, key, turned_into_date, whole};
use crate::lang::{join, quote};
use crate::study::check::UNSEEN;
use crate::study::{MAX_BET, MAX_MEDALS};

/// A date is kept as text, up to this many characters.
const LONGEST_DATE: usize = 40;

impl LogRow<'_> {
    /// The draw, on a wheel of so many pockets. If any of it is typed, all of it must be.
    pub fn draw(&self, rules: &Rules, pockets: usize) -> Result<Option<Draw>> {
        match self.columns.get(Role::Balls) {
            Some(column) if self.has(Role::Balls) => {
                self.typed_draw(column, rules, pockets).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn typed_draw(&self, column: &Column, rules: &Rules, pockets: usize) -> Result<Draw> {
        if !column.is_run() {
            let field = self.balls_at(column.places[0])?;
            return field
                .read(|typed| whole_draw(read_draw(typed, &rules.lottas, pockets)?, rules));
        }
        let mut balls = Vec::new();
        let mut draw = Draw::default();
        // The draw is checked after each ball, so that a fault is tied to its own cell.
        for &place in &column.places {
            draw = self.balls_at(place)?.read(|typed| {
                balls.push(count(typed, 1..=pockets as u64)? as usize);
                Draw::in_lottas_of(&rules.lottas, &balls, pockets)
            })?;
        }
        Ok(draw)
    }

    fn balls_at(&self, place: usize) -> Result<&Field> {
        self.typed_at(place).ok_or_else(|| {
            let error = error!(
                Syntax,
                "this game's balls are missing; type them as in 13,14,1/5,9/2/7/20",
                "入賞番号がありません。13,14,1/5,9/2/7/20 のように入力してください"
            );
            self.blame(place, error)
        })
    }

    /// The chests that were won, on a card of this width, if that is known.
    pub fn chests(&self, width: Option<usize>) -> Result<Option<Chests>> {
        match self.columns.get(Role::Chests) {
            Some(column) if column.is_run() => {
                let width = width.unwrap_or(column.places.len().min(MAX_SIDE));
                self.marked_chests(column, width).map(Some)
            }
            _ => self.read(Role::Chests, |typed| {
                listed_chests(typed, width.unwrap_or(MAX_SIDE))
            }),
        }
    }

    fn marked_chests(&self, run: &Column, width: usize) -> Result<Chests> {
        if run.places.len() != width {
            let error = error!(
                Mismatch,
                "the log has columns for {count} chests, but this card has {width}; give each \
                 chest one column",
                "宝箱の列は{count}個ですが、このカードの宝箱は{width}個です。\
                 宝箱1個につき1列にしてください",
                count = run.places.len()
            );
            return Err(self.blame(run.places[0], error));
        }
        let is_japanese = !self.columns.heading(run).text.is_ascii();
        let is_won = |&place: &usize| match self.fields.get(place) {
            None => Ok(false),
            // In Japanese an x can only stand for ×.
            Some(field) if is_japanese && key(&field.text) == "x" => Ok(false),
            Some(field) => field.read(read_mark),
        };
        let won = gather(run.places.iter().map(is_won))?;
        Ok((0..width).filter(|&chest| won[chest]).collect())
    }

    /// The chests that the odds-ups raised, from 1.
    pub fn raised(&self, width: usize) -> Result<Option<Vec<usize>>> {
        let raised = self.read(Role::Raised, |typed| read_raised(typed, width))?;
        // A lone `?` may as well mean that the player does not know if there was an odds-up.
        Ok(raised.filter(|raised| raised[..] != [UNSEEN]))
    }

    /// The odds that every chest showed at the end, on a card of this width, if that is known.
    pub fn chest_odds(&self, width: Option<usize>) -> Result<Option<Vec<Multiple>>> {
        let odds = self.read(Role::ChestOdds, |typed| {
            // A dash is how a player marks odds that went unseen.
            if typed.chars().all(is_dash) {
                return Ok(None);
            }
            let odds = read_chest_odds(typed)?;
            let width = width.unwrap_or(odds.len().clamp(1, MAX_SIDE));
            if odds.len() != width {
                return Err(error!(
                    Mismatch,
                    "{typed} should give the odds of all {width} chests, won or not",
                    "{typed} には、獲得しなかったものも含めて宝箱{width}個すべてのオッズが必要です",
                    typed = quote(typed)
                ));
            }
            Ok(Some(odds))
        })?;
        Ok(odds.flatten())
    }

    pub fn bet(&self) -> Result<Option<u64>> {
        self.read(Role::Bet, |typed| medals(typed, 1..=MAX_BET))
    }

    pub fn win(&self) -> Result<Option<u64>> {
        self.read(Role::Win, |typed| {
            if !self.has(Role::Bet) {
                return Err(error!(
                    Mismatch,
                    "the win {typed} has no bet; fill in the column bet",
                    "WIN {typed} の BET がありません。BET も入力してください",
                    typed = quote(typed)
                ));
            }
            medals(typed, 0..=MAX_MEDALS)
        })
    }

    pub fn crystals(&self) -> Result<Option<u64>> {
        self.read(Role::Crystals, |typed| {
            count(typed.trim_end_matches('個'), 1..=MAX_CRYSTALS as u64)
        })
    }

    pub fn colours(&self) -> Result<Option<u64>> {
        self.read(Role::Colours, |typed| {
            count(typed.trim_end_matches('色'), 1..=u64::from(MAX_COLOUR))
        })
    }

    pub fn date(&self) -> Option<String> {
        let field = self.field(Role::Date)?;
        Some(field.text.chars().take(LONGEST_DATE).collect())
    }

    /// Reads a role's cell, if something is typed in it, and ties any error to that cell.
    fn read<T>(&self, role: Role, reader: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        match self.field(role) {
            Some(field) => field.read(reader).map(Some),
            None => Ok(None),
        }
    }
}

fn medals(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    count(typed.trim_end_matches('枚'), range)
}

fn count(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    if is_date(typed) {
        return Err(turned_into_date(typed));
    }
    whole(typed, range)
}

pub fn whole_draw(draw: Draw, rules: &Rules) -> Result<Draw> {
    if draw.sizes() != rules.lottas {
        return Err(error!(
            Mismatch,
            "{draw} is not a whole draw; expected lottas of {lottas} balls",
            "{draw} は1ゲーム分の入賞番号になっていません。\
             ロッタごとに {lottas} 個ずつ入力してください",
            lottas = join(&rules.lottas, ", ")
        ));
    }
    Ok(draw)
}

fn listed_chests(typed: &str, width: usize) -> Result<Chests> {
    let chests = read_chests(typed, width)?;
    for (place, chest) in chests.iter().enumerate() {
        if chests[..place].contains(chest) {
            return Err(error!(
                Mismatch,
                "chest {chest} is listed twice; list each chest once",
                "宝箱 {chest} が2回あります。1回だけ書いてください"
            ));
        }
    }
    Ok(chests.into_iter().map(|chest| chest - 1).collect())
}
