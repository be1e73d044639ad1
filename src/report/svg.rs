//! A card as a picture that stands alone, with its report's headline.

use maud::html;

use super::PRODUCT;
use super::blocks::{Block, Medium, Report};
use super::html::board::{self, INK};
use super::text::wrap;
use crate::lang::Safe;

const MARGIN: usize = 12;
/// A narrow card still needs room for its words.
const NARROWEST: usize = 260;
const FONT_FAMILY: &str = "'Hiragino Sans', 'Yu Gothic UI', 'Noto Sans CJK JP', sans-serif";

#[derive(Clone, Copy)]
struct Font {
    size: usize,
    weight: &'static str,
}

const TITLE: Font = Font {
    size: 15,
    weight: "bold",
};
const FIGURE: Font = Font {
    size: 13,
    weight: "bold",
};
const SMALL_PRINT: Font = Font {
    size: 10,
    weight: "normal",
};

struct Line {
    text: String,
    font: Font,
    baseline: usize,
}

/// The words above the card: the title, the first figures, and what those rest on.
fn headline(report: &Report) -> Vec<(String, Font)> {
    let mut paragraphs = vec![(report.title.clone(), TITLE)];
    for block in report.blocks(Medium::Page) {
        let has_answer = paragraphs.len() > 1;
        match block {
            Block::Heading(_) => break,
            Block::Figures(figures) => {
                for figure in figures {
                    paragraphs.push((format!("{} {}", figure.label, figure.value.text), FIGURE));
                }
            }
            Block::Basis(text) | Block::Caveat(text) => {
                paragraphs.push((text.clone(), SMALL_PRINT))
            }
            Block::Text(text) if has_answer => paragraphs.push((text.clone(), SMALL_PRINT)),
            _ => {}
        }
    }
    paragraphs
}

fn lay_out(paragraphs: Vec<(String, Font)>, width: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut baseline = MARGIN;
    for (paragraph, font) in paragraphs {
        // A column of text is a little over half as wide as its letters are high.
        let columns = width * 7 / 4 / font.size;
        let line_height = font.size * 7 / 5;
        for text in wrap(&Safe(&paragraph).to_string(), columns) {
            baseline += line_height;
            lines.push(Line {
                text,
                font,
                baseline,
            });
        }
    }
    lines
}

/// Gives nothing if the report has no card to draw.
pub fn render(report: &Report) -> Option<String> {
    let drawing = report.picture.as_ref()?;
    let (board_width, board_height) = board::size(drawing);
    let inner_width = board_width.max(NARROWEST);
    let lines = lay_out(headline(report), inner_width);
    let board_left = MARGIN + (inner_width - board_width) / 2;
    let board_top = lines.last().map_or(MARGIN, |line| line.baseline) + MARGIN;
    let width = inner_width + 2 * MARGIN;
    let height = board_top + board_height + MARGIN;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" data-generator=(PRODUCT)
            width=(width * 3 / 2) height=(height * 3 / 2)
            viewBox=(format!("0 0 {width} {height}")) font-family=(FONT_FAMILY)
        {
            title { (Safe(&report.title).to_string()) }
            rect width=(width) height=(height) fill="#fff" {}
            @for Line { text, font, baseline } in lines {
                text x=(MARGIN) y=(baseline) font-size=(font.size) font-weight=(font.weight)
                    fill=(INK) { (text) }
            }
            g transform=(format!("translate({board_left} {board_top})")) {
                (board::shapes(report.lang, drawing))
            }
        }
    };
    Some(picture.into_string() + "\n")
}
