//! A line's styles, width and breaks.

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub const WIDTH: usize = 80;
pub const BOLD: Style = Style::new().bold();
pub const ANSWER: Style = AnsiColor::Cyan.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

/// Breaks text into lines, by the rules of Japanese too. A flag or a path is not broken at its
/// hyphens.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    // A line must not break at these places, as in `--set KEY` or `magical-mine rules`. While the
    // text is wrapped, private-use characters stand in for them.
    const STAND_INS: [(&str, &str); 4] = [
        ("-", "\u{f0000}"),
        ("/", "\u{f0001}"),
        ("set ", "set\u{f0002}"),
        ("mine ", "mine\u{f0002}"),
    ];
    let mut text = text.to_owned();
    for (plain, stand_in) in STAND_INS {
        text = text.replace(plain, stand_in);
    }
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    for line in textwrap::wrap(&text, options) {
        let mut line = line.into_owned();
        for (plain, stand_in) in STAND_INS {
            line = line.replace(stand_in, plain);
        }
        lines.push(line);
    }
    lines
}

/// The width of the widest text, in a terminal's columns.
pub fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| text.width()).max().unwrap_or(0)
}

pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
