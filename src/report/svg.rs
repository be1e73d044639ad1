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

/// None if the report has no card to draw.
pub fn render(report: &Report) -> Option<String> {
    let drawing = report.picture.as_ref()?;
    let (board_width, board_height) = board::size(drawing);
    let width = board_width.max(NARROWEST);
    let mut paragraphs = vec![(report.title.clone(), 15, "bold")];
    for block in report
        .blocks(Medium::Page)
        .take_while(|block| !matches!(block, Block::Heading(_)))
    {
        match block {
            Block::Figures(figures) => paragraphs.extend(figures.iter().map(|figure| {
                (
                    format!("{} {}", figure.label, figure.value.text),
                    13,
                    "bold",
                )
            })),
            Block::Basis(text) | Block::Caveat(text) | Block::Text(text)
                if paragraphs.len() > 1 || !matches!(block, Block::Text(_)) =>
            {
                paragraphs.push((text.clone(), 10, "normal"));
            }
            _ => {}
        }
    }
    let (mut lines, mut y) = (Vec::new(), MARGIN);
    for (text, size, weight) in paragraphs {
        // A column of text is a little over half as wide as its letters are high.
        for line in wrap(&Safe(&text).to_string(), width * 7 / 4 / size) {
            y += size * 7 / 5;
            lines.push((line, size, weight, y));
        }
    }
    let (whole_width, whole_height) = (width + 2 * MARGIN, y + board_height + 2 * MARGIN);
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" data-generator=(PRODUCT) width=(whole_width * 3 / 2) height=(whole_height * 3 / 2)
            viewBox=(format!("0 0 {whole_width} {whole_height}")) font-family="'Hiragino Sans', 'Yu Gothic UI', 'Noto Sans CJK JP', sans-serif" {
            title { (Safe(&report.title).to_string()) }
            rect width=(whole_width) height=(whole_height) fill="#fff" {}
            @for (line, size, weight, y) in lines { text x=(MARGIN) y=(y) font-size=(size) font-weight=(weight) fill=(INK) { (line) } }
            g transform=(format!("translate({} {})", MARGIN + (width - board_width) / 2, y + MARGIN)) { (board::shapes(report.lang, drawing)) }
        }
    };
    Some(picture.into_string() + "\n")
}
