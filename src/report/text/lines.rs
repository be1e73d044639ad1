//! The styles and the measure of a line.

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub const WIDTH: usize = 80;
pub const BOLD: Style = Style::new().bold();
pub const ANSWER: Style = AnsiColor::Cyan.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

/// Breaks text into lines, by the rules of Japanese too. A flag or a path is not broken at its hyphens.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    const HELD: [(&str, &str); 4] = [
        ("-", "\u{f0000}"),
        ("/", "\u{f0001}"),
        ("set ", "set\u{f0002}"),
        ("mine ", "mine\u{f0002}"),
    ];
    let held = HELD.iter().fold(text.to_owned(), |text, (plain, held)| {
        text.replace(plain, held)
    });
    let lines = textwrap::wrap(
        &held,
        Options::new(width).word_splitter(WordSplitter::NoHyphenation),
    );
    lines
        .iter()
        .map(|line| {
            HELD.iter().fold(line.to_string(), |line, (plain, held)| {
                line.replace(held, plain)
            })
        })
        .collect()
}

pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
