//! Refusals and notes, each with the place that it is about.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::lang::{Lang, Safe, Text, join, tr};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A position in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl At {
    pub(crate) fn line(line: usize) -> At {
        At { line, column: 1 }
    }

    /// The position that follows a character here.
    pub(crate) fn after(self, c: char) -> At {
        if c == '\n' {
            At::line(self.line + 1)
        } else {
            At {
                column: self.column + 1,
                ..self
            }
        }
    }
}

/// A cell of a spreadsheet. It displays as `B5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// From 1.
    pub row: usize,
    /// From 1.
    pub column: usize,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut letters, mut rest) = (String::new(), self.column);
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        write!(f, "{letters}{}", self.row)
    }
}

/// What an error or a note is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// A file or a flag. Once it is set, the rest is final.
    pub origin: Option<String>,
    pub at: Option<At>,
    pub cell: Option<Address>,
    /// The line at fault, parted where the fault begins.
    pub excerpt: Option<(String, String)>,
}

impl Place {
    fn render(&self, lang: Lang, text: &Text) -> String {
        let origin = self
            .origin
            .as_deref()
            .map(|origin| Safe(origin).to_string());
        let cell = self
            .cell
            .map(|cell| tr!(lang, "cell {cell}", "セル {cell}"));
        let at = self.at.map(|At { line, column }| {
            tr!(
                lang,
                "line {line}, column {column}",
                "{line}行目 {column}文字目"
            )
        });
        let within = match (cell, at) {
            (Some(cell), Some(at)) => Some(tr!(lang, "{cell} ({at})", "{cell}（{at}）")),
            (cell, at) => cell.or(at),
        };
        let place = join(origin.into_iter().chain(within), lang.pick(", ", " "));
        let mut out = if place.is_empty() {
            place
        } else {
            place + ": "
        };
        out += text.get(lang);
        if let Some((before, from)) = &self.excerpt {
            out += &format!("\n  | {before}{from}\n  | {}^", " ".repeat(before.width()));
        }
        out
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    text: Text,
    place: Place,
}

/// Why an input was refused. It displays in English, with the file, line and column where there are any.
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

    /// Several faults as one refusal, if there are any.
    pub(crate) fn all(errors: impl IntoIterator<Item = Error>) -> Option<Error> {
        let faults: Vec<Fault> = errors.into_iter().flat_map(|error| error.0).collect();
        (!faults.is_empty()).then_some(Error(faults))
    }

    /// Changes the places that are not yet tied to a file or flag.
    pub(crate) fn placed(mut self, change: impl Fn(&mut Place)) -> Error {
        self.0
            .iter_mut()
            .map(|fault| &mut fault.place)
            .filter(|place| place.origin.is_none())
            .for_each(change);
        self
    }

    pub(crate) fn at(self, at: At) -> Error {
        self.placed(|place| place.at = place.at.or(Some(at)))
    }

    /// Names the file or flag, unless a nearer one is named already.
    pub(crate) fn within(self, origin: &str) -> Error {
        self.placed(|place| place.origin = Some(origin.to_owned()))
    }

    /// Names the setting whose value is at fault.
    pub(crate) fn about(mut self, key: &str) -> Error {
        for Fault {
            text: Text { en, ja },
            ..
        } in &mut self.0
        {
            (*en, *ja) = (format!("{key}: {en}"), format!("{key}: {ja}"));
        }
        self
    }

    /// Adds a remedy, which only a caller may know, to the faults of one kind.
    pub(crate) fn advising(mut self, kind: ErrorKind, advice: &Text) -> Error {
        for Fault {
            text: Text { en, ja },
            ..
        } in self.0.iter_mut().filter(|fault| fault.kind == kind)
        {
            (*en, *ja) = (
                format!("{en}; {}", advice.en),
                format!("{ja}。{}", advice.ja),
            );
        }
        self
    }

    /// The first fault as the reason for something that was left out.
    pub(crate) fn into_note(mut self, kind: NoteKind, left_out: &Text) -> Note {
        let Fault {
            text: Text { en, ja },
            place,
            ..
        } = self.0.swap_remove(0);
        let text = Text {
            en: format!("{}: {en}", left_out.en),
            ja: format!("{}: {ja}", left_out.ja),
        };
        Note {
            kind,
            text,
            place: Place {
                excerpt: None,
                ..place
            },
        }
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
    let mut errors = Vec::new();
    let values = outcomes
        .into_iter()
        .filter_map(|outcome| outcome.map_err(|error| errors.push(error)).ok())
        .collect();
    Error::all(errors).map_or(Ok(values), Err)
}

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

/// Makes an [`Error`] of a kind from a message in both languages.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, $crate::lang::text!($($message)*))
    };
}

/// Makes a [`Note`] of a kind from a message in both languages.
macro_rules! note {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Note::new($crate::error::NoteKind::$kind, $crate::lang::text!($($message)*))
    };
}

pub(crate) use {error, note};
