//! Goes down a log's rows, past its titles, headers and spare rows.

use rustc_hash::FxHashSet;

use super::columns::Columns;
use super::ditto;
use super::gathered::Gathered;
use super::header::{from_header, is_plainly_a_header, names_all};
use super::roles::Role;
use super::rows::LogRow;
use crate::error::{Note, Result, error};
use crate::game::Rules;
use crate::input::csv::Field;
use crate::input::source::Source;

/// The columns that a reader looks for.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    /// The header names all the columns of one of these. The earlier are preferred.
    pub headers: &'a [&'a [Role]],
    /// These are used, where the header names them.
    pub wanted: &'a [Role],
}

/// Hands each row below a header to `read`, which gives None for one that is no game.
pub fn each_row<T>(
    source: &Source,
    sought: Sought<'_>,
    rules: &Rules,
    notes: &mut Vec<Note>,
    mut read: impl FnMut(&LogRow<'_>, &mut Vec<Note>) -> Option<Result<T>>,
) -> Result<Gathered<T>> {
    let mut gathered = Gathered::new();
    let mut latest_columns = None;
    let mut game_above: Option<Vec<Field>> = None;
    let mut noted_asides = FxHashSet::default();
    let is_in_sheet = source.table.is_sheet();
    for record in from_header(&source.table, sought.headers, notes)? {
        let mut fields = record?;
        let is_blank = fields.iter().all(|field| field.text.is_empty());
        // Logs pasted together repeat the header, perhaps in another order.
        let is_header = !is_blank && is_header(&fields, latest_columns.as_ref(), sought);
        // A game's memo may read like a column's name.
        let is_game = |columns| {
            LogRow {
                fields: &fields,
                columns,
                is_in_sheet,
            }
            .has_whole_draw(rules)
        };
        if is_header && !latest_columns.as_ref().is_some_and(is_game) {
            let columns = Columns::new(fields, sought.wanted, notes)?;
            check_ball_columns(&columns, rules)?;
            latest_columns = Some(columns);
            game_above = None;
            continue;
        }
        let Some(columns) = &latest_columns else {
            continue;
        };
        if let Some(above) = &game_above {
            ditto::fill_in(&mut fields, above);
        }
        let row = LogRow {
            fields: &fields,
            columns,
            is_in_sheet,
        };
        row.note_swallowed_rows(rules, notes);
        if let Some(outcome) = read(&row, notes) {
            if outcome.is_ok() {
                row.note_asides(&mut noted_asides, notes);
            }
            gathered.add(outcome);
            game_above = Some(fields);
        }
    }
    Ok(gathered)
}

fn is_header(row: &[Field], latest: Option<&Columns>, sought: Sought<'_>) -> bool {
    let Some(latest) = latest else {
        return true;
    };
    let latest_texts = latest.header.iter().map(|field| &field.text);
    let is_repeated = row.iter().map(|field| &field.text).eq(latest_texts);
    is_repeated || names_all(row, sought.headers[0]) || is_plainly_a_header(row)
}

fn check_ball_columns(columns: &Columns, rules: &Rules) -> Result<()> {
    let Some(balls) = columns.get(Role::Balls) else {
        return Ok(());
    };
    let count = balls.places.len();
    let wanted = rules.balls();
    if !balls.is_run() || count == wanted {
        return Ok(());
    }
    let last_heading = &columns.header[balls.places[count - 1]];
    Err(last_heading.blame(error!(
        Mismatch,
        "there are columns for {count} balls, but a game has {wanted} (the setting lottas); give \
         each ball one column",
        "ボールの列は{count}個ですが、1ゲームは{wanted}球です（設定 lottas）。\
         1球につき1列にしてください"
    )))
}
