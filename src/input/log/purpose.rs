//! Reads a log for a purpose: what it needs of the header, and which games it can use.

use super::cards::{CardFiles, Shelf};
use super::header::{MONEY, WHOLE_GAMES, check_columns};
use super::left_out::{LeftOut, Reason};
use super::once::games_once;
use super::reader::Reader;
use super::roles::Role;
use crate::error::{Error, Note, Result, error, note};
use crate::game::Rules;
use crate::input::card::is_card_line;
use crate::input::document::Document;
use crate::input::source::Source;
use crate::input::table::Table;
use crate::input::workbook::Sheet;
use crate::lang::{Lang, grouped};
use crate::study::LabelledCard;
use crate::study::record::{Log, Naming, Record};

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

    /// AnimaTracker's export has balls alone.
    pub(super) fn export_in(self, table: &Table) -> Option<&str> {
        let Table::Text(text) = table else {
            return None;
        };
        let takes_it = matches!(
            self,
            Purpose::Wheel | Purpose::ReplayOnCard | Purpose::Keeping
        );
        (takes_it && text.trim_start().starts_with('{')).then_some(text)
    }
}

/// The tables of one log.
pub struct LogFile<'a> {
    sources: Vec<&'a Source>,
    /// Those of its workbook, which its rows may name as cards.
    sheets: &'a [Sheet],
    naming: Naming,
    /// Names the sheets that may hold more games.
    on_unused: Option<Note>,
}

impl<'a> LogFile<'a> {
    /// The sheet that is named, or else the document's log.
    pub fn within(document: &'a Document, sheet: Option<&str>) -> Result<LogFile<'a>> {
        let mut sources: Vec<&Source> = document.logs().collect();
        if sheet.is_some() || sources.is_empty() {
            sources = vec![document.log(sheet)?];
        }
        Ok(LogFile {
            sources,
            sheets: document.sheets(),
            naming: Naming::ByLine,
            on_unused: sheet
                .is_none()
                .then(|| document.unused_sheets_note())
                .flatten(),
        })
    }

    /// The page's games, whose player sees no lines.
    pub fn of_entries(source: &'a Source) -> LogFile<'a> {
        LogFile {
            sources: vec![source],
            sheets: &[],
            naming: Naming::ByDate,
            on_unused: None,
        }
    }

    /// Each game that serves the purpose, once. There is at least one.
    pub fn read(&self, purpose: Purpose, files: &mut dyn CardFiles, rules: &Rules) -> Result<Log> {
        let first = self.sources[0];
        if purpose != Purpose::Keeping && purpose.export_in(&first.table).is_none() {
            let tables: Vec<&Table> = self.sources.iter().map(|source| &source.table).collect();
            check_columns(&tables, purpose.headers()).map_err(|error| first.blame(error))?;
        }
        let mut reader = Reader::new(Shelf::new(rules, self.sheets, files), purpose, rules);
        for source in &self.sources {
            reader.read(source, self.name_of(source))?;
        }
        let (mut log, mut left_out) = reader.finish();
        log.naming = self.naming;
        let notes = keep_for(purpose, &mut log, &mut left_out, rules);
        let mut notes = notes.map_err(|error| first.blame(error))?;
        // These are about the whole log, and not about the first of several sheets.
        if self.sources.len() == 1 {
            notes = notes.into_iter().map(|note| first.remark(note)).collect();
        }
        notes.extend(self.on_unused.clone());
        log.notes.splice(..0, notes);
        log.left_out = left_out.total();
        Ok(log)
    }

    /// Only the sheets of a log that has several need their names.
    fn name_of(&self, source: &Source) -> Option<&str> {
        let mut sheets = self.sheets.iter().filter(|_| self.sources.len() > 1);
        let own = sheets.find(|sheet| std::ptr::eq(&sheet.source, source))?;
        Some(&own.name)
    }
}

/// Leaves each game that serves the purpose once, and gives the notes on the others.
fn keep_for(
    purpose: Purpose,
    log: &mut Log,
    left_out: &mut LeftOut,
    rules: &Rules,
) -> Result<Vec<Note>> {
    if log.games.is_empty() && left_out.total() == 0 {
        return Err(no_games());
    }
    keep_usable(log, purpose, left_out)?;
    let on_repeats = match purpose {
        Purpose::Replay | Purpose::ReplayOnCard => Vec::new(),
        _ => games_once(log, purpose, rules, left_out),
    };
    let mut notes = Vec::from_iter(left_out.note(log.games.len(), log.naming));
    notes.extend(on_repeats);
    if purpose == Purpose::Rules {
        check_order_of_landing(log)?;
    }
    if matches!(purpose, Purpose::Rules | Purpose::Replay) {
        notes.extend(notes_on_unnumbered(log));
    }
    Ok(notes)
}

/// A spreadsheet sorts a row of balls in one click. On a small wheel chance may do the same.
fn check_order_of_landing(log: &Log) -> Result<()> {
    const FEWEST_ORDERS: f64 = 1000.0;
    let draws = || log.games.iter().filter_map(|game| game.draw.as_ref());
    let orders: f64 = draws()
        .flat_map(|draw| (1..=draw.balls().count()).map(|ball| ball as f64))
        .product();
    let has_lottas = draws().any(|draw| draw.lottas().len() > 1);
    if orders < FEWEST_ORDERS || !has_lottas || !draws().all(|draw| draw.balls().is_sorted()) {
        return Ok(());
    }
    Err(error!(
        Mismatch,
        "every draw is in ascending order, so the order of landing was lost; record the balls as \
         they land",
        "入賞番号がすべて小さい順に並んでいて、入った順番が分かりません。入った順に記録してください"
    ))
}

fn no_games() -> Error {
    error!(
        Syntax,
        "there are no games below the header; type one game in each row",
        "見出しの下にゲームの記録がありません。1行に1ゲームずつ入力してください"
    )
}

fn keep_usable(log: &mut Log, purpose: Purpose, left_out: &mut LeftOut) -> Result<()> {
    let Log { games, cards, .. } = log;
    let mut without = |reason: Reason, has_it: &dyn Fn(&Record) -> bool, if_none: Error| {
        left_out.take(games, reason, has_it);
        if games.is_empty() {
            return Err(if_none);
        }
        Ok(())
    };
    let lacks_either = |game: &Record| game.card.is_none() || game.draw.is_none();
    let is_cut_short = |game: &Record| game.is_cut_short;
    match purpose {
        Purpose::Keeping => Ok(()),
        Purpose::Money => without(Reason::NoBet, &|game| game.bet.is_none(), no_bets()),
        Purpose::Cards => without(Reason::NoCard, &|game| game.card.is_none(), no_cards()),
        Purpose::Replay => without(Reason::NoCardOrBalls, &lacks_either, no_whole_games()),
        Purpose::ReplayOnCard => without(Reason::NoBalls, &|game| game.draw.is_none(), no_balls()),
        Purpose::Rules => {
            without(Reason::NoCardOrBalls, &lacks_either, no_whole_games())?;
            without(Reason::CutShort, &is_cut_short, no_whole_draws())
        }
        Purpose::Wheel => {
            let has_positions =
                |game: &Record| game.card.is_some_and(|card| is_layout_line(&cards[card]));
            without(Reason::NoBalls, &|game| game.draw.is_none(), no_balls())?;
            without(Reason::CutShort, &is_cut_short, no_whole_draws())?;
            without(Reason::Positions, &has_positions, only_positions())
        }
    }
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
fn notes_on_unnumbered(log: &Log) -> Vec<Note> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::NoFiles;

    const CARDS: [&str; 3] = ["RRG/RGG/BBB", "RGG/RRG/BBB", "BBB/RGG/RRG"];

    fn games(log: &str, purpose: Purpose) -> Vec<Record> {
        let document = Document::Text(Source::typed(log));
        let file = LogFile::within(&document, None).unwrap();
        let log = file.read(purpose, &mut NoFiles, &Rules::default());
        log.unwrap().games
    }

    fn count_cards(log: &str) -> usize {
        games(log, Purpose::Cards).len()
    }

    #[test]
    fn cards_without_balls_are_repeats_only_as_a_dated_run() {
        let on = |date: &str| CARDS.map(|card| format!("{date},{card}\n")).concat();
        let log = |rows: [String; 2]| format!("date,card\n{}", rows.concat());
        assert_eq!(count_cards(&log([on("May 1"), on("May 1")])), 3);
        assert_eq!(count_cards(&log([on("May 1"), on("May 2")])), 6);
        assert_eq!(count_cards(&log([on(""), on("")])), 6);
        let one_card = format!("May 1,{}\n", CARDS[0]).repeat(5);
        assert_eq!(count_cards(&log([one_card.clone(), one_card])), 10);
    }

    #[test]
    fn a_header_needs_only_its_cards() {
        let log = format!("card\n{}\n", CARDS.join("\n"));
        assert!(crate::input::log::has_log_header(
            &Source::typed(&log).table
        ));
        assert_eq!(count_cards(&log.repeat(2)), 6);
    }

    #[test]
    fn a_row_of_counts_is_given_whole() {
        let log = "date,crystals,colours,bet,win\nMay 1,11,4,10,2\n";
        let game = &games(log, Purpose::Keeping)[0];
        assert_eq!((game.crystals, game.colours), (Some(11), Some(4)));
        assert_eq!((game.bet, game.win), (Some(10), Some(2)));
        assert_eq!(game.date.as_deref(), Some("May 1"));
    }
}
