//! A report as a picture that stands alone: its headline, its card or charts, and their key.

use maud::{Markup, html};

use super::PRODUCT;
use super::blocks::{Block, Chart, Medium, Report};
use super::drawing::key;
use super::html::board::{self, INK};
use super::html::{charts, plot};
use super::text::wrap;
use crate::lang::Safe;

const MARGIN: usize = 12;
/// A narrow card still needs room for its words.
const NARROWEST: usize = 260;
const PANELS_IN_A_ROW: usize = 3;
/// The height of a panel's caption.
const CAPTION: usize = 22;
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

struct SvgLine {
    text: String,
    font: Font,
    baseline: usize,
}

/// The words above the card: the title, the first figures, and what those rest on.
fn headline(report: &Report) -> Vec<(String, Font)> {
    let mut paragraphs = vec![(report.title.clone(), TITLE)];
    let mut blocks = report.blocks(Medium::Page).peekable();
    while let Some(block) = blocks.next() {
        let has_answer = paragraphs.len() > 1;
        let leads_in = matches!(blocks.peek(), Some(Block::Verbatim(_)));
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
            Block::Text(text) if has_answer && !leads_in => {
                paragraphs.push((text.clone(), SMALL_PRINT))
            }
            _ => {}
        }
    }
    paragraphs
}

fn lay_out(paragraphs: Vec<(String, Font)>, width: usize, top: usize) -> Vec<SvgLine> {
    let mut lines = Vec::new();
    let mut baseline = top;
    for (paragraph, font) in paragraphs {
        // A column of text is a little over half as wide as its letters are high.
        let columns = width * 7 / 4 / font.size;
        let line_height = font.size * 7 / 5;
        for text in wrap(&Safe(&paragraph).to_string(), columns) {
            baseline += line_height;
            lines.push(SvgLine {
                text,
                font,
                baseline,
            });
        }
    }
    lines
}

/// Drawings of one size, each with its caption.
struct Panels {
    each: Vec<(String, Markup)>,
    size: (usize, usize),
    key: String,
}

impl Panels {
    /// How a simulation converges, or else the card.
    fn of(report: &Report) -> Option<Panels> {
        let lang = report.lang;
        for block in report.blocks(Medium::Page) {
            if let Block::Chart(chart @ Chart::Convergence(..)) = block {
                let plots = charts::plots(lang, chart);
                let (width, height) = plot::SIZE;
                let sized = |plot: &plot::Plotted| html! { svg width=(width) height=(height) { (plot.svg) } };
                return Some(Panels {
                    each: plots
                        .iter()
                        .map(|plot| (String::new(), sized(plot)))
                        .collect(),
                    size: plot::SIZE,
                    key: plots[0].caption.clone(),
                });
            }
        }
        let drawings = match &report.panels[..] {
            [] => report.picture.as_slice(),
            panels => panels,
        };
        let each = drawings
            .iter()
            .map(|drawing| (drawing.caption.clone(), board::shapes(lang, drawing)));
        Some(Panels {
            each: each.collect(),
            size: board::size(drawings.first()?),
            key: key(lang, drawings),
        })
    }
}

/// Gives nothing if the report has no card to draw.
pub fn render(report: &Report) -> Option<String> {
    let Panels { each, size, key } = Panels::of(report)?;
    let (board_width, board_height) = size;
    let has_captions = each.iter().any(|(caption, _)| !caption.is_empty());
    let panel_width = board_width.max(NARROWEST);
    let panel_height = CAPTION * usize::from(has_captions) + board_height + MARGIN;
    let inner_width = panel_width * each.len().min(PANELS_IN_A_ROW);
    let bottom = |lines: &[SvgLine]| lines.last().map_or(0, |line| line.baseline) + MARGIN;
    let mut lines = lay_out(headline(report), inner_width, MARGIN);
    let top = bottom(&lines);
    let below = top + panel_height * each.len().div_ceil(PANELS_IN_A_ROW);
    lines.extend(lay_out(
        vec![(key, SMALL_PRINT)],
        inner_width,
        below - MARGIN,
    ));
    let width = inner_width + 2 * MARGIN;
    let height = bottom(&lines).max(below);
    let placed = |index: usize| {
        let left = MARGIN + index % PANELS_IN_A_ROW * panel_width + (panel_width - board_width) / 2;
        let bottom = top + (index / PANELS_IN_A_ROW + 1) * panel_height - MARGIN;
        format!("translate({left} {})", bottom - board_height)
    };
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" data-generator=(PRODUCT)
            width=(width * 3 / 2) height=(height * 3 / 2)
            viewBox=(format!("0 0 {width} {height}")) font-family=(FONT_FAMILY)
        {
            title { (Safe(&report.title).to_string()) }
            rect width=(width) height=(height) fill="#fff" {}
            @for SvgLine { text, font, baseline } in lines {
                text x=(MARGIN) y=(baseline) font-size=(font.size) font-weight=(font.weight)
                    fill=(INK) { (text) }
            }
            @for (index, (caption, shapes)) in each.iter().enumerate() {
                g transform=(placed(index)) {
                    @if has_captions {
                        text x=(board_width / 2) y="-4" text-anchor="middle" font-size=(FIGURE.size)
                            font-weight=(FIGURE.weight) fill=(INK) { (caption) }
                    }
                    (shapes)
                }
            }
        }
    };
    Some(picture.into_string() + "\n")
}
