//! The one way into a log.

use super::cards::{CardFiles, Shelf};
use super::header::check_columns;
use super::left_out::LeftOut;
use super::once::games_once;
use super::purpose::{Purpose, check_order_of_landing, keep_usable, notes_on_unnumbered};
use super::reader::Reader;
use crate::error::{Error, Note, Result, error};
use crate::game::Rules;
use crate::input::document::Document;
use crate::input::source::Source;
use crate::input::table::Table;
use crate::input::workbook::Sheet;
use crate::study::record::{Log, Naming};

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

fn no_games() -> Error {
    error!(
        Syntax,
        "there are no games below the header; type one game in each row",
        "見出しの下にゲームの記録がありません。1行に1ゲームずつ入力してください"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::NoFiles;
    use crate::study::record::Record;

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
