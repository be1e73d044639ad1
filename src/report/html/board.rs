//! A board as SVG: each crystal one shape, so that a script can move it whole.
//!
//! Its looks are attributes, so that it needs no style sheet. `board.css` adds only movement and
//! the dark theme.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use crate::game::{Chests, Grid, MAX_CRYSTALS, UNKNOWN_MARK, letter, members};
use crate::lang::Lang;
use crate::report::drawing::{Drawing, Photo, key};
use crate::report::format::{colour_name, crystal_name};

/// The side of a cell.
const CELL: usize = 40;
/// The room on each side of the board.
const SIDE: usize = 10;
/// The room above the board, for the chests.
const ABOVE: usize = 34;
pub const INK: &str = "#201b2e";
/// The fill of each colour, from colour 1.
const PALETTE: [&str; 9] = [
    "#f47a7a", "#6fce87", "#6ea8f7", "#c48cf0", "#f2d45c", "#63d3d3", "#f5a55b", "#b8bcc6",
    "#f5a3cd",
];

/// The width and the height of the whole drawing.
pub fn size(drawing: &Drawing) -> (usize, usize) {
    let grid = &drawing.picture.colours;
    let below = if drawing.footers.is_empty() { 6 } else { 24 };
    let width = grid.width() * CELL + 2 * SIDE;
    let height = grid.height() * CELL + ABOVE + below;
    (width, height)
}

pub fn svg(lang: Lang, drawing: &Drawing) -> Markup {
    let (width, height) = size(drawing);
    let label = lang.pick(
        "The card, with its crystals, numbers and chests",
        "クリスタル、番号、宝箱を描いたカード",
    );
    html! {
        svg.board role="img" aria-label=(label) viewBox=(format!("0 0 {width} {height}"))
            data-key=(key(lang, std::slice::from_ref(drawing)))
            data-cell=(CELL) style=(format!("max-width:{}px", width * 5 / 4))
        {
            (shapes(lang, drawing))
        }
    }
}

/// All that is drawn, within [`size`].
pub fn shapes(lang: Lang, drawing: &Drawing) -> Markup {
    let grid = &drawing.picture.colours;
    let width = grid.width() * CELL;
    let height = grid.height() * CELL;
    html! {
        g transform=(format!("translate({SIDE} {ABOVE})")) text-anchor="middle" {
            rect.well width=(width) height=(height) rx="3" fill="#ebe7f3" {}
            @match &drawing.photo {
                Some(photo) => (over_photo(&drawing.picture.colours, photo)),
                None => @for label in 1..=MAX_CRYSTALS as u8 { (crystal(lang, drawing, label)) },
            }
            @if let Some((won, line)) = drawing.chests {
                (chest_line(height.saturating_sub(line * CELL), width))
                @for column in 0..grid.width() { (chest(drawing, won, column)) }
            }
            @for (column, footer) in drawing.footers.iter().enumerate() {
                text.footer x=(column * CELL + CELL / 2) y=(height + 17)
                    font-size="10.5" font-weight="600" fill=(INK) { (footer) }
            }
        }
    }
}

/// What was read stands in a corner of each cell, so that the picture's own number stays in view.
fn over_photo(grid: &Grid, photo: &Photo) -> Markup {
    let source = format!(
        "data:image/jpeg;base64,{}",
        BASE64_STANDARD.encode(&photo.jpeg)
    );
    let cells = grid.cells().iter().zip(&photo.read).enumerate();
    html! {
        image href=(source) width=(grid.width() * CELL) height=(grid.height() * CELL) {}
        @for (cell, (&colour, read)) in cells {
            @let (x, y) = (cell % grid.width() * CELL, cell / grid.width() * CELL);
            @let width = 4 + 6 * read.len();
            rect x=(x) y=(y) width=(width) height="11" rx="2" fill=(PALETTE[usize::from(colour) - 1]) stroke=(INK) {}
            text x=(x + width / 2) y=(y + 9) font-size="9" font-weight="700" fill=(INK) { (read) }
        }
    }
}

fn chest_line(y: usize, board_width: usize) -> Markup {
    const OVERHANG: usize = 9;
    let path = format!("M-{OVERHANG} {y}h{}", board_width + 2 * OVERHANG);
    html! {
        path.line-halo d=(path) stroke="#fff" stroke-width="4" opacity="0.8" {}
        path.line d=(path) stroke=(INK) stroke-width="2" stroke-dasharray="6 4" {}
    }
}

fn chest(drawing: &Drawing, won: Chests, column: usize) -> Markup {
    const BOX: &str = "M6 -2v-16q0 -9 9 -9h10q9 0 9 9v16zM6 -17h28";
    const ARROW: &str = "M33 -33l7 9h-4v6h-6v-6h-4z";
    let is_won = won.has(column);
    let is_raised = drawing.raised.has(column);
    let y = drawing.picture.crystals.headroom(column) * CELL;
    let body = if is_won { "#ffd23f" } else { "#8a5a33" };
    let words = if is_won { INK } else { "#fff" };
    // The star and the arrow are always there, so that a script can show them later.
    let display = |is_shown: bool| if is_shown { None } else { Some("none") };
    html! {
        g transform=(format!("translate({})", column * CELL)) {
            g.chest.won[is_won].raised[is_raised] transform=(format!("translate(0 {y})"))
                font-weight="700"
            {
                path.box d=(BOX) fill=(body) stroke=(INK) stroke-width="1.5" {}
                text x="20" y="-5" font-size="11" fill=(words) { (column + 1) }
                text.star x="20" y="-18" font-size="9" fill=(words)
                    display=[display(is_won)] { "★" }
                path.up d=(ARROW) fill="#e0245e" stroke="#fff" display=[display(is_raised)] {}
            }
        }
    }
}

/// A crystal's three SVG paths.
#[derive(Default)]
struct Paths {
    body: String,
    /// A lighter triangle in each cell.
    facets: String,
    outline: String,
}

impl Paths {
    fn add_cell(&mut self, crystals: &Grid, row: usize, column: usize) {
        let x = column * CELL;
        let y = row * CELL;
        self.body += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        self.facets += &format!("M{x} {y}h{CELL}l-{CELL} {CELL}z");
        let ends_toward = |down: isize, right: isize| {
            let neighbour = crystals.get(row as isize + down, column as isize + right);
            neighbour != crystals[(row, column)]
        };
        if ends_toward(-1, 0) {
            self.outline += &format!("M{x} {y}h{CELL}");
        }
        if ends_toward(1, 0) {
            self.outline += &format!("M{x} {}h{CELL}", y + CELL);
        }
        if ends_toward(0, -1) {
            self.outline += &format!("M{x} {y}v{CELL}");
        }
        if ends_toward(0, 1) {
            self.outline += &format!("M{} {y}v{CELL}", x + CELL);
        }
    }
}

fn crystal(lang: Lang, drawing: &Drawing, label: u8) -> Markup {
    let crystals = &drawing.picture.crystals;
    let width = crystals.width();
    let cells = crystals.holding(|held| held == label);
    let places: Vec<(usize, usize)> = members(cells)
        .map(|cell| (cell / width, cell % width))
        .collect();
    let Some(&first) = places.first() else {
        return html! {};
    };
    let colour = drawing.picture.colours[first];
    let colour_mark = match letter(colour) {
        Some(letter) => lang.pick(letter.into(), colour_name(lang, colour)),
        None => colour.to_string(),
    };
    let mut paths = Paths::default();
    for &(row, column) in &places {
        paths.add_cell(crystals, row, column);
    }
    let is_hit = cells & drawing.marked != 0;
    let is_outlined = cells & drawing.outlined != 0;
    let is_faint = drawing.outlined != 0 && !is_outlined;
    html! {
        g.crystal.hit[is_hit] data-label=(label) data-colour=(colour) {
            // A faint crystal's name stays clear, since the words speak of it.
            g opacity=[is_faint.then_some("0.35")] {
                path.body d=(paths.body) fill=(PALETTE[usize::from(colour) - 1])
                    fill-opacity=[is_hit.then_some("0.35")] {}
                path d=(paths.facets) fill="#fff" opacity="0.16" {}
                path.outline d=(paths.outline) fill="none" stroke=(INK) stroke-width=(if is_outlined { 6 } else { 3 })
                    stroke-linecap="round" stroke-dasharray=[is_hit.then_some("2 6")] {}
            }
            @for &(row, column) in &places { (cell(drawing, row, column, &colour_mark)) }
        }
    }
}

fn cell(drawing: &Drawing, row: usize, column: usize, colour_mark: &str) -> Markup {
    let picture = &drawing.picture;
    let cell = row * picture.numbers.width() + column;
    let label = picture.crystals[(row, column)];
    let is_first = !picture.crystals.cells()[..cell].contains(&label);
    let number = match picture.numbers[(row, column)] {
        _ if drawing.is_lettered => is_first.then(|| crystal_name(label)),
        0 if picture.is_marked(cell) => Some(UNKNOWN_MARK.into()),
        0 => None,
        number => Some(number.to_string()),
    };
    let place = format!("translate({} {})", column * CELL, row * CELL);
    html! {
        g.cell transform=(place) data-number=[&number] {
            rect x="4" y="4" width=(CELL - 8) height=(CELL - 8) rx="16" fill="none" {}
            text x="8" y="12" font-size="8" opacity="0.8" fill=(INK) { (colour_mark) }
            @if let Some(number) = number {
                text.number x="20" y="27" font-size="18" font-weight="700" fill=(INK) { (number) }
            }
        }
    }
}
