//! Gives each line its part by its look and its place.
//!
//! The grid begins at the first line of cells. Above it, text and dates are titles.
//! From there on every line with words is a row, so a slip in it is refused rather than lost.

use std::mem::take;

use super::date::is_row_like;
use super::draft::too_tall;
use super::line::{Line, Look, lines_of};
use super::passed_over::PassedOver;
use super::remarks::{MOST_SEARCHED, take_remarks};
use super::row::CardRow;
use super::typed_row::typed_rows;
use crate::error::{At, Error, Result, error};
use crate::game::MAX_SIDE;
use crate::input::table::TypedTable;

/// Two grids of the greatest height, with room for titles between them.
const MOST_ROWS: usize = 3 * MAX_SIDE;

/// What lies between two rows.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub has_blank_line: bool,
    /// Lines that hold only separators.
    pub empty_rows: usize,
}

pub struct SpacedRow {
    pub gap_above: Gap,
    pub row: CardRow,
}

/// A heading or a line of dashes between the colours and the numbers.
#[derive(Clone, Copy)]
pub struct Divider {
    pub at: At,
    pub rows_above: usize,
    is_heading: bool,
}

#[derive(Default)]
pub struct Outline {
    pub passed_over: PassedOver,
    /// Dates above the grid, until the line below them shows whether they are rows.
    dates: Vec<Line>,
    /// Whether a row other than a label has been met.
    has_begun: bool,
    /// The rows of both grids, with their labels.
    pub rows: Vec<SpacedRow>,
    pub divider: Option<Divider>,
    /// What lies below the last row.
    pub last_gap: Gap,
}

impl Outline {
    pub fn read(table: &TypedTable) -> Result<Outline> {
        let mut rows = typed_rows(table);
        let first_rows = rows.by_ref().take(MOST_SEARCHED);
        let mut first_rows = first_rows.collect::<Result<Vec<_>>>()?;
        let mut outline = Outline::default();
        outline.passed_over.remarks = take_remarks(&mut first_rows);
        for row in first_rows.into_iter().map(Ok).chain(rows) {
            for line in lines_of(&row?)? {
                outline.place(line)?;
            }
        }
        outline.place_dates(|date| is_row_like(date, date))?;
        // Dashes with nothing below them only close the grid.
        if let Some(divider) = outline.divider
            && !divider.is_heading
            && divider.rows_above == outline.rows.len()
        {
            outline.divider = None;
        }
        Ok(outline)
    }

    fn place(&mut self, line: Line) -> Result<()> {
        match line.look {
            Look::Text => self.place_dates(|_| false)?,
            Look::Label | Look::Cells => self.place_dates(|date| is_row_like(date, &line.row))?,
            Look::Heading => self.place_dates(|date| is_row_like(date, date))?,
            _ => {}
        }
        let above_grid = !self.has_begun;
        match line.look {
            Look::Comment => self.passed_over.add_comment(line),
            Look::Blank => self.last_gap.has_blank_line = true,
            Look::EmptyCells => self.last_gap.empty_rows += 1,

            Look::Text if above_grid => self.passed_over.add_title(line),
            Look::Date if above_grid && self.dates.len() < MAX_SIDE => self.dates.push(line),
            Look::Label => self.add_row(line.row)?,
            Look::Text | Look::Date | Look::Cells => {
                self.has_begun = true;
                self.add_row(line.row)?;
            }

            Look::Heading if above_grid => return Err(numbers_come_first().at(line.at())),
            Look::Dashes if above_grid || self.divider.is_some() => {}
            Look::Heading | Look::Dashes => self.divide(&line)?,
        }
        Ok(())
    }

    fn place_dates(&mut self, is_row: impl Fn(&CardRow) -> bool) -> Result<()> {
        for date in take(&mut self.dates) {
            if self.has_begun || is_row(&date.row) {
                self.has_begun = true;
                self.add_row(date.row)?;
            } else {
                self.passed_over.add_date(&date);
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: CardRow) -> Result<()> {
        if self.rows.len() > MOST_ROWS {
            return Err(too_tall().at(self.rows[MAX_SIDE].row.at));
        }
        let gap_above = take(&mut self.last_gap);
        self.rows.push(SpacedRow { gap_above, row });
        Ok(())
    }

    fn divide(&mut self, line: &Line) -> Result<()> {
        let rows_above = self.rows.len();
        if let Some(earlier) = self.divider
            && earlier.rows_above < rows_above
        {
            return Err(third_grid().at(line.at()));
        }
        self.divider = Some(Divider {
            at: line.at(),
            rows_above,
            is_heading: line.look == Look::Heading,
        });
        // Empty rows above the divider are no part of the numbers.
        self.last_gap.empty_rows = 0;
        Ok(())
    }
}

fn numbers_come_first() -> Error {
    error!(
        Syntax,
        "the numbers come before any colours; put the grid of colours first",
        "色より先に番号があります。色の表を先に書いてください"
    )
}

fn third_grid() -> Error {
    error!(
        Syntax,
        "a third grid begins here; keep each card in a file or sheet of its own",
        "ここから3つ目の表が始まっています。カードは1枚ずつ、別のファイルかシートに分けてください"
    )
}
