//! Finds a log's header below its titles, and the separator that it uses.

pub mod columns;
pub mod names;
pub mod roles;

use std::cmp::Reverse;

use self::names::role_of;
use self::roles::Role;
use super::row::LogRow;
use super::row::cells::has_whole_draw;
use crate::error::{At, Error, Note, Result, error, note};
use crate::input::card::{is_card_line, is_real_card};
use crate::input::table::TypedCell;
use crate::input::table::{Opening, TypedTable};
use crate::input::typed::{fold, scaled};

/// A column of cards shows within this many rows.
const MOST_LINES: usize = 64;
/// A title that names a column is at most this many lines above the header.
const MOST_GAP: usize = 2;

pub const WHOLE_GAMES: &[Role] = &[Role::Card, Role::Balls];
const COUNTS: &[Role] = &[Role::Crystals, Role::Colours];
/// A header needs the columns of one of these, or of [`MONEY`].
pub const ANYTHING_SEEN: &[&[Role]] = &[WHOLE_GAMES, &[Role::Card], &[Role::Balls], COUNTS];
pub const MONEY: &[&[Role]] = &[&[Role::Bet, Role::Win], &[Role::Bet, Role::Net]];

fn names(row: &[TypedCell], role: Role) -> bool {
    // In a summary such as `BET`, `1980`, the name is that of the figure beside it.
    let labels_a_figure = |place: usize| {
        role == Role::Bet
            && row
                .get(place + 1)
                .is_some_and(|next| scaled(&next.text, 0).is_some())
    };
    let mut cells = row.iter().enumerate();
    cells.any(|(place, cell)| role_of(&cell.text) == Some(role) && !labels_a_figure(place))
}

fn names_money(row: &[TypedCell]) -> bool {
    MONEY.iter().any(|roles| names_all(row, roles))
}

fn names_all(row: &[TypedCell], needed: &[Role]) -> bool {
    needed.iter().all(|&role| names(row, role))
}

/// Whether the table has a row that names balls, or cards or counts beside something else that a log
/// holds, or that heads a column of cards.
pub fn has_log_header(table: &TypedTable) -> bool {
    let mut rows = table.openings();
    // A card may have its bet and its win in a small table beside it.
    let heads_money = |row: &Opening| names_money(&row.cells) && !is_real_card(table);
    rows.any(|row| is_log_header(&row.cells) || heads_cards(&row, table) || heads_money(&row))
}

fn is_log_header(row: &[TypedCell]) -> bool {
    if names(row, Role::Balls) {
        return true;
    }
    let results = [Role::Chests, Role::Bet, Role::Win];
    let marks_a_log = results.iter().any(|&role| names(row, role));
    // A card's own sheet may give its counts too, but not with a bet or a win.
    marks_a_log && (names(row, Role::Card) || names_all(row, COUNTS))
}

/// A card's title may be "card", so it takes two cards below the heading to show a log.
fn heads_cards(header: &Opening, table: &TypedTable) -> bool {
    let is_heading = |cell: &TypedCell| role_of(&cell.text) == Some(Role::Card);
    let Some(place) = header.cells.iter().position(is_heading) else {
        return false;
    };
    let is_card = |cell: &TypedCell| is_card_line(&cell.text) || cell.text.ends_with(".txt");
    let rows = table.rows_from(header);
    let first_rows = rows.take(MOST_LINES).map_while(Result::ok);
    let cards = first_rows.filter(|row| row.get(place).is_some_and(is_card));
    cards.count() > 1
}

/// Whether a row is mostly names of columns, among them one of the things that a game needs.
fn is_plainly_a_header(row: &[TypedCell]) -> bool {
    let named = count_names(row);
    let typed = row.iter().filter(|cell| !cell.text.is_empty()).count();
    let names_a_game = || ANYTHING_SEEN.iter().any(|roles| names_all(row, roles));
    named > 1 && (names_money(row) || (2 * named > typed && names_a_game()))
}

/// Whether a row below a header is a header too. A game's memo may read like a column's name.
pub fn is_another_header(row: &LogRow<'_>) -> bool {
    // A table beside the log may have its header in any row.
    let own = &row.cells[..row.cells.len().min(row.columns.span.end)];
    if count_names(own) == 0 {
        return false;
    }
    let latest = row.columns.header.iter().map(|cell| &cell.text);
    let is_repeated = row.cells.iter().map(|cell| &cell.text).eq(latest);
    let is_header =
        is_repeated || names_all(row.cells, WHOLE_GAMES) || is_plainly_a_header(row.cells);
    is_header && !has_whole_draw(row)
}

/// A title may name a column, so a row that names several is preferred.
fn first_header(table: &TypedTable, needed: &[Role]) -> Option<Opening> {
    let naming = || table.openings().filter(|row| names_all(&row.cells, needed));
    let first = naming().next()?;
    let is_titled = |row: &Opening| row.cells[0].at.line <= first.cells[0].at.line + MOST_GAP;
    let fuller = naming()
        .take_while(is_titled)
        .find(|row| count_names(&row.cells) > 1);
    Some(fuller.unwrap_or(first))
}

/// The row that names the most of a game, unless one for money alone stands above it.
pub fn find_header(table: &TypedTable, preferred: &[&[Role]]) -> Result<Opening> {
    let first_of = |choices: &[&[Role]]| {
        choices
            .iter()
            .find_map(|needed| first_header(table, needed))
    };
    let fullest = first_of(preferred).or_else(|| first_of(ANYTHING_SEEN));
    let of_money = table.openings().find(|row| names_money(&row.cells));
    let earliest = fullest
        .into_iter()
        .chain(of_money)
        .min_by_key(Opening::line);
    earliest.ok_or_else(|| no_header(table, preferred[0]))
}

/// Refuses a log none of whose tables has the columns of one of the choices.
pub fn check_columns(tables: &[&TypedTable], choices: &[&[Role]]) -> Result<()> {
    let has_them = |table: &&TypedTable| {
        choices
            .iter()
            .any(|needed| first_header(table, needed).is_some())
    };
    if tables.iter().any(has_them) {
        return Ok(());
    }
    Err(no_header(tables[0], choices[0]))
}

/// What stands above the header is a title or a summary, but it may have been meant as games.
pub fn note_on_table_above(table: &TypedTable, header: &Opening) -> Option<Note> {
    let mut above = table
        .openings()
        .take_while(|row| row.line() + 1 < header.line());
    let row = above.find(|row| is_plainly_a_header(&row.cells))?;
    Some(row.cells[0].remark(note!(
        LogCaveat,
        "this table stands above the log's header, so it is passed over; \
         if it holds games, move it below the others",
        "この表は記録の見出しより上にあるので読み飛ばしました。ゲームの記録なら、ほかの記録の下に移してください"
    )))
}

/// Says what is wrong with whatever comes nearest to a header.
fn no_header(table: &TypedTable, needed: &[Role]) -> Error {
    if let Some(row) = fullest_row(table) {
        return lacks_a_column(&row, needed).at(At::line(row[0].at.line));
    }
    let mut cells = table.openings().flat_map(|row| row.cells);
    if let Some(crowded) = cells.find(holds_several_names) {
        return crowded.blame(error!(
            Syntax,
            "everything is in one column; give each name and value a cell of its own \
             (in Excel: Data, Text to Columns)",
            "すべてが1つの列に入っています。項目ごとに列を分けてください（Excel では「データ」の「区切り位置」）"
        ));
    }
    if needed.contains(&Role::Bet) {
        error!(
            Syntax,
            "no header found; expected the columns bet and win",
            "見出しの行が見つかりません。「BET」「WIN」（または「投資」「回収」）の列が必要です"
        )
    } else if needed.contains(&Role::Card) {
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
fn fullest_row(table: &TypedTable) -> Option<Vec<TypedCell>> {
    let rows = table.openings().map(|row| row.cells);
    let fullest = rows.min_by_key(|row| Reverse(count_names(row)))?;
    (count_names(&fullest) > 0).then_some(fullest)
}

fn count_names(row: &[TypedCell]) -> usize {
    row.iter().filter_map(|cell| role_of(&cell.text)).count()
}

fn holds_several_names(cell: &TypedCell) -> bool {
    let folded = fold(&cell.text);
    let words = folded.split([',', ';', '\t', '、', ' ', '|']);
    words.filter_map(role_of).count() > 1
}

fn lacks_a_column(header: &[TypedCell], needed: &[Role]) -> Error {
    if needed.contains(&Role::Bet) {
        error!(
            Syntax,
            "the header needs the column bet (投資), and win (回収) or net (差枚)",
            "見出しに「BET」（投資）の列と、「WIN」（回収）か「差枚」の列が必要です"
        )
    } else if needed.contains(&Role::Card) && !names(header, Role::Card) {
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
