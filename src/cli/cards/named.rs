//! The cards that arguments stand for: files, sheets, folders, wildcards and card lines.

use std::collections::{HashMap, HashSet};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use super::file::CardFile;
use super::opened::{OpenedCards, just_one};
use super::search::{cards_in, matching, no_cards};
use super::stream::ListProof;
use super::whole_file::open_every_card;
use super::wildcard::is_wildcard;
use crate::cli::files::own;
use crate::cli::files::{STANDARD_INPUT, is_lock_file};
use crate::error::{Note, Noted, Result, error, note};
use crate::game::Rules;
use crate::input::picture::Frame;
use crate::input::{is_card_line, read_card_line, read_sample};
use crate::study::LabelledCard;

/// Where a card, or a file of cards, is to come from.
pub enum Named {
    Sample,
    Line(String),
    File(CardFile),
}

impl Named {
    /// A card line, unless a file has that very name.
    pub fn by(argument: &Path) -> Named {
        match argument.to_str() {
            Some(line) if is_card_line(line) && !argument.exists() => Named::Line(line.into()),
            _ => Named::File(CardFile::new(argument.into())),
        }
    }

    fn found(path: PathBuf) -> Named {
        Named::File(CardFile {
            is_found: true,
            ..CardFile::new(path)
        })
    }

    /// The file that opening it reads, if any.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Named::File(file) => Some(file.file()),
            Named::Sample | Named::Line(_) => None,
        }
    }

    pub fn framed(mut self, frame: Option<Frame>) -> Named {
        if let Named::File(file) = &mut self {
            file.frame = frame;
        }
        self
    }

    /// Lets a card on standard input be used before it is known whether another follows.
    pub fn without_waiting(mut self) -> Named {
        if let Named::File(file) = &mut self
            && file.path == Path::new(STANDARD_INPUT)
        {
            file.evidence = ListProof::FirstCard;
        }
        self
    }

    /// The one card. A file of several is refused.
    pub fn open_one(&self, rules: &Rules) -> Result<Noted<LabelledCard>> {
        match self {
            Named::Sample => read_sample(rules),
            Named::Line(line) => read_card_line(line, rules),
            Named::File(file) => file.open_one(rules),
        }
    }

    /// The cards, one at a time.
    pub fn open_each(&self, rules: &Rules) -> OpenedCards {
        match self {
            Named::File(file) => open_every_card(file, rules),
            Named::Sample | Named::Line(_) => just_one(self.open_one(rules)),
        }
    }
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

/// Finds the cards that arguments name. Its notes may explain why it found none.
#[derive(Default)]
pub struct Finder {
    named: Vec<Named>,
    pub notes: Vec<Note>,
}

impl Finder {
    /// Each argument's cards, in order, or the sample if there is no argument.
    pub fn named_by(&mut self, arguments: &[PathBuf]) -> Result<Vec<Named>> {
        if arguments.is_empty() {
            return Ok(vec![Named::Sample]);
        }
        let standard_inputs = arguments.iter().filter(|&path| path == STANDARD_INPUT);
        if standard_inputs.count() > 1 {
            return Err(error!(
                Usage,
                "standard input (-) is given twice; it can be read only once",
                "標準入力（-）が2回指定されています。読めるのは1回だけです"
            ));
        }
        for argument in arguments {
            if argument.is_dir() {
                self.add_found(argument.clone())?;
            } else if is_wildcard(argument) {
                for path in matching(argument)? {
                    self.add_found(path)?;
                }
            } else if arguments.len() > 1 && is_lock_file(argument) {
                // A wildcard that the shell expanded takes it in while the workbook is open.
                continue;
            } else if arguments.len() > 1 && argument.is_file() && own::kind_of(argument).is_some()
            {
                // A wildcard that the shell expanded can take in an earlier run's output.
                let note = note!(
                    PassedOver,
                    "passed over: this is our own output",
                    "このツールの出力なので読み飛ばしました"
                );
                self.notes.push(note.within(&argument.to_string_lossy()));
            } else {
                self.named.push(Named::by(argument));
            }
        }
        if self.named.is_empty() {
            return Err(no_cards());
        }
        tell_apart(&mut self.named);
        Ok(std::mem::take(&mut self.named))
    }

    /// Adds a file, or the cards in a folder.
    fn add_found(&mut self, path: PathBuf) -> Result<()> {
        if !path.is_dir() {
            self.named.push(Named::found(path));
            return Ok(());
        }
        let (cards, notes) = cards_in(&path)?;
        self.notes.extend(notes);
        if cards.is_empty() {
            return Err(no_cards().within(&path.to_string_lossy()));
        }
        self.named.extend(cards.into_iter().map(Named::found));
        Ok(())
    }
}

/// Different files of one name are shown with as many folders as it takes to tell them apart.
fn tell_apart(named: &mut [Named]) {
    let mut by_name: HashMap<String, Vec<&mut CardFile>> = HashMap::new();
    for card in named {
        if let Named::File(file) = card {
            by_name.entry(file.shown.clone()).or_default().push(file);
        }
    }
    for files in by_name.into_values() {
        let count_apart = |parts: usize| {
            let ends = files.iter().map(|file| last_parts(&file.path, parts));
            ends.collect::<HashSet<_>>().len()
        };
        let different = count_apart(usize::MAX);
        let mut parts = 1;
        while count_apart(parts) < different {
            parts += 1;
        }
        if parts > 1 {
            for file in files {
                file.shown = last_parts(&file.path, parts);
            }
        }
    }
}

/// The end of a path, with `/` between its parts on every system.
fn last_parts(path: &Path, count: usize) -> String {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    let parts: Vec<Component<'_>> = parts.collect();
    let end: PathBuf = parts[parts.len().saturating_sub(count)..].iter().collect();
    end.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
