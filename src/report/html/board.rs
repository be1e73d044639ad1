//! A board as SVG: each crystal one shape, so that a script can move it whole.
//!
//! Its looks are attributes, so that it needs no style sheet. `board.css` adds only movement and the dark theme.

use maud::{Markup, html};

use crate::game::{MAX_CRYSTALS, letter};
use crate::lang::Lang;
use crate::report::drawing::Drawing;
use crate::report::format::colour_name;

/// The side of a cell, and the room around the board.
const CELL: usize = 40;
const SIDE: usize = 10;
const ABOVE: usize = 34;
pub const INK: &str = "#201b2e";
/// By colour, from 1.
const PALETTE: [&str; 9] = [
    "#f47a7a", "#6fce87", "#6ea8f7", "#c48cf0", "#f2d45c", "#63d3d3", "#f5a55b", "#b8bcc6",
    "#f5a3cd",
];

pub fn size(drawing: &Drawing) -> (usize, usize) {
    let (grid, below) = (
        &drawing.picture.colours,
        if drawing.footers.is_empty() { 6 } else { 24 },
    );
    (
        grid.width() * CELL + 2 * SIDE,
        grid.height() * CELL + ABOVE + below,
    )
}

pub fn svg(lang: Lang, drawing: &Drawing) -> Markup {
    let (width, height) = size(drawing);
    let label = lang.pick(
        "The card, with its crystals, numbers and chests",
        "クリスタル、番号、宝箱を描いたカード",
    );
    html! {
        svg.board role="img" aria-label=(label) viewBox=(format!("0 0 {width} {height}")) data-cell=(CELL)
            style=(format!("max-width:{}px", width * 5 / 4)) { (shapes(lang, drawing)) }
    }
}

/// All that is drawn, within [`size`].
pub fn shapes(lang: Lang, drawing: &Drawing) -> Markup {
    let picture = &drawing.picture;
    let (width, height) = (
        picture.colours.width() * CELL,
        picture.colours.height() * CELL,
    );
    html! {
        g transform=(format!("translate({SIDE} {ABOVE})")) text-anchor="middle" {
            rect.well width=(width) height=(height) rx="3" fill="#ebe7f3" {}
            @for label in 1..=MAX_CRYSTALS as u8 { (crystal(lang, drawing, label)) }
            @if let Some((won, line)) = drawing.chests {
                @let line = format!("M-9 {}h{}", height.saturating_sub(line * CELL), width + 18);
                path.line-halo d=(line) stroke="#fff" stroke-width="4" opacity="0.8" {}
                path.line d=(line) stroke=(INK) stroke-width="2" stroke-dasharray="6 4" {}
                @for column in 0..picture.colours.width() {
                    (chest(column, picture.crystals.headroom(column), won.has(column), drawing.raised.has(column)))
                }
            }
            @for (column, footer) in drawing.footers.iter().enumerate() {
                text.footer x=(column * CELL + CELL / 2) y=(height + 17) font-size="10.5" font-weight="600" fill=(INK) { (footer) }
            }
        }
    }
}

fn chest(column: usize, row: usize, is_won: bool, is_raised: bool) -> Markup {
    let shown = |is_shown: bool| (!is_shown).then_some("none");
    let (body, words) = if is_won {
        ("#ffd23f", INK)
    } else {
        ("#8a5a33", "#fff")
    };
    html! {
        g transform=(format!("translate({})", column * CELL)) {
            g.chest.won[is_won].raised[is_raised] transform=(format!("translate(0 {})", row * CELL)) font-weight="700" {
                path.box d="M6 -2v-16q0 -9 9 -9h10q9 0 9 9v16zM6 -17h28" fill=(body) stroke=(INK) stroke-width="1.5" {}
                text x="20" y="-5" font-size="11" fill=(words) { (column + 1) }
                text.star x="20" y="-18" font-size="9" fill=(words) display=[shown(is_won)] { "★" }
                path.up d="M33 -33l7 9h-4v6h-6v-6h-4z" fill="#e0245e" stroke="#fff" display=[shown(is_raised)] {}
            }
        }
    }
}

fn crystal(lang: Lang, drawing: &Drawing, label: u8) -> Markup {
    let (picture, width) = (&drawing.picture, drawing.picture.crystals.width());
    let own = picture.crystals.holding(|own| own == label);
    let cells: Vec<(usize, usize)> = crate::game::members(own)
        .map(|cell| (cell / width, cell % width))
        .collect();
    let Some(colour) = cells.first().map(|&place| picture.colours[place]) else {
        return html! {};
    };
    let (mut body, mut facets, mut outline) = (String::new(), String::new(), String::new());
    for &(row, column) in &cells {
        let (x, y) = (column * CELL, row * CELL);
        body += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        facets += &format!("M{x} {y}h{CELL}l-{CELL} {CELL}z");
        for (down, right, from, along) in [
            (-1, 0, (x, y), 'h'),
            (1, 0, (x, y + CELL), 'h'),
            (0, -1, (x, y), 'v'),
            (0, 1, (x + CELL, y), 'v'),
        ] {
            if picture
                .crystals
                .get(row as isize + down, column as isize + right)
                != label
            {
                outline += &format!("M{} {}{along}{CELL}", from.0, from.1);
            }
        }
    }
    let letter = letter(colour).map_or(colour.to_string(), |letter| {
        lang.pick(letter.into(), colour_name(lang, colour))
    });
    let is_hit = own & drawing.marked != 0;
    html! {
        g.crystal.hit[is_hit] data-label=(label) data-colour=(colour) {
            path.body d=(body) fill=(PALETTE[usize::from(colour) - 1]) fill-opacity=[is_hit.then_some("0.35")] {}
            path d=(facets) fill="#fff" opacity="0.16" {}
            path.outline d=(outline) fill="none" stroke=(INK) stroke-width="3" stroke-linecap="round" stroke-dasharray=[is_hit.then_some("2 6")] {}
            @for &(row, column) in &cells {
                @let number = Some(picture.numbers[(row, column)]).filter(|&number| number != 0 || drawing.bare);
                g.cell transform=(format!("translate({} {})", column * CELL, row * CELL)) data-number=[number] {
                    rect x="4" y="4" width=(CELL - 8) height=(CELL - 8) rx="16" fill="none" {}
                    text x="8" y="12" font-size="8" opacity="0.8" fill=(INK) { (letter) }
                    @if let Some(number) = number { text.number x="20" y="27" font-size="18" font-weight="700" fill=(INK) { (number) } }
                }
            }
        }
    }
}
