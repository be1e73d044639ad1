//! Finds a log's header below its titles, and the separator that it uses.

use super::columns::{Role, role_of};
use crate::error::{At, Error, Result, error};
use crate::input::csv::{Field, Records};
use crate::input::typed::fold;

const SEPARATORS: [&[char]; 4] = [&[','], &['\t'], &[';'], &['、']];
/// A header is looked for on so many lines, and its wrapped names may take up so many.
const MOST_TITLES: usize = 1000;
const MOST_LINES: usize = 64;

pub fn names_all(row: &[Field], needed: &[Role]) -> bool {
    needed.iter().all(|&role| {
        row.iter()
            .any(|name| role_of(&name.text).is_some_and(|(own, _)| own == role))
    })
}

/// Each row that could be the header, under each separator, with the rows from it on.
fn candidates(text: &str) -> impl Iterator<Item = (Vec<Field>, usize, &'static [char])> {
    let ends = text.match_indices('\n').map(|(end, _)| end + 1);
    let starts: Vec<usize> = std::iter::once(0)
        .chain(ends)
        .take(MOST_TITLES + MOST_LINES)
        .collect();
    // Each line is tried afresh, so that a stray quote in a title cannot hide the header.
    (0..starts.len().min(MOST_TITLES)).flat_map(move |line| {
        let (start, end) = (
            starts[line],
            starts.get(line + MOST_LINES).copied().unwrap_or(text.len()),
        );
        SEPARATORS.into_iter().filter_map(move |separators| {
            let record = Records::new(&text[start..end], line + 1, separators)
                .next()?
                .ok()?;
            Some((record.fields, start, separators))
        })
    })
}

/// Whether the text has a row that names balls, or cards beside something else that a log holds.
pub fn has_log_header(text: &str) -> bool {
    let is_header = |row: &[Field]| {
        names_all(row, &[Role::Balls])
            || [Role::Chests, Role::Bet, Role::Win]
                .into_iter()
                .any(|role| names_all(row, &[Role::Card, role]))
    };
    candidates(text).any(|(row, ..)| is_header(&row))
}

/// The rows from the first that names all the `needed` columns.
pub fn from_header<'a>(text: &'a str, needed: &[Role]) -> Result<Records<'a>> {
    let (header, start, separators) = candidates(text)
        .find(|(row, ..)| names_all(row, needed))
        .ok_or_else(|| no_header(text, needed))?;
    let titles = Records::new(&text[..start], 1, separators).count();
    // In a log of one column, a comma can only part balls.
    let separators = if header.len() == 1 { &[] } else { separators };
    Ok(Records::new(&text[start..], header[0].at.line, separators).in_row(titles + 1))
}

fn no_header(text: &str, needed: &[Role]) -> Error {
    let count = |row: &[Field]| {
        row.iter()
            .filter(|name| role_of(&name.text).is_some())
            .count()
    };
    let holds_several = |field: &Field| {
        fold(&field.text)
            .split([',', ';', '\t', '、', ' ', '|'])
            .filter_map(role_of)
            .count()
            > 1
    };
    // Of rows that name as many columns, the first.
    let fullest = candidates(text)
        .map(|(row, ..)| row)
        .min_by_key(|row| std::cmp::Reverse(count(row)))
        .filter(|row| count(row) > 0);
    let crowded = candidates(text)
        .flat_map(|(row, ..)| row)
        .find(holds_several);
    match (fullest, crowded) {
        (Some(row), _) if names_all(&row, &[Role::Balls]) => error!(
            Syntax,
            "the header lacks the column card (カード), which names each game's card",
            "見出しに「カード」の列がありません。各ゲームのカードを書く列が必要です"
        )
        .at(At::line(row[0].at.line)),
        (Some(row), _) => error!(
            Syntax,
            "the header lacks the column balls (入賞番号), or a column for each: Ball 1, Ball 2...",
            "見出しに「入賞番号」の列がありません。「1球目」「2球目」…と1球ずつの列でもかまいません"
        )
        .at(At::line(row[0].at.line)),
        (None, Some(field)) => field.blame(error!(
            Syntax,
            "everything is in one column; give each name and value a cell of its own (in Excel: Data, Text to Columns)",
            "すべてが1つの列に入っています。項目ごとに列を分けてください（Excel では「データ」の「区切り位置」）"
        )),
        (None, None) if needed.contains(&Role::Card) => error!(
            Syntax,
            "no header found; expected the columns card and balls, and any of chests, raised, bet and win",
            "見出しの行が見つかりません。「カード」「入賞番号」の列と、必要に応じて「宝箱」「オッズアップ」「BET」「WIN」の列が必要です"
        ),
        (None, None) => error!(
            Syntax,
            "no header found; expected the column balls", "見出しの行が見つかりません。「入賞番号」の列が必要です"
        ),
    }
}
