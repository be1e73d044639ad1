//! The cards that a log names: sheets of its workbook, files, and card lines.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::error::{Error, Note, Noted, Result, error};
use crate::game::Rules;
use crate::input::card::is_card_line;
use crate::input::card::labelled::read_labelled;
use crate::input::table::TypedCell;
use crate::input::table::source::Source;
use crate::input::typed::name_key;
use crate::input::workbook::Sheet;
use crate::lang::quote;
use crate::study::LabelledCard;

/// The files beside a log.
pub trait CardFiles {
    /// The one that a name stands for, if any.
    fn find(&mut self, typed: &str) -> Result<Option<PathBuf>>;

    fn open(&mut self, path: &Path, rules: &Rules) -> Result<Noted<LabelledCard>>;
}

/// For a log that has nothing beside it.
pub struct NoFiles;

impl CardFiles for NoFiles {
    fn find(&mut self, _: &str) -> Result<Option<PathBuf>> {
        Ok(None)
    }

    fn open(&mut self, path: &Path, _: &Rules) -> Result<Noted<LabelledCard>> {
        Err(not_found(&path.to_string_lossy()))
    }
}

/// Where a card is written.
#[derive(Clone, PartialEq, Eq, Hash)]
enum CardHome {
    Sheet(usize),
    File(PathBuf),
    Line(String),
}

/// Reads each card once, however many games name it.
pub struct Shelf<'a> {
    pub cards: Vec<LabelledCard>,
    pub notes: Vec<Note>,
    rules: &'a Rules,
    files: &'a mut dyn CardFiles,
    sheets: &'a [Sheet],
    sheet_names: FxHashMap<String, usize>,
    /// What each name that the log has used stands for.
    places: FxHashMap<String, Option<CardHome>>,
    /// The index in `cards` of each card that has been read, or its fault.
    read: FxHashMap<CardHome, Result<usize>>,
}

fn not_found(typed: &str) -> Error {
    error!(
        File,
        "no card file {typed}; expected a path relative to the log, \
         the name of a sheet in its workbook, or a card line",
        "カード {typed} が見つかりません。カードのファイル名（記録のあるフォルダーからの場所）か、\
         同じブックのシート名か、1行形式のカードを書いてください",
        typed = quote(typed)
    )
}

impl<'a> Shelf<'a> {
    pub fn new(rules: &'a Rules, sheets: &'a [Sheet], files: &'a mut dyn CardFiles) -> Shelf<'a> {
        let mut sheet_names = FxHashMap::default();
        for (index, sheet) in sheets.iter().enumerate() {
            sheet_names.insert(name_key(&sheet.name), index);
        }
        // Exact names go in last, so that they win over names that are only alike.
        for (index, sheet) in sheets.iter().enumerate() {
            sheet_names.insert(sheet.name.clone(), index);
        }
        Shelf {
            cards: Vec::new(),
            notes: Vec::new(),
            rules,
            files,
            sheets,
            sheet_names,
            places: FxHashMap::default(),
            read: FxHashMap::default(),
        }
    }

    fn place(&mut self, typed: &str) -> Result<Option<CardHome>> {
        if let Some(known) = self.places.get(typed) {
            return Ok(known.clone());
        }
        let place = self.look_for(typed)?;
        self.places.insert(typed.to_owned(), place.clone());
        Ok(place)
    }

    /// A sheet wins over a file, and a file over a card line.
    fn look_for(&mut self, typed: &str) -> Result<Option<CardHome>> {
        let exact = self.sheet_names.get(typed);
        if let Some(&sheet) = exact.or_else(|| self.sheet_names.get(&name_key(typed))) {
            return Ok(Some(CardHome::Sheet(sheet)));
        }
        if let Some(path) = self.files.find(typed)? {
            return Ok(Some(CardHome::File(path)));
        }
        // A `#` before a card line takes its game out.
        if is_card_line(typed) && !typed.starts_with(['#', '＃']) {
            return Ok(Some(CardHome::Line(typed.to_owned())));
        }
        Ok(None)
    }

    /// Whether a name stands for a card, even one that cannot be read.
    pub fn has(&mut self, typed: &str) -> bool {
        self.place(typed) != Ok(None)
    }

    /// The card's index in [`Shelf::cards`].
    pub fn card(&mut self, cell: &TypedCell) -> Result<usize> {
        let place = cell.read(|typed| self.place(typed)?.ok_or_else(|| not_found(typed)))?;
        if !self.read.contains_key(&place) {
            let outcome = self.open(&place, cell).map(|card| {
                self.cards.push(card);
                self.cards.len() - 1
            });
            self.read.insert(place.clone(), outcome);
        }
        self.read[&place].clone().map_err(|error| cell.blame(error))
    }

    fn open(&mut self, place: &CardHome, cell: &TypedCell) -> Result<LabelledCard> {
        let (card, notes) = match place {
            CardHome::File(path) => self.files.open(path, self.rules)?,
            CardHome::Sheet(index) => {
                let Sheet { name, source, .. } = &self.sheets[*index];
                read_labelled(source, Some(name.clone()), self.rules)?
            }
            CardHome::Line(line) => {
                let (mut card, notes) = read_labelled(&Source::typed(line), None, self.rules)?;
                card.label.given = Some(line.clone());
                let in_cell = notes.into_iter().map(|note| cell.remark(note));
                (card, in_cell.collect())
            }
        };
        self.notes.extend(notes);
        Ok(card)
    }
}
