//! Errors: why an input or a request is refused.

use std::fmt;

use super::note::{Note, NoteKind};
use super::place::{Address, At, Place};
use crate::lang::{Lang, Text, join};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are neither text nor a workbook that can be opened.
    Encoding,
    /// The text holds no grid of cells.
    NoGrid,
    /// Something cannot be read as what belongs in its place.
    Syntax,
    /// The input could be read in two ways.
    Ambiguous,
    /// A value is outside its range, such as a number that is not on the wheel.
    OutOfRange,
    /// Parts that must fit each other do not, such as a card and its rules.
    Mismatch,
    /// The input passes a stated limit on size.
    OverLimit,
    /// The game is too large to work out exactly. It can still be simulated.
    TooLarge,
    /// A file cannot be read, or may not be written.
    File,
    /// What was asked for cannot be done together, or lacks a part.
    Usage,
}

/// One thing that is wrong. An error has at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    text: Text,
    place: Place,
    /// What was noted on the way to it, such as why this sheet was read and not another.
    notes: Vec<Note>,
}

/// Why an input was refused. It displays in English, with the file, line and column where there are
/// any.
///
/// ```
/// use magical_mine::{At, Card, ErrorKind, Lang};
///
/// let error = "R G\nR X".parse::<Card>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Syntax);
/// assert_eq!(error.position(), Some(At { line: 2, column: 3 }));
/// assert!(error.message(Lang::Ja).contains("マスとして読めません"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Fault>);

impl Error {
    pub(crate) fn new(kind: ErrorKind, text: Text) -> Error {
        Error(vec![Fault {
            kind,
            text,
            place: Place::default(),
            notes: Vec::new(),
        }])
    }

    /// The cause. Of several faults, this and the position are the first one's.
    pub fn kind(&self) -> ErrorKind {
        self.0[0].kind
    }

    /// Where the fault is, in text that was read.
    pub fn position(&self) -> Option<At> {
        self.0[0].place.at
    }

    /// Where the fault is, in a log or a workbook.
    pub fn cell(&self) -> Option<Address> {
        self.0[0].place.cell
    }

    /// The whole message, in a language.
    pub fn message(&self, lang: Lang) -> String {
        join(self.messages(lang), "\n")
    }

    /// A message for each fault.
    pub fn messages(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(move |fault| fault.place.render(lang, &fault.text))
    }

    /// The same, but files that fail for one cause share a message. The cause is a fault's first line.
    #[cfg(feature = "cli")]
    pub(crate) fn messages_by_cause(&self, lang: Lang) -> Vec<String> {
        let parted = |fault: &'_ Fault| {
            let text = fault.text.get(lang);
            let is_of_whole_file = fault.place.at.is_none() && fault.place.cell.is_none();
            let (cause, details) = text.split_at(text.find('\n').unwrap_or(text.len()));
            let file = fault.place.origin.as_deref().filter(|_| is_of_whole_file)?;
            Some((
                cause.to_owned(),
                format!(
                    "\n  {}{}",
                    crate::lang::Safe(file),
                    details.replace('\n', "\n  ")
                ),
            ))
        };
        // Each cause, with the message of its first fault and a line for each of its files.
        let mut groups: Vec<(Option<String>, String, Vec<String>)> = Vec::new();
        for (fault, message) in self.0.iter().zip(self.messages(lang)) {
            let (cause, file) = parted(fault).unzip();
            match groups
                .iter_mut()
                .find(|group| cause.is_some() && group.0 == cause)
            {
                Some((.., files)) => files.extend(file),
                None => groups.push((cause, message, Vec::from_iter(file))),
            }
        }
        let message = |(cause, alone, files): (Option<String>, String, Vec<String>)| match cause {
            Some(cause) if files.len() > 1 => cause + &files.concat(),
            _ => alone,
        };
        groups.into_iter().map(message).collect()
    }

    pub(crate) fn after(mut self, notes: &[Note]) -> Error {
        self.0[0].notes.splice(..0, notes.iter().cloned());
        self
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        let notes = self.0.iter().flat_map(|fault| &fault.notes);
        notes.cloned().collect()
    }

    /// Several faults as one refusal, if there are any.
    pub(crate) fn all(errors: impl IntoIterator<Item = Error>) -> Option<Error> {
        let faults: Vec<Fault> = errors.into_iter().flat_map(|error| error.0).collect();
        if faults.is_empty() {
            None
        } else {
            Some(Error(faults))
        }
    }

    /// Changes the places that are not yet tied to a file or flag.
    pub(crate) fn placed(mut self, change: impl Fn(&mut Place)) -> Error {
        for fault in &mut self.0 {
            if fault.place.origin.is_none() {
                change(&mut fault.place);
            }
        }
        self
    }

    /// Gives a position to the faults that have none.
    pub(crate) fn at(self, at: At) -> Error {
        self.placed(|place| place.at = place.at.or(Some(at)))
    }

    /// Names the file or flag, unless a nearer one is named already.
    pub(crate) fn within(self, origin: &str) -> Error {
        self.placed(|place| place.origin = Some(origin.to_owned()))
    }

    /// Names the setting or the card that a fault is about.
    pub(crate) fn about(mut self, key: &str) -> Error {
        for Fault { text, .. } in &mut self.0 {
            text.en = format!("{key}: {}", text.en);
            text.ja = format!("{key}: {}", text.ja);
        }
        self
    }

    /// Adds a remedy, which only a caller may know, to the faults of one kind.
    pub(crate) fn advising(mut self, kind: ErrorKind, advice: &Text) -> Error {
        for fault in &mut self.0 {
            if fault.kind == kind {
                fault.text.en += &format!("; {}", advice.en);
                fault.text.ja += &format!("。{}", advice.ja);
            }
        }
        self
    }

    /// The first fault as the reason for something that was left out.
    pub(crate) fn into_note(mut self, kind: NoteKind, left_out: &Text) -> Note {
        let reason = self.0.swap_remove(0);
        let text = Text {
            en: format!("{}: {}", left_out.en, reason.text.en),
            ja: format!("{}: {}", left_out.ja, reason.text.ja),
        };
        let place = Place {
            excerpt: None,
            ..reason.place
        };
        Note { kind, text, place }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}

/// All the values, or all the errors.
pub fn gather<T>(outcomes: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    let mut errors = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error),
        }
    }
    match Error::all(errors) {
        Some(error) => Err(error),
        None => Ok(values),
    }
}

/// Makes an [`Error`] of a kind from a message in both languages.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Error::new(
            $crate::error::ErrorKind::$kind,
            $crate::lang::text!($($message)*),
        )
    };
}

pub(crate) use error;
