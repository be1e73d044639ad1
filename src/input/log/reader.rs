//! Goes down a log's rows, past its titles, headers and spare rows, and makes a record of each game.

use std::collections::BTreeMap;

use super::cards::Shelf;
use super::columns::Columns;
use super::faults::Faults;
use super::header::{from_header, is_another_header};
use super::left_out::LeftOut;
use super::purpose::Purpose;
use super::roles::{BadCells, Role};
use super::rows::{LogRow, RowIs};
use super::{ditto, tracker};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::Rules;
use crate::input::source::Source;
use crate::input::table::{Cell, Table};
use crate::lang::{quote, text};
use crate::study::record::{Log, Naming, Record};

pub struct Reader<'a> {
    shelf: Shelf<'a>,
    purpose: Purpose,
    rules: &'a Rules,
    games: Vec<Record>,
    left_out: LeftOut,
    notes: Vec<Note>,
}

/// What one pass down a table finds.
#[derive(Default)]
struct Pass {
    games: Vec<Record>,
    faults: Faults,
    notes: Vec<Note>,
    /// The columns that hold something else than their name says, each with a note that says so.
    unusable: BTreeMap<Role, Note>,
    /// Whether anything is typed for the chests of any game.
    has_chests: bool,
}

impl<'a> Reader<'a> {
    pub fn new(shelf: Shelf<'a>, purpose: Purpose, rules: &'a Rules) -> Reader<'a> {
        Reader {
            shelf,
            purpose,
            rules,
            games: Vec::new(),
            left_out: LeftOut::default(),
            notes: Vec::new(),
        }
    }

    pub fn read(&mut self, source: &Source) -> Result<()> {
        let mut notes = Vec::new();
        source.tied(&mut notes, |notes| {
            let mut pass = self.usable_pass(&source.table)?;
            if !pass.has_chests {
                pass.forget_chests();
            }
            pass.faults.refuse()?;
            notes.append(&mut pass.notes);
            self.games.append(&mut pass.games);
            Ok(())
        })?;
        self.notes.append(&mut notes);
        Ok(())
    }

    pub fn finish(mut self, naming: Naming) -> (Log, LeftOut) {
        if self.purpose != Purpose::Wheel {
            self.notes.append(&mut self.shelf.notes);
        }
        let log = Log {
            cards: self.shelf.cards,
            games: self.games,
            notes: self.notes,
            naming,
        };
        (log, self.left_out)
    }

    /// Reads every column. If some prove unusable, it reads the table again without them.
    fn usable_pass(&mut self, table: &Table) -> Result<Pass> {
        let takes_draws_alone = matches!(self.purpose, Purpose::Wheel | Purpose::Keeping);
        if let Table::Text(text) = table
            && takes_draws_alone
            && text.trim_start().starts_with('{')
        {
            return Ok(Pass {
                games: tracker::read_export(text, self.rules)?,
                ..Pass::default()
            });
        }
        let first = self.pass(table, &[])?;
        if first.unusable.is_empty() {
            return Ok(first);
        }
        let (unusable, notes): (Vec<Role>, Vec<Note>) = first.unusable.into_iter().unzip();
        let mut second = self.pass(table, &unusable)?;
        second.notes.splice(..0, notes);
        Ok(second)
    }

    fn pass(&mut self, table: &Table, unusable: &[Role]) -> Result<Pass> {
        let mut pass = Pass::default();
        let (header, rows) = from_header(table, self.purpose.headers(), &mut pass.notes)?;
        let mut columns = self.columns(header, unusable, &mut pass)?;
        let mut game_above: Option<Vec<Cell>> = None;
        for cells in rows {
            let mut cells = cells?;
            if let Some(above) = &game_above {
                ditto::fill_in(&mut cells, above);
            }
            let row = LogRow {
                cells: &cells,
                columns: &columns,
                rules: self.rules,
                is_in_sheet: table.is_sheet(),
                card: None,
            };
            // Logs pasted together repeat the header, perhaps in another order.
            if is_another_header(&row, self.purpose.headers()[0]) {
                columns = self.columns(cells, unusable, &mut pass)?;
                game_above = None;
                continue;
            }
            pass.notes.extend(row.note_on_swallowed_rows());
            match row.is(|card| self.shelf.has(&card.text)) {
                RowIs::Spare(note) => pass.notes.extend(note),
                RowIs::Game => {
                    match self.record(row, &mut pass) {
                        Ok(game) => pass.games.push(game),
                        Err(fault) => pass.faults.add(fault),
                    }
                    game_above = Some(cells);
                }
            }
        }
        Ok(pass)
    }

    fn columns(&self, header: Vec<Cell>, unusable: &[Role], pass: &mut Pass) -> Result<Columns> {
        let is_wheel = self.purpose == Purpose::Wheel;
        let is_wanted =
            |role: Role| !unusable.contains(&role) && (!is_wheel || role == Role::Balls);
        let columns = Columns::new(header, is_wanted, self.rules)?;
        if !is_wheel {
            pass.notes.extend(columns.notes_on_unused(unusable)?);
        }
        Ok(columns)
    }

    /// Every cell is read before any is refused, so that the error lists all the row's faults.
    fn record(&mut self, row: LogRow<'_>, pass: &mut Pass) -> Result<Record> {
        let is_wheel = self.purpose == Purpose::Wheel;
        if !is_wheel || row.has(Role::Balls) {
            row.check_shape()?;
        }
        if !is_wheel {
            check_something_seen(&row)?;
        }
        let mut faults = Vec::new();
        let mut game = Record {
            line: row.first_typed().map_or(0, |first| first.at.line),
            ..Record::default()
        };
        match row.cell_named(Role::Card).map(|cell| self.shelf.card(cell)) {
            Some(Ok(card)) => game.card = Some(card),
            Some(Err(fault)) if !is_wheel => faults.push(fault),
            _ => {}
        }
        let row = LogRow {
            card: game.card.map(|card| &self.shelf.cards[card].game),
            ..row
        };
        for role in Role::all() {
            let description = role.description();
            match (description.read)(&row, &mut game) {
                Ok(()) => {}
                Err(fault) if description.bad_cells == BadCells::Refuse => faults.push(fault),
                Err(fault) => {
                    let note = || unusable_note(&row, role, fault);
                    pass.unusable.entry(role).or_insert_with(note);
                }
            }
        }
        if let Some(error) = Error::all(faults) {
            return Err(error);
        }
        pass.has_chests |= row.has(Role::Chests);
        for note in row.notes_on_asides() {
            let column = |note: &Note| note.place.cell.map(|cell| cell.column);
            let mut earlier = pass.notes.iter().filter(|other| other.kind == note.kind);
            if !earlier.any(|other| column(other) == column(&note)) {
                pass.notes.push(note);
            }
        }
        Ok(game)
    }
}

impl Pass {
    /// Columns for chests that nobody filled in do not say that no chest was won.
    fn forget_chests(&mut self) {
        if self.games.iter().any(|game| game.chests.is_some()) {
            self.notes.push(note!(
                PassedOver,
                "the columns for chests are empty in every row, so they are not used",
                "宝箱の列はすべて空欄なので使いません"
            ));
        }
        for game in &mut self.games {
            game.chests = None;
        }
    }
}

fn unusable_note(row: &LogRow<'_>, role: Role, fault: Error) -> Note {
    let name = quote(row.columns.heading_of(role));
    let result = text!("the column {name} is not used", "{name} の列は使いません");
    let kind = if role.description().is_result {
        NoteKind::LogCaveat
    } else {
        NoteKind::PassedOver
    };
    fault.into_note(kind, &result)
}

fn check_something_seen(row: &LogRow<'_>) -> Result<()> {
    if row.has(Role::Card) || row.has(Role::Balls) || row.has_counts() {
        return Ok(());
    }
    let error = error!(
        Syntax,
        "a game needs its card, its balls, or its counts of crystals and colours",
        "カードか、入賞番号か、クリスタル数と色数のどれかを入力してください"
    );
    Err(row.blame(row.columns.named(Role::Card).unwrap_or(0), error))
}
