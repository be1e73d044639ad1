//! Results to standard output; notes and errors to standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::files::failed;
use crate::error::{Error, Note, Result};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::text::wrap;

pub const SUCCESS: u8 = 0;
/// A log disagrees with the rules in force.
pub const DISAGREES: u8 = 1;
pub const BAD_INPUT: u8 = 2;
/// What shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy)]
pub struct Console {
    pub lang: Lang,
    pub colour: ColorChoice,
}

impl Console {
    /// Says whether anyone is still reading. A closed pipe is the reader's choice, not an error.
    pub fn print(self, out: &str) -> Result<bool> {
        // Looking for styles to strip is slow, and JSON has none.
        let colour = if out.starts_with('{') {
            ColorChoice::AlwaysAnsi
        } else {
            self.colour
        };
        let mut stdout = AutoStream::new(std::io::stdout().lock(), colour);
        match stdout
            .write_all(out.as_bytes())
            .and_then(|()| stdout.flush())
        {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(failed(
                Path::new(self.lang.pick("standard output", "標準出力")),
                &cause,
            )),
            outcome => Ok(outcome.is_ok()),
        }
    }

    pub fn notes(self, notes: &[Note]) {
        const MOST: usize = 100;
        let tell = |message: &str| {
            self.tell(
                AnsiColor::Yellow.on_default(),
                self.lang.pick("note", "注意"),
                message,
            )
        };
        notes
            .iter()
            .take(MOST)
            .for_each(|note| tell(&note.message(self.lang)));
        if let more @ 1.. = notes.len().saturating_sub(MOST) {
            tell(&tr!(
                self.lang,
                "and {more} more",
                "ほかに{more}件あります",
                more = grouped(more as u64)
            ));
        }
    }

    pub fn refuse(self, error: &Error) {
        for message in error.messages(self.lang) {
            self.tell(
                AnsiColor::Red.on_default().bold(),
                self.lang.pick("error", "エラー"),
                &message,
            );
        }
    }

    pub fn saved(self, what: &str) {
        self.tell(
            AnsiColor::Green.on_default(),
            self.lang.pick("saved", "保存しました"),
            what,
        );
    }

    pub fn inform(self, message: &str) {
        self.tell(
            AnsiColor::Cyan.on_default(),
            self.lang.pick("info", "お知らせ"),
            message,
        );
    }

    /// Wrapped for a terminal, and on one line for a program. A quoted line and its pointer stay as they are.
    fn tell(self, style: Style, label: &str, message: &str) {
        let (words, excerpt) = message.split_at(message.find('\n').unwrap_or(message.len()));
        let width = terminal_size::terminal_size_of(std::io::stderr())
            .map(|(width, _)| usize::from(width.0));
        let indent = label.width() + 2;
        let lines = width
            .filter(|&width| width > 2 * indent)
            .map(|width| wrap(words, width - indent));
        let words = lines.map_or_else(
            || words.to_owned(),
            |lines| join(lines, &format!("\n{:indent$}", "")),
        );
        // If standard error is closed there is nobody to tell.
        let _ = writeln!(
            AutoStream::new(std::io::stderr(), self.colour),
            "{style}{label}:{style:#} {words}{excerpt}"
        );
    }
}
