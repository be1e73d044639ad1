//! What each use of a log takes from it, and what it says of the rows that it cannot use.

use rustc_hash::FxHashMap;

use super::cards::{CardFiles, NoFiles};
use super::games::{read_rows, read_rows_if_any};
use super::gathered::no_games;
use super::header::{ANYTHING_SEEN, WHOLE_GAMES};
use super::once::{cards_once, games_once};
use super::roles::Role;
use super::seen::{SeenGame, SeenLog};
use crate::error::{Note, Result, error, note};
use crate::game::Rules;
use crate::input::card::is_card_line;
use crate::input::document::Document;
use crate::input::source::Source;
use crate::input::workbook::Sheet;
use crate::lang::{Lang, grouped, tr};
use crate::study::LabelledCard;
use crate::study::check::{Log, Played, Naming};

/// Each game that has a card and balls, once. `sheets` are those of the log's own workbook.
pub fn read_log(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Log> {
    read_log_named(Naming::ByLine, source, sheets, files, rules, notes)
}

/// The same, with a choice of how its notes and reports point to a game.
pub fn read_log_named(
    naming: Naming,
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Log> {
    let mut seen = read_rows(&[WHOLE_GAMES], source, sheets, files, rules, notes)?;
    let earlier_notes = notes.len();
    let mut log = source.tied(notes, |notes| {
        seen.keep_whole_games(notes)?;
        seen.games = games_once(seen.games, &seen.cards, rules, naming, notes);
        let log = Log {
            naming,
            ..seen.into_log()
        };
        notes.extend(notes_on_unnumbered(&log));
        Ok(log)
    })?;
    log.caveats.extend_from_slice(&notes[earlier_notes..]);
    Ok(log)
}

/// The card of each game that has one, with repeated games counted once.
pub fn read_logged_cards(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Vec<LabelledCard>> {
    let headers = [WHOLE_GAMES, &[Role::Card]];
    let mut seen = read_rows(&headers, source, sheets, files, rules, notes)?;
    source.tied(notes, |notes| {
        seen.keep_games_with_cards(notes)?;
        let games = games_once(seen.games, &seen.cards, rules, Naming::ByLine, notes);
        let games = cards_once(games, &seen.cards, notes);
        let places = games.iter().filter_map(|game| game.card);
        Ok(places.map(|place| seen.cards[place].clone()).collect())
    })
}

/// Every row, repeats too, for a caller that keeps the rows rather than counts them.
pub fn read_seen(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<SeenLog> {
    read_rows(ANYTHING_SEEN, source, sheets, files, rules, notes)
}

/// Each game of a file once, whatever was seen of it. A workbook may have a sheet for each month,
/// and some of those may still be empty.
pub fn read_every_sheet(
    document: &Document,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<SeenLog> {
    let mut sources: Vec<&Source> = document.logs().collect();
    if sources.is_empty() {
        sources.push(document.log(None)?);
    }
    let sheets = document.sheets();
    let mut seen = SeenLog::default();
    for source in sources {
        seen.append(read_rows_if_any(
            ANYTHING_SEEN,
            source,
            sheets,
            &mut NoFiles,
            rules,
            notes,
        )?);
    }
    if seen.games.is_empty() {
        return Err(no_games());
    }
    let games = games_once(seen.games, &seen.cards, rules, Naming::ByLine, notes);
    seen.games = cards_once(games, &seen.cards, notes);
    Ok(seen)
}

impl SeenLog {
    /// Leaves out the rows that lack a card or balls, and refuses a log that has no others.
    pub fn keep_whole_games(&mut self, notes: &mut Vec<Note>) -> Result<()> {
        let left_out = self.keep(SeenGame::is_whole);
        if self.games.is_empty() {
            return Err(error!(
                Mismatch,
                "no game has both its card and its balls; fill in both for at least one",
                "カードと入賞番号がそろったゲームがありません。両方を入力してください"
            ));
        }
        if left_out > 0 {
            notes.push(note!(
                LogCaveat,
                "games left out because they lack a card or balls: {count}",
                "カードか入賞番号の記録がない{count}ゲームは除きました",
                count = grouped(left_out)
            ));
        }
        Ok(())
    }

    fn keep_games_with_cards(&mut self, notes: &mut Vec<Note>) -> Result<()> {
        let left_out = self.keep(|game| game.card.is_some());
        if self.games.is_empty() {
            return Err(error!(
                Mismatch,
                "no game has its card written down; counts or balls alone do not tell what a card pays",
                "カードを記録したゲームがありません。クリスタル数や入賞番号だけでは計算できないので、「カード」の列を入力してください"
            ));
        }
        if left_out > 0 {
            notes.push(note!(
                LogCaveat,
                "games left out because their card is not written down: {count}",
                "カードの記録がない{count}ゲームは除きました",
                count = grouped(left_out)
            ));
        }
        Ok(())
    }

    /// Gives the count of the games that were left out.
    fn keep(&mut self, is_usable: impl Fn(&SeenGame) -> bool) -> u64 {
        let all = self.games.len();
        self.games.retain(is_usable);
        (all - self.games.len()) as u64
    }

    /// The whole games, and only their cards, so that no other card's caveats reach a report.
    pub fn into_log(self) -> Log {
        let mut log = Log {
            caveats: self.caveats,
            ..Log::default()
        };
        let mut new_places = FxHashMap::default();
        for mut game in self.games.into_iter().filter_map(SeenGame::into_whole) {
            game.card = *new_places.entry(game.card).or_insert_with(|| {
                log.cards.push(self.cards[game.card].clone());
                log.cards.len() - 1
            });
            log.games.push(game);
        }
        log
    }
}

/// Balls on a card with no numbers are cells' positions. That is how a card line is meant, but
/// beside a file or a sheet they are more likely the machine's own numbers.
fn notes_on_unnumbered(log: &Log) -> Vec<Note> {
    let mut on_card_lines = Vec::new();
    let mut on_others = Vec::new();
    for game in &log.games {
        let card = &log.cards[game.card];
        if card.game.card.is_numbered() {
            continue;
        }
        if card.label.file.is_none() && is_card_line(card.label.origin()) {
            on_card_lines.push(game);
        } else {
            on_others.push(game);
        }
    }
    let mut notes = Vec::new();
    if let Some(first) = on_card_lines.first() {
        let english = name(Lang::En, first, log.naming);
        let japanese = name(Lang::Ja, first, log.naming);
        notes.push(note!(
            LogCaveat,
            "games on a card line with no numbers: {count}, the first on {english}; their balls \
             are read as cells' positions from the top left, not as the wheel's numbers",
            "番号のないカードの{count}ゲーム（最初は{japanese}）は、\
             入賞番号をホイールの番号ではなく、左上から数えたマスの位置として読みます",
            count = grouped(on_card_lines.len() as u64)
        ));
    }
    if let Some(first) = on_others.first() {
        let english = name(Lang::En, first, log.naming);
        let japanese = name(Lang::Ja, first, log.naming);
        notes.push(note!(
            LogCaveat,
            "{english}: this card has no numbers, so its cells are numbered in reading order, \
             which is not how the machine's balls hit it (such games: {count})",
            "{japanese}のカードには番号がないので、左上から順に番号を付けて調べます。\
             実機の番号とは違うため、結果はあてになりません（該当は{count}ゲーム）",
            count = grouped(on_others.len() as u64)
        ));
    }
    notes
}

fn name(lang: Lang, game: &Played, naming: Naming) -> String {
    match naming {
        Naming::ByLine => tr!(lang, "line {line}", "{line}行目", line = game.line),
        Naming::ByDate => game.date.clone().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::NoFiles;

    const CARDS: [&str; 3] = ["RRG/RGG/BBB", "RGG/RRG/BBB", "BBB/RGG/RRG"];

    fn count_cards(log: &str) -> usize {
        let source = Source::typed(log);
        let cards = read_logged_cards(
            &source,
            &[],
            &mut NoFiles,
            &Rules::default(),
            &mut Vec::new(),
        );
        cards.unwrap().len()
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
        let source = Source::typed("date,crystals,colours,bet,win\nMay 1,11,4,10,2\n");
        let log = read_seen(
            &source,
            &[],
            &mut NoFiles,
            &Rules::default(),
            &mut Vec::new(),
        );
        let game = &log.unwrap().games[0];
        assert_eq!((game.crystals, game.colours), (Some(11), Some(4)));
        assert_eq!((game.bet, game.win), (Some(10), Some(2)));
        assert_eq!(game.date.as_deref(), Some("May 1"));
    }
}
