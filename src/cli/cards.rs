//! The cards that arguments stand for: files, sheets, folders, wildcards and card lines.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::files::{STANDARD_INPUT, failed, open, own_name, sheet_of};
use super::own;
use crate::error::{ErrorKind, Note, NoteKind, Result, error, gather, note};
use crate::game::Rules;
use crate::input::{MAX_BYTES, Source, is_card_line, read_card_line, read_labelled, read_sample};
use crate::lang::text;
use crate::study::LabelledCard;

pub const EXTENSIONS: [&str; 8] = ["txt", "csv", "tsv", "json", "m", "wl", "card", "xlsx"];

pub enum Named {
    Sample,
    Line(String),
    /// One of a workbook's that has been read already.
    Opened(Box<LabelledCard>),
    File {
        /// With its sheet, if one is named.
        path: PathBuf,
        /// For reports.
        shown: String,
        /// Whether it was only found in a folder or by a wildcard.
        is_found: bool,
    },
}

impl Named {
    /// A file of that name wins over a card line.
    pub fn by(path: &Path) -> Named {
        match path
            .to_str()
            .filter(|line| is_card_line(line) && !path.exists())
        {
            Some(line) => Named::Line(line.into()),
            None => Named::file(path.into(), false),
        }
    }

    fn file(path: PathBuf, is_found: bool) -> Named {
        Named::File {
            shown: own_name(&path),
            path,
            is_found,
        }
    }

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

    fn is_found_workbook(&self) -> bool {
        matches!(self, Named::File { path, is_found: true, .. } if has_extension(path, "xlsx"))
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
    let sources: Vec<(&Source, Option<&str>)> = match (named_sheet, sheets) {
        (Some(sheet), _) => vec![(&document.sheet(sheet)?.source, None)],
        (None, Sheets::EveryCard) => document.cards(notes)?,
        (None, Sheets::OnlyCard) => vec![(document.only_card(notes)?, None)],
    };
    gather(sources.into_iter().map(|(source, sheet)| {
        let name = match sheet {
            Some(sheet) => format!("{shown}#{sheet}"),
            None => shown.to_owned(),
        };
        read_labelled(source, Some(name), rules, notes)
    }))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Windows' shells leave `*.txt` to the program.
pub fn is_wildcard(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?'])) && !path.exists()
}

pub fn matching(wildcard: &Path) -> Result<Vec<PathBuf>> {
    let typed = wildcard.to_string_lossy();
    let literal = |c: char| {
        if c == '*' || c == '?' {
            c.to_string()
        } else {
            glob::Pattern::escape(&c.to_string())
        }
    };
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let found = glob::glob_with(&typed.chars().map(literal).collect::<String>(), options);
    let paths = found
        .into_iter()
        .flatten()
        .map(|path| path.map_err(|cause| failed(cause.path(), cause.error())));
    let paths: Vec<PathBuf> = gather(paths)?
        .into_iter()
        .filter(|path| !is_nobodys(path))
        .collect();
    if paths.is_empty() {
        return Err(
            error!(File, "no file matches", "当てはまるファイルがありません").within(&typed),
        );
    }
    Ok(paths)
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

/// Each argument's cards, in order, or the sample if there is none.
pub fn named_by(paths: &[PathBuf], notes: &mut Vec<Note>) -> Result<Vec<Named>> {
    if paths.iter().filter(|&path| path == STANDARD_INPUT).count() > 1 {
        return Err(error!(
            Usage,
            "standard input (-) is given twice; it holds one card",
            "標準入力（-）が2回指定されています。読めるカードは1枚です"
        ));
    }
    let mut named = Vec::from_iter(paths.is_empty().then_some(Named::Sample));
    for path in paths {
        if path.is_dir() {
            named.extend(cards_in(path, notes)?);
        } else if is_wildcard(path) {
            for path in matching(path)? {
                if path.is_dir() {
                    named.extend(cards_in(&path, notes)?)
                } else {
                    named.push(Named::file(path, true))
                }
            }
        } else if paths.len() > 1 && path.is_file() && own::kind_of(path).is_some() {
            // The shell has expanded a wildcard.
            notes.push(
                note!(
                    PassedOver,
                    "passed over: this is our own output",
                    "このツールの出力なので読み飛ばしました"
                )
                .within(&path.to_string_lossy()),
            );
        } else {
            named.push(Named::by(path));
        }
    }
    if named.is_empty() {
        return Err(no_cards());
    }
    tell_apart(&mut named);
    Ok(named)
}

/// Hidden files, Excel's lock files, and what this product wrote or is about to print into.
fn is_nobodys(path: &Path) -> bool {
    let is_empty = |path: &Path| {
        path.metadata()
            .is_ok_and(|file| file.is_file() && file.len() == 0)
    };
    own_name(path).starts_with(['.', '~'])
        || own::kind_of(path).is_some()
        || (is_empty(path) && super::output::standard_stream(path).is_some())
}

/// The cards directly in a folder, by name. Subfolders are not searched.
fn cards_in(folder: &Path, notes: &mut Vec<Note>) -> Result<Vec<Named>> {
    let entries = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| failed(folder, &cause))?;
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths.retain(|path| path.metadata().map_or(true, |file| file.is_file()) && !is_nobodys(path));
    let is_card = |path: &PathBuf| {
        path.extension().is_none() || EXTENSIONS.iter().any(|known| has_extension(path, known))
    };
    let (cards, others): (Vec<PathBuf>, Vec<PathBuf>) = paths.into_iter().partition(is_card);
    let extensions = EXTENSIONS.join(", ");
    for other in others {
        let note = note!(
            PassedOver,
            "passed over: not a card file ({extensions})",
            "カードのファイル（{extensions}）ではないので読み飛ばしました"
        );
        notes.push(note.within(&other.to_string_lossy()));
    }
    if cards.is_empty() {
        return Err(no_cards().within(&folder.to_string_lossy()));
    }
    Ok(cards
        .into_iter()
        .map(|path| Named::file(path, true))
        .collect())
}

pub fn no_cards() -> crate::error::Error {
    error!(
        NoGrid,
        "no card files are here ({known})",
        "カードのファイル（{known}）がありません",
        known = EXTENSIONS.join(", ")
    )
}

/// Different files of one name are shown with their nearest folders.
fn tell_apart(named: &mut [Named]) {
    let mut folders: HashMap<String, Option<PathBuf>> = HashMap::new();
    for card in named.iter() {
        if let Named::File { path, shown, .. } = card {
            let folder = path.parent().map(Path::to_path_buf);
            folders
                .entry(shown.clone())
                .or_insert(folder.clone())
                .take_if(|first| Some(&*first) != folder.as_ref());
        }
    }
    for card in named {
        if let Named::File { path, shown, .. } = card
            && folders[shown].is_none()
        {
            *shown = format!("{}/{shown}", own_name(path.parent().unwrap_or(path)));
        }
    }
}
