//! Tables that stay aligned with wide characters, and fit.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::lines::{DIM, WIDTH, padding, wrap};
use crate::lang::Safe;
use crate::report::blocks::Table;

const GAP: &str = "  ";
const LONGEST_BAR: usize = 30;
const BAR: Style = AnsiColor::Cyan.on_default();

pub fn render(table: &Table) -> String {
    let head = table
        .head
        .iter()
        .map(|name| Safe(name).to_string())
        .collect();
    let body = table.rows.iter().map(|row| {
        row.iter()
            .map(|cell| Safe(&cell.text).to_string())
            .collect()
    });
    let rows: Vec<Vec<String>> = std::iter::once(head).chain(body).collect();
    let mut widths: Vec<usize> = (0..table.head.len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let total = |widths: &[usize]| widths.iter().map(|width| GAP.len() + width).sum::<usize>();
    // The widest column that can wrap gives way. A single figure cannot.
    let wraps: Vec<usize> = (0..widths.len())
        .filter(|&column| {
            table.words.contains(&column)
                || rows.iter().any(|row| row[column].contains([' ', '～']))
        })
        .collect();
    while total(&widths) > WIDTH
        && let Some(&widest) = wraps
            .iter()
            .filter(|&&column| widths[column] > 10)
            .max_by_key(|&&column| widths[column])
    {
        widths[widest] -= 1;
    }
    let room = WIDTH
        .saturating_sub(total(&widths) + GAP.len())
        .min(LONGEST_BAR);

    let mut out = String::new();
    for (index, row) in rows.iter().enumerate() {
        let cells: Vec<Vec<String>> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| {
                if cell.width() > width {
                    wrap(cell, width)
                } else {
                    vec![cell.clone()]
                }
            })
            .collect();
        for part in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for (column, (cell, &width)) in cells.iter().zip(&widths).enumerate() {
                let text = cell.get(part).map_or("", String::as_str);
                let padding = padding(text, width);
                line += &if table.words.contains(&column) {
                    format!("{GAP}{text}{padding}")
                } else {
                    format!("{GAP}{padding}{text}")
                };
            }
            let bar = index
                .checked_sub(1)
                .and_then(|row| table.bars.get(row))
                .filter(|&&bar| bar > 0.0 && part == 0 && room > 0);
            out += &match bar.map(|bar| (bar * room as f64).round() as usize) {
                _ if index == 0 => format!("{DIM}{}{DIM:#}\n", line.trim_end()),
                Some(0) => format!("{line}{GAP}{BAR}.{BAR:#}\n"),
                Some(length) => format!("{line}{GAP}{BAR}{}{BAR:#}\n", "#".repeat(length)),
                None => format!("{}\n", line.trim_end()),
            };
        }
    }
    out
}
