//! A sheet's cells as they were saved, before anything is made of them.

use calamine::{DataRef, Style};

use super::book::{Book, damaged};
use super::limits::Room;
use super::markup::Markup;
use super::runs::unstruck;
use super::values;
use crate::error::Result;
use crate::input::table::sheet_error::UNCALCULATED;
use crate::input::table::source::Source;
use crate::input::table::{RowColumn, SheetCells, SheetLooks};
use crate::input::typed::unit::other_unit_in_format;

pub struct Saved {
    pub cells: SheetCells,
    pub looks: SheetLooks,
    pub formulas: Vec<RowColumn>,
    pub has_merges: bool,
    /// Whether some formula has a value other than 0 or empty.
    pub has_results: bool,
}

impl Saved {
    pub fn read(
        book: &mut Book<'_>,
        markup: &mut Markup<'_>,
        name: &str,
        room: &mut Room,
    ) -> Result<Saved> {
        // Cells are streamed, because asking for the range would allocate all between two far ones.
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        let sheet = markup.sheet(name)?;
        let mut cells = Vec::new();
        let mut struck = Vec::new();
        let mut units = Vec::new();
        let mut formulas = Vec::new();
        let mut has_results = false;
        for order in 0.. {
            let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? else {
                break;
            };
            let (row, column) = cell.get_position();
            let place = (row as usize, column as usize);
            let style = reader.styles().get(style);
            let value = cell.get_value();
            let format = values::format_of(style);
            let mut text = values::as_formatted(value, format);

            if sheet.formulas.contains(&order) {
                formulas.push(place);
                has_results |= !matches!(text.as_str(), "" | "0" | "0:00:00");
                // A script may save a formula without its value, which is not an empty cell.
                if *value == DataRef::Empty {
                    text = UNCALCULATED.into();
                }
            }
            room.take_text(&text)?;

            let mut is_struck = style.is_some_and(has_struck_font);
            if let Some(runs) = markup.runs(&sheet, order) {
                let left = unstruck(runs, is_struck);
                is_struck = left.as_ref().is_some_and(|left| left.trim().is_empty());
                text = left.filter(|_| !is_struck).unwrap_or(text);
            }

            let text = Source::typed(&text).text().to_owned();
            if !text.trim().is_empty() {
                if matches!(value, DataRef::Int(_) | DataRef::Float(_)) {
                    units.extend(other_unit_in_format(format).map(|unit| (place, unit)));
                }
                cells.push((place, text));
                struck.extend(is_struck.then_some(place));
            }
        }
        Ok(Saved {
            cells: cells.into_iter().collect(),
            looks: SheetLooks {
                hidden_rows: sheet.hidden_rows,
                hidden_columns: sheet.hidden_columns,
                struck: struck.into_iter().collect(),
                units: units.into_iter().collect(),
                ..SheetLooks::default()
            },
            formulas,
            has_merges: sheet.has_merges,
            has_results,
        })
    }

    pub fn mark_uncalculated(&mut self, room: &mut Room) -> Result<()> {
        for &place in &self.formulas {
            room.take_text(UNCALCULATED)?;
            self.cells.insert(place, UNCALCULATED.into());
        }
        Ok(())
    }
}

fn has_struck_font(style: &Style) -> bool {
    style
        .font
        .as_ref()
        .is_some_and(|font| font.has_strikethrough())
}
