//! Lays out a report's blocks, one under another.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::lines::{ANSWER, BOLD, DIM, WARNING, WIDTH, padding, wrap};
use super::{board, table};
use crate::lang::Safe;
use crate::report::blocks::{Block, Cell, Figure, Medium, Report};

pub fn render(report: &Report) -> String {
    let mut page = Page {
        out: String::new(),
        last: Last::Other,
    };
    page.paragraph(BOLD, &report.title);
    report
        .subtitle
        .iter()
        .for_each(|subtitle| page.paragraph(DIM, subtitle));
    report
        .blocks(Medium::Terminal)
        .for_each(|block| page.block(block));
    page.out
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
    fn block(&mut self, block: &Block) {
        match block {
            Block::Figures(figures) => self.begin(Last::Other).figures(figures),
            Block::Heading(text) => self.begin(Last::Heading).paragraph(BOLD, text),
            Block::Caveat(text) => self.begin(Last::Text).paragraph(WARNING, text),
            Block::Verbatim(text) => self.out += &format!("{}\n", Safe(text)),
            Block::Basis(text) | Block::Text(text) => {
                self.begin(Last::Text).paragraph(Style::new(), text)
            }
            Block::Aside(text) => self.begin(Last::Aside).paragraph(DIM, text),
            Block::Table(table) => self.begin(Last::Other).out += &table::render(table),
            Block::Boards(drawings) => board::rows_of(drawings)
                .iter()
                .for_each(|row| self.begin(Last::Other).out += row),
            Block::Chart(_) | Block::Player(..) => {}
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
        let labels = figures
            .iter()
            .map(|figure| figure.label.width())
            .max()
            .unwrap_or(0);
        let values = figures
            .iter()
            .map(|figure| figure.value.text.width())
            .max()
            .unwrap_or(0);
        let indent = labels + values + 6;
        for Figure {
            label,
            value: Cell { text: value, .. },
            detail,
            ..
        } in figures
        {
            self.out += &format!(
                "  {label}{}  {ANSWER}{value}{ANSWER:#}",
                padding(label, labels)
            );
            if !detail.is_empty() {
                let lines = wrap(
                    &Safe(detail).to_string(),
                    WIDTH.saturating_sub(indent).max(20),
                );
                self.out += &format!(
                    "{}  {}",
                    padding(value, values),
                    lines.join(&format!("\n{}", " ".repeat(indent)))
                );
            }
            self.out.push('\n');
        }
    }
}
