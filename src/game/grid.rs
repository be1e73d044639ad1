//! A rectangle of small values: colours, numbers or crystal labels.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};

use crate::error::{Result, error};

pub const MAX_SIDE: usize = 16;
pub const MAX_CELLS: usize = 128;
pub const MAX_COLOUR: u8 = 9;

/// One value for each cell, in rows from the top, with 0 for none. It serializes as a list of rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    cells: Vec<u8>,
}

impl Grid {
    pub(crate) fn empty(width: usize, height: usize) -> Result<Grid> {
        let cells = width * height;
        if !(1..=MAX_SIDE).contains(&width) {
            return Err(error!(
                OverLimit,
                "the grid has {width} columns; it may have 1 to {MAX_SIDE}",
                "{width}列あります。列は1から{MAX_SIDE}までです"
            ));
        }
        if !(1..=MAX_SIDE).contains(&height) {
            return Err(error!(
                OverLimit,
                "the grid has {height} rows; it may have 1 to {MAX_SIDE}",
                "{height}行あります。行は1から{MAX_SIDE}までです"
            ));
        }
        if cells > MAX_CELLS {
            return Err(error!(
                OverLimit,
                "the grid has {cells} cells ({width}x{height}); the limit is {MAX_CELLS}",
                "{cells}マス（{width}列{height}行）あります。上限は{MAX_CELLS}マスです"
            ));
        }
        Ok(Grid {
            width,
            cells: vec![0; cells],
        })
    }

    /// A grid of rows from the top, with 0 for none. [`Card::from_grids`](crate::Card::from_grids)
    /// has an example.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, or the grid is empty or passes the limits of a card.
    pub fn from_rows<Row: AsRef<[u8]>>(rows: impl IntoIterator<Item = Row>) -> Result<Grid> {
        let rows: Vec<Row> = rows.into_iter().take(MAX_SIDE + 1).collect();
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut grid = Grid::empty(width, rows.len())?;
        for (index, cells) in grid.cells.chunks_mut(width).enumerate() {
            let row = rows[index].as_ref();
            if row.len() != width {
                return Err(error!(
                    Mismatch,
                    "row {number} has {count} cells, but the first has {width}",
                    "{number}行目は{count}マスですが、1行目は{width}マスです",
                    number = index + 1,
                    count = row.len()
                ));
            }
            cells.copy_from_slice(row);
        }
        Ok(grid)
    }

    /// An empty grid of the same size.
    pub(crate) fn blank(&self) -> Grid {
        Grid {
            width: self.width,
            cells: vec![0; self.cells.len()],
        }
    }

    /// The count of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The count of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }

    /// The values in reading order.
    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// The cells that hold a value, as bits in reading order.
    pub(crate) fn holding(&self, wanted: impl Fn(u8) -> bool) -> u128 {
        self.cells
            .iter()
            .enumerate()
            .filter(|(_, value)| wanted(**value))
            .fold(0, |cells, (cell, _)| cells | 1 << cell)
    }

    /// The value at a row and column, or 0 off the grid.
    pub(crate) fn get(&self, row: isize, column: isize) -> u8 {
        let inside = (0..self.height() as isize).contains(&row)
            && (0..self.width as isize).contains(&column);
        if inside {
            self[(row as usize, column as usize)]
        } else {
            0
        }
    }

    /// The count of empty cells above a column's topmost one.
    pub(crate) fn headroom(&self, column: usize) -> usize {
        self.rows().take_while(|row| row[column] == 0).count()
    }
}

/// By row and column, from 0 at the top left.
impl Index<(usize, usize)> for Grid {
    type Output = u8;

    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.cells[row * self.width..][..self.width][column]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut u8 {
        &mut self.cells[row * self.width..][..self.width][column]
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            writeln!(f)?;
            for value in row {
                write!(f, "{value:3}")?;
            }
        }
        Ok(())
    }
}
