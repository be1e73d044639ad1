//! English and Japanese. A message is written in both at one place, so a missing translation does
//! not compile.

use std::fmt::{self, Display, Write};

/// A language of reports, notes and errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    En,
    /// Japanese.
    Ja,
}

impl Lang {
    pub(crate) fn pick<T>(self, en: T, ja: T) -> T {
        match self {
            Lang::En => en,
            Lang::Ja => ja,
        }
    }
}

/// A message made before the reader's language is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub ja: String,
}

impl Text {
    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.ja)
    }
}

/// Formats a message in both languages.
macro_rules! text {
    ($en:literal, $ja:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::lang::Text {
            en: format!($en $(, $name = $value)*),
            ja: format!($ja $(, $name = $value)*),
        }
    };
}

/// Formats a message in one language.
macro_rules! tr {
    ($lang:expr, $en:literal, $ja:literal $(, $name:ident = $value:expr)* $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($en $(, $name = $value)*),
            $crate::lang::Lang::Ja => format!($ja $(, $name = $value)*),
        }
    };
}

pub(crate) use {text, tr};

/// A user's text with everything that could steer a terminal or break XML spelled out.
pub struct Safe<'a>(pub &'a str);

impl Display for Safe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            if c.is_control() || moves_text(c) || breaks_xml(c) {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

/// Unicode's line and paragraph separators, and its controls of writing direction.
fn moves_text(c: char) -> bool {
    matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// All that XML forbids, apart from control characters.
fn breaks_xml(c: char) -> bool {
    matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// A user's text for a message: safe, in quotes, and cut short if long.
pub fn quote(typed: &str) -> String {
    const MAX_CHARS: usize = 40;
    match typed.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("\"{}...\"", Safe(&typed[..end])),
        None => format!("\"{}\"", Safe(typed)),
    }
}

/// Items with a separator between them.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// A whole number with commas between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
