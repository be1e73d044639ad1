//! One row of a log, under its header.

pub mod cells;
pub mod ditto;
pub mod marks;
pub mod money;
pub mod shape;
pub mod sorting;

use std::ops::RangeInclusive;

use super::header::columns::Columns;
use super::header::roles::Role;
use crate::error::{Error, Result};
use crate::game::{Game, Rules};
use crate::input::date::{is_date, turned_into_date};
use crate::input::table::TypedCell;
use crate::input::typed::{fold, is_dash, whole};

#[derive(Clone, Copy)]
pub struct LogRow<'a> {
    pub cells: &'a [TypedCell],
    pub columns: &'a Columns,
    pub rules: &'a Rules,
    /// Whether it is read for the page's log.
    pub is_for_keeping: bool,
    /// A sheet has none, and so no commas or quotes to go astray.
    pub separator: Option<char>,
    /// Its card, once that is found.
    pub card: Option<&'a Game>,
}

impl<'a> LogRow<'a> {
    pub fn place_of(&self, cell: &TypedCell) -> usize {
        cell.address.column - self.cells[0].address.column
    }

    /// The cells that are typed in the columns that are used.
    pub fn used_cells(&self) -> impl Iterator<Item = &'a TypedCell> {
        let is_used =
            |cell: &&TypedCell| !cell.text.is_empty() && self.columns.is_used(self.place_of(cell));
        self.cells.iter().filter(is_used)
    }

    pub fn first_typed(&self) -> Option<&'a TypedCell> {
        self.cells.iter().find(|cell| !cell.text.is_empty())
    }

    /// The cell at a place, if something is typed in it.
    pub fn typed_at(&self, place: usize) -> Option<&'a TypedCell> {
        self.cells.get(place).filter(|cell| !cell.text.is_empty())
    }

    /// The first cell of a role in which something is typed.
    pub fn cell(&self, role: Role) -> Option<&'a TypedCell> {
        let places = &self.columns.get(role)?.places;
        places.iter().find_map(|&place| self.typed_at(place))
    }

    pub fn has(&self, role: Role) -> bool {
        self.cell(role).is_some()
    }

    /// The cell of a role, if something is typed in it, whether or not its column is wanted.
    pub fn cell_named(&self, role: Role) -> Option<&'a TypedCell> {
        self.typed_at(self.columns.named(role)?)
    }

    /// Reads a role's cell, if something is typed in it, and ties any error to that cell.
    pub fn read<T>(&self, role: Role, reader: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.cell(role).map(|cell| cell.read(reader)).transpose()
    }

    /// An error about a cell that may be empty, or past the row's end.
    pub fn blame(&self, place: usize, error: Error) -> Error {
        let nearest = &self.cells[place.min(self.cells.len() - 1)];
        nearest.blame(error).placed(|blamed| {
            if let Some(cell) = &mut blamed.cell {
                cell.column = place + self.cells[0].address.column;
            }
        })
    }

    /// A dash says that the card was not written down.
    pub fn card_cell(&self) -> Option<&'a TypedCell> {
        self.cell_named(Role::Card)
            .filter(|cell| !fold(&cell.text).chars().all(is_dash))
    }

    pub fn has_counts(&self) -> bool {
        let has = |role| self.cell_named(role).is_some();
        has(Role::Crystals) && has(Role::Colours)
    }
}

/// How many runs of digits a text has.
pub fn count_numbers(typed: &str) -> usize {
    let folded = fold(typed);
    let runs = folded.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).count()
}

pub fn count(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    whole(typed, range).map_err(|error| {
        if is_date(typed) {
            turned_into_date(typed)
        } else {
            error
        }
    })
}
