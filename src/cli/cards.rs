//! The cards that arguments stand for: files, sheets, folders, wildcards and card lines.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::files::{
    STANDARD_INPUT, has_workbook_extension, is_lock_file, open, own_name, sheet_of,
};
use super::opened::{Opening, all_at_once};
use super::own;
use super::search::{cards_in, matching, no_cards};
use super::wildcard::is_wildcard;
use crate::error::{ErrorKind, Note, NoteKind, Result, error, gather, note};
use crate::game::Rules;
use crate::input::{MAX_BYTES, Source, is_card_line, read_card_line, read_labelled, read_sample};
use crate::lang::text;
use crate::study::LabelledCard;

/// Where a card, or a workbook of cards, is to come from.
pub enum Named {
    Sample,
    Line(String),
    /// A card of a workbook that has been read already.
    Opened(Box<LabelledCard>),
    File {
        /// With its sheet, if one is named.
        path: PathBuf,
        /// Its name in reports.
        shown: String,
        /// Whether it was only found in a folder or by a wildcard.
        is_found: bool,
    },
}

impl Named {
    /// A card line, unless a file has that very name.
    pub fn by(argument: &Path) -> Named {
        match argument.to_str() {
            Some(line) if is_card_line(line) && !argument.exists() => Named::Line(line.into()),
            _ => Named::file(argument.into(), false),
        }
    }

    fn found(path: PathBuf) -> Named {
        Named::file(path, true)
    }

    fn file(path: PathBuf, is_found: bool) -> Named {
        Named::File {
            shown: own_name(&path),
            path,
            is_found,
        }
    }

    /// The file that opening it reads, if any.
    pub fn path(&self) -> Option<&Path> {
        if let Named::File { path, .. } = self {
            Some(sheet_of(path).0)
        } else {
            None
        }
    }

    /// The one card. A workbook of several is refused, unless a sheet is named.
    pub fn open_one(&self, rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
        Ok(self.open(Sheets::OnlyCard, rules, notes)?.remove(0))
    }

    /// All the cards. There is at least one, except in a workbook that was only found.
    pub fn open_all(&self, rules: &Rules, notes: &mut Vec<Note>) -> Result<Vec<LabelledCard>> {
        match self.open(Sheets::EveryCard, rules, notes) {
            // People keep all kinds of workbooks beside their cards.
            Err(error) if self.is_found_workbook() && error.kind() != ErrorKind::File => {
                let passed_over = text!("passed over", "読み飛ばしました");
                notes.push(error.into_note(NoteKind::PassedOver, &passed_over));
                Ok(Vec::new())
            }
            outcome => outcome,
        }
    }

    /// The cards, one at a time.
    pub fn open_each(self, rules: &Rules) -> Opening {
        let mut notes = Vec::new();
        let cards = self.open_all(rules, &mut notes);
        all_at_once(cards, notes)
    }

    fn is_found_workbook(&self) -> bool {
        matches!(self, Named::File { path, is_found: true, .. } if has_workbook_extension(path))
    }

    fn open(
        &self,
        sheets: Sheets,
        rules: &Rules,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<LabelledCard>> {
        match self {
            Named::Sample => Ok(vec![read_sample(rules, notes)?]),
            Named::Line(line) => Ok(vec![read_card_line(line, rules, notes)?]),
            Named::Opened(card) => Ok(vec![(**card).clone()]),
            Named::File { path, shown, .. } => open_file(path, shown, sheets, rules, notes),
        }
    }
}

/// What to take from a workbook when no sheet is named.
#[derive(Clone, Copy)]
enum Sheets {
    OnlyCard,
    EveryCard,
}

fn open_file(
    path: &Path,
    shown: &str,
    sheets: Sheets,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Vec<LabelledCard>> {
    let (file, named_sheet) = sheet_of(path);
    let document = open(file, MAX_BYTES)?;
    let earlier_notes = notes.len();
    let sources: Vec<(&Source, Option<&str>)> = match (named_sheet, sheets) {
        (Some(sheet), _) => vec![(&document.sheet(sheet)?.source, None)],
        (None, Sheets::EveryCard) => document.cards(notes)?,
        (None, Sheets::OnlyCard) => vec![(document.only_card(notes)?, None)],
    };
    let own_notes = notes[earlier_notes..].iter();
    let caveats: Vec<Note> = own_notes.filter(|note| note.is_caveat()).cloned().collect();
    let mut cards = gather(sources.into_iter().map(|(source, sheet)| {
        let name = match sheet {
            Some(sheet) => format!("{shown}#{sheet}"),
            None => shown.to_owned(),
        };
        read_labelled(source, Some(name), rules, notes)
    }))?;
    // A caveat about the whole workbook is said once, with its first card.
    cards[0].caveats.splice(..0, caveats);
    Ok(cards)
}

/// What an argument names where just one card is taken. A wildcard must match one file.
pub fn one_named_by(argument: &Path) -> Result<Named> {
    if !is_wildcard(argument) {
        return Ok(Named::by(argument));
    }
    let paths = matching(argument)?;
    if let [only] = &paths[..] {
        return Ok(Named::by(only));
    }
    let error = error!(
        Usage,
        "{count} files match, and one card is needed",
        "{count}個のファイルが当てはまります。カードは1枚だけ指定してください",
        count = paths.len()
    );
    Err(error.within(&argument.to_string_lossy()))
}

/// Each argument's cards, in order, or the sample if there is no argument.
pub fn named_by(arguments: &[PathBuf], notes: &mut Vec<Note>) -> Result<Vec<Named>> {
    if arguments.is_empty() {
        return Ok(vec![Named::Sample]);
    }
    let standard_inputs = arguments.iter().filter(|&path| path == STANDARD_INPUT);
    if standard_inputs.count() > 1 {
        return Err(error!(
            Usage,
            "standard input (-) is given twice; it holds one card",
            "標準入力（-）が2回指定されています。読めるカードは1枚です"
        ));
    }
    let mut named = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            named.extend(cards_in(argument, notes)?.into_iter().map(Named::found));
        } else if is_wildcard(argument) {
            for path in matching(argument)? {
                if path.is_dir() {
                    named.extend(cards_in(&path, notes)?.into_iter().map(Named::found));
                } else {
                    named.push(Named::found(path));
                }
            }
        } else if arguments.len() > 1 && is_lock_file(argument) {
            // A wildcard that the shell expanded takes it in while the workbook is open.
            continue;
        } else if arguments.len() > 1 && argument.is_file() && own::kind_of(argument).is_some() {
            // A wildcard that the shell expanded can take in an earlier run's output.
            let note = note!(
                PassedOver,
                "passed over: this is our own output",
                "このツールの出力なので読み飛ばしました"
            );
            notes.push(note.within(&argument.to_string_lossy()));
        } else {
            named.push(Named::by(argument));
        }
    }
    if named.is_empty() {
        return Err(no_cards());
    }
    tell_apart(&mut named);
    Ok(named)
}

/// Different files of one name are shown with their nearest folders.
fn tell_apart(named: &mut [Named]) {
    let mut first_folders = HashMap::new();
    let mut shared_names = HashSet::new();
    for card in named.iter() {
        if let Named::File { path, shown, .. } = card {
            let first_folder = *first_folders.entry(shown).or_insert(path.parent());
            if first_folder != path.parent() {
                shared_names.insert(shown.clone());
            }
        }
    }
    for card in named {
        if let Named::File { path, shown, .. } = card
            && shared_names.contains(shown)
        {
            let folder = own_name(path.parent().unwrap_or(path));
            *shown = format!("{folder}/{shown}");
        }
    }
}
