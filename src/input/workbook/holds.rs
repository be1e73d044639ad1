//! Whether a sheet holds a card.

use crate::error::ErrorKind;
use crate::game::REAL_SIZE;
use crate::input::card::field_in;
use crate::input::file::contents::is_list;
use crate::input::table::TypedTable;
use crate::input::table::source::Source;

/// What a sheet that is not a log holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// Only remarks.
    NoCard,
    /// A grid, good or bad, with less than half the cells of a real card.
    Scrap,
    /// A card of the real size.
    RealCard,
    /// Any other card, good or bad.
    OtherCard,
}

impl Holds {
    pub fn of(source: &Source) -> Holds {
        let table = &source.table;
        if is_list(table) {
            return Holds::OtherCard;
        }
        let cells = match field_in(table).map(|(grid, _)| grid) {
            // A card in colours that we do not know has no grid, but it still has a card's shape.
            Err(error) if error.kind() == ErrorKind::NoGrid && !has_a_cards_shape(table) => {
                return Holds::NoCard;
            }
            _ if source.refusal.is_some() => return Holds::OtherCard,
            Ok(grid) if (grid.width(), grid.height()) == REAL_SIZE => return Holds::RealCard,
            Ok(grid) => grid.width() * grid.height(),
            // Each cell takes at least one character.
            Err(_) => table.lines().map(|(_, text)| text.chars().count()).sum(),
        };
        let (width, height) = REAL_SIZE;
        if 2 * cells < width * height {
            Holds::Scrap
        } else {
            Holds::OtherCard
        }
    }
}

fn has_a_cards_shape(sheet: &TypedTable) -> bool {
    let (width, height) = REAL_SIZE;
    let row_of_each_cell: Vec<usize> = sheet.lines().map(|(at, _)| at.line).collect();
    let rows = row_of_each_cell.chunk_by(usize::eq);
    let full_rows = rows.filter(|row| row.len() == width);
    full_rows.count() == height
}
