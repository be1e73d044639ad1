//! Recognises a card whose colours are painted as fills, with at most its numbers typed.

use calamine::Color;

use super::merged_card::{colour, number};
use super::{Book, damaged};
use crate::error::{Error, Result, error};
use crate::game::{MAX_POCKETS, REAL_SIZE};
use crate::input::card::card_in;
use crate::input::table::{SheetLooks, Table, Typed};

const REAL_CELLS: usize = REAL_SIZE.0 * REAL_SIZE.1;
/// Only this many formatted cells are looked at.
const MOST_STYLED: usize = 5000;

pub fn not_read() -> Error {
    error!(
        Syntax,
        "the colours seem to be painted as cell fills, which are not read; in every cell, type \
         the colour (R, G, B, P or Y) and then its number if it has one, as in R13",
        "色がセルの塗りつぶしで表されているようですが、塗りつぶしは読み取れません。すべてのマスに色（赤・緑・青・紫・黄）を入力し、番号があれば「赤13」のように続けてください"
    )
}

/// The cells of one fill.
struct Paint {
    colour: Color,
    numbered: usize,
    blank: usize,
}

pub fn is_painted_card(book: &mut Book<'_>, name: &str, cells: &Typed) -> Result<bool> {
    if has_typed_colours(cells) {
        return Ok(false);
    }
    let mut paints = read_paints(book, name, cells)?;
    let painted: usize = paints
        .iter()
        .map(|paint| paint.numbered + paint.blank)
        .sum();
    let is_bare = paints.iter().all(|paint| paint.numbered == 0);
    if is_bare {
        return Ok(paints.len() > 2 && painted == REAL_CELLS);
    }
    // A digit that stands for a colour is typed in every cell of that colour.
    paints.retain(|paint| paint.numbered > 0 && paint.blank > 0);
    Ok(paints.len() > 1)
}

fn has_typed_colours(cells: &Typed) -> bool {
    let numbers = cells.values().filter_map(|text| number(text));
    if cells.len() > MAX_POCKETS || numbers.filter(|&value| value > 0).count() >= REAL_CELLS {
        return true;
    }
    let is_coloured = |text: &&String| {
        number(text).is_none() && colour(text).is_some_and(|colour| !"._・".contains(colour))
    };
    // Of the labels A to F, one is a colour.
    let has_colours = cells.values().filter(is_coloured).count() > 1;
    let card = card_in(
        &Table::Sheet(cells.clone(), SheetLooks::default()),
        MAX_POCKETS,
    );
    has_colours || card.is_ok_and(|(named, _)| named.card.is_numbered())
}

fn read_paints(book: &mut Book<'_>, name: &str, cells: &Typed) -> Result<Vec<Paint>> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut paints: Vec<Paint> = Vec::new();
    for _ in 0..MOST_STYLED {
        let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? else {
            break;
        };
        let fill = reader.styles()[style].fill.as_ref();
        let colour = fill
            .filter(|fill| fill.is_visible())
            .and_then(|fill| fill.get_color());
        let Some(colour) = colour.filter(|colour| !colour.is_white()) else {
            continue;
        };
        let known = paints.iter().position(|paint| paint.colour == colour);
        let index = known.unwrap_or_else(|| {
            paints.push(Paint {
                colour,
                numbered: 0,
                blank: 0,
            });
            paints.len() - 1
        });
        match cells
            .get(&(row as usize, column as usize))
            .map(|text| number(text))
        {
            None | Some(Some(0)) => paints[index].blank += 1,
            Some(Some(_)) => paints[index].numbered += 1,
            Some(None) => {}
        }
    }
    Ok(paints)
}
