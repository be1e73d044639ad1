//! Finds the grids in a text or CSV card, among titles, labels and blank rows.

use super::cell::cell;
use super::sheet::{Sheet, row_counts_differ, too_tall};
use super::typed::key;
use super::words::{Line, Row, has_label_column};
use crate::error::{At, Note, Result, error, note};
use crate::game::MAX_SIDE;

/// A row, and what lies between it and the row before.
#[derive(Clone)]
struct Spaced {
    row: Row,
    blank_before: bool,
    hollows_before: usize,
}

/// The rows below the titles.
#[derive(Default)]
struct Body {
    rows: Vec<Spaced>,
    /// A line that parts the grids, and the count of rows above it.
    divider: Option<(At, usize)>,
    hollows_after: usize,
    /// Whether a label stood above the colours.
    labelled: bool,
}

pub fn read_table(text: &str, notes: &mut Vec<Note>) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    let mut body = scan(text, &mut sheet, notes)?;
    let parting = match body.divider {
        Some((_, above)) => Some(above),
        None => parting_by_blank_rows(&body)?,
    };
    if let Some(above) = parting {
        sheet.numbers = Some(number_rows(&body, above, notes)?);
        body.rows.truncate(above);
    }
    sheet.colours = body.rows.into_iter().map(|spaced| spaced.row).collect();

    let side_labelled = has_label_column(sheet.colours.iter());
    if side_labelled {
        drop_label_column(&mut sheet.colours, notes);
    }
    // A spreadsheet pads a row typed into one cell, so there a lone word is a whole row only if every row is such.
    let one_column = sheet.colours.iter().all(|row| row.words.len() == 1);
    for row in &mut sheet.colours {
        if !row.delimited || (one_column && cell(&row.words[0].text).is_none()) {
            row.expand();
        }
    }
    // Numbers may well count 1, 2, 3, so they are a label only if the colours have one or there is a column to spare.
    let width = sheet.colours.iter().map(|row| row.len).max().unwrap_or(0);
    if let Some(numbers) = &mut sheet.numbers
        && has_label_column(numbers.iter())
        && (side_labelled || numbers.iter().any(|row| row.extent() > width))
    {
        drop_label_column(numbers, notes);
    }
    Ok(sheet)
}

fn scan(text: &str, sheet: &mut Sheet, notes: &mut Vec<Note>) -> Result<Body> {
    let (mut body, mut blank_before, mut headed) = (Body::default(), false, false);
    for (typed, number) in text.lines().zip(1..) {
        let at = At { line: number, column: 1 };
        match Line::read(number, typed)? {
            Line::Comment => {}
            Line::Blank => blank_before = true,
            Line::Hollow => body.hollows_after += 1,
            Line::Dashes if body.rows.is_empty() => {}
            Line::Heading if body.rows.is_empty() => {
                return Err(error!(
                    "the numbers come before any colours; put the grid of colours first",
                    "色より先に番号があります。色の表を先に書いてください"
                )
                .at(at));
            }
            Line::Dashes if body.divider.is_some() => {}
            Line::Heading if body.divider.is_some_and(|(_, above)| above < body.rows.len()) => {
                return Err(error!(
                    "a third grid begins here; a file holds one card",
                    "ここから3つ目の表が始まっています。1つのファイルにカードは1枚です"
                )
                .at(at));
            }
            divider @ (Line::Heading | Line::Dashes) => {
                headed |= matches!(divider, Line::Heading);
                (body.divider, body.hollows_after) = (Some((at, body.rows.len())), 0);
            }
            Line::Row(row) if body.rows.is_empty() && !body.labelled && row.is_label() => {
                body.labelled = true;
                notes.push(label_row_note(at));
            }
            Line::Row(row) if body.rows.is_empty() && row.is_title(false) => {
                sheet.last_title = Some(at);
                sheet.name = sheet.name.take().or_else(|| name_in(typed));
            }
            Line::Row(_) if body.rows.len() > 3 * MAX_SIDE => return Err(too_tall().at(body.rows[MAX_SIDE].row.at)),
            Line::Row(row) => {
                let (blank_before, hollows_before) =
                    (std::mem::take(&mut blank_before), std::mem::take(&mut body.hollows_after));
                body.rows.push(Spaced { row, blank_before, hollows_before });
            }
        }
    }
    // Dashes with nothing below only close the grid.
    body.divider.take_if(|(_, above)| *above == body.rows.len() && !headed);
    Ok(body)
}

/// A title's text, unless it is a header of several cells or only says what the grid is.
fn name_in(line: &str) -> Option<String> {
    let name = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_caption = matches!(key(name).trim_end_matches(':'), "colours" | "colors" | "色" | "sep=" | "a_b_c_d_e_f");
    (!is_caption && name.matches([',', ';', '\t']).count() < 2).then(|| name.chars().take(100).collect())
}

/// The count of rows above the blank row that parts two grids, if the lower one could not be colours.
fn parting_by_blank_rows(body: &Body) -> Result<Option<usize>> {
    let Some(first_high) = body.rows.iter().zip(1..).position(|(spaced, ordinal)| spaced.row.has_high_number(ordinal))
    else {
        return Ok(None);
    };
    let gaps = (1..=first_high).filter(|&above| body.rows[above].blank_before || body.rows[above].hollows_before > 0);
    let mut fitting = gaps.clone().filter(|&above| number_rows(body, above, &mut Vec::new()).is_ok());
    match (fitting.next(), fitting.next()) {
        (_, Some(other)) => Err(error!(
            "the numbers could begin here or higher up; put a line \"numbers\" between the two grids",
            "番号の表の始まりが、ここかもっと上か決められません。2つの表の間に「番号」という行を入れてください"
        )
        .at(body.rows[other].row.at)),
        // With no fit, the gap nearest the middle gives the most telling error.
        (fit, None) => Ok(fit.or_else(|| gaps.rev().min_by_key(|above| (2 * above).abs_diff(body.rows.len())))),
    }
}

/// The lower grid, with as many rows as the `height` rows above it. Rows of empty cells count where they are needed.
fn number_rows(body: &Body, height: usize, notes: &mut Vec<Note>) -> Result<Vec<Row>> {
    let lower = &body.rows[height..];
    // A line with a numeral in it may be a row with a slip, so it is a title only if there are rows enough without it.
    let is_title = |(index, Spaced { row, .. }): &(usize, &Spaced)| {
        row.is_title(true)
            && (lower.len() - index > height || !row.words.iter().any(|word| word.text.contains(char::is_numeric)))
    };
    let mut rows = &lower[lower.iter().enumerate().take_while(is_title).count()..];
    if let [first, rest @ ..] = rows
        && first.row.is_label()
        && (body.labelled || rows.len() > height)
    {
        notes.push(label_row_note(first.row.at));
        rows = rest;
    }
    if rows.len() == height {
        return Ok(rows.iter().map(|spaced| spaced.row.clone()).collect());
    }
    let at = rows.first().map(|first| first.row.at).or(body.divider.map(|(at, _)| at)).unwrap_or(body.rows[0].row.at);
    // With nothing else to part the grids, one hollow row is the parting.
    let marked = body.divider.is_some() || rows.len() < lower.len();
    let above = rows.first().map_or(0, |first| first.hollows_before - usize::from(!marked && !first.blank_before));
    let span = rows.len() + rows.iter().skip(1).map(|spaced| spaced.hollows_before).sum::<usize>();
    let Some(missing) = height.checked_sub(span).filter(|&missing| missing <= above + body.hollows_after) else {
        return Err(
            row_counts_differ(if span > height { span } else { span + above + body.hollows_after }, height).at(at)
        );
    };
    let leading = above.min(missing);
    if leading != missing.saturating_sub(body.hollows_after) {
        if !marked || leading != above {
            return Err(error!(
                "the empty rows of numbers could lie above or below these; type 0 in a cell of each",
                "番号のない行が、この上か下か決められません。番号のない行には 0 を1つ入れてください"
            )
            .at(at));
        }
        notes.push(
            note!(
                "the empty rows just above are read as the top of the numbers",
                "すぐ上の空の行は、番号の表の先頭として読みました"
            )
            .at(at),
        );
    }
    let hollow = Row { at, words: Vec::new(), len: MAX_SIDE, delimited: true };
    let mut grid = Vec::new();
    for spaced in rows {
        grid.resize(if grid.is_empty() { leading } else { grid.len() + spaced.hollows_before }, hollow.clone());
        grid.push(spaced.row.clone());
    }
    grid.resize(height, hollow);
    Ok(grid)
}

fn label_row_note(at: At) -> Note {
    note!(
        "this row counts 1, 2, 3..., so it is dropped as a label",
        "この行は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
    )
    .at(at)
}

fn drop_label_column(rows: &mut [Row], notes: &mut Vec<Note>) {
    notes.push(
        note!(
            "the first column counts 1, 2, 3..., so it is dropped as a label",
            "左端の列は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
        )
        .at(rows[0].at),
    );
    rows.iter_mut().for_each(Row::drop_first_cell);
}
