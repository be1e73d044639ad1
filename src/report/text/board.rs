//! Boards in characters: an outline round each crystal, a letter in each cell, and colour only on top of that.

use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::lines::{BOLD, WIDTH, padding};
use crate::game::spell;
use crate::lang::Safe;
use crate::report::drawing::Drawing;

const CHEST: Style = AnsiColor::Yellow.on_default().bold();
/// Light enough for black letters, by colour from 1.
const PALETTE: [u8; 9] = [210, 114, 111, 177, 221, 116, 215, 250, 218];
const GAP: usize = 4;

/// The drawings side by side, as many to a row as fit.
pub fn rows_of(drawings: &[Drawing]) -> Vec<String> {
    let canvases: Vec<(String, Canvas)> = drawings
        .iter()
        .map(|drawing| (Safe(&drawing.caption).to_string(), Canvas::of(drawing)))
        .collect();
    let width = canvases
        .iter()
        .map(|(caption, canvas)| caption.width().max(canvas.0[0].len()))
        .max()
        .unwrap_or(0);
    let rows = canvases
        .chunks(((WIDTH + GAP) / (width + GAP)).max(1))
        .map(|row| {
            let captions = row.iter().map(|(caption, _)| {
                if caption.is_empty() {
                    String::new()
                } else {
                    format!("{BOLD}{caption}{BOLD:#}{}", padding(caption, width + GAP))
                }
            });
            let mut lines = vec![captions.collect::<String>()];
            lines.extend((0..row[0].1.0.len()).map(|y| {
                row.iter()
                    .map(|(_, canvas)| {
                        canvas.line(y) + &" ".repeat(width + GAP - canvas.0[y].len())
                    })
                    .collect()
            }));
            let mut lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
            // The empty sky above the highest chest says nothing.
            let sky = lines[1..].iter().take_while(|line| line.is_empty()).count();
            lines.drain(usize::from(!lines[0].is_empty())..=sky);
            lines.join("\n") + "\n"
        });
    rows.collect()
}

/// Line 0 is for the chests. Row `r` of the board is line `2r + 2`, with its borders above and below.
struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    fn of(drawing: &Drawing) -> Canvas {
        let picture = &drawing.picture;
        let (width, height) = (picture.colours.width(), picture.colours.height());
        let texts: Vec<String> = picture
            .colours
            .cells()
            .iter()
            .zip(picture.numbers.cells())
            .map(|(&colour, &number)| {
                if drawing.bare {
                    number.to_string()
                } else {
                    spell(colour, number)
                }
            })
            .collect();
        let roomy = if drawing.chests.is_some() && width < 16 {
            4
        } else {
            3
        };
        let inner = texts.iter().map(String::len).fold(roomy, usize::max);
        let margin = usize::from(drawing.chests.is_some());
        let mut canvas = Canvas(vec![
            vec![
                (' ', Style::new());
                width * (inner + 1) + 1 + 2 * margin
            ];
            2 * height + 2
        ]);
        let left = |column: usize| margin + column * (inner + 1);
        let across = canvas.0[0].len();

        canvas.put(
            2 * height + 1,
            margin,
            &"_".repeat(across - 2 * margin),
            Style::new(),
        );
        if let Some((_, line)) = drawing.chests {
            canvas.put(
                2 * height.saturating_sub(line) + 1,
                0,
                &"=".repeat(across),
                CHEST,
            );
        }
        for (row, column) in
            (0..=height).flat_map(|row| (0..=width).map(move |column| (row, column)))
        {
            let (y, x) = (2 * row + 1, left(column));
            let label = |up: isize, back: isize| {
                picture
                    .crystals
                    .get(row as isize - up, column as isize - back)
            };
            let (own, above, before, corner) = (label(0, 0), label(1, 0), label(0, 1), label(1, 1));
            let fill = picture
                .colours
                .get(row as isize, column as isize)
                .checked_sub(1)
                .map(|colour| Ansi256Color(16).on(Ansi256Color(PALETTE[usize::from(colour)])));
            let mut edge = |y, x, length, line: Option<&str>| match (line, fill) {
                (Some(line), _) => canvas.put(y, x, &line.repeat(length), Style::new()),
                (None, Some(fill)) => canvas.put(y, x, &" ".repeat(length), fill),
                (None, None) => {}
            };
            let joint = match (
                own != above || before != corner,
                own != before || above != corner,
            ) {
                (true, true) => Some("+"),
                (true, false) => Some("-"),
                (false, true) => Some("|"),
                (false, false) => None,
            };
            edge(y, x, 1, joint);
            edge(y, x + 1, inner, (own != above).then_some("-"));
            edge(y + 1, x, 1, (own != before).then_some("|"));
            if let Some(fill) = fill {
                let text = &texts[row * width + column];
                let marked = drawing.marked >> (row * width + column) & 1 == 1;
                canvas.put(
                    y + 1,
                    x + 1,
                    &if marked {
                        format!("{text:*<inner$}")
                    } else {
                        format!("{text:^inner$}")
                    },
                    fill,
                );
            }
        }
        for (column, (won, _)) in (0..width).filter_map(|column| Some((column, drawing.chests?))) {
            let name = if won.has(column) {
                "$".into()
            } else {
                (column + 1).to_string()
            };
            let chest = format!(
                "[{name}{}]",
                if drawing.raised.has(column) { "+" } else { "" }
            );
            let x = (left(column) + 1).min((left(column + 1) + 1).saturating_sub(chest.len()));
            canvas.put(2 * picture.crystals.headroom(column), x, &chest, CHEST);
        }
        canvas
    }

    fn put(&mut self, y: usize, x: usize, text: &str, style: Style) {
        self.0[y][x..]
            .iter_mut()
            .zip(text.chars())
            .for_each(|(place, c)| *place = (c, style));
    }

    fn line(&self, y: usize) -> String {
        let runs = self.0[y].chunk_by(|a, b| a.1 == b.1);
        runs.map(|run| {
            format!(
                "{style}{}{style:#}",
                run.iter().map(|(c, _)| c).collect::<String>(),
                style = run[0].1
            )
        })
        .collect()
    }
}
