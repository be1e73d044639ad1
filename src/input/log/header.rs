//! Finds a log's header below its titles, and the separator that it uses.

use std::cmp::Reverse;

use super::names::role_of;
use super::roles::Role;
use crate::error::{At, Error, Result, error};
use crate::input::csv::{Field, Records};
use crate::input::typed::fold;

const SEPARATORS: [&[char]; 4] = [&[','], &['\t'], &[';'], &['、']];
/// A header is looked for on this many lines.
const MOST_TITLES: usize = 1000;
/// A header whose names are wrapped may take up this many lines.
const MOST_LINES: usize = 64;

/// A row that could be the header, as one separator parts it.
struct Candidate {
    fields: Vec<Field>,
    /// The byte of the text at which it begins.
    start: usize,
    separators: &'static [char],
}

fn names(row: &[Field], role: Role) -> bool {
    row.iter().any(|field| role_of(&field.text) == Some(role))
}

pub fn names_all(row: &[Field], needed: &[Role]) -> bool {
    needed.iter().all(|&role| names(row, role))
}

/// Each line is tried afresh, so that a stray quote in a title cannot hide the header.
fn candidates(text: &str) -> impl Iterator<Item = Candidate> {
    let mut line_starts = vec![0];
    let later_starts = text.match_indices('\n').map(|(end, _)| end + 1);
    line_starts.extend(later_starts.take(MOST_TITLES + MOST_LINES));
    let lines = line_starts.len().min(MOST_TITLES);
    (0..lines).flat_map(move |line| {
        let start = line_starts[line];
        let end = *line_starts.get(line + MOST_LINES).unwrap_or(&text.len());
        SEPARATORS.into_iter().filter_map(move |separators| {
            let mut records = Records::new(&text[start..end], line + 1, separators);
            let fields = records.next()?.ok()?.fields;
            Some(Candidate {
                fields,
                start,
                separators,
            })
        })
    })
}

/// Whether the text has a row that names balls, or cards beside something else that a log holds.
pub fn has_log_header(text: &str) -> bool {
    candidates(text).any(|candidate| is_log_header(&candidate.fields))
}

fn is_log_header(row: &[Field]) -> bool {
    if names(row, Role::Balls) {
        return true;
    }
    let mut roles = row.iter().filter_map(|field| role_of(&field.text));
    names(row, Role::Card) && roles.any(|role| role.description().marks_a_log)
}

/// The rows from the first that names all the `needed` columns.
pub fn from_header<'a>(text: &'a str, needed: &[Role]) -> Result<Records<'a>> {
    let Some(header) = candidates(text).find(|row| names_all(&row.fields, needed)) else {
        return Err(no_header(text, needed));
    };
    let (above, from_header) = text.split_at(header.start);
    let titles = Records::new(above, 1, header.separators).count();
    // In a log of one column, a comma can only part balls.
    let separators = if header.fields.len() == 1 {
        &[]
    } else {
        header.separators
    };
    let line = header.fields[0].at.line;
    Ok(Records::new(from_header, line, separators).in_row(titles + 1))
}

/// Says what is wrong with whatever comes nearest to a header.
fn no_header(text: &str, needed: &[Role]) -> Error {
    if let Some(row) = fullest_row(text) {
        return lacks_a_column(&row).at(At::line(row[0].at.line));
    }
    let mut fields = candidates(text).flat_map(|row| row.fields);
    if let Some(crowded) = fields.find(holds_several_names) {
        return crowded.blame(error!(
            Syntax,
            "everything is in one column; give each name and value a cell of its own \
             (in Excel: Data, Text to Columns)",
            "すべてが1つの列に入っています。項目ごとに列を分けてください（Excel では「データ」の「区切り位置」）"
        ));
    }
    if needed.contains(&Role::Card) {
        error!(
            Syntax,
            "no header found; expected the columns card and balls, \
             and any of chests, raised, bet and win",
            "見出しの行が見つかりません。「カード」「入賞番号」の列と、必要に応じて「宝箱」「オッズアップ」「BET」「WIN」の列が必要です"
        )
    } else {
        error!(
            Syntax,
            "no header found; expected the column balls",
            "見出しの行が見つかりません。「入賞番号」の列が必要です"
        )
    }
}

/// The first of the rows that name the most columns, if any row names one.
fn fullest_row(text: &str) -> Option<Vec<Field>> {
    let rows = candidates(text).map(|row| row.fields);
    let fullest = rows.min_by_key(|row| Reverse(count_names(row)))?;
    (count_names(&fullest) > 0).then_some(fullest)
}

fn count_names(row: &[Field]) -> usize {
    row.iter().filter_map(|field| role_of(&field.text)).count()
}

fn holds_several_names(field: &Field) -> bool {
    let folded = fold(&field.text);
    let words = folded.split([',', ';', '\t', '、', ' ', '|']);
    words.filter_map(role_of).count() > 1
}

fn lacks_a_column(header: &[Field]) -> Error {
    if names(header, Role::Balls) {
        error!(
            Syntax,
            "the header lacks the column card (カード), which names each game's card",
            "見出しに「カード」の列がありません。各ゲームのカードを書く列が必要です"
        )
    } else {
        error!(
            Syntax,
            "the header lacks the column balls (入賞番号), or a column for each: Ball 1, Ball 2...",
            "見出しに「入賞番号」の列がありません。「1球目」「2球目」…と1球ずつの列でもかまいません"
        )
    }
}
