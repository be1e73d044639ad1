//! The one way into a log.

use super::cards::{CardFiles, Shelf};
use super::examples::is_example;
use super::header::check_columns;
use super::left_out::note_on_left_out;
use super::once::games_once;
use super::pass::Brief;
use super::purpose::{
    Purpose, check_order_of_landing, keep_usable, note_on_order_of_landing, notes_on_unnumbered,
};
use super::reader::Reader;
use crate::error::{Error, Note, Result, error};
use crate::game::Rules;
use crate::input::file::document::Document;
use crate::input::table::TypedTable;
use crate::input::table::source::Source;
use crate::input::workbook::Sheet;
use crate::study::log::record::{Exclusion, Log, Naming};

/// The tables of one log.
pub struct LogFile<'a> {
    /// Only the sheets of a log that has several need their names.
    sources: Vec<(&'a Source, Option<&'a str>)>,
    /// Those of its workbook, which its rows may name as cards.
    sheets: &'a [Sheet],
    naming: Naming,
    /// Names the sheets that may hold more games.
    on_unused: Option<Note>,
}

impl<'a> LogFile<'a> {
    /// The sheet that is named, or else the document's log.
    pub fn within(document: &'a Document, sheet: Option<&str>) -> Result<LogFile<'a>> {
        let named = document
            .logs()
            .map(|sheet| (&sheet.source, Some(&sheet.name[..])));
        let mut sources: Vec<_> = named.collect();
        if sheet.is_some() || sources.len() < 2 {
            sources = vec![(document.log(sheet)?, None)];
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
            sources: vec![(source, None)],
            sheets: &[],
            naming: Naming::ByDate,
            on_unused: None,
        }
    }

    /// Each game that serves the purpose, once. There is at least one.
    pub fn read(&self, purpose: Purpose, files: &mut dyn CardFiles, rules: &Rules) -> Result<Log> {
        let (first, _) = self.sources[0];
        if purpose != Purpose::Keeping && purpose.export_in(&first.table).is_none() {
            let tables: Vec<&TypedTable> = self
                .sources
                .iter()
                .map(|(source, _)| &source.table)
                .collect();
            check_columns(&tables, purpose.headers()).map_err(|error| first.blame(error))?;
        }
        let brief = Brief {
            purpose,
            rules,
            naming: self.naming,
        };
        let mut reader = Reader::new(Shelf::new(rules, self.sheets, files), brief);
        for &(source, sheet) in &self.sources {
            reader.read(source, sheet)?;
        }
        let mut log = reader.finish()?;
        let notes = keep_for(purpose, &mut log, !self.sheets.is_empty(), rules);
        let mut notes = notes.map_err(|error| first.blame(error))?;
        // These are about the whole log, and not about the first of several sheets.
        if self.sources.len() == 1 {
            notes = notes.into_iter().map(|note| first.remark(note)).collect();
        }
        notes.extend(self.on_unused.clone());
        log.notes.splice(..0, notes);
        Ok(log)
    }
}

/// Leaves each game that serves the purpose once, and gives the notes on the others.
fn keep_for(
    purpose: Purpose,
    log: &mut Log,
    is_workbook: bool,
    rules: &Rules,
) -> Result<Vec<Note>> {
    if log.games.is_empty() && note_on_left_out(log).is_none() {
        return Err(no_games());
    }
    keep_usable(log, purpose)?;
    // The template as it came is a log to try the other commands on, but it is nobody's money.
    if is_workbook && (purpose.counts_money() || !log.games.iter().all(is_example)) {
        let examples = log.games.extract_if(.., |game| is_example(game));
        log.left_out
            .extend(examples.map(|game| (Exclusion::Example, game)));
    }
    let on_repeats = match purpose {
        Purpose::Replay | Purpose::ReplayOnCard => None,
        _ => games_once(log, purpose, rules),
    };
    let mut notes = Vec::from_iter(note_on_left_out(log).into_iter().chain(on_repeats));
    match purpose {
        Purpose::Rules => check_order_of_landing(log)?,
        Purpose::Replay | Purpose::ReplayOnCard => notes.extend(note_on_order_of_landing(log)),
        _ => {}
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
    use crate::study::log::record::Record;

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
    fn cards_without_balls_always_count() {
        let run = CARDS.map(|card| format!("May 1,{card}\n")).concat();
        assert_eq!(count_cards(&format!("date,card\n{run}{run}")), 6);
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
