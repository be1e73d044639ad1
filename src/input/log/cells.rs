//! Reads each column of a game's row into its record.

use std::ops::RangeInclusive;

use super::columns::Column;
use super::marks::read_mark;
use super::roles::Role;
use super::rows::LogRow;
use crate::error::{Result, error, gather};
use crate::game::{Chests, Draw, Game, MAX_COLOUR, MAX_CRYSTALS, MAX_SIDE, Rules};
use crate::input::draw::{read_chests, read_draw, read_raised};
use crate::input::odds::read_chest_odds;
use crate::input::table::Cell;
use crate::input::typed::{is_dash, is_date, key, turned_into_date, whole};
use crate::lang::{join, quote};
use crate::study::record::{Record, UNSEEN};
use crate::study::{MAX_BET, MAX_MEDALS};

/// A date is kept as text, up to this many characters.
const LONGEST_DATE: usize = 40;

/// If any of the draw is typed, all of it must be.
pub fn balls(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let Some(column) = row
        .columns
        .get(Role::Balls)
        .filter(|_| row.has(Role::Balls))
    else {
        return Ok(());
    };
    let rules = row.rules;
    let pockets = row.card.map_or(rules.pockets, Game::pockets);
    if !column.is_run() {
        let read = |typed: &str| whole_draw(read_draw(typed, &rules.lottas, pockets)?, rules);
        game.draw = row.read(Role::Balls, read)?;
        return Ok(());
    }
    let mut balls = Vec::new();
    // The draw is checked after each ball, so that a fault is tied to its own cell.
    for &place in &column.places {
        game.draw = Some(ball_at(row, place)?.read(|typed| {
            balls.push(count(typed, 1..=pockets as u64)? as usize);
            Draw::in_lottas_of(&rules.lottas, &balls, pockets)
        })?);
    }
    Ok(())
}

fn ball_at<'a>(row: &LogRow<'a>, place: usize) -> Result<&'a Cell> {
    row.typed_at(place).ok_or_else(|| {
        let error = error!(
            Syntax,
            "this game's balls are missing; type them as in 13,14,1/5,9/2/7/20",
            "入賞番号がありません。13,14,1/5,9/2/7/20 のように入力してください"
        );
        row.blame(place, error)
    })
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

pub fn bet(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    game.bet = row.read(Role::Bet, |typed| medals(typed, 1..=MAX_BET))?;
    Ok(())
}

pub fn win(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    game.win = row.read(Role::Win, |typed| {
        if !row.has(Role::Bet) {
            return Err(error!(
                Mismatch,
                "the win {typed} has no bet; fill in the column bet",
                "WIN {typed} の BET がありません。BET も入力してください",
                typed = quote(typed)
            ));
        }
        medals(typed, 0..=MAX_MEDALS)
    })?;
    Ok(())
}

fn medals(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    count(typed.trim_end_matches('枚'), range)
}

pub fn chests(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let width = row.card.map(Game::width);
    let Some(run) = row
        .columns
        .get(Role::Chests)
        .filter(|column| column.is_run())
    else {
        let read = |typed: &str| listed_chests(typed, width.unwrap_or(MAX_SIDE));
        game.chests = row.read(Role::Chests, read)?;
        return Ok(());
    };
    let won = marked_chests(row, run, width.unwrap_or(run.places.len().min(MAX_SIDE)))?;
    // Only a chest pays, so empty columns beside a win cannot mean that none was won.
    let is_unrecorded = !row.has(Role::Chests) && matches!(game.win, Some(1..));
    game.chests = (!is_unrecorded).then_some(won);
    Ok(())
}

fn marked_chests(row: &LogRow<'_>, run: &Column, width: usize) -> Result<Chests> {
    if run.places.len() != width {
        let error = error!(
            Mismatch,
            "the log has columns for {count} chests, but this card has {width}; give each \
             chest one column",
            "宝箱の列は{count}個ですが、このカードの宝箱は{width}個です。\
             宝箱1個につき1列にしてください",
            count = run.places.len()
        );
        return Err(row.blame(run.places[0], error));
    }
    let is_japanese = !row.columns.heading_of(Role::Chests).is_ascii();
    let is_won = |&place: &usize| match row.cells.get(place) {
        None => Ok(false),
        // In Japanese an x can only stand for ×.
        Some(cell) if is_japanese && key(&cell.text) == "x" => Ok(false),
        Some(cell) => cell.read(read_mark),
    };
    let won = gather(run.places.iter().map(is_won))?;
    Ok((0..width).filter(|&chest| won[chest]).collect())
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

pub fn raised(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let width = row.card.map_or(MAX_SIDE, Game::width);
    let raised = row.read(Role::Raised, |typed| read_raised(typed, width))?;
    // A lone `?` may as well mean that the player does not know if there was an odds-up.
    game.raised = raised.filter(|raised| raised[..] != [UNSEEN]);
    Ok(())
}

pub fn chest_odds(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let odds = row.read(Role::ChestOdds, |typed| {
        // A dash is how a player marks odds that went unseen.
        if typed.chars().all(is_dash) {
            return Ok(None);
        }
        let odds = read_chest_odds(typed)?;
        let width = row.card.map_or(odds.len().clamp(1, MAX_SIDE), Game::width);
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
    game.chest_odds = odds.flatten();
    Ok(())
}

pub fn crystals(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let read = |typed: &str| count(typed.trim_end_matches('個'), 1..=MAX_CRYSTALS as u64);
    game.crystals = row.read(Role::Crystals, read)?;
    Ok(())
}

pub fn colours(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let read = |typed: &str| count(typed.trim_end_matches('色'), 1..=u64::from(MAX_COLOUR));
    game.colours = row.read(Role::Colours, read)?;
    Ok(())
}

pub fn date(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let read = |typed: &str| Ok(typed.chars().take(LONGEST_DATE).collect());
    game.date = row.read(Role::Date, read)?;
    Ok(())
}

fn count(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    if is_date(typed) {
        return Err(turned_into_date(typed));
    }
    whole(typed, range)
}
