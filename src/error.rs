//! Refusals and notes, each with the place that it is about.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::lang::{Lang, Safe, Text, join, tr};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A position in a text. Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    pub line: usize,
    pub column: usize,
}

impl At {
    /// The position that follows a character here.
    pub fn after(self, c: char) -> At {
        if c == '\n' { At { line: self.line + 1, column: 1 } } else { At { column: self.column + 1, ..self } }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Message {
    text: Text,
    /// A file or a flag.
    origin: Option<String>,
    at: Option<At>,
    /// The line at fault, parted where the fault begins.
    excerpt: Option<(String, String)>,
}

impl Message {
    fn new(text: Text) -> Message {
        Message { text, origin: None, at: None, excerpt: None }
    }

    fn render(&self, lang: Lang) -> String {
        let origin = self.origin.as_deref().map(|origin| Safe(origin).to_string());
        let at =
            self.at.map(|At { line, column }| tr!(lang, "line {line}, column {column}", "{line}行目 {column}文字目"));
        let place = join(origin.into_iter().chain(at), lang.pick(", ", " "));
        let mut out = if place.is_empty() { place } else { place + ": " };
        out += self.text.get(lang);
        if let Some((before, from)) = &self.excerpt {
            out += &format!("\n  | {before}{from}\n  | {}^", " ".repeat(before.width()));
        }
        out
    }
}

/// Why an input was refused. It displays in English, with the file, line and column where there are any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Message>);

impl Error {
    pub(crate) fn new(text: Text) -> Error {
        Error(vec![Message::new(text)])
    }

    /// Several faults as one refusal, if there are any.
    pub(crate) fn all(errors: impl IntoIterator<Item = Error>) -> Option<Error> {
        let messages: Vec<Message> = errors.into_iter().flat_map(|error| error.0).collect();
        (!messages.is_empty()).then_some(Error(messages))
    }

    pub(crate) fn at(mut self, at: At) -> Error {
        for message in self.0.iter_mut().filter(|message| message.origin.is_none()) {
            message.at.get_or_insert(at);
        }
        self
    }

    /// Names the file or flag, unless a nearer one is named already.
    pub(crate) fn within(mut self, origin: &str) -> Error {
        for message in &mut self.0 {
            message.origin.get_or_insert_with(|| origin.to_owned());
        }
        self
    }

    /// Names the setting whose value is at fault.
    pub(crate) fn about(mut self, key: &str) -> Error {
        for Message { text: Text { en, ja }, .. } in &mut self.0 {
            (*en, *ja) = (format!("{key}: {en}"), format!("{key}: {ja}"));
        }
        self
    }

    /// Forgets the position, where the text was too short to need one.
    pub(crate) fn unplaced(mut self) -> Error {
        self.0.iter_mut().for_each(|message| message.at = None);
        self
    }

    /// Shows the line of `source` that the position points into.
    pub(crate) fn quoting(mut self, source: &str) -> Error {
        const CONTEXT: usize = 34;
        for message in self.0.iter_mut().filter(|message| message.origin.is_none()) {
            let Some(at) = message.at else { continue };
            let line = source.lines().nth(at.line - 1).unwrap_or_default();
            let part = |skip, take| {
                let part: String =
                    line.chars().skip(skip).take(take).map(|c| if c == '\t' { ' ' } else { c }).collect();
                Safe(&part).to_string()
            };
            let before = (at.column - 1).min(CONTEXT);
            message.excerpt = Some((part(at.column - 1 - before, before), part(at.column - 1, CONTEXT)));
        }
        self
    }

    pub(crate) fn messages(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.0.iter().map(move |message| message.render(lang))
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Error {
        Error::new(text)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.messages(Lang::En), "\n"))
    }
}

impl std::error::Error for Error {}

/// A likely slip in input that was read all the same. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(Message);

impl Note {
    pub(crate) fn new(text: Text) -> Note {
        Note(Message::new(text))
    }

    pub(crate) fn at(mut self, at: At) -> Note {
        self.0.at = Some(at);
        self
    }

    pub(crate) fn within(mut self, origin: &str) -> Note {
        self.0.origin.get_or_insert_with(|| origin.to_owned());
        self
    }

    pub(crate) fn render(&self, lang: Lang) -> String {
        self.0.render(lang)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Lang::En))
    }
}

/// Makes an [`Error`] from a message in both languages.
macro_rules! error {
    ($($message:tt)*) => { $crate::error::Error::new($crate::lang::text!($($message)*)) };
}

/// Makes a [`Note`] from a message in both languages.
macro_rules! note {
    ($($message:tt)*) => { $crate::error::Note::new($crate::lang::text!($($message)*)) };
}

pub(crate) use {error, note};
