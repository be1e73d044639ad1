//! Every row of a log, with whatever it holds of a game's card, its draw and its result.

use super::cards::{CardFiles, Shelf};
use super::gathered::{Gathered, no_games};
use super::roles::{ROLES, Role};
use super::rows::LogRow;
use super::seen::{SeenGame, SeenLog};
use super::usable::Tallies;
use super::walk::{Sought, each_row};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::{MAX_SIDE, Rules};
use crate::input::source::Source;
use crate::input::workbook::Sheet;

/// A game for every row, below a header that names the columns of one of `headers`.
pub fn read_rows(
    headers: &[&[Role]],
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<SeenLog> {
    let seen = read_rows_if_any(headers, source, sheets, files, rules, notes)?;
    if seen.games.is_empty() {
        return source.tied(notes, |_| Err(no_games()));
    }
    Ok(seen)
}

/// The same, though there may be nothing below the header.
pub fn read_rows_if_any(
    headers: &[&[Role]],
    source: &Source,
    sheets: &[Sheet],
    files: &mut dyn CardFiles,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<SeenLog> {
    let mut reader = Reader {
        shelf: Shelf::new(rules, sheets, files),
        rules,
        source,
        headers,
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
    Ok(SeenLog {
        cards: reader.shelf.cards,
        games,
        caveats,
    })
}

struct Reader<'a> {
    shelf: Shelf<'a>,
    rules: &'a Rules,
    source: &'a Source,
    headers: &'a [&'a [Role]],
    tallies: Tallies,
    /// Whether anything is typed for the chests of any game so far.
    has_chests: bool,
}

impl Reader<'_> {
    /// Reads every column. If some prove unusable, it reads the log again without them.
    fn games(&mut self, notes: &mut Vec<Note>) -> Result<Vec<SeenGame>> {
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
        let mut games = gathered.finish_even_if_empty()?;
        if !self.has_chests {
            forget_chests(&mut games, notes);
        }
        Ok(games)
    }

    fn gather(&mut self, wanted: &[Role], notes: &mut Vec<Note>) -> Result<Gathered<SeenGame>> {
        let sought = Sought {
            headers: self.headers,
            wanted,
        };
        each_row(self.source, sought, self.rules, notes, |row, notes| {
            // With no column for balls, a number under "card" cannot be waiting for its game.
            let lacks_balls = row.columns.get(Role::Balls).is_none();
            if row.is_spare(
                |card| lacks_balls || self.shelf.has(&card.text),
                self.rules,
                notes,
            ) {
                return None;
            }
            if row.is_comment(|card| self.shelf.has(&card.text), notes) {
                return None;
            }
            Some(self.game(row))
        })
    }

    /// Every cell is read before any is refused, so that the error lists all the row's faults.
    fn game(&mut self, row: &LogRow<'_>) -> Result<SeenGame> {
        row.check_shape()?;
        check_something_seen(row)?;
        let card = row
            .field(Role::Card)
            .map(|field| self.shelf.card(field))
            .transpose();
        let place = card.as_ref().ok().copied().flatten();
        let game = place.map(|place| &self.shelf.cards[place].game);
        let pockets = game.map_or(self.rules.pockets, |game| game.pockets());
        let width = game.map(|game| game.width());

        let draw = row.draw(self.rules, pockets);
        let chests = row.chests(width);
        let raised = row.raised(width.unwrap_or(MAX_SIDE));
        let chest_odds = row.chest_odds(width);
        let bet = row.bet();
        let win = row.win();
        let crystals = row.crystals();
        let colours = row.colours();

        self.tallies.add(row, Role::Chests, &chests);
        self.tallies.add(row, Role::Raised, &raised);
        self.tallies.add(row, Role::ChestOdds, &chest_odds);
        self.tallies.add(row, Role::Bet, &bet);
        self.tallies.add(row, Role::Win, &win);
        self.tallies.add(row, Role::Crystals, &crystals);
        self.tallies.add(row, Role::Colours, &colours);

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
        Ok(SeenGame {
            line: row.first_typed().map_or(0, |first| first.at.line),
            date: row.date(),
            card: card?,
            draw: draw?,
            chests: chests?.filter(|_| !is_unrecorded),
            // A fault in these four takes the whole column out of use, so it is not the row's.
            raised: raised.unwrap_or_default(),
            chest_odds: chest_odds.unwrap_or_default(),
            crystals: crystals.unwrap_or_default(),
            colours: colours.unwrap_or_default(),
            bet: bet?,
            win: win?,
        })
    }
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

/// Columns for chests that nobody filled in do not say that no chest was won.
fn forget_chests(games: &mut [SeenGame], notes: &mut Vec<Note>) {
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
