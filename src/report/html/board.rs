//! A board as SVG: each crystal one shape, so that the player can move it whole.

use maud::{Markup, html};

use crate::game::{LETTERS, MAX_CRYSTALS, Picture};
use crate::lang::Lang;
use crate::report::blocks::Drawing;
use crate::report::format::colour_name;

/// The side of a cell.
const CELL: usize = 40;

pub fn svg(lang: Lang, drawing: &Drawing) -> Markup {
    let picture = &drawing.picture;
    let (width, height) = (picture.colours.width() * CELL, picture.colours.height() * CELL);
    let below = if drawing.footers.is_empty() { 6 } else { 24 };
    let label = lang.pick("The card, with its crystals, numbers and chests", "クリスタル、番号、宝箱を描いたカード");
    html! {
        svg.board role="img" aria-label=(label) viewBox=(format!("-10 -34 {} {}", width + 20, height + 34 + below))
            style=(format!("--cell:{CELL}px;max-width:{}px", (width + 20) * 5 / 4)) {
            rect.well width=(width) height=(height) rx="3" {}
            @for label in 1..=MAX_CRYSTALS as u8 { (crystal(lang, picture, label)) }
            @if let Some((won, line)) = drawing.chests {
                @let line = format!("M-9 {}h{}", height.saturating_sub(line * CELL), width + 18);
                path.line-halo d=(line) {}
                path.line d=(line) {}
                @for column in 0..picture.colours.width() {
                    g transform=(format!("translate({})", column * CELL)) {
                        g.chest.won[won.has(column)] style=(format!("--rows:{}", picture.crystals.headroom(column))) {
                            path d="M6 -2v-16q0 -9 9 -9h10q9 0 9 9v16z" {}
                            path.band d="M6 -17h28" {}
                            text x="20" y="-5" { (column + 1) }
                            text.star x="20" y="-18" { "★" }
                        }
                    }
                }
            }
            @for (column, footer) in drawing.footers.iter().enumerate() {
                text.footer x=(column * CELL + CELL / 2) y=(height + 17) { (footer) }
            }
        }
    }
}

fn crystal(lang: Lang, picture: &Picture, label: u8) -> Markup {
    let width = picture.crystals.width();
    let cells: Vec<(usize, usize)> = (0..picture.crystals.cells().len())
        .map(|cell| (cell / width, cell % width))
        .filter(|&place| picture.crystals[place] == label)
        .collect();
    let Some(colour) = cells.first().map(|&place| picture.colours[place]) else { return html! {} };
    let (mut body, mut facets, mut outline) = (String::new(), String::new(), String::new());
    for &(row, column) in &cells {
        let (x, y) = (column * CELL, row * CELL);
        body += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        facets += &format!("M{x} {y}h{CELL}l-{CELL} {CELL}z");
        for (down, right, from, along) in
            [(-1, 0, (x, y), 'h'), (1, 0, (x, y + CELL), 'h'), (0, -1, (x, y), 'v'), (0, 1, (x + CELL, y), 'v')]
        {
            if picture.crystals.get(row as isize + down, column as isize + right) != label {
                outline += &format!("M{} {}{along}{CELL}", from.0, from.1);
            }
        }
    }
    let letter =
        if lang == Lang::Ja && colour <= 5 { colour_name(lang, colour) } else { LETTERS[usize::from(colour)].into() };
    html! {
        g class={ "crystal c" (colour) } data-label=(label) data-colour=(colour) {
            path.body d=(body) {}
            path.facets d=(facets) {}
            path.outline d=(outline) {}
            @for &(row, column) in &cells {
                g.cell transform=(format!("translate({} {})", column * CELL, row * CELL)) {
                    rect width=(CELL) height=(CELL) {}
                    text.letter x="8" y="12" { (letter) }
                    @if let number @ 1.. = picture.numbers[(row, column)] { text.number x="21" y="29" { (number) } }
                }
            }
        }
    }
}
