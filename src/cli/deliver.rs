//! The way out: results to files and standard output, notes and errors to standard error.

use std::cell::LazyCell;
use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::output::OutputFile;
use super::{BAD_INPUT, Context, NAME};
use crate::error::{Error, Result};
use crate::input::io_reason;
use crate::lang::{Lang, Safe};
use crate::report::{Report, html, text};

impl Context {
    /// Writes a file and, to a person at a terminal, says so.
    pub fn save(&self, file: OutputFile, fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
        file.write(fill)?;
        if std::io::stderr().is_terminal() {
            self.tell(
                AnsiColor::Green.on_default(),
                self.lang.pick("saved", "保存しました"),
                &Safe(&file.name).to_string(),
            );
        }
        Ok(())
    }

    /// Writes the page if there is one, and only then prints: a refusal leaves standard output empty.
    pub fn deliver(
        &mut self,
        page: Option<OutputFile>,
        json: impl FnOnce() -> String,
        report: impl FnOnce(Lang) -> Report,
    ) -> Result<()> {
        let lang = self.lang;
        let report = LazyCell::new(|| report(lang));
        if let Some(page) = page {
            let words = self.repeat.iter().map(|word| shell_word(&word.to_string_lossy()));
            let command = words.fold(NAME.to_owned(), |command, word| command + " " + &word);
            self.save(page, |out| out.write_all(html::render(&report, &command).as_bytes()))?;
        }
        let out = if self.flag("json") { json() } else { text::render(&report) };
        self.print(&out).map(drop)
    }

    /// Says whether anyone is still reading. A closed pipe is the reader's choice, not an error.
    pub fn print(&mut self, out: &str) -> Result<bool> {
        self.flush_notes();
        // JSON has no styles to strip.
        let colour = if self.flag("json") { ColorChoice::AlwaysAnsi } else { self.colour };
        let mut stdout = AutoStream::new(std::io::stdout().lock(), colour);
        match stdout.write_all(out.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::new(io_reason(&error)).within(self.lang.pick("standard output", "標準出力")))
            }
            outcome => Ok(outcome.is_ok()),
        }
    }

    pub fn flush_notes(&mut self) {
        for note in std::mem::take(&mut self.notes) {
            self.tell(AnsiColor::Yellow.on_default(), self.lang.pick("note", "注意"), &note.render(self.lang));
        }
    }

    fn tell(&self, style: Style, label: &str, message: &str) {
        // If standard error is closed there is nobody to tell.
        let _ = writeln!(AutoStream::new(std::io::stderr(), self.colour), "{style}{label}:{style:#} {message}");
    }

    pub fn finish(mut self, outcome: Result<()>) -> ExitCode {
        self.flush_notes();
        let Err(error) = outcome else { return self.exit.into() };
        error.messages(self.lang).for_each(|message| {
            self.tell(AnsiColor::Red.on_default().bold(), self.lang.pick("error", "エラー"), &message)
        });
        BAD_INPUT.into()
    }
}

fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,/=:%+".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
