//! Tables that stay aligned with wide characters, and fit.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::lines::{DIM, WIDTH, padding, widest, wrap};
use crate::lang::Safe;
use crate::report::blocks::Table;

const GAP: &str = "  ";
const LONGEST_BAR: usize = 30;
/// A column is never squeezed below this width.
const NARROWEST: usize = 10;
/// A column of draws keeps room for a real one, since a break could split a number.
const NARROWEST_DRAW: usize = "11,12,13/14,15/16/17/18".len();
const BAR: Style = AnsiColor::Cyan.on_default();

pub fn render(table: &Table) -> String {
    let safe = |text: &String| Safe(text).to_string();
    let mut rows: Vec<Vec<String>> = vec![table.head.iter().map(safe).collect()];
    for row in &table.rows {
        rows.push(row.iter().map(|cell| safe(&cell.text)).collect());
    }
    let widths = column_widths(table, &rows);
    let spare = WIDTH.saturating_sub(total_width(&widths) + GAP.len());
    let bar_room = spare.min(LONGEST_BAR);

    let mut out = String::new();
    for line in lines_of(table, &rows[0], &widths) {
        out += &format!("{DIM}{}{DIM:#}\n", line.trim_end());
    }
    for (index, row) in rows[1..].iter().enumerate() {
        // Only a row's first line has its bar.
        let mut bar = table
            .bars
            .get(index)
            .and_then(|&share| bar(share, bar_room));
        for line in lines_of(table, row, &widths) {
            out += &match bar.take() {
                Some(bar) => format!("{line}{GAP}{BAR}{bar}{BAR:#}\n"),
                None => format!("{}\n", line.trim_end()),
            };
        }
    }
    out
}

/// Each column is as wide as its widest cell. While the table does not fit, the widest column that
/// can wrap is narrowed.
fn column_widths(table: &Table, rows: &[Vec<String>]) -> Vec<usize> {
    let columns = 0..table.head.len();
    let cells = |column: usize| rows.iter().map(move |row| &row[column]);
    let mut widths: Vec<usize> = columns
        .clone()
        .map(|column| widest(cells(column)))
        .collect();
    // Words and ranges can wrap, but a single figure cannot.
    let can_wrap = |&column: &usize| {
        table.words.contains(&column) || cells(column).any(|cell| cell.contains([' ', '～']))
    };
    let wrapping: Vec<usize> = columns.filter(can_wrap).collect();
    let narrowest = |column: usize| {
        let has_draws = table.rows.iter().any(|row| row[column].is_draw());
        if has_draws { NARROWEST_DRAW } else { NARROWEST }
    };
    let floors: Vec<usize> = (0..widths.len()).map(narrowest).collect();
    while total_width(&widths) > WIDTH {
        let roomy = wrapping
            .iter()
            .filter(|&&column| widths[column] > floors[column]);
        match roomy.max_by_key(|&&column| widths[column]) {
            Some(&column) => widths[column] -= 1,
            None => break,
        }
    }
    widths
}

fn total_width(widths: &[usize]) -> usize {
    widths.iter().map(|width| GAP.len() + width).sum()
}

/// A row takes as many lines as its tallest cell.
fn lines_of(table: &Table, row: &[String], widths: &[usize]) -> Vec<String> {
    let mut cells: Vec<Vec<String>> = Vec::new();
    for (cell, &width) in row.iter().zip(widths) {
        if cell.width() > width {
            cells.push(wrap(cell, width));
        } else {
            cells.push(vec![cell.clone()]);
        }
    }
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for (y, line) in lines.iter_mut().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let text = cell.get(y).map_or("", String::as_str);
            let padding = padding(text, widths[column]);
            *line += &if table.words.contains(&column) {
                format!("{GAP}{text}{padding}")
            } else {
                format!("{GAP}{padding}{text}")
            };
        }
    }
    lines
}

/// A share that is too small for one character gets a dot, so that it differs from nothing.
fn bar(share: f64, room: usize) -> Option<String> {
    let is_drawn = share > 0.0 && room > 0;
    if !is_drawn {
        return None;
    }
    match (share * room as f64).round() as usize {
        0 => Some(".".into()),
        length => Some("#".repeat(length)),
    }
}
