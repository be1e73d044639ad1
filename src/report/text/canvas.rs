//! A board in characters: an outline round each crystal, and a letter in each cell. Colour only
//! repeats what the letters say.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::game::{Chests, spell};
use crate::report::drawing::Drawing;
use crate::report::format::crystal_name;

const PLAIN: Style = Style::new();
const CHEST: Style = AnsiColor::Yellow.on_default().bold();
const BLACK: Ansi256Color = Ansi256Color(16);
/// The background of each colour, from colour 1. All are light enough for black letters.
const PALETTE: [u8; 9] = [210, 114, 111, 177, 221, 116, 215, 250, 218];
/// A card with this many columns gets narrower cells, to fit the terminal.
const WIDE_CARD: usize = 16;

/// Line 0 is for the chests. Each row of the board then takes two lines: its top border, and its
/// cells. The last line is the floor.
pub struct Canvas {
    lines: Vec<Vec<(char, Style)>>,
    /// The characters between a cell's borders.
    cell_width: usize,
    /// How far the chest line sticks out on each side.
    margin: usize,
}

/// The line of a row's top border.
fn top(row: usize) -> usize {
    2 * row + 1
}

impl Canvas {
    pub fn of(drawing: &Drawing) -> Canvas {
        let columns = drawing.picture.colours.width();
        let rows = drawing.picture.colours.height();
        let texts = cell_texts(drawing);
        let has_chests = drawing.chests.is_some();
        let narrowest = if (has_chests || drawing.outlined != 0) && columns < WIDE_CARD {
            4
        } else {
            3
        };
        let cell_width = texts.iter().map(String::len).fold(narrowest, usize::max);
        let margin = if has_chests { 1 } else { 0 };
        let floor_width = columns * (cell_width + 1) + 1;
        let width = floor_width + 2 * margin;
        let mut canvas = Canvas {
            lines: vec![vec![(' ', PLAIN); width]; top(rows) + 1],
            cell_width,
            margin,
        };

        canvas.put(top(rows), margin, &"_".repeat(floor_width), PLAIN);
        if let Some((_, chest_line)) = drawing.chests {
            let y = top(rows.saturating_sub(chest_line));
            canvas.put(y, 0, &"=".repeat(width), CHEST);
        }
        // One more row and column give the borders at the bottom and the right.
        for row in 0..=rows {
            for column in 0..=columns {
                canvas.draw_borders(drawing, row, column);
                canvas.draw_cell(drawing, &texts, row, column);
            }
        }
        if let Some((won, _)) = drawing.chests {
            for column in 0..columns {
                canvas.draw_chest(drawing, won, column);
            }
        }
        if drawing.is_compact {
            canvas.lines = canvas
                .lines
                .into_iter()
                .skip(top(0) + 1)
                .step_by(2)
                .collect();
        }
        canvas
    }

    pub fn width(&self) -> usize {
        self.lines[0].len()
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// A line with its styles.
    pub fn line(&self, y: usize) -> String {
        let mut line = String::new();
        for run in self.lines[y].chunk_by(|(_, a), (_, b)| a == b) {
            let (_, style) = run[0];
            let text: String = run.iter().map(|(c, _)| c).collect();
            line += &format!("{style}{text}{style:#}");
        }
        line
    }

    /// Where a column's left border is.
    fn left(&self, column: usize) -> usize {
        self.margin + column * (self.cell_width + 1)
    }

    /// Draws a cell's top and left borders, and the corner between them. Inside a crystal, its
    /// colour takes their place.
    fn draw_borders(&mut self, drawing: &Drawing, row: usize, column: usize) {
        let crystals = &drawing.picture.crystals;
        let label =
            |up: isize, back: isize| crystals.get(row as isize - up, column as isize - back);
        let here = label(0, 0);
        let above = label(1, 0);
        let left = label(0, 1);
        let above_left = label(1, 1);

        let corner_is_on_horizontal = here != above || left != above_left;
        let corner_is_on_vertical = here != left || above != above_left;
        let corner = match (corner_is_on_horizontal, corner_is_on_vertical) {
            (true, true) => Some("+"),
            (true, false) => Some("-"),
            (false, true) => Some("|"),
            (false, false) => None,
        };
        let top_border = (here != above).then_some("-");
        let left_border = (here != left).then_some("|");

        let y = top(row);
        let x = self.left(column);
        let cell_width = self.cell_width;
        let fill = fill(drawing, row, column);
        let mut draw = |y, x, length, border: Option<&str>| {
            if let Some(border) = border {
                self.put(y, x, &border.repeat(length), PLAIN);
            } else if let Some(fill) = fill {
                self.put(y, x, &" ".repeat(length), fill);
            }
        };
        draw(y, x, 1, corner);
        draw(y, x + 1, cell_width, top_border);
        draw(y + 1, x, 1, left_border);
    }

    fn draw_cell(&mut self, drawing: &Drawing, texts: &[String], row: usize, column: usize) {
        let Some(fill) = fill(drawing, row, column) else {
            return;
        };
        let cell = row * drawing.picture.colours.width() + column;
        let is_marked = (drawing.marked | drawing.outlined) & (1 << cell) != 0;
        let text = &texts[cell];
        let width = self.cell_width;
        let padded = if is_marked {
            format!("{text:*<width$}")
        } else {
            format!("{text:^width$}")
        };
        self.put(top(row) + 1, self.left(column) + 1, &padded, fill);
    }

    fn draw_chest(&mut self, drawing: &Drawing, won: Chests, column: usize) {
        let name = if won.has(column) {
            "$".into()
        } else {
            (column + 1).to_string()
        };
        let raised = if drawing.raised.has(column) { "+" } else { "" };
        let chest = format!("[{name}{raised}]");
        // A long chest moves left, so that it ends no later than its column's right border.
        let last_start = (self.left(column + 1) + 1).saturating_sub(chest.len());
        let x = (self.left(column) + 1).min(last_start);
        let y = top(drawing.picture.crystals.headroom(column)) - 1;
        self.put(y, x, &chest, CHEST);
    }

    fn put(&mut self, y: usize, x: usize, text: &str, style: Style) {
        for (place, c) in self.lines[y][x..].iter_mut().zip(text.chars()) {
            *place = (c, style);
        }
    }
}

/// What is written in each cell, in reading order.
fn cell_texts(drawing: &Drawing) -> Vec<String> {
    let colours = drawing.picture.colours.cells();
    let numbers = drawing.picture.numbers.cells();
    let text = |cell: usize| match drawing.picture.crystals.cells()[cell] {
        label @ 1.. if drawing.is_lettered => crystal_name(label),
        _ => spell(
            colours[cell],
            numbers[cell],
            drawing.picture.is_marked(cell),
        ),
    };
    (0..colours.len()).map(text).collect()
}

/// A cell's style, or none if the cell is empty or off the board.
fn fill(drawing: &Drawing, row: usize, column: usize) -> Option<Style> {
    let colour = drawing.picture.colours.get(row as isize, column as isize);
    let index = usize::from(colour.checked_sub(1)?);
    Some(BLACK.on(Ansi256Color(PALETTE[index])))
}
