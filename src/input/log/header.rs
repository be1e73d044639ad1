//! Finds a log's header below its titles, and the separator that it uses.

use std::cmp::Reverse;

use super::names::role_of;
use super::roles::Role;
use crate::error::{At, Error, Note, Result, error, note};
use crate::input::card::is_card_line;
use crate::input::csv::{Field, Records};
use crate::input::typed::fold;

const SEPARATORS: [&[char]; 4] = [&[','], &['\t'], &[';'], &['、']];
/// A header is looked for on this many lines.
const MOST_TITLES: usize = 1000;
/// A header whose names are wrapped may take up this many lines.
const MOST_LINES: usize = 64;
/// A title that names a column is at most this many lines above the header.
const MOST_GAP: usize = 2;

pub const WHOLE_GAMES: &[Role] = &[Role::Card, Role::Balls];
const COUNTS: &[Role] = &[Role::Crystals, Role::Colours];
/// A header needs the columns of one of these.
pub const ANYTHING_SEEN: &[&[Role]] = &[WHOLE_GAMES, &[Role::Card], &[Role::Balls], COUNTS];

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

/// Whether the text has a row that names balls, or cards or counts beside something else that a log
/// holds, or that heads a column of cards.
pub fn has_log_header(text: &str) -> bool {
    candidates(text).any(|row| is_log_header(&row.fields) || heads_cards(&row, text))
}

fn is_log_header(row: &[Field]) -> bool {
    if names(row, Role::Balls) {
        return true;
    }
    let mut roles = row.iter().filter_map(|field| role_of(&field.text));
    let marks_a_log = roles.any(|role| role.description().marks_a_log);
    // A card's own sheet may give its counts too, but not with a bet or a win.
    marks_a_log && (names(row, Role::Card) || names_all(row, COUNTS))
}

/// A card's title may be "card", so it takes two cards below the heading to show a log.
fn heads_cards(header: &Candidate, text: &str) -> bool {
    let is_heading = |field: &Field| role_of(&field.text) == Some(Role::Card);
    let Some(place) = header.fields.iter().position(is_heading) else {
        return false;
    };
    let is_card = |cell: &Field| is_card_line(&cell.text) || cell.text.ends_with(".txt");
    let rows = Records::new(&text[header.start..], 1, header.separators);
    let first_rows = rows.take(MOST_LINES).map_while(Result::ok);
    let cards = first_rows.filter(|row| row.fields.get(place).is_some_and(is_card));
    cards.count() > 1
}

/// Whether a row is mostly names of columns, among them one of the things that a game needs.
pub fn is_plainly_a_header(row: &[Field]) -> bool {
    let named = count_names(row);
    let typed = row.iter().filter(|field| !field.text.is_empty()).count();
    named > 1 && 2 * named > typed && ANYTHING_SEEN.iter().any(|roles| names_all(row, roles))
}

/// A title may name a column, so a row that names several is preferred.
fn first_header(text: &str, needed: &[Role]) -> Option<Candidate> {
    let naming = || candidates(text).filter(|row| names_all(&row.fields, needed));
    let first = naming().next()?;
    let is_titled = |row: &Candidate| row.fields[0].at.line <= first.fields[0].at.line + MOST_GAP;
    let fuller = naming()
        .take_while(is_titled)
        .find(|row| count_names(&row.fields) > 1);
    Some(fuller.unwrap_or(first))
}

/// What stands above the header is a title or a summary, but it may have been meant as games.
fn note_table_above(text: &str, line: usize, notes: &mut Vec<Note>) {
    let mut above = candidates(text).take_while(|row| row.fields[0].at.line + 1 < line);
    if let Some(row) = above.find(|row| is_plainly_a_header(&row.fields)) {
        notes.push(row.fields[0].remark(note!(
            LogCaveat,
            "this table stands above the log's header, so it is passed over; \
             if it holds games, move it below the others",
            "この表は記録の見出しより上にあるので読み飛ばしました。ゲームの記録なら、ほかの記録の下に移してください"
        )));
    }
}

/// The rows from the header on. It names all the columns of the first of `choices` that any row does.
pub fn from_header<'a>(
    text: &'a str,
    choices: &[&[Role]],
    notes: &mut Vec<Note>,
) -> Result<Records<'a>> {
    let Some(header) = choices.iter().find_map(|needed| first_header(text, needed)) else {
        return Err(no_header(text, choices[0]));
    };
    note_table_above(text, header.fields[0].at.line, notes);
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
        return lacks_a_column(&row, needed).at(At::line(row[0].at.line));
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

fn lacks_a_column(header: &[Field], needed: &[Role]) -> Error {
    if needed.contains(&Role::Card) && !names(header, Role::Card) {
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
