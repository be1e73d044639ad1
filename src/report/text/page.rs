//! Lays out a report's blocks, one under another.

use anstyle::Style;

use super::lines::{ANSWER, BOLD, DIM, WARNING, WIDTH, padding, widest, wrap};
use super::{board, table};
use crate::lang::Safe;
use crate::report::blocks::{Block, Figure, Length, Medium, Report};
use crate::report::format::matrix;

pub fn render(report: &Report, length: Length) -> String {
    let mut page = Page {
        out: String::new(),
        last: Spacing::Other,
    };
    page.paragraph(BOLD, &report.title);
    if let Some(subtitle) = &report.subtitle {
        page.paragraph(DIM, subtitle);
    }
    for block in report.blocks_at(Medium::Terminal, length) {
        page.block(block);
    }
    if length == Length::Brief && report.has_details(Medium::Terminal) {
        let lang = report.lang;
        let more = lang.pick("Add --details for more.", "くわしくは --details で。");
        page.begin(Spacing::Aside).paragraph(DIM, more);
    }
    page.out
}

/// The kinds of block, as far as the space between them goes.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Heading,
    Text,
    Aside,
    Other,
}

struct Page {
    out: String,
    last: Spacing,
}

impl Page {
    fn block(&mut self, block: &Block) {
        match block {
            Block::Figures(figures) => self.begin(Spacing::Other).figures(figures),
            Block::Heading(text) => self.begin(Spacing::Heading).paragraph(BOLD, text),
            Block::Caveat(text) => self.begin(Spacing::Text).paragraph(WARNING, text),
            Block::Verbatim(text) => self.out += &format!("{}\n", Safe(text)),
            Block::Basis(text) | Block::Text(text) => {
                self.begin(Spacing::Text).paragraph(Style::new(), text)
            }
            Block::Aside(text) => self.begin(Spacing::Aside).paragraph(DIM, text),
            Block::Table(table) => self.begin(Spacing::Other).out += &table::render(table),
            Block::Boards(drawings) => {
                for row in board::rows_of(drawings) {
                    self.begin(Spacing::Other).out += &row;
                }
            }
            Block::Matrix(caption, grid) => {
                self.begin(Spacing::Other).out += &format!("{caption}\n{}", matrix(grid));
            }
            Block::Chart(_) | Block::Players(_) | Block::LongTable(_) => {}
        }
    }

    /// A blank line parts blocks, except under a heading and between paragraphs of a kind.
    fn begin(&mut self, spacing: Spacing) -> &mut Page {
        let is_under_heading = self.last == Spacing::Heading && spacing != Spacing::Heading;
        let continues_prose =
            self.last == spacing && matches!(spacing, Spacing::Text | Spacing::Aside);
        if !is_under_heading && !continues_prose {
            self.out.push('\n');
        }
        self.last = spacing;
        self
    }

    fn paragraph(&mut self, style: Style, text: &str) {
        for line in wrap(&Safe(text).to_string(), WIDTH) {
            self.out += &format!("{style}{line}{style:#}\n");
        }
    }

    /// Three columns: the label, the value, and the detail, which wraps.
    fn figures(&mut self, figures: &[Figure]) {
        const GAP: &str = "  ";
        const NARROWEST_DETAIL: usize = 20;
        let label_width = widest(figures.iter().map(|figure| &figure.label));
        let value_width = widest(figures.iter().map(|figure| &figure.value.text));
        let indent = label_width + value_width + 3 * GAP.len();
        let detail_width = WIDTH.saturating_sub(indent).max(NARROWEST_DETAIL);
        let line_break = format!("\n{}", " ".repeat(indent));
        for figure in figures {
            let label = &figure.label;
            let value = &figure.value.text;
            self.out += &format!("{GAP}{label}{}", padding(label, label_width));
            self.out += &format!("{GAP}{ANSWER}{value}{ANSWER:#}");
            if !figure.detail.is_empty() {
                let lines = wrap(&Safe(&figure.detail).to_string(), detail_width);
                self.out += &padding(value, value_width);
                self.out += GAP;
                self.out += &lines.join(&line_break);
            }
            self.out.push('\n');
        }
    }
}
