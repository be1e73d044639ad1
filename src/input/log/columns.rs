//! Which column of a log holds what.

use super::names::{Name, Strength, role_of};
use super::roles::{BadCells, Role, TABLE};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::game::Rules;
use crate::input::table::Cell;
use crate::input::typed::{key, nearest};
use crate::lang::quote;

/// Where a role stands in a row.
#[derive(Clone, Debug)]
pub struct Column {
    /// One place, or those of a run in the order of their numbers.
    pub places: Vec<usize>,
    pub strength: Strength,
}

impl Column {
    pub fn is_run(&self) -> bool {
        matches!(self.strength, Strength::Numbered(_))
    }
}

/// A column that names a role. These sort from the weakest name to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    strength: Strength,
    place: usize,
}

#[derive(Clone, Debug)]
pub struct Columns {
    pub header: Vec<Cell>,
    /// What each cell of the header stands for, if anything.
    names: Vec<Option<Name>>,
    by_role: [Option<Column>; TABLE.len()],
}

impl Columns {
    pub fn new(
        header: Vec<Cell>,
        is_wanted: impl Fn(Role) -> bool,
        rules: &Rules,
    ) -> Result<Columns> {
        let names = header.iter().map(|cell| Name::read(&cell.text)).collect();
        let mut columns = Columns {
            header,
            names,
            by_role: Default::default(),
        };
        for role in Role::all().filter(|&role| is_wanted(role)) {
            columns.by_role[role as usize] = match columns.choose(role) {
                // These columns get a note, with the others that are not used.
                Err(_) if role.description().bad_cells == BadCells::Drop => None,
                chosen => chosen?,
            };
        }
        if columns.get(Role::Bet).is_none() {
            columns.by_role[Role::Win as usize] = None;
        }
        columns.check_ball_columns(rules.balls())?;
        Ok(columns)
    }

    fn check_ball_columns(&self, wanted: usize) -> Result<()> {
        let Some(balls) = self.get(Role::Balls).filter(|balls| balls.is_run()) else {
            return Ok(());
        };
        let count = balls.places.len();
        if count == wanted {
            return Ok(());
        }
        Err(self.header[balls.places[count - 1]].blame(error!(
            Mismatch,
            "there are columns for {count} balls, but a game has {wanted} (the setting lottas); give \
             each ball one column",
            "ボールの列は{count}個ですが、1ゲームは{wanted}球です（設定 lottas）。\
             1球につき1列にしてください"
        )))
    }

    pub fn get(&self, role: Role) -> Option<&Column> {
        self.by_role[role as usize].as_ref()
    }

    /// The place of the column that names a role most strongly, whether or not it is wanted.
    pub fn named(&self, role: Role) -> Option<usize> {
        match self.get(role) {
            Some(column) => Some(column.places[0]),
            None => Some(self.candidates(role).last()?.place),
        }
    }

    /// What stands above a role's column, or above the first of a run.
    pub fn heading_of(&self, role: Role) -> &str {
        self.named(role)
            .map_or("", |place| &self.header[place].text)
    }

    fn candidates(&self, role: Role) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (place, name) in self.names.iter().enumerate() {
            if let Some(name) = name
                && name.role == role
            {
                candidates.push(Candidate {
                    strength: name.strength,
                    place,
                });
            }
        }
        candidates.sort_unstable();
        candidates
    }

    /// The column that names a role most strongly.
    fn choose(&self, role: Role) -> Result<Option<Column>> {
        let candidates = self.candidates(role);
        let Some((best, others)) = candidates.split_last() else {
            return Ok(None);
        };
        if matches!(best.strength, Strength::Numbered(_)) {
            return self.run_of(&candidates).map(Some);
        }
        if others.iter().any(|other| other.strength == best.strength) {
            return Err(self.given_twice(best.place));
        }
        Ok(Some(Column {
            places: vec![best.place],
            strength: best.strength,
        }))
    }

    /// A run's numbers must count from 1, with none repeated or left out.
    fn run_of(&self, candidates: &[Candidate]) -> Result<Column> {
        let mut places = Vec::new();
        for (candidate, number) in candidates.iter().zip(1..) {
            let expected = Strength::Numbered(number);
            if candidate.strength < expected {
                return Err(self.given_twice(candidate.place));
            }
            if candidate.strength > expected {
                return Err(self.header[candidate.place].blame(error!(
                    Syntax,
                    "these numbered columns skip number {number}; add its column",
                    "番号付きの列のうち、{number}番の列が抜けています。列を足してください"
                )));
            }
            places.push(candidate.place);
        }
        Ok(Column {
            places,
            strength: Strength::Numbered(1),
        })
    }

    fn given_twice(&self, place: usize) -> Error {
        let cell = &self.header[place];
        cell.blame(error!(
            Ambiguous,
            "the column {name} is given twice; delete or rename one",
            "{name} の列が2つあります。片方を消すか、名前を変えてください",
            name = quote(&cell.text)
        ))
    }

    /// A column that is not used gets a note, unless it looks like a slip for one that is missing.
    /// Those of the `unusable` roles have had theirs.
    pub fn notes_on_unused(&self, unusable: &[Role]) -> Result<Vec<Note>> {
        let mut notes = Vec::new();
        for (place, cell) in self.header.iter().enumerate() {
            let role = self.names[place].map(|name| name.role);
            let has_had_its_note = role.is_some_and(|role| unusable.contains(&role));
            if cell.text.is_empty() || has_had_its_note || self.is_used(place) {
                continue;
            }
            let name = quote(&cell.text);
            if let Some(near) = self.missing_name_like(&cell.text) {
                return Err(cell.blame(error!(
                    Syntax,
                    "unknown column {name}; did you mean {near}?",
                    "{name} という列は使えません。{near} のことですか？"
                )));
            }
            let lacks_its_bet = role == Some(Role::Win) && self.get(Role::Bet).is_none();
            let mut note = if lacks_its_bet {
                note!(
                    PassedOver,
                    "the column {name} is not used, as there is no column bet",
                    "BET の列がないので、{name} の列は使いません"
                )
            } else {
                note!(
                    PassedOver,
                    "the column {name} is not used",
                    "{name} の列は使いません"
                )
            };
            // A result that no other column gives is lost, which changes what the log shows.
            if role.is_some_and(|role| role.description().is_result && self.get(role).is_none()) {
                note.kind = NoteKind::LogCaveat;
            }
            notes.push(cell.remark(note));
        }
        Ok(notes)
    }

    fn is_used(&self, place: usize) -> bool {
        let mut used = self.by_role.iter().flatten();
        used.any(|column| column.places.contains(&place))
    }

    /// The main name of a missing column, if `typed` looks like a slip for it.
    fn missing_name_like(&self, typed: &str) -> Option<&'static str> {
        // The log can do without the other columns, so a name that is only like theirs is no slip.
        let needed = TABLE
            .iter()
            .filter(|known| known.bad_cells == BadCells::Refuse);
        let near = nearest(typed, needed.flat_map(|known| known.headings()))?;
        let role = role_of(near)?;
        let is_missing = self.names.iter().flatten().all(|name| name.role != role);
        // One letter turns `bet` into `net`, so a slip must at least begin like the name.
        let begins_alike = key(typed).chars().next() == near.chars().next();
        (is_missing && begins_alike).then_some(near)
    }
}
