//! Results to standard output; notes and errors to standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use terminal_size::{Width, terminal_size_of};
use unicode_width::UnicodeWidthStr;

use crate::cli::files::failed;
use crate::error::{Error, Note, Result};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::text::wrap;

pub const SUCCESS: u8 = 0;
/// A log disagrees with the rules in force.
pub const DISAGREES: u8 = 1;
pub const BAD_INPUT: u8 = 2;
/// What shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// No more notes than this are shown together.
pub const MOST_NOTES: usize = 100;

#[derive(Clone, Copy)]
pub struct Console {
    pub lang: Lang,
    pub colour: ColorChoice,
}

impl Console {
    /// Prints, and returns whether anyone is still reading. A closed pipe is the reader's choice,
    /// not an error.
    pub fn print(self, out: &str) -> Result<bool> {
        // Looking for styles to strip is slow, and JSON has none.
        let colour = if out.starts_with('{') {
            ColorChoice::AlwaysAnsi
        } else {
            self.colour
        };
        let mut stdout = AutoStream::new(std::io::stdout().lock(), colour);
        let outcome = stdout
            .write_all(out.as_bytes())
            .and_then(|()| stdout.flush());
        match outcome {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(false),
            Err(cause) => {
                let name = self.lang.pick("standard output", "標準出力");
                Err(failed(Path::new(name), &cause))
            }
        }
    }

    pub fn notes(self, notes: &[Note]) {
        for note in notes.iter().take(MOST_NOTES) {
            self.note(&note.message(self.lang));
        }
        self.count_unshown_notes(notes.len());
    }

    /// Says how many of `total` notes were not shown, if any.
    pub fn count_unshown_notes(self, total: usize) {
        if total > MOST_NOTES {
            let more = grouped((total - MOST_NOTES) as u64);
            self.note(&tr!(self.lang, "and {more} more", "ほかに{more}件あります"));
        }
    }

    fn note(self, message: &str) {
        let label = self.lang.pick("note", "注意");
        self.tell(AnsiColor::Yellow.on_default(), label, message);
    }

    pub fn refuse(self, error: &Error) {
        self.notes(&error.notes());
        let style = AnsiColor::Red.on_default().bold();
        let label = self.lang.pick("error", "エラー");
        for message in error.messages_by_cause(self.lang) {
            self.tell(style, label, &message);
        }
    }

    pub fn saved(self, what: &str) {
        let label = self.lang.pick("saved", "保存しました");
        self.tell(AnsiColor::Green.on_default(), label, what);
    }

    /// Only the first line is wrapped. An excerpt and its pointer must stay aligned.
    fn tell(self, style: Style, label: &str, message: &str) {
        let first_line_end = message.find('\n').unwrap_or(message.len());
        let (words, excerpt) = message.split_at(first_line_end);
        let words = wrapped(words, label.width() + ": ".len());
        let mut stderr = AutoStream::new(std::io::stderr(), self.colour);
        // If standard error is closed there is nobody to tell.
        let _ = writeln!(stderr, "{style}{label}:{style:#} {words}{excerpt}");
    }
}

/// Wraps words for a terminal, with a hanging indent. A program that reads them gets one line.
fn wrapped(words: &str, indent: usize) -> String {
    let Some((Width(width), _)) = terminal_size_of(std::io::stderr()) else {
        return words.to_owned();
    };
    let room = usize::from(width).saturating_sub(indent);
    if room <= indent {
        return words.to_owned();
    }
    join(wrap(words, room), &format!("\n{:indent$}", ""))
}
