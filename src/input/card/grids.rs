//! Finds the grids in a text or CSV card, among titles, labels and blank rows.

use super::cell::{cell, pieces};
use super::draft::{Draft, numbers_groups, row_counts_differ, too_tall};
use super::titles::{PassedOver, spaces_for_cells};
use super::words::{CardRow, Line, SEPARATORS, has_label_column};
use crate::error::{At, Note, Result, error, note};
use crate::game::{MAX_SIDE, REAL_SIZE};
use crate::input::csv::{Record, Records};
use crate::input::typed::{fold, key};

/// A row, and what lies between it and the row before.
#[derive(Clone)]
struct Spaced {
    row: CardRow,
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

pub fn find_grids(text: &str, notes: &mut Vec<Note>) -> Result<Draft> {
    let mut draft = Draft::default();
    let mut body = scan(text, &mut draft, notes)?;
    let parting = match body.divider {
        Some((_, above)) => Some(above),
        None if numbers_groups(body.rows.iter().map(|spaced| &spaced.row)) => None,
        None => parting_by_blank_rows(&body)?,
    };
    if let Some(above) = parting {
        draft.numbers = Some(number_rows(&body, above, notes)?);
        body.rows.truncate(above);
    }
    draft.colours = body.rows.into_iter().map(|spaced| spaced.row).collect();

    drop_margin(&mut draft);
    let side_labelled = has_label_column(draft.colours.iter());
    if side_labelled {
        drop_label_column(&mut draft.colours, notes);
    }
    // A spreadsheet pads a row typed into one cell, so there a lone word is a whole row only if every row is such.
    let one_column = draft.colours.iter().all(|row| row.words.len() == 1);
    for row in &mut draft.colours {
        if !row.delimited || (one_column && cell(&row.words[0].text).is_none()) {
            let words = row.words.len();
            row.expand();
            draft.compact |= row.words.len() > words;
        }
    }
    if one_column {
        refuse_uneven_indents(&draft.colours)?;
    }
    // Numbers may well count 1, 2, 3, so they are a label only if the colours have one or there is a column to spare.
    let width = draft.colours.iter().map(|row| row.len).max().unwrap_or(0);
    if let Some(numbers) = &mut draft.numbers
        && has_label_column(numbers.iter())
        && (side_labelled || numbers.iter().any(|row| row.extent() > width))
    {
        drop_label_column(numbers, notes);
    }
    Ok(draft)
}

/// Drops the columns on the left in which nothing is typed.
fn drop_margin(draft: &mut Draft) {
    let rows = draft.colours.iter().chain(draft.numbers.iter().flatten());
    let margin = rows
        .filter_map(|row| row.words.first())
        .map(|word| word.index)
        .min()
        .unwrap_or(0);
    let rows = draft
        .colours
        .iter_mut()
        .chain(draft.numbers.iter_mut().flatten());
    rows.filter(|row| !row.words.is_empty())
        .for_each(|row| row.drop_first_cells(margin));
}

/// Narrow rows that begin at different places are a picture, with spaces for its empty cells.
fn refuse_uneven_indents(rows: &[CardRow]) -> Result<()> {
    let is_narrow = rows
        .iter()
        .all(|row| !row.delimited && row.len < REAL_SIZE.0);
    // One more may be a stray space or a quote.
    let apart = |row: &&CardRow| row.words[0].at.column.abs_diff(rows[0].words[0].at.column) > 1;
    rows.iter()
        .find(apart)
        .filter(|_| is_narrow)
        .map_or(Ok(()), |row| Err(spaces_for_cells().at(row.at)))
}

/// A record's lines. A line break inside a cell's quotes ends no line, unless a whole grid was pasted into that cell.
fn lines_of(record: &Record<'_>) -> Result<Vec<(usize, String, Line)>> {
    let first = record.fields[0].at.line;
    let read =
        |(typed, number): (&str, usize)| Ok((number, typed.to_owned(), Line::read(number, typed)?));
    let lines: Vec<_> = record
        .typed
        .split('\n')
        .zip(first..)
        .map(read)
        .collect::<Result<_>>()?;
    let rows = || {
        lines.iter().filter_map(|(_, _, line)| {
            if let Line::CardRow(row) = line {
                Some(row)
            } else {
                None
            }
        })
    };
    let has_cells =
        |row: &&CardRow| row.words.iter().flat_map(|word| pieces(&word.text)).count() > 1;
    let grid_rows = rows()
        .filter(|row| !row.is_title(false))
        .filter(has_cells)
        .count();
    let runs_on = record.fields.iter().filter(|field| field.runs_on);
    let pasted = grid_rows > 1
        && runs_on
            .flat_map(|field| field.text.lines())
            .filter(|line| line.len() > 2)
            .count()
            > 1;
    let quote_in_comment = record
        .typed
        .find(['#', '"'])
        .is_some_and(|mark| record.typed[mark..].starts_with('#'));
    if lines.len() == 1 || pasted || quote_in_comment {
        return Ok(lines);
    }
    let typed = record.typed.replace('\n', " ");
    let line = match Line::read(first, &typed)? {
        Line::CardRow(row) if rows().any(|part| part.is_title(false)) => Line::Title(row),
        line => line,
    };
    Ok(vec![(first, typed, line)])
}

fn scan(text: &str, draft: &mut Draft, notes: &mut Vec<Note>) -> Result<Body> {
    let (mut body, mut blank_before, mut headed) = (Body::default(), false, false);
    let lines = Records::new(text, 1, &SEPARATORS).flat_map(|record| {
        match record.and_then(|record| lines_of(&record)) {
            Ok(lines) => lines.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }
    });
    for line in lines {
        let (number, typed, line) = line?;
        let at = At::line(number);
        let line = match line {
            Line::Title(row) if !body.rows.is_empty() => Line::CardRow(row),
            Line::CardRow(row)
                if body.rows.is_empty() && !row.is_label() && row.is_title(false) =>
            {
                Line::Title(row)
            }
            line => line,
        };
        match line {
            // A line too long to be split is no row.
            Line::Comment => draft.pass_over(
                CardRow::split(number, &fold(&typed))
                    .ok()
                    .map(PassedOver::Comment),
            ),
            Line::Blank => blank_before = true,
            Line::EmptyCells => body.hollows_after += 1,
            Line::Dashes if body.rows.is_empty() => {}
            Line::Heading if body.rows.is_empty() => {
                return Err(error!(
                    Syntax,
                    "the numbers come before any colours; put the grid of colours first",
                    "色より先に番号があります。色の表を先に書いてください"
                )
                .at(at));
            }
            Line::Dashes if body.divider.is_some() => {}
            Line::Heading
                if body
                    .divider
                    .is_some_and(|(_, above)| above < body.rows.len()) =>
            {
                return Err(error!(
                    Syntax,
                    "a third grid begins here; a file holds one card",
                    "ここから3つ目の表が始まっています。1つのファイルにカードは1枚です"
                )
                .at(at));
            }
            divider @ (Line::Heading | Line::Dashes) => {
                headed |= matches!(divider, Line::Heading);
                (body.divider, body.hollows_after) = (Some((at, body.rows.len())), 0);
            }
            Line::CardRow(row) if body.rows.is_empty() && !body.labelled && row.is_label() => {
                body.labelled = true;
                notes.push(label_row_note(at));
            }
            Line::Title(row) => {
                draft.last_title = Some(at);
                draft.name = draft.name.take().or_else(|| name_in(&typed));
                draft.pass_over(Some(PassedOver::Title(row)));
            }
            Line::CardRow(_) if body.rows.len() > 3 * MAX_SIDE => {
                return Err(too_tall().at(body.rows[MAX_SIDE].row.at));
            }
            Line::CardRow(row) => {
                let (blank_before, hollows_before) = (
                    std::mem::take(&mut blank_before),
                    std::mem::take(&mut body.hollows_after),
                );
                body.rows.push(Spaced {
                    row,
                    blank_before,
                    hollows_before,
                });
            }
        }
    }
    // Dashes with nothing below only close the grid.
    body.divider
        .take_if(|(_, above)| *above == body.rows.len() && !headed);
    Ok(body)
}

/// A title's text, unless it is a header of several cells or only says what the grid is.
fn name_in(line: &str) -> Option<String> {
    let name = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_caption = matches!(
        key(name).trim_end_matches(':'),
        "colours" | "colors" | "色" | "sep=" | "a_b_c_d_e_f"
    );
    (!is_caption && name.matches([',', ';', '\t']).count() < 2)
        .then(|| name.chars().take(100).collect())
}

/// The count of rows above the blank row that parts two grids, if the lower one could not be colours.
fn parting_by_blank_rows(body: &Body) -> Result<Option<usize>> {
    let Some(first_high) = body
        .rows
        .iter()
        .zip(1..)
        .position(|(spaced, ordinal)| spaced.row.has_high_number(ordinal))
    else {
        return Ok(None);
    };
    let gaps = (1..=first_high)
        .filter(|&above| body.rows[above].blank_before || body.rows[above].hollows_before > 0);
    let mut fitting = gaps
        .clone()
        .filter(|&above| number_rows(body, above, &mut Vec::new()).is_ok());
    match (fitting.next(), fitting.next()) {
        (_, Some(other)) => Err(error!(
            Ambiguous,
            "the numbers could begin here or higher up; put a line \"numbers\" between the two grids",
            "番号の表の始まりが、ここかもっと上か決められません。2つの表の間に「番号」という行を入れてください"
        )
        .at(body.rows[other].row.at)),
        // With no fit, the gap nearest the middle gives the most telling error.
        (fit, None) => Ok(fit.or_else(|| gaps.rev().min_by_key(|above| (2 * above).abs_diff(body.rows.len())))),
    }
}

/// The lower grid, with as many rows as the `height` rows above it. Rows of empty cells count where they are needed.
fn number_rows(body: &Body, height: usize, notes: &mut Vec<Note>) -> Result<Vec<CardRow>> {
    let lower = &body.rows[height..];
    // A line with a numeral in it may be a row with a slip, so it is a title only if there are rows enough without it.
    let is_title = |(index, Spaced { row, .. }): &(usize, &Spaced)| {
        row.is_title(true)
            && (lower.len() - index > height
                || !row
                    .words
                    .iter()
                    .any(|word| word.text.contains(char::is_numeric)))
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
    let at = rows
        .first()
        .map(|first| first.row.at)
        .or(body.divider.map(|(at, _)| at))
        .unwrap_or(body.rows[0].row.at);
    // With nothing else to part the grids, one hollow row is the parting.
    let marked = body.divider.is_some() || rows.len() < lower.len();
    let above = rows.first().map_or(0, |first| {
        first.hollows_before - usize::from(!marked && !first.blank_before)
    });
    let span = rows.len()
        + rows
            .iter()
            .skip(1)
            .map(|spaced| spaced.hollows_before)
            .sum::<usize>();
    let Some(missing) = height
        .checked_sub(span)
        .filter(|&missing| missing <= above + body.hollows_after)
    else {
        return Err(row_counts_differ(
            if span > height {
                span
            } else {
                span + above + body.hollows_after
            },
            height,
        )
        .at(at));
    };
    let leading = above.min(missing);
    if leading != missing.saturating_sub(body.hollows_after) {
        if !marked || leading != above {
            return Err(error!(
                Ambiguous,
                "the empty rows of numbers could lie above or below these; type 0 in a cell of each",
                "番号のない行が、この上か下か決められません。番号のない行には 0 を1つ入れてください"
            )
            .at(at));
        }
        notes.push(
            note!(
                LikelySlip,
                "the empty rows just above are read as the top of the numbers",
                "すぐ上の空の行は、番号の表の先頭として読みました"
            )
            .at(at),
        );
    }
    let hollow = CardRow {
        at,
        words: Vec::new(),
        len: MAX_SIDE,
        delimited: true,
    };
    let mut grid = Vec::new();
    for spaced in rows {
        grid.resize(
            if grid.is_empty() {
                leading
            } else {
                grid.len() + spaced.hollows_before
            },
            hollow.clone(),
        );
        grid.push(spaced.row.clone());
    }
    grid.resize(height, hollow);
    Ok(grid)
}

fn label_row_note(at: At) -> Note {
    note!(
        PassedOver,
        "this row counts 1, 2, 3..., so it is dropped as a label",
        "この行は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
    )
    .at(at)
}

fn drop_label_column(rows: &mut [CardRow], notes: &mut Vec<Note>) {
    notes.push(
        note!(
            PassedOver,
            "the first column counts 1, 2, 3..., so it is dropped as a label",
            "左端の列は 1, 2, 3... の連番なので、見出しとして読み飛ばしました"
        )
        .at(rows[0].at),
    );
    rows.iter_mut().for_each(|row| row.drop_first_cells(1));
}
