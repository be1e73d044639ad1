//! Goes down one table, past its titles, headers and spare rows, and makes a record of each game.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cards::Shelf;
use super::found::{Break, Found, Neighbours, Net, Stated};
use super::header::columns::{Columns, Unused};
use super::header::roles::{BadCells, Role};
use super::header::{find_header, is_another_header, note_on_table_above};
use super::purpose::Purpose;
use super::row::LogRow;
use super::row::money;
use super::row::money::PartedMedals;
use super::row::sorting::{RowIs, Surroundings, running_column};
use super::row::{cells, ditto};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::Rules;
use crate::input::date::Dating;
use crate::input::table::{TypedCell, TypedTable};
use crate::lang::{quote, text};
use crate::study::log::record::{Exclusion, Naming, Record};

/// A column of running numbers shows within this many rows.
const FIRST_ROWS: usize = 32;

/// What a log is read for, and under which rules.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub purpose: Purpose,
    pub rules: &'a Rules,
    pub naming: Naming,
}

pub struct Pass<'a, 'shelf> {
    shelf: &'a mut Shelf<'shelf>,
    brief: Brief<'a>,
    sheet: Option<Arc<str>>,
    found: Found,
    dating: Dating,
    around: Surroundings,
    /// That of the next game, as far as the rows above it tell.
    standing: Neighbours,
    parted: PartedMedals,
    /// The places of the columns that hold notes under no header.
    asides: BTreeSet<usize>,
    /// Whether anything is typed for the chests of any game.
    has_chests: bool,
}

impl<'a, 'shelf> Pass<'a, 'shelf> {
    pub fn new(shelf: &'a mut Shelf<'shelf>, brief: Brief<'a>, sheet: Option<&str>) -> Self {
        Pass {
            shelf,
            brief,
            sheet: sheet.map(Arc::from),
            found: Found::default(),
            dating: Dating::default(),
            around: Surroundings::default(),
            standing: Neighbours::default(),
            parted: PartedMedals::default(),
            asides: BTreeSet::new(),
            has_chests: false,
        }
    }

    pub fn down(mut self, table: &TypedTable, unusable: &[Role]) -> Result<Found> {
        let header = find_header(table, self.brief.purpose.headers())?;
        self.found.notes.extend(note_on_table_above(table, &header));
        self.leave_out_titles(table, header.line());
        let separator = header.separator();
        let first_rows: Vec<_> = table
            .rows_from(&header)
            .take(FIRST_ROWS)
            .flatten()
            .collect();
        let mut rows = table.rows_from(&header);
        let mut columns = self.columns(rows.next().unwrap_or(Ok(header.cells))?, unusable)?;
        self.around.running = running_column(&columns, &first_rows);
        let mut game_above: Option<Vec<TypedCell>> = None;
        let mut next_row = columns.header[0].address.row + 1;
        for cells in rows {
            let mut cells = cells?;
            // A sheet does not give its blank rows.
            if std::mem::replace(&mut next_row, cells[0].address.row + 1) < cells[0].address.row {
                self.break_off(Break::Block);
            }
            let is_struck = take_out_struck(&mut cells, &columns);
            if let Some(above) = &game_above {
                ditto::fill_in(&mut cells, above);
            }
            let row = LogRow {
                cells: &cells,
                columns: &columns,
                rules: self.brief.rules,
                is_for_keeping: self.brief.purpose == Purpose::Keeping,
                separator,
                card: None,
            };
            // Logs pasted together repeat the header, perhaps in another order.
            if is_another_header(&row) {
                self.leave_out(Exclusion::Header, &row);
                let next = self.columns(cells, unusable)?;
                self.around
                    .running
                    .take_if(|&mut place| next.heading_at(place) != columns.heading_at(place));
                (columns, game_above) = (next, None);
            } else if let Err(fault) = row.check_quotes() {
                self.found.faults.add(fault);
            } else if self.add_row(row, is_struck) {
                game_above = Some(cells);
            }
        }
        self.parted.add_faults(&mut self.found.faults);
        if !self.has_chests {
            self.forget_chests();
        }
        Ok(self.found)
    }

    fn leave_out_titles(&mut self, table: &TypedTable, header_line: usize) {
        let above = table.lines().take_while(|(at, _)| at.line < header_line);
        let typed = above.filter(|(_, text)| text.contains(char::is_alphanumeric));
        for line in BTreeSet::from_iter(typed.map(|(at, _)| at.line)) {
            self.found
                .left_out
                .push((Exclusion::Title, self.on_line(line)));
        }
    }

    fn columns(&mut self, header: Vec<TypedCell>, unusable: &[Role]) -> Result<Columns> {
        let is_wheel = self.brief.purpose == Purpose::Wheel;
        let is_for_wheel = |role: Role| matches!(role, Role::Balls | Role::Id);
        let is_wanted = |role: Role| !unusable.contains(&role) && (!is_wheel || is_for_wheel(role));
        let columns = Columns::new(header, is_wanted, self.brief.rules)?;
        if self.brief.purpose.counts_money() {
            columns.check_units()?;
        }
        if !is_wheel {
            self.found.unused.extend(columns.unused(unusable)?);
        }
        self.break_off(Break::Header);
        self.parted.add_faults(&mut self.found.faults);
        Ok(columns)
    }

    fn break_off(&mut self, by: Break) {
        self.standing.before = self.standing.before.max(by);
    }

    fn on_line(&self, line: usize) -> Record {
        Record {
            line,
            sheet: self.sheet.clone(),
            ..Record::default()
        }
    }

    fn blank(&self, row: &LogRow<'_>) -> Record {
        self.on_line(row.first_typed().map_or(0, |first| first.at.line))
    }

    fn leave_out(&mut self, reason: Exclusion, row: &LogRow<'_>) {
        match reason {
            Exclusion::Struck | Exclusion::Comment | Exclusion::NoBet => {
                self.standing.follows_left_out = true
            }
            _ => self.break_off(Break::Block),
        }
        self.found.left_out.push((reason, self.blank(row)));
    }

    /// Says whether it is a game.
    fn add_row(&mut self, row: LogRow<'_>, is_struck: bool) -> bool {
        let is = match row.is(&self.around, |card| self.shelf.has(&card.text)) {
            RowIs::Game | RowIs::Doubtful(_) if is_struck => RowIs::LeftOut(Exclusion::Struck),
            // The page's games are games, whatever is typed for their dates.
            _ if self.brief.naming == Naming::ByDate => RowIs::Game,
            is => is,
        };
        self.around.is_below_a_total = matches!(is, RowIs::Summary | RowIs::Total);
        match is {
            RowIs::Game => {
                self.add_game(row);
                return true;
            }
            RowIs::Blank => self.break_off(Break::Block),
            RowIs::Day(day) => {
                self.dating.begin(day);
                self.leave_out(Exclusion::Day, &row);
            }
            RowIs::Summary => self.leave_out(Exclusion::Total, &row),
            RowIs::Total => self.add_total(&row, None),
            RowIs::Doubtful(cell) => self.add_total(&row, Some(neither_game_nor_total(cell))),
            RowIs::LeftOut(reason) => self.leave_out(reason, &row),
        }
        false
    }

    fn add_total(&mut self, row: &LogRow<'_>, doubt: Option<Error>) {
        self.leave_out(Exclusion::Total, row);
        if let Some((bet, win)) = money::of_total(row) {
            self.found.stated.push(Stated {
                games_above: self.found.games.len(),
                row: Record {
                    bet: Some(bet),
                    win,
                    ..self.blank(row)
                },
                doubt,
            });
        } else if let Some(fault) = doubt {
            self.found.faults.add(fault);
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
        let (mut game, net) = match self
            .record(row)
            .and_then(|game| Ok((game, money::net_beside_win(&row)?)))
        {
            Ok(read) => read,
            Err(fault) => return self.found.faults.add(fault),
        };
        let day_above = self.dating.day;
        let [date, time] =
            [Role::Date, Role::Time].map(|role| row.cell(role).map(|cell| &cell.text[..]));
        game.date = self.dating.date(date, time, game.id.is_some());
        if self.dating.day != day_above {
            self.break_off(Break::Block);
        }
        if let Some((medals, &TypedCell { at, address, .. })) = net.zip(row.cell(Role::Net)) {
            let game = self.found.games.len();
            self.found.nets.push(Net {
                game,
                medals,
                at,
                address,
            });
        }
        // A game that was only watched has no money.
        if game.bet == Some(0) && game.win.unwrap_or(0) == 0 {
            (game.bet, game.win) = (None, None);
        }
        game.shrink();
        self.standing.is_bare = game.win > Some(0) && row.is_bare();
        self.found
            .standings
            .push(std::mem::take(&mut self.standing));
        self.found.hidden += u64::from(row.first_typed().is_some_and(|cell| cell.looks.is_hidden));
        self.found.games.push(game);
    }

    /// Every cell is read before any is refused, so that the error lists all the row's faults.
    fn record(&mut self, row: LogRow<'_>) -> Result<Record> {
        let is_wheel = self.brief.purpose == Purpose::Wheel;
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
        for role in Role::all().filter(|&role| row.columns.get(role).is_some()) {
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
        if self.brief.purpose == Purpose::Rules
            && self.found.games.iter().any(|game| game.chests.is_some())
        {
            self.found.notes.push(note!(
                PassedOver,
                "the columns for chests are empty in every row, so they are not used",
                "宝箱の列はすべて空欄なので使いません"
            ));
        }
        for game in self
            .found
            .games
            .iter_mut()
            .filter(|game| game.chests.is_some())
        {
            game.chests = None;
            game.shrink();
        }
    }
}

/// Says whether the game is struck through. If only a part of it is, that part is emptied.
fn take_out_struck(cells: &mut [TypedCell], columns: &Columns) -> bool {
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

fn neither_game_nor_total(cell: &TypedCell) -> Error {
    cell.blame(error!(
        Ambiguous,
        "{typed} is not a game's day or number, and the row holds no sums; if it is a game, give it \
         its day or number, and if not, put # before the row",
        "{typed} はゲームの日付や番号ではなく、この行は合計とも合いません。ゲームなら日付か番号に直し、そうでなければ行の先頭に # を付けてください",
        typed = quote(&cell.text)
    ))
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
