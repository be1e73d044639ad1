//! A whole log: its games, or all its bad rows at once.

use super::cards::{CardFiles, Shelf};
use super::columns::{Columns, ROLES, Role};
use super::header::{from_header, names_all};
use super::rows::LogRow;
use super::tracker::read_export;
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::{Draw, MAX_SIDE, Rules};
use crate::input::csv::Field;
use crate::input::draw::read_chests;
use crate::input::sheet_error::is_sheet_error;
use crate::input::source::Source;
use crate::input::typed::fold;
use crate::input::workbook::Sheet;
use crate::lang::{grouped, quote, text};
use crate::study::check::{Log, LoggedGame};
use crate::study::{MAX_BET, MAX_MEDALS};

const MOST_LISTED: usize = 20;

/// The games so far, and the faults of the first bad rows.
struct Gathered<T> {
    games: Vec<T>,
    faults: Vec<Error>,
    bad_rows: usize,
}

impl<T> Gathered<T> {
    fn new() -> Self {
        Gathered {
            games: Vec::new(),
            faults: Vec::new(),
            bad_rows: 0,
        }
    }

    fn add(&mut self, row: Result<T>) {
        match row {
            Ok(game) => self.games.push(game),
            // A bad card file is one fault, however many rows name it.
            Err(error) if self.faults.contains(&error) => {}
            Err(error) => {
                self.bad_rows += 1;
                self.faults
                    .extend((self.bad_rows <= MOST_LISTED).then_some(error));
            }
        }
    }

    fn finish(mut self) -> Result<Vec<T>> {
        if let more @ 1.. = self.bad_rows.saturating_sub(MOST_LISTED) {
            self.faults.push(error!(
                Syntax,
                "more bad rows: {more}",
                "誤りのある行が、ほかに{more}行あります",
                more = grouped(more as u64)
            ));
        }
        match Error::all(self.faults) {
            Some(error) => Err(error),
            None if self.games.is_empty() => Err(error!(
                Syntax,
                "no games below the header", "見出しの下にゲームの記録がありません"
            )),
            None => Ok(self.games),
        }
    }
}

/// Hands each row that may be a game to `read`. A header names the `needed` roles, and the `wanted` are used.
fn each_row<T>(
    text: &str,
    (needed, wanted): (&[Role], &[Role]),
    rules: &Rules,
    notes: &mut Vec<Note>,
    mut read: impl FnMut(&LogRow<'_>, &mut Vec<Note>) -> Option<Result<T>>,
) -> Result<Gathered<T>> {
    let (mut gathered, mut columns) = (Gathered::new(), None);
    for record in from_header(text, needed)? {
        let fields = record?.fields;
        // Logs pasted together repeat the header, perhaps in another order.
        if fields.iter().any(|field| !field.text.is_empty()) && names_all(&fields, needed) {
            columns = Some(check_ball_columns(
                Columns::new(fields, wanted, notes)?,
                rules,
            )?);
            continue;
        }
        let Some(columns) = &columns else { continue };
        let row = LogRow {
            fields: &fields,
            columns,
        };
        for long in fields.iter().filter(|field| field.runs_on) {
            notes.push(long.remark(note!(
                LikelySlip,
                "this quoted cell runs on into the next line",
                "引用符で囲まれたこのセルは、次の行まで続いています"
            )));
        }
        if !fields[0].text.starts_with("```") && !row.is_spare(rules, notes) {
            read(&row, notes)
                .into_iter()
                .for_each(|outcome| gathered.add(outcome));
        }
    }
    Ok(gathered)
}

fn check_ball_columns(columns: Columns, rules: &Rules) -> Result<Columns> {
    match columns.get(Role::Balls).filter(|balls| balls.is_run() && balls.places.len() != rules.balls()) {
        None => Ok(columns),
        Some(balls) => Err(columns.header[balls.places[balls.places.len() - 1]].blame(error!(
            Mismatch,
            "the columns for balls end at {count}, but a game has {wanted} (the setting lottas)",
            "ボールの列は{count}個ですが、1ゲームは{wanted}球です（設定 lottas）",
            count = balls.places.len(),
            wanted = rules.balls()
        ))),
    }
}

/// Whether a row begins with a `#` that is not a spreadsheet's error. One with balls might have been meant as a game, and gets a note.
fn is_comment(
    row: &LogRow<'_>,
    names_a_card: impl FnOnce(&Field) -> bool,
    notes: &mut Vec<Note>,
) -> bool {
    let first = fold(&row.fields[0].text);
    let is_spoilt_game = is_sheet_error(&first) && row.field(Role::Balls).is_some();
    let is_comment = first.starts_with('#')
        && !is_spoilt_game
        && !row.field(Role::Card).is_some_and(names_a_card);
    if is_comment && row.field(Role::Balls).is_some() {
        notes.push(row.fields[0].remark(note!(
            PassedOver,
            "this row begins with #, so it is passed over",
            "この行は # で始まるので読み飛ばしました"
        )));
    }
    is_comment
}

/// Only the draws, of a log or of AnimaTracker's export.
pub fn read_draws(source: &Source, rules: &Rules, notes: &mut Vec<Note>) -> Result<Vec<Draw>> {
    source.read(notes, |text, notes| {
        if text.trim_start().starts_with('{') {
            let mut gathered = Gathered::new();
            read_export(text, rules)?
                .into_iter()
                .for_each(|draw| gathered.add(draw));
            return gathered.finish();
        }
        let read = |row: &LogRow<'_>, notes: &mut Vec<Note>| {
            let draw = row
                .check_shape()
                .and_then(|()| row.draw(rules, rules.pockets));
            // With no card to tell by, a row numbered `#12` is a game if it has a whole draw.
            let is_numbered = draw.is_ok()
                && fold(&row.fields[0].text)
                    .chars()
                    .skip(1)
                    .all(|c| c.is_ascii_digit());
            (is_numbered || !is_comment(row, |_| false, notes)).then_some(draw)
        };
        each_row(text, (&[Role::Balls], &[Role::Balls]), rules, notes, read)?.finish()
    })
}

/// How the cells of one column have fared.
#[derive(Default)]
struct Tried {
    any_read: bool,
    first_fault: Option<Error>,
    /// The column's name, if the log can do without it.
    optional: Option<String>,
}

struct Reader<'a> {
    shelf: Shelf<'a>,
    rules: &'a Rules,
    source: &'a Source,
    tried: [Tried; ROLES],
}

/// `sheets` are those of the log's own workbook.
pub fn read_log(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Log> {
    let mut reader = Reader {
        shelf: Shelf::new(rules, sheets, files),
        rules,
        source,
        tried: Default::default(),
    };
    let earlier_notes = notes.len();
    let records = source.read(notes, |text, notes| {
        let mut wanted = vec![
            Role::Card,
            Role::Balls,
            Role::Chests,
            Role::Raised,
            Role::Bet,
            Role::Win,
            Role::Date,
        ];
        let read = |reader: &mut Reader<'_>, wanted: &[Role], notes: &mut Vec<Note>| {
            each_row(
                text,
                (&[Role::Card, Role::Balls], wanted),
                rules,
                notes,
                |row, notes| reader.read(row, notes),
            )
        };
        let mut first_notes = Vec::new();
        let mut gathered = read(&mut reader, &wanted, &mut first_notes)?;
        let unusable = reader.unusable_columns(notes);
        if unusable.is_empty() {
            notes.append(&mut first_notes);
        } else {
            wanted.retain(|role| !unusable.contains(role));
            gathered = read(&mut reader, &wanted, notes)?;
        }
        notes.append(&mut reader.shelf.notes);
        gathered.finish()
    })?;
    let caveats = notes[earlier_notes..]
        .iter()
        .filter(|note| note.kind == NoteKind::LogCaveat)
        .cloned()
        .collect();
    Ok(Log {
        cards: reader.shelf.cards,
        records,
        caveats,
    })
}

impl Reader<'_> {
    fn read(&mut self, row: &LogRow<'_>, notes: &mut Vec<Note>) -> Option<Result<LoggedGame>> {
        let is_comment = is_comment(row, |card| self.shelf.has(&card.text), notes);
        (!is_comment).then(|| row.check_shape().and_then(|()| self.record(row)))
    }

    fn record(&mut self, row: &LogRow<'_>) -> Result<LoggedGame> {
        let card = row
            .field(Role::Card)
            .map_or_else(|| Err(no_card(row)), |field| self.shelf.card(field));
        let game = card.as_ref().ok().map(|&card| &self.shelf.cards[card].game);
        let (pockets, width) = game.map_or((self.rules.pockets, None), |game| {
            (game.pockets(), Some(game.width()))
        });
        let draw = row.draw(self.rules, pockets);
        let chests = self.noting(
            row,
            Role::Chests,
            width.map_or(Ok(None), |width| row.chests(width)),
        );
        let raised = row
            .field(Role::Raised)
            .map(|field| field.read(|typed| read_chests(typed, width.unwrap_or(MAX_SIDE))));
        let raised = self.noting(row, Role::Raised, raised.transpose());
        let bet = self.noting(row, Role::Bet, row.medals(Role::Bet, 1..=MAX_BET));
        let win = match (row.field(Role::Win), row.field(Role::Bet)) {
            (Some(win), None) => Err(win.blame(error!(
                Mismatch,
                "the win {typed} needs its bet",
                "WIN {typed} には BET も必要です",
                typed = quote(&win.text)
            ))),
            _ => row.medals(Role::Win, 0..=MAX_MEDALS),
        };
        let win = self.noting(row, Role::Win, win);

        let faults = [
            card.as_ref().err(),
            draw.as_ref().err(),
            chests.as_ref().err(),
            bet.as_ref().err(),
            win.as_ref().err(),
        ];
        if let Some(error) = Error::all(faults.into_iter().flatten().cloned()) {
            return Err(error);
        }
        Ok(LoggedGame {
            line: row
                .typed()
                .next()
                .map_or(0, |first| self.source.line_of(first)),
            date: row
                .field(Role::Date)
                .map(|date| date.text.chars().take(40).collect()),
            card: card?,
            draw: draw?,
            chests: chests?,
            // A fault here takes the whole column out of use.
            raised: raised.unwrap_or_default(),
            bet: bet?,
            win: win?,
        })
    }

    fn noting<T>(
        &mut self,
        row: &LogRow<'_>,
        role: Role,
        outcome: Result<Option<T>>,
    ) -> Result<Option<T>> {
        let tried = &mut self.tried[role as usize];
        match (&outcome, row.columns.get(role)) {
            (Ok(value), _) => tried.any_read |= value.is_some(),
            (Err(error), Some(column)) if tried.first_fault.is_none() => {
                let is_optional = role == Role::Raised || row.columns.was_passed_over(role);
                tried.first_fault = Some(error.clone());
                tried.optional =
                    is_optional.then(|| quote(&row.columns.header[column.places[0]].text));
            }
            _ => {}
        }
        outcome
    }

    /// The raised chests if any cell holds something else, and any other optional column if no cell can be read.
    fn unusable_columns(&mut self, notes: &mut Vec<Note>) -> Vec<Role> {
        let mut unusable = Vec::new();
        for role in [Role::Chests, Role::Raised, Role::Bet, Role::Win] {
            if let Tried {
                any_read,
                first_fault: Some(fault),
                optional: Some(name),
            } = std::mem::take(&mut self.tried[role as usize])
                && (role == Role::Raised || !any_read)
            {
                notes.push(fault.into_note(
                    NoteKind::LogCaveat,
                    &text!("the column {name} is not used", "{name} の列は使いません"),
                ));
                unusable.push(role);
            }
        }
        unusable
    }
}

fn no_card(row: &LogRow<'_>) -> Error {
    let place = row
        .columns
        .get(Role::Card)
        .map_or(0, |column| column.places[0]);
    row.blame(
        place,
        error!(
            Syntax,
            "every game needs its card", "どのゲームにもカードが必要です"
        ),
    )
}
