//! Goes down one table, past its titles, headers and spare rows, and makes a record of each game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cards::Shelf;
use super::columns::{Columns, Unused};
use super::faults::Faults;
use super::header::{find_header, is_another_header, note_on_table_above};
use super::left_out::{LeftOut, Reason};
use super::money::PartedMedals;
use super::purpose::Purpose;
use super::roles::{BadCells, Role};
use super::rows::LogRow;
use super::sorting::RowIs;
use super::sums::Sums;
use super::{cells, ditto};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::Rules;
use crate::input::date::Dating;
use crate::input::table::{Cell, Table};
use crate::lang::{quote, text};
use crate::study::record::{Record, Seen};

#[derive(Default)]
pub struct Found {
    pub games: Vec<Record>,
    /// The place of the first game below each header.
    pub starts: Vec<usize>,
    pub left_out: LeftOut,
    /// The count of the games whose rows are hidden.
    pub hidden: u64,
    pub unused: Vec<Unused>,
    /// The columns that hold something else than their name says, each with a note that says so.
    pub unusable: BTreeMap<Role, Note>,
    pub notes: Vec<Note>,
    pub faults: Faults,
}

impl Found {
    pub fn unless_faulty(mut self) -> Result<Found> {
        std::mem::take(&mut self.faults).refuse()?;
        Ok(self)
    }
}

pub struct Pass<'a, 'shelf> {
    shelf: &'a mut Shelf<'shelf>,
    purpose: Purpose,
    rules: &'a Rules,
    sheet: Option<Arc<str>>,
    found: Found,
    dating: Dating,
    sums: Sums,
    parted: PartedMedals,
    /// The places of the columns that hold notes under no header.
    asides: BTreeSet<usize>,
    /// Whether anything is typed for the chests of any game.
    has_chests: bool,
}

impl<'a, 'shelf> Pass<'a, 'shelf> {
    pub fn new(
        shelf: &'a mut Shelf<'shelf>,
        purpose: Purpose,
        rules: &'a Rules,
        sheet: Option<&str>,
    ) -> Self {
        Pass {
            shelf,
            purpose,
            rules,
            sheet: sheet.map(Arc::from),
            found: Found::default(),
            dating: Dating::default(),
            sums: Sums::default(),
            parted: PartedMedals::default(),
            asides: BTreeSet::new(),
            has_chests: false,
        }
    }

    pub fn down(mut self, table: &Table, unusable: &[Role]) -> Result<Found> {
        let header = find_header(table, self.purpose.headers())?;
        self.found.notes.extend(note_on_table_above(table, &header));
        let separator = header.separator();
        let mut rows = table.rows_from(&header);
        let mut columns = self.columns(rows.next().unwrap_or(Ok(header.cells))?, unusable)?;
        let mut game_above: Option<Vec<Cell>> = None;
        for cells in rows {
            let mut cells = cells?;
            let is_struck = take_out_struck(&mut cells, &columns);
            if let Some(above) = &game_above {
                ditto::fill_in(&mut cells, above);
            }
            let row = LogRow {
                cells: &cells,
                columns: &columns,
                rules: self.rules,
                separator,
                card: None,
            };
            // Logs pasted together repeat the header, perhaps in another order.
            if is_another_header(&row) {
                columns = self.columns(cells, unusable)?;
                game_above = None;
                continue;
            }
            self.found.notes.extend(row.note_on_swallowed_rows());
            match row.is(|card| self.shelf.has(&card.text)) {
                RowIs::Spare => {}
                RowIs::Total => self.sums.begin_part(),
                RowIs::Day(day) => {
                    self.dating.begin(day);
                    self.sums.begin_part();
                }
                RowIs::LeftOut(reason) => self.found.left_out.add(reason, &self.blank(&row)),
                RowIs::Game if is_struck => {
                    self.found.left_out.add(Reason::Struck, &self.blank(&row))
                }
                RowIs::Game => {
                    self.add_game(row);
                    game_above = Some(cells);
                }
            }
        }
        self.parted.add_faults(&mut self.found.faults);
        if !self.has_chests {
            self.forget_chests();
        }
        Ok(self.found)
    }

    fn columns(&mut self, header: Vec<Cell>, unusable: &[Role]) -> Result<Columns> {
        let is_wheel = self.purpose == Purpose::Wheel;
        let is_for_wheel = |role: Role| matches!(role, Role::Balls | Role::Id);
        let is_wanted = |role: Role| !unusable.contains(&role) && (!is_wheel || is_for_wheel(role));
        let columns = Columns::new(header, is_wanted, self.rules)?;
        if !is_wheel {
            self.found.unused.extend(columns.unused(unusable)?);
        }
        self.found.starts.push(self.found.games.len());
        self.sums.begin_part();
        self.parted.add_faults(&mut self.found.faults);
        Ok(columns)
    }

    fn blank(&self, row: &LogRow<'_>) -> Record {
        Record {
            line: row.first_typed().map_or(0, |first| first.at.line),
            sheet: self.sheet.clone(),
            ..Record::default()
        }
    }

    fn add_game(&mut self, row: LogRow<'_>) {
        self.parted.look_at(&row);
        self.has_chests |= row.has(Role::Chests);
        for aside in row
            .asides()
            .filter(|aside| self.asides.insert(aside.address.column))
        {
            self.found.unused.push(Unused {
                name: format!("{} ({})", quote(&aside.text), aside.address),
                loses_a_result: false,
            });
        }
        let is_hidden = row.first_typed().is_some_and(|cell| cell.looks.is_hidden);
        let [date, time] =
            [Role::Date, Role::Time].map(|role| row.cell(role).map(|cell| &cell.text[..]));
        match self.record(row) {
            Err(fault) => self.found.faults.add(fault),
            Ok(row) if time.is_none() && self.sums.are_held_by(&row) => {
                self.found.left_out.add(Reason::Sums, &row)
            }
            Ok(mut game) => {
                game.date = self.dating.date(date, time, game.id.is_some());
                game.seen.take_if(|seen| **seen == Seen::default());
                self.found.hidden += u64::from(is_hidden);
                self.found.games.push(game);
            }
        }
    }

    /// Every cell is read before any is refused, so that the error lists all the row's faults.
    fn record(&mut self, row: LogRow<'_>) -> Result<Record> {
        let is_wheel = self.purpose == Purpose::Wheel;
        if !is_wheel || row.has(Role::Balls) {
            row.check_shape()?;
        }
        if !is_wheel {
            check_something_seen(&row)?;
        }
        let mut faults = Vec::new();
        let mut game = self.blank(&row);
        match row.card_cell().map(|cell| self.shelf.card(cell)) {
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
            match cells::read(role, &row, &mut game) {
                Ok(()) => {}
                Err(fault) if description.bad_cells == BadCells::Refuse => faults.push(fault),
                Err(fault) => {
                    let note = || unusable_note(&row, role, fault);
                    self.found.unusable.entry(role).or_insert_with(note);
                }
            }
        }
        Error::all(faults).map_or(Ok(game), Err)
    }

    /// Columns for chests that nobody filled in do not say that no chest was won.
    fn forget_chests(&mut self) {
        if self.purpose == Purpose::Rules
            && self.found.games.iter().any(|game| game.chests.is_some())
        {
            self.found.notes.push(note!(
                PassedOver,
                "the columns for chests are empty in every row, so they are not used",
                "宝箱の列はすべて空欄なので使いません"
            ));
        }
        for seen in self.found.games.iter_mut().flat_map(|game| &mut game.seen) {
            seen.chests = None;
        }
    }
}

/// Says whether the game is struck through. If only a part of it is, that part is emptied.
fn take_out_struck(cells: &mut [Cell], columns: &Columns) -> bool {
    if !cells.iter().any(|cell| cell.looks.is_struck) {
        return false;
    }
    // A stroke need not reach the date, or a net that is worked out.
    let results = [Role::Card, Role::Balls, Role::Bet, Role::Win].into_iter();
    let results = results.filter_map(|role| cells.get(columns.named(role)?));
    if results
        .filter(|cell| !cell.text.is_empty())
        .all(|cell| cell.looks.is_struck)
    {
        return true;
    }
    for cell in cells.iter_mut().filter(|cell| cell.looks.is_struck) {
        cell.text.clear();
    }
    false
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
    if row.has(Role::Card) || row.has(Role::Balls) || row.has(Role::Bet) || row.has_counts() {
        return Ok(());
    }
    let error = error!(
        Syntax,
        "a game needs its card, its balls, its bet, or its counts of crystals and colours",
        "カード、入賞番号、BET、クリスタル数と色数のどれかを入力してください"
    );
    Err(row.blame(row.columns.named(Role::Card).unwrap_or(0), error))
}
