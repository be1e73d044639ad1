//! Rectangles and rows of a sheet's typed cells.

use std::ops::RangeInclusive;

use calamine::Dimensions;

use crate::error::Address;
use crate::input::table::{RowColumn, SheetCells};

/// A rectangle of cells. Its sides count from 0.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

impl Area {
    /// The smallest that holds the cells.
    pub fn around(cells: &SheetCells) -> Option<Area> {
        let columns = cells.keys().map(|&(_, column)| column);
        Some(Area {
            top: cells.keys().next()?.0,
            bottom: cells.keys().next_back()?.0,
            left: columns.clone().min()?,
            right: columns.max()?,
        })
    }

    pub fn corner(&self) -> RowColumn {
        (self.top, self.left)
    }

    pub fn rows(&self) -> RangeInclusive<usize> {
        self.top..=self.bottom
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        self.left..=self.right
    }

    /// In reading order, so the corner comes first.
    pub fn places(self) -> impl Iterator<Item = RowColumn> {
        let row_of_places = move |row| self.columns().map(move |column| (row, column));
        self.rows().flat_map(row_of_places)
    }

    /// The part of it that reaches no further than a row and a column.
    pub fn up_to(self, bottom: usize, right: usize) -> Area {
        Area {
            bottom: self.bottom.min(bottom),
            right: self.right.min(right),
            ..self
        }
    }

    pub fn size(&self) -> u64 {
        let height = (self.bottom + 1).saturating_sub(self.top) as u64;
        let width = (self.right + 1).saturating_sub(self.left) as u64;
        height.saturating_mul(width)
    }
}

impl From<Dimensions> for Area {
    fn from(Dimensions { start, end }: Dimensions) -> Area {
        Area {
            top: start.0 as usize,
            bottom: end.0 as usize,
            left: start.1 as usize,
            right: end.1 as usize,
        }
    }
}

pub fn address((row, column): RowColumn) -> Address {
    Address {
        row: row + 1,
        column: column + 1,
    }
}

/// The typed cells of a row, each with its column.
pub fn in_row(cells: &SheetCells, row: usize) -> impl Iterator<Item = (usize, &str)> {
    let typed = cells.range((row, 0)..=(row, usize::MAX));
    typed.map(|(&(_, column), text)| (column, text.as_str()))
}
