//! Reads each column of a game's row into its record.

use super::marks::read_mark;
use super::money;
use super::money::is_nothing;
use super::{LogRow, count};
use crate::error::{Error, Result, error, gather};
use crate::game::{
    Chests, Draw, Falling, Game, MAX_COLOUR, MAX_CRYSTALS, MAX_LOTTA, MAX_SIDE, Reading, Rules,
    play_draw,
};
use crate::input::log::header::columns::Column;
use crate::input::log::header::roles::Role;
use crate::input::table::TypedCell;
use crate::input::typed::draw::{read_chests, read_draw, read_raised};
use crate::input::typed::odds::read_chest_odds;
use crate::input::typed::{fold, is_dash, key};
use crate::lang::{join, quote};
use crate::study::log::record::{Record, UNSEEN};

/// Puts what the row holds in a column into its record.
pub fn read(role: Role, row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    match role {
        // The reader finds the card first, since the other cells are read against it.
        Role::Card => Ok(()),
        Role::Balls => balls(row, game),
        Role::Bet => money::bet(row, game),
        Role::Win => money::win(row, game),
        Role::Net => money::net(row, game),
        Role::Chests => chests(row, game),
        Role::Raised => raised(row, game),
        // These depend on the rows above.
        Role::Date | Role::Time => Ok(()),
        Role::ChestOdds => chest_odds(row, game),
        Role::Crystals => crystals(row, game),
        Role::Colours => colours(row, game),
        Role::Id => {
            game.id = game_id(row);
            Ok(())
        }
    }
}

pub fn has_whole_draw(row: &LogRow<'_>) -> bool {
    let mut game = Record::default();
    balls(row, &mut game).is_ok() && game.draw.is_some() && !game.is_cut_short
}

/// A draw may stop early, but may not skip a ball.
fn balls(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let Some((column, first)) = row.columns.get(Role::Balls).zip(row.cell(Role::Balls)) else {
        return Ok(());
    };
    let lottas = &row.rules.lottas;
    let pockets = row.card.map_or(row.rules.pockets, Game::pockets);
    // The page's export gives each game an id, and may hold games from before the lottas changed.
    let may_have_own_lottas = row.is_for_keeping && game_id(row).is_some();
    let draw = if column.is_run() {
        run_of_balls(row, column, pockets)?
    } else if is_nothing(&first.text) {
        return Ok(());
    } else {
        first.read(|typed| match read_draw(typed, lottas, pockets) {
            Err(_) if may_have_own_lottas => read_draw(typed, &[MAX_LOTTA], pockets),
            read => read,
        })?
    };
    let fits = draw.parted(lottas).is_ok();
    if !fits && !may_have_own_lottas {
        return Err(first.blame(not_whole(&draw, row.rules)));
    }
    let ends_early = fits && draw.sizes() != *lottas;
    game.is_cut_short = ends_early && !row.card.is_some_and(|card| may_clear(card, &draw));
    game.draw = Some(draw).filter(|draw| !draw.is_empty());
    Ok(())
}

/// How crystals fall is assumed, so a full clear under either reading will do.
fn may_clear(card: &Game, draw: &Draw) -> bool {
    Falling::ALL.iter().any(|&falling| {
        let reading = Reading {
            falling,
            ..Reading::of(&card.rules)
        };
        play_draw(&card.under(reading), draw).ending().full_clear
    })
}

fn run_of_balls(row: &LogRow<'_>, run: &Column, pockets: usize) -> Result<Draw> {
    let is_ball = |&place: &usize| {
        row.typed_at(place)
            .is_some_and(|cell| !is_nothing(&cell.text))
    };
    let landed = run
        .places
        .iter()
        .rposition(is_ball)
        .map_or(0, |last| last + 1);
    let mut balls = Vec::new();
    let mut draw = Draw::default();
    // The draw is checked after each ball, so that a fault is tied to its own cell.
    for &place in &run.places[..landed] {
        draw = ball_at(row, place)?.read(|typed| {
            balls.push(count(typed, 1..=pockets as u64)? as usize);
            Draw::in_lottas_of(&row.rules.lottas, &balls, pockets)
        })?;
    }
    Ok(draw)
}

fn ball_at<'a>(row: &LogRow<'a>, place: usize) -> Result<&'a TypedCell> {
    row.typed_at(place).ok_or_else(|| {
        let error = error!(
            Syntax,
            "this game's balls are missing; type them as in 13,14,1/5,9/2/7/20",
            "入賞番号がありません。13,14,1/5,9/2/7/20 のように入力してください"
        );
        row.blame(place, error)
    })
}

pub fn not_whole(draw: &Draw, rules: &Rules) -> Error {
    error!(
        Mismatch,
        "{draw} is not a whole draw; expected lottas of {lottas} balls",
        "{draw} は1ゲーム分の入賞番号になっていません。\
         ロッタごとに {lottas} 個ずつ入力してください",
        lottas = join(&rules.lottas, ", ")
    )
}

/// Only a chest pays, so a game that says in so many words that it won none has won nothing.
fn chests(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    game.chests = chests_won(row, game.win)?;
    // A box that is not ticked is only empty.
    let is_said = row
        .cell(Role::Chests)
        .is_some_and(|cell| key(&cell.text) != "false");
    let records_wins = [Role::Win, Role::Net]
        .iter()
        .any(|&role| row.columns.get(role).is_some());
    if is_said && records_wins && game.bet.is_some() && game.chests.is_some_and(Chests::is_empty) {
        game.win.get_or_insert(0);
    }
    Ok(())
}

fn chests_won(row: &LogRow<'_>, win: Option<u64>) -> Result<Option<Chests>> {
    let width = row.card.map(Game::width);
    let Some(run) = row
        .columns
        .get(Role::Chests)
        .filter(|column| column.is_run())
    else {
        let read = |typed: &str| listed_chests(typed, width.unwrap_or(MAX_SIDE));
        return row.read(Role::Chests, read);
    };
    let won = marked_chests(row, run, width.unwrap_or(run.places.len().min(MAX_SIDE)))?;
    // Empty columns beside a win cannot mean that no chest was won.
    let is_unrecorded = !row.has(Role::Chests) && matches!(win, Some(1..));
    Ok((!is_unrecorded).then_some(won))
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
    if is_nothing(typed) {
        return Ok(Chests::default());
    }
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

fn raised(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let width = row.card.map_or(MAX_SIDE, Game::width);
    let raised = row.read(Role::Raised, |typed| read_raised(typed, width))?;
    // A lone `?` may as well mean that the player does not know if there was an odds-up.
    game.raised = raised.filter(|raised| raised[..] != [UNSEEN]);
    Ok(())
}

fn chest_odds(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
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

fn crystals(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let read = |typed: &str| count(typed.trim_end_matches('個'), 1..=MAX_CRYSTALS as u64);
    game.crystals = row.read(Role::Crystals, read)?;
    Ok(())
}

fn colours(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let read = |typed: &str| count(typed.trim_end_matches('色'), 1..=u64::from(MAX_COLOUR));
    game.colours = row.read(Role::Colours, read)?;
    Ok(())
}

/// Only the page's own count, since a player's numbers may start again each day.
pub fn game_id(row: &LogRow<'_>) -> Option<String> {
    let is_ours = |id: &String| {
        let own = id.strip_prefix("mm-").unwrap_or_default();
        !own.is_empty() && own.chars().all(|c| c.is_ascii_alphanumeric())
    };
    row.cell(Role::Id)
        .map(|cell| fold(&cell.text))
        .filter(is_ours)
}
