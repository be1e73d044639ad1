//! The cards in one file: a card, a workbook's sheets, a list or a log.

use std::path::{Path, PathBuf};

use super::beside_log::BesideLog;
use super::card_stream::{CardStream, Evidence, look_for_list};
use super::files::{self, Input, failed, has_workbook_extension, sheet_of};
use super::opened::{Opening, all_at_once};
use crate::error::{Error, ErrorKind, Note, NoteKind, Result, gather, note};
use crate::game::Rules;
use crate::input::{
    Document, ListReader, LogFile, MAX_BYTES, MAX_LOG_BYTES, Purpose, Several, Source,
    read_labelled,
};
use crate::lang::text;
use crate::study::LabelledCard;

pub struct CardFile {
    /// With its sheet, if one is named.
    pub path: PathBuf,
    /// Its name in reports.
    pub shown: String,
    /// Whether it was only found in a folder or by a wildcard.
    pub is_found: bool,
    pub evidence: Evidence,
}

/// What reading a file gives besides its cards.
#[derive(Default)]
struct Besides {
    notes: Vec<Note>,
    /// The card files that a log names.
    files: Vec<PathBuf>,
}

impl CardFile {
    /// The path without its sheet.
    pub fn file(&self) -> &Path {
        sheet_of(&self.path).0
    }

    fn sheet(&self) -> Option<&str> {
        sheet_of(&self.path).1
    }

    /// The one card. A list or a log is refused, and so is a workbook of several cards.
    pub fn open_one(&self, rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
        let bytes = files::read_document(self.file(), self.input()?)?;
        let mut own_notes = Vec::new();
        let card = self.decode(&bytes, MAX_BYTES).and_then(|document| {
            let source = match self.sheet() {
                Some(sheet) => &document.sheet(sheet)?.source,
                None => document.only_card(&mut own_notes)?,
            };
            self.read_cards(vec![(source, None)], rules, &mut own_notes)
        });
        if card.is_err()
            && let Ok(document) = self.decode(&bytes, MAX_LOG_BYTES)
            && let Some(several) = Several::in_document(&document, self.sheet())
        {
            return Err(several.not_one_card().within(&self.path.to_string_lossy()));
        }
        notes.append(&mut own_notes);
        Ok(card?.remove(0))
    }

    /// Every card. There is at least one, unless the file was only found and is passed over.
    pub fn open_each(&self, rules: &Rules) -> Opening {
        let looked = self.input().and_then(|input| {
            look_for_list(input, self.evidence).map_err(|cause| failed(self.file(), &cause))
        });
        let mut besides = Besides::default();
        let cards = match looked {
            Ok((true, input)) if self.sheet().is_none() => {
                return Box::new(CardStream::new(self.file(), &self.shown, input, rules));
            }
            Ok((_, input)) => self.read_whole(input, rules, &mut besides),
            Err(error) => Err(error),
        };
        let cards = cards.or_else(|error| self.pass_over(error, &mut besides.notes));
        all_at_once(cards, besides.notes, besides.files)
    }

    /// People keep all kinds of workbooks beside their cards.
    fn pass_over(&self, error: Error, notes: &mut Vec<Note>) -> Result<Vec<LabelledCard>> {
        let is_found_workbook = self.is_found && has_workbook_extension(&self.path);
        if !is_found_workbook || error.kind() == ErrorKind::File {
            return Err(error);
        }
        let passed_over = text!("passed over", "読み飛ばしました");
        notes.push(error.into_note(NoteKind::PassedOver, &passed_over));
        Ok(Vec::new())
    }

    fn input(&self) -> Result<Input> {
        files::input(self.file()).map_err(|cause| failed(self.file(), &cause))
    }

    fn decode(&self, bytes: &[u8], limit: usize) -> Result<Document> {
        Document::decode(bytes, Some(&self.file().to_string_lossy()), limit)
    }

    /// Whatever can be read as a card is one. Only the rest may be a list or a log.
    fn read_whole(
        &self,
        input: Input,
        rules: &Rules,
        besides: &mut Besides,
    ) -> Result<Vec<LabelledCard>> {
        let bytes = files::read_document(self.file(), input)?;
        // It may be a list or a log, so theirs is the limit to name.
        if bytes.len() > MAX_LOG_BYTES {
            self.decode(&bytes, MAX_LOG_BYTES)?;
        }
        let notes = &mut besides.notes;
        let cards = self.decode(&bytes, MAX_BYTES).and_then(|document| {
            if let Some(sheet) = self.sheet() {
                let source = &document.sheet(sheet)?.source;
                return self.read_cards(vec![(source, None)], rules, notes);
            }
            let cards = self.read_cards(document.cards(notes)?, rules, notes)?;
            notes.extend(document.logs().map(unused_log));
            Ok(cards)
        });
        if cards.is_err()
            && let Ok(document) = self.decode(&bytes, MAX_LOG_BYTES)
            && let Some(several) = Several::in_document(&document, self.sheet())
        {
            besides.notes.clear();
            return match several {
                Several::List(source) => self.read_list(source, rules, &mut besides.notes),
                Several::Log => self.read_log(&document, rules, besides),
                Several::Draws => Err(several.not_one_card().within(&self.path.to_string_lossy())),
            };
        }
        cards
    }

    /// `notes` are this file's so far.
    fn read_cards(
        &self,
        sources: Vec<(&Source, Option<&str>)>,
        rules: &Rules,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<LabelledCard>> {
        let caveats = notes.iter().filter(|note| note.is_caveat());
        let caveats: Vec<Note> = caveats.cloned().collect();
        let mut cards = gather(sources.into_iter().map(|(source, sheet)| {
            let name = match sheet {
                Some(sheet) => format!("{}#{sheet}", self.shown),
                None => self.shown.clone(),
            };
            read_labelled(source, Some(name), rules, notes)
        }))?;
        // A caveat about the whole workbook is said once, with its first card.
        cards[0].caveats.splice(..0, caveats);
        Ok(cards)
    }

    /// A list that cannot be read line by line: a sheet, or text in UTF-16.
    fn read_list(
        &self,
        source: &Source,
        rules: &Rules,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<LabelledCard>> {
        /// A list may have a fault on every line.
        const MOST_FAULTS: usize = 20;
        let given = source.name.as_deref().unwrap_or_default();
        let mut list = ListReader::new(given, &self.shown, source.corner);
        source.read(notes, |text, notes| {
            let mut faults = 0;
            let cards = text
                .lines()
                .filter_map(|line| list.read(line, rules, notes));
            gather(cards.take_while(|card| {
                faults += usize::from(card.is_err());
                faults <= MOST_FAULTS
            }))
        })
    }

    fn read_log(
        &self,
        document: &Document,
        rules: &Rules,
        besides: &mut Besides,
    ) -> Result<Vec<LabelledCard>> {
        let notes = &mut besides.notes;
        let source = document.log(self.sheet())?;
        // The cards that it names are likely to be found too, and would count twice.
        if self.is_found {
            notes.push(unused_log(source));
            return Ok(Vec::new());
        }
        let mut beside_log = BesideLog::new(self.file());
        let log = LogFile::within(document, self.sheet())?;
        let log = log.read(Purpose::Cards, &mut beside_log, rules)?;
        notes.extend_from_slice(&log.notes);
        let places = log.games.iter().filter_map(|game| game.card);
        let mut cards: Vec<_> = places.map(|place| log.cards[place].clone()).collect();
        besides.files = beside_log.opened;
        if let Some(first) = cards.first_mut() {
            let caveats = notes.iter().filter(|note| note.kind == NoteKind::LogCaveat);
            first.caveats.splice(..0, caveats.cloned());
        }
        Ok(cards)
    }
}

fn unused_log(log: &Source) -> Note {
    let note = note!(
        PassedOver,
        "passed over: this is a log; for the cards of its games, give it by this name",
        "ゲームの記録なので読み飛ばしました。記録にある各ゲームのカードを使うには、この名前で指定してください"
    );
    note.within(log.name.as_deref().unwrap_or_default())
}
