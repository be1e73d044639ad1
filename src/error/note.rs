//! Notes: what a user should know about input that was used all the same.

use std::fmt;

use super::place::{At, Place};
use crate::lang::{Lang, Text};

/// What a note is about, so that no code has to read its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoteKind {
    /// Something was read as typed, though it may not be what was meant.
    LikelySlip,
    /// A file, a sheet, a row or a column was not used.
    PassedOver,
    /// A part of the answer is missing, or is coarser than was asked for.
    Incomplete,
    /// A card is unlike a real one in a way that changes its figures.
    CardCaveat,
    /// A number of the wheel is not on the card, or a crystal has no number.
    MissingNumbers,
    /// A log is read in a way that changes what it shows.
    LogCaveat,
}

/// A likely slip in input that was read all the same. It displays in English.
///
/// ```
/// use magical_mine::{Card, Lang};
///
/// let (_, notes) = Card::parse("R7 G7")?;
/// assert!(notes[0].message(Lang::Ja).contains("番号 7 が重複"));
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) kind: NoteKind,
    pub(crate) text: Text,
    pub(crate) place: Place,
}

/// What was read or worked out, and the notes on it.
pub type Noted<T> = (T, Vec<Note>);

impl Note {
    pub(crate) fn new(kind: NoteKind, text: Text) -> Note {
        Note {
            kind,
            text,
            place: Place::default(),
        }
    }

    /// The message, in a language.
    pub fn message(&self, lang: Lang) -> String {
        self.place.render(lang, &self.text)
    }

    /// Where the slip is, in text that was read.
    pub fn position(&self) -> Option<At> {
        self.place.at
    }

    /// Whether it changes what the figures mean, and so belongs beside them.
    pub fn is_caveat(&self) -> bool {
        match self.kind {
            NoteKind::CardCaveat | NoteKind::MissingNumbers | NoteKind::LogCaveat => true,
            NoteKind::LikelySlip | NoteKind::PassedOver | NoteKind::Incomplete => false,
        }
    }

    pub(crate) fn at(mut self, at: At) -> Note {
        self.place.at = Some(at);
        self
    }

    pub(crate) fn within(mut self, origin: &str) -> Note {
        self.place.origin.get_or_insert_with(|| origin.to_owned());
        self
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

/// Makes a [`Note`] of a kind from a message in both languages.
macro_rules! note {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Note::new(
            $crate::error::NoteKind::$kind,
            $crate::lang::text!($($message)*),
        )
    };
}

pub(crate) use note;
