//! A card whose colours are painted as fills, with at most its numbers typed.

use std::collections::{BTreeMap, BTreeSet};

use super::book::{Book, damaged};
use super::cells::{Area, address};
use super::markup::Paint;
use super::merged_card::{colour, number};
use crate::error::{Error, Result, error};
use crate::game::{CHANCE_COLOURS, MAX_COLOUR, REAL_COLOURS, REAL_SIZE, letter};
use crate::input::picture::{colours_of, hue_of, turn};
use crate::input::table::{RowColumn, SheetCells};

const REAL_CELLS: usize = REAL_SIZE.0 * REAL_SIZE.1;
/// Only this many formatted cells are looked at.
const MOST_STYLED: usize = 5000;
/// Paints within so many degrees of each other are shades of one hue.
const SHADES: f32 = 15.0;
/// A card's labels are fewer than this, so more numbers outside it are a grid of its numbers.
const FEWEST_IN_A_GRID: usize = 20;

/// The cells that have a fill other than white or grey.
pub struct Fills(BTreeMap<RowColumn, Paint>);

impl Fills {
    pub fn read(
        book: &mut Book<'_>,
        name: &str,
        merges: &[Area],
        own_paints: &BTreeMap<usize, Paint>,
    ) -> Result<Fills> {
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        let mut paints = BTreeMap::new();
        for _ in 0..MOST_STYLED {
            let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? else {
                break;
            };
            let fill = reader
                .styles()
                .get(style)
                .and_then(|style| style.fill.as_ref());
            let colour = fill
                .filter(|fill| fill.is_visible())
                .and_then(|fill| fill.get_color());
            let usual = colour.map(|colour| [colour.red, colour.green, colour.blue]);
            let paint = usual.map(|usual| *own_paints.get(&style).unwrap_or(&usual));
            if let Some(paint) = paint.filter(|&paint| hue_of(paint).is_some()) {
                paints.insert((row as usize, column as usize), paint);
            }
        }
        for merge in merges
            .iter()
            .filter(|merge| merge.size() <= REAL_CELLS as u64)
        {
            if let Some(&paint) = paints.get(&merge.corner()) {
                paints.extend(merge.places().map(|place| (place, paint)));
            }
        }
        Ok(Fills(paints))
    }

    /// The sheet's cells as they would be with the colours typed. None if it has no painted card.
    pub fn as_typed(&self, cells: &SheetCells) -> Result<Option<SheetCells>> {
        let blocks: Vec<Area> = self
            .0
            .keys()
            .filter_map(|&corner| self.block(corner))
            .collect();
        let block = match blocks[..] {
            [block] if has_typed_colours(cells, block) => return Ok(None),
            [block] => block,
            _ if self.stand_for_colours(cells) => return Err(no_block()),
            _ => return Ok(None),
        };
        let colours = self.colours(block)?;
        let mut typed = cells.clone();
        let is_outside = |&(row, column): &RowColumn| {
            !block.rows().contains(&row) || !block.columns().contains(&column)
        };
        let numbers_outside = cells
            .iter()
            .filter(|(place, text)| is_outside(place) && number(text).is_some());
        if numbers_outside.count() < FEWEST_IN_A_GRID {
            // A comment may say that the card is made up. A legend would pass for cells.
            typed.retain(|place, text| {
                !is_outside(place) || (place.0 < block.top && text.starts_with('#'))
            });
        }
        for place in block.places() {
            let text = typed.entry(place).or_default();
            if matches!(text.as_str(), "0" | "-" | ".") {
                text.clear();
            }
            text.insert(0, colours[&self.0[&place]]);
        }
        Ok(Some(typed))
    }

    /// The block of the real size with this corner, if all of it is painted and its paints end with
    /// it. So painted labels or chests beside a card are no part of it.
    fn block(&self, (top, left): RowColumn) -> Option<Area> {
        let block = Area {
            top,
            left,
            bottom: top + REAL_SIZE.1 - 1,
            right: left + REAL_SIZE.0 - 1,
        };
        let own: BTreeSet<&Paint> = block
            .places()
            .map(|place| self.0.get(&place))
            .collect::<Option<_>>()?;
        let with_its_edge = Area {
            top: top.saturating_sub(1),
            left: left.saturating_sub(1),
            bottom: block.bottom + 1,
            right: block.right + 1,
        };
        let paints = with_its_edge
            .places()
            .filter_map(|place| self.0.get(&place));
        let is_alone = paints.filter(|paint| own.contains(paint)).count() == REAL_CELLS;
        (is_alone && own.len() > 1).then_some(block)
    }

    /// Each paint's letter. Shades of one hue are one colour only if there are too many paints for
    /// each to be its own.
    fn colours(&self, block: Area) -> Result<BTreeMap<Paint, char>> {
        let paints: BTreeSet<Paint> = block.places().map(|place| self.0[&place]).collect();
        let mut hues: Vec<f32> = Vec::new();
        let mut groups = BTreeMap::new();
        for &paint in &paints {
            let hue = hue_of(paint).unwrap_or_default();
            let alike = hues
                .iter()
                .position(|&known| turn(known, hue).abs() <= SHADES);
            groups.insert(paint, alike.unwrap_or(hues.len()));
            hues.extend(alike.is_none().then_some(hue));
        }
        let is_in_doubt = hues.len() < paints.len() && paints.len() <= REAL_COLOURS;
        if is_in_doubt || !(CHANCE_COLOURS..=REAL_COLOURS).contains(&hues.len()) {
            return Err(error!(
                Ambiguous,
                "the painted card at {corner} has {paints} paints in {hues} hues; paint it in three \
                 or four colours that are clearly apart, each in one shade",
                "{corner} から始まるカードは、塗りが{paints}種類、色合いが{hues}種類です。はっきりちがう3色か4色で、同じ色は同じ濃さに塗ってください",
                corner = address(block.corner()),
                paints = paints.len(),
                hues = hues.len()
            ));
        }
        // A theme may have no purple, so any hue will do for the colour that is left.
        let colours = colours_of(&hues, 360.0);
        let lettered = |(paint, group): (Paint, usize)| Some((paint, letter(colours[group]?)?));
        Ok(groups.into_iter().filter_map(lettered).collect())
    }

    /// Whether the fills seem to be a card's colours. A typed colour is in every cell of its paint.
    fn stand_for_colours(&self, cells: &SheetCells) -> bool {
        let paints_where = |holds: fn(Option<&String>) -> bool| -> BTreeSet<&Paint> {
            let chosen = self.0.iter().filter(|(place, _)| holds(cells.get(place)));
            chosen.map(|(_, paint)| paint).collect()
        };
        let blank = paints_where(|text| text.is_none_or(|text| number(text) == Some(0)));
        let numbered = paints_where(|text| text.is_some_and(|text| number(text) > Some(0)));
        let lettered = paints_where(|text| text.is_some_and(|text| is_lettered(text)));
        let is_bare_card = blank.len() >= CHANCE_COLOURS && 2 * self.0.len() > REAL_CELLS;
        let has_colours = cells.values().filter(|text| is_lettered(text)).count() > REAL_CELLS / 2;
        lettered.len() < 2
            && !has_colours
            && (is_bare_card || blank.intersection(&numbered).count() > 1)
    }
}

fn is_lettered(text: &str) -> bool {
    number(text).is_none() && colour(text).is_some_and(|colour| !"._・".contains(colour))
}

/// Typed colours win over fills. Digits are colours only if every cell has one.
fn has_typed_colours(cells: &SheetCells, block: Area) -> bool {
    let texts = || block.places().map(|place| cells.get(&place));
    let is_digit =
        |text: &String| number(text).is_some_and(|digit| (1..=MAX_COLOUR.into()).contains(&digit));
    let is_word =
        |text: &String| number(text).is_none() && !matches!(text.as_str(), "-" | "." | "?" | "？");
    texts().flatten().any(is_word) || texts().all(|text| text.is_some_and(is_digit))
}

fn no_block() -> Error {
    error!(
        Syntax,
        "the colours seem to be painted as fills, but not as one block of 6 columns and 9 rows; \
         paint every cell of the card, and leave a gap around it, or type its cells, as in R13",
        "色が塗りつぶしで表されているようですが、6列9行の1つのかたまりになっていません。カードのマスをすべて塗ってまわりを空けるか、「赤13」のように入力してください"
    )
}
