//! Every card in one file: a card, a workbook's sheets, a list or a log.

use std::path::PathBuf;

use super::beside_log::BesideLog;
use super::file::CardFile;
use super::opened::{OpenedCards, all_at_once, just_one};
use super::stream::{CardStream, look_for_list};
use crate::cli::files;
use crate::cli::files::{Input, failed, has_workbook_extension};
use crate::error::{Error, ErrorKind, Note, NoteKind, Noted, Result, note};
use crate::game::Rules;
use crate::input::{
    Contents, Document, LogFile, MAX_LOG_BYTES, Purpose, Source, is_other_json, read_list,
};
use crate::lang::text;
use crate::study::LabelledCard;

/// There is at least one, unless the file was only found and is passed over.
pub fn open_every_card(file: &CardFile, rules: &Rules) -> OpenedCards {
    let mut input = file.input();
    if let Ok(input) = &mut input
        && let Some(card) = file.picture_in(input, rules)
    {
        return just_one(card);
    }
    let looked = input.and_then(|input| {
        look_for_list(input, file.evidence).map_err(|cause| failed(file.file(), &cause))
    });
    let mut reader = FileReader {
        file,
        rules,
        named_files: Vec::new(),
    };
    let cards = match looked {
        Ok((true, input)) if file.sheet().is_none() => {
            return Box::new(CardStream::new(file.file(), &file.shown, input, rules));
        }
        Ok((_, input)) => reader.read_whole(input),
        Err(error) => Err(error),
    };
    let cards = cards.or_else(|error| reader.pass_over(error));
    all_at_once(cards, reader.named_files)
}

type Read = Result<Noted<Vec<LabelledCard>>>;

struct FileReader<'a> {
    file: &'a CardFile,
    rules: &'a Rules,
    /// The card files that a log names.
    named_files: Vec<PathBuf>,
}

impl FileReader<'_> {
    fn read_whole(&mut self, input: Input) -> Read {
        let bytes = files::read_document(self.file.file(), input)?;
        let document = self.file.decode(&bytes, MAX_LOG_BYTES)?;
        match document.contents(self.file.sheet())? {
            (Contents::List, Some(source)) => read_list(source, &self.file.shown, self.rules),
            (Contents::Log, _) => self.read_log(&document),
            (_, Some(source)) if self.file.is_found && is_other_json(&source.table) => {
                let note = note!(
                    PassedOver,
                    "passed over: this JSON holds no card",
                    "カードのない JSON なので読み飛ばしました"
                );
                Ok((Vec::new(), vec![source.remark(note)]))
            }
            (contents, _) => {
                self.file.refuse_unless_card(contents)?;
                document.check_card_size(&bytes)?;
                self.read_cards(&document)
            }
        }
    }

    fn read_cards(&self, document: &Document) -> Read {
        if let Some(sheet) = self.file.sheet() {
            let only = vec![(&document.sheet(sheet)?.source, None)];
            return self.file.read_cards((only, Vec::new()), self.rules);
        }
        let (cards, mut notes) = self.file.read_cards(document.cards()?, self.rules)?;
        notes.extend(unused_logs(document));
        Ok((cards, notes))
    }

    fn read_log(&mut self, document: &Document) -> Read {
        // The cards that it names are likely to be found too, and would count twice.
        if self.file.is_found {
            let notes = match self.file.sheet() {
                None if document.logs().next().is_some() => unused_logs(document),
                sheet => vec![unused_log(document.log(sheet)?)],
            };
            return Ok((Vec::new(), notes));
        }
        let mut beside_log = BesideLog::new(self.file.file(), self.file.frame);
        let log = LogFile::within(document, self.file.sheet())?;
        let log = log.read(Purpose::Cards, &mut beside_log, self.rules)?;
        let places = log.games.iter().filter_map(|game| game.card);
        let mut cards: Vec<_> = places.map(|place| log.cards[place].clone()).collect();
        self.named_files = beside_log.opened;
        if let Some(first) = cards.first_mut() {
            first.caveats.splice(..0, log.caveats());
        }
        Ok((cards, log.notes))
    }

    /// People keep all kinds of workbooks beside their cards.
    fn pass_over(&self, error: Error) -> Read {
        let is_found_workbook = self.file.is_found && has_workbook_extension(&self.file.path);
        if !is_found_workbook || error.kind() == ErrorKind::File {
            return Err(error);
        }
        let passed_over = text!("passed over", "読み飛ばしました");
        let note = error.into_note(NoteKind::PassedOver, &passed_over);
        Ok((Vec::new(), vec![note]))
    }
}

fn unused_logs(document: &Document) -> Vec<Note> {
    document
        .logs()
        .map(|sheet| unused_log(&sheet.source))
        .collect()
}

fn unused_log(log: &Source) -> Note {
    let note = note!(
        PassedOver,
        "passed over: this is a log; for the cards of its games, give it by this name",
        "ゲームの記録なので読み飛ばしました。記録にある各ゲームのカードを使うには、この名前で指定してください"
    );
    note.within(log.name.as_deref().unwrap_or_default())
}
