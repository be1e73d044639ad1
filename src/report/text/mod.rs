//! A report for a terminal of 80 columns.
//!
//! Styles are always written, and stripped on the way out where colour is off, so nothing may rest on them alone. Lines
//! and bars are ASCII, since box and block characters are one or two columns wide by terminal.

mod board;
mod table;

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::blocks::{Block, Figure, Report};
use crate::lang::Safe;

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();
const ANSWER: Style = AnsiColor::Cyan.on_default().bold();
const DIM: Style = Style::new().dimmed();

pub fn render(report: &Report) -> String {
    let mut page = Page { out: String::new(), last: Last::Other };
    page.paragraph(BOLD, &report.title);
    report.subtitle.iter().for_each(|subtitle| page.paragraph(DIM, subtitle));
    page.blocks(&report.blocks);
    page.out
}

/// Breaks text into lines, by the rules of Japanese too. A flag or a path is not broken at its hyphens.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    const HELD: [(&str, &str); 4] =
        [("-", "\u{f0000}"), ("/", "\u{f0001}"), ("set ", "set\u{f0002}"), ("mine ", "mine\u{f0002}")];
    let held = HELD.iter().fold(text.to_owned(), |text, (plain, held)| text.replace(plain, held));
    let lines = textwrap::wrap(&held, Options::new(width).word_splitter(WordSplitter::NoHyphenation));
    lines
        .iter()
        .map(|line| HELD.iter().fold(line.to_string(), |line, (plain, held)| line.replace(held, plain)))
        .collect()
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Heading,
    Text,
    Aside,
    Other,
}

struct Page {
    out: String,
    last: Last,
}

impl Page {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Figures(figures) => self.begin(Last::Other).figures(figures),
                Block::Heading(text) => self.begin(Last::Heading).paragraph(BOLD, text),
                Block::Text(text) => self.begin(Last::Text).paragraph(Style::new(), text),
                Block::Aside(text) => self.begin(Last::Aside).paragraph(DIM, text),
                Block::Table(table) => self.begin(Last::Other).out += &table::render(table),
                Block::Boards(drawings) => {
                    board::rows_of(drawings).iter().for_each(|row| self.begin(Last::Other).out += row)
                }
                Block::InTerminal(blocks) => self.blocks(blocks),
                Block::OnPage(_) | Block::Spikes(_) | Block::Bands(_) | Block::Player(..) => {}
            }
        }
    }

    /// A blank line parts blocks, except under a heading and between paragraphs of a kind.
    fn begin(&mut self, kind: Last) -> &mut Page {
        let joined = (self.last == Last::Heading && kind != Last::Heading)
            || (self.last == kind && matches!(kind, Last::Text | Last::Aside));
        if !joined {
            self.out.push('\n');
        }
        self.last = kind;
        self
    }

    fn paragraph(&mut self, style: Style, text: &str) {
        for line in wrap(&Safe(text).to_string(), WIDTH) {
            self.out += &format!("{style}{line}{style:#}\n");
        }
    }

    fn figures(&mut self, figures: &[Figure]) {
        let labels = figures.iter().map(|figure| figure.label.width()).max().unwrap_or(0);
        let values = figures.iter().map(|figure| figure.value.width()).max().unwrap_or(0);
        let indent = labels + values + 6;
        for Figure { label, value, detail } in figures {
            self.out += &format!("  {label}{}  {ANSWER}{value}{ANSWER:#}", padding(label, labels));
            if !detail.is_empty() {
                let lines = wrap(&Safe(detail).to_string(), WIDTH.saturating_sub(indent).max(20));
                self.out +=
                    &format!("{}  {}", padding(value, values), lines.join(&format!("\n{}", " ".repeat(indent))));
            }
            self.out.push('\n');
        }
    }
}
