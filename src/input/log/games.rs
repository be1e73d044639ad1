//! A whole log: each game with its card, its draw and its result.

use super::cards::{CardFiles, Shelf};
use super::gathered::Gathered;
use super::once::games_once;
use super::roles::{ROLES, Role};
use super::rows::LogRow;
use super::usable::Tallies;
use super::walk::{Sought, each_row};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::{MAX_SIDE, Rules};
use crate::input::source::Source;
use crate::input::workbook::Sheet;
use crate::study::LabelledCard;
use crate::study::check::{Log, LoggedGame};

/// Each game once. `sheets` are those of the log's own workbook.
pub fn read_log(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Log> {
    let mut log = read_log_with_repeats(source, sheets, files, rules, notes)?;
    let earlier_notes = notes.len();
    log.games = source.read(notes, |_, notes| {
        Ok(games_once(log.games, &log.cards, rules, notes))
    })?;
    log.caveats.extend_from_slice(&notes[earlier_notes..]);
    Ok(log)
}

/// The card of each game, with repeated games counted once.
pub fn read_logged_cards(
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Vec<LabelledCard>> {
    let log = read_log(source, sheets, files, rules, notes)?;
    let cards = log.games.iter().map(|game| log.cards[game.card].clone());
    Ok(cards.collect())
}

/// A game for every row, for a caller that keeps the rows rather than counts them.
pub fn read_log_with_repeats(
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
        tallies: Tallies::default(),
        has_chests: false,
    };
    let earlier_notes = notes.len();
    let games = source.read(notes, |_, notes| reader.games(notes))?;
    let caveats = notes[earlier_notes..]
        .iter()
        .filter(|note| note.kind == NoteKind::LogCaveat)
        .cloned()
        .collect();
    Ok(Log {
        cards: reader.shelf.cards,
        games,
        caveats,
    })
}

struct Reader<'a> {
    shelf: Shelf<'a>,
    rules: &'a Rules,
    source: &'a Source,
    tallies: Tallies,
    /// Whether anything is typed for the chests of any game so far.
    has_chests: bool,
}

impl Reader<'_> {
    /// Reads every column. If some prove unusable, it reads the log again without them.
    fn games(&mut self, notes: &mut Vec<Note>) -> Result<Vec<LoggedGame>> {
        let every_role: Vec<Role> = Role::all().collect();
        let mut first_notes = Vec::new();
        let mut gathered = self.gather(&every_role, &mut first_notes)?;
        let usable = std::mem::take(&mut self.tallies).usable_roles(notes);
        if usable.len() == ROLES {
            notes.append(&mut first_notes);
        } else {
            gathered = self.gather(&usable, notes)?;
        }
        notes.append(&mut self.shelf.notes);
        let mut games = gathered.finish()?;
        if !self.has_chests {
            forget_chests(&mut games, notes);
        }
        Ok(games)
    }

    fn gather(&mut self, wanted: &[Role], notes: &mut Vec<Note>) -> Result<Gathered<LoggedGame>> {
        let sought = Sought {
            needed: &[Role::Card, Role::Balls],
            wanted,
        };
        each_row(self.source, sought, self.rules, notes, |row, notes| {
            if row.is_comment(|card| self.shelf.has(&card.text), notes) {
                return None;
            }
            Some(self.game(row))
        })
    }

    /// Every cell is read before any is refused, so that the error lists all the row's faults.
    fn game(&mut self, row: &LogRow<'_>) -> Result<LoggedGame> {
        row.check_shape()?;
        let card = self.card(row);
        let game = card.as_ref().ok().map(|&card| &self.shelf.cards[card].game);
        let pockets = game.map_or(self.rules.pockets, |game| game.pockets());
        let width = game.map(|game| game.width());

        let draw = row.draw(self.rules, pockets);
        let chests = match width {
            Some(width) => row.chests(width),
            None => Ok(None),
        };
        let raised = row.raised(width.unwrap_or(MAX_SIDE));
        let bet = row.bet();
        let win = row.win();

        self.tallies.add(row, Role::Chests, &chests);
        self.tallies.add(row, Role::Raised, &raised);
        self.tallies.add(row, Role::Bet, &bet);
        self.tallies.add(row, Role::Win, &win);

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
        self.has_chests |= row.has(Role::Chests);
        // Only a chest pays, so empty columns beside a win cannot mean that none was won.
        let is_unrecorded = !row.has(Role::Chests) && matches!(win, Ok(Some(1..)));
        Ok(LoggedGame {
            line: row
                .first_typed()
                .map_or(0, |first| self.source.line_of(first)),
            date: row.date(),
            card: card?,
            draw: draw?,
            chests: chests?.filter(|_| !is_unrecorded),
            // A fault here takes the whole column out of use, so it is no fault of the row.
            raised: raised.unwrap_or_default(),
            bet: bet?,
            win: win?,
        })
    }

    /// The place of the row's card on the shelf.
    fn card(&mut self, row: &LogRow<'_>) -> Result<usize> {
        if let Some(field) = row.field(Role::Card) {
            return self.shelf.card(field);
        }
        let column = row.columns.get(Role::Card);
        let place = column.map_or(0, |column| column.places[0]);
        let error = error!(
            Syntax,
            "every game needs its card", "どのゲームにもカードが必要です"
        );
        Err(row.blame(place, error))
    }
}

/// Columns for chests that nobody filled in do not say that no chest was won.
fn forget_chests(games: &mut [LoggedGame], notes: &mut Vec<Note>) {
    if games.iter().any(|game| game.chests.is_some()) {
        notes.push(note!(
            PassedOver,
            "the columns for chests are empty in every row, so they are not used",
            "宝箱の列はすべて空欄なので使いません"
        ));
    }
    for game in games {
        game.chests = None;
    }
}
