//! What each purpose needs of a log's header, and which games it can use.

use super::header::roles::Role;
use super::header::{MONEY, WHOLE_GAMES};
use crate::error::{Error, Note, Result, error, note};
use crate::input::card::is_card_line;
use crate::input::table::TypedTable;
use crate::lang::{Lang, grouped};
use crate::study::LabelledCard;
use crate::study::log::record::{Exclusion, Log, Record};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Testing the rules takes a card and balls.
    Rules,
    /// Testing the wheel takes only balls, so no fault in another column stops it.
    Wheel,
    Cards,
    Money,
    /// Replaying takes every row that has a card and balls, even a repeat or a draw that stops early.
    Replay,
    /// The same, on a card that is given.
    ReplayOnCard,
    /// The page keeps whatever was seen.
    Keeping,
}

impl Purpose {
    /// The header names all the columns of one of these. The earlier are preferred.
    pub(super) fn headers(self) -> &'static [&'static [Role]] {
        match self {
            Purpose::Rules | Purpose::Replay => &[WHOLE_GAMES],
            Purpose::Wheel | Purpose::ReplayOnCard => &[&[Role::Balls]],
            Purpose::Cards => &[WHOLE_GAMES, &[Role::Card]],
            Purpose::Money | Purpose::Keeping => MONEY,
        }
    }

    pub(super) fn counts_money(self) -> bool {
        matches!(self, Purpose::Money | Purpose::Keeping)
    }

    /// AnimaTracker's export has balls alone.
    pub(super) fn export_in(self, table: &TypedTable) -> Option<&str> {
        let TypedTable::Text(text) = table else {
            return None;
        };
        let takes_it = matches!(
            self,
            Purpose::Wheel | Purpose::ReplayOnCard | Purpose::Keeping
        );
        (takes_it && text.trim_start().starts_with('{')).then_some(text)
    }
}

/// A spreadsheet sorts a row of balls in one click. On a small wheel chance may do the same.
fn has_sorted_draws(log: &Log) -> bool {
    const FEWEST_ORDERS: f64 = 1000.0;
    let draws = || log.games.iter().filter_map(|game| game.draw.as_ref());
    let orders: f64 = draws()
        .flat_map(|draw| (1..=draw.balls().count()).map(|ball| ball as f64))
        .product();
    let has_lottas = draws().any(|draw| draw.lottas().len() > 1);
    orders >= FEWEST_ORDERS && has_lottas && draws().all(|draw| draw.balls().is_sorted())
}

pub fn check_order_of_landing(log: &Log) -> Result<()> {
    if !has_sorted_draws(log) {
        return Ok(());
    }
    Err(error!(
        Mismatch,
        "every draw is in ascending order, so the order of landing was lost; record the balls as \
         they land",
        "入賞番号がすべて小さい順に並んでいて、入った順番が分かりません。入った順に記録してください"
    ))
}

pub fn note_on_order_of_landing(log: &Log) -> Option<Note> {
    has_sorted_draws(log).then(|| {
        note!(
            LogCaveat,
            "every draw is in ascending order, so the order of landing was probably lost, and \
             these may not be the games that were played; record the balls as they land",
            "入賞番号がすべて小さい順に並んでいるので、実際のゲームとはちがう結果になることがあります。\
             入った順に記録してください"
        )
    })
}

pub fn keep_usable(log: &mut Log, purpose: Purpose) -> Result<()> {
    let Log {
        games,
        cards,
        left_out,
        ..
    } = log;
    let mut without = |reason: Exclusion, has_it: &dyn Fn(&Record) -> bool, if_none: Error| {
        left_out.extend(
            games
                .extract_if(.., |game| has_it(game))
                .map(|game| (reason, game)),
        );
        if games.is_empty() {
            return Err(if_none);
        }
        Ok(())
    };
    let lacks_either = |game: &Record| game.card.is_none() || game.draw.is_none();
    let is_cut_short = |game: &Record| game.is_cut_short;
    match purpose {
        Purpose::Keeping => Ok(()),
        Purpose::Money => without(Exclusion::NoBet, &|game| game.bet.is_none(), no_bets()),
        Purpose::Cards => without(Exclusion::NoCard, &|game| game.card.is_none(), no_cards()),
        Purpose::Replay => without(Exclusion::NoCardOrBalls, &lacks_either, no_whole_games()),
        Purpose::ReplayOnCard => {
            without(Exclusion::NoBalls, &|game| game.draw.is_none(), no_balls())
        }
        Purpose::Rules => {
            without(Exclusion::NoCardOrBalls, &lacks_either, no_whole_games())?;
            without(Exclusion::CutShort, &is_cut_short, no_whole_draws())
        }
        Purpose::Wheel => {
            let has_positions =
                |game: &Record| game.card.is_some_and(|card| is_layout_line(&cards[card]));
            without(Exclusion::NoBalls, &|game| game.draw.is_none(), no_balls())?;
            without(Exclusion::CutShort, &is_cut_short, no_whole_draws())?;
            without(Exclusion::Positions, &has_positions, only_positions())
        }
    }?;
    if matches!(purpose, Purpose::Rules | Purpose::Replay) {
        for LabelledCard { game, label, .. } in
            games.iter().filter_map(|game| cards.get(game.card?))
        {
            game.card
                .check_numbers()
                .map_err(|error| error.within(label.origin()))?;
        }
    }
    Ok(())
}

fn no_bets() -> Error {
    error!(
        Mismatch,
        "no game has its bet recorded; fill in the column bet",
        "BET を記録したゲームがありません。「BET」の列を入力してください"
    )
}

fn no_cards() -> Error {
    error!(
        Mismatch,
        "no game has its card written down; counts or balls alone do not tell what a card pays",
        "カードを記録したゲームがありません。クリスタル数や入賞番号だけでは計算できないので、「カード」の列を入力してください"
    )
}

fn no_whole_games() -> Error {
    error!(
        Mismatch,
        "no game has both its card and its balls; fill in both for at least one",
        "カードと入賞番号がそろったゲームがありません。両方を入力してください"
    )
}

fn no_balls() -> Error {
    error!(
        Mismatch,
        "no game has its balls recorded; fill in the column balls",
        "入賞番号を記録したゲームがありません。「入賞番号」の列を入力してください"
    )
}

fn no_whole_draws() -> Error {
    error!(
        Mismatch,
        "no game has a whole draw; record every ball, as in 13,14,1/5,9/2/7/20, or correct the \
         setting lottas",
        "入賞番号が最後までそろったゲームがありません。13,14,1/5,9/2/7/20 のようにすべて記録するか、設定 lottas を直してください"
    )
}

fn only_positions() -> Error {
    error!(
        Mismatch,
        "every game is on a card with no numbers, so its balls are cells' positions and not \
         the wheel's numbers; record the numbers that were drawn, with a numbered card or none",
        "ホイールの番号を記録したゲームがありません。番号のないカードの入賞番号はマスの位置です。番号つきのカードか、カードなしで入賞番号を記録してください"
    )
}

/// On a card line with no numbers, balls are meant as cells' positions.
fn is_layout_line(card: &LabelledCard) -> bool {
    let is_line = card.label.file.is_none() && is_card_line(card.label.origin());
    is_line && !card.game.card.is_numbered()
}

/// Beside a file or a sheet with no numbers, balls are more likely the machine's own numbers.
pub fn notes_on_unnumbered(log: &Log) -> Vec<Note> {
    let first_and_count = |is_line: bool| {
        let mut games = log.games.iter().filter(|game| {
            let card = game.card.map(|card| &log.cards[card]);
            card.is_some_and(|card| {
                !card.game.card.is_numbered() && is_layout_line(card) == is_line
            })
        });
        let first = games.next()?;
        let name = |lang| first.name(lang, log.naming);
        let count = grouped(1 + games.count() as u64);
        Some((name(Lang::En), name(Lang::Ja), count))
    };
    let on_lines = first_and_count(true).map(|(english, japanese, count)| {
        note!(
            LogCaveat,
            "games on a card line with no numbers: {count}, the first on {english}; their balls \
             are read as cells' positions from the top left, not as the wheel's numbers",
            "番号のないカードの{count}ゲーム（最初は{japanese}）は、\
             入賞番号をホイールの番号ではなく、左上から数えたマスの位置として読みます"
        )
    });
    let on_others = first_and_count(false).map(|(english, japanese, count)| {
        note!(
            LogCaveat,
            "{english}: this card has no numbers, so its cells are numbered in reading order, \
             which is not how the machine's balls hit it (such games: {count})",
            "{japanese}のカードには番号がないので、左上から順に番号を付けて調べます。\
             実機の番号とは違うため、結果はあてになりません（該当は{count}ゲーム）"
        )
    });
    on_lines.into_iter().chain(on_others).collect()
}
