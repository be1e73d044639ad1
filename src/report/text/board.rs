//! Boards side by side in a terminal, under their captions.

use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::lines::{BOLD, WIDTH, padding};
use crate::lang::Safe;
use crate::report::drawing::Drawing;

const GAP: usize = 4;

struct Panel {
    caption: String,
    canvas: Canvas,
}

impl Panel {
    fn of(drawing: &Drawing) -> Panel {
        Panel {
            caption: Safe(&drawing.caption).to_string(),
            canvas: Canvas::of(drawing),
        }
    }

    fn width(&self) -> usize {
        self.caption.width().max(self.canvas.width())
    }
}

/// The drawings side by side, as many to a row as fit.
pub fn rows_of(drawings: &[Drawing]) -> Vec<String> {
    let panels: Vec<Panel> = drawings.iter().map(Panel::of).collect();
    let pitch = panels.iter().map(Panel::width).max().unwrap_or(0) + GAP;
    let to_a_row = ((WIDTH + GAP) / pitch).max(1);
    panels
        .chunks(to_a_row)
        .map(|row| side_by_side(row, pitch))
        .collect()
}

/// Each panel starts `pitch` columns after the one before.
fn side_by_side(panels: &[Panel], pitch: usize) -> String {
    let mut captions = String::new();
    for Panel { caption, .. } in panels {
        if !caption.is_empty() {
            captions += &format!("{BOLD}{caption}{BOLD:#}{}", padding(caption, pitch));
        }
    }
    let mut lines = Vec::new();
    for y in 0..panels[0].canvas.height() {
        let mut line = String::new();
        for Panel { canvas, .. } in panels {
            line += &canvas.line(y);
            line += &" ".repeat(pitch - canvas.width());
        }
        // Blank lines above the highest chest are left out.
        let line = line.trim_end();
        if !line.is_empty() || !lines.is_empty() {
            lines.push(line.to_owned());
        }
    }
    if !captions.is_empty() {
        lines.insert(0, captions.trim_end().to_owned());
    }
    lines.join("\n") + "\n"
}
