//! Which column of a log holds what.

use super::names::{Name, Naming, role_of};
use super::roles::{ROLES, Role, TABLE};
use crate::error::{Error, Note, NoteKind, Result, error, note};
use crate::input::csv::Field;
use crate::input::typed::{key, nearest};
use crate::lang::quote;

/// Where a role stands in a row.
#[derive(Clone, Debug)]
pub struct Column {
    /// One place, or those of a run in the order of their numbers.
    pub places: Vec<usize>,
    pub naming: Naming,
}

impl Column {
    pub fn is_run(&self) -> bool {
        matches!(self.naming, Naming::Numbered(_))
    }
}

/// A column that names a role. These sort from the weakest naming to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    naming: Naming,
    place: usize,
}

#[derive(Clone, Debug)]
pub struct Columns {
    pub header: Vec<Field>,
    /// What each cell of the header stands for, if anything.
    names: Vec<Option<Name>>,
    by_role: [Option<Column>; ROLES],
}

impl Columns {
    /// Only the `wanted` roles are looked for.
    pub fn new(header: Vec<Field>, wanted: &[Role], notes: &mut Vec<Note>) -> Result<Columns> {
        let names = header.iter().map(|field| Name::read(&field.text)).collect();
        let mut columns = Columns {
            header,
            names,
            by_role: Default::default(),
        };
        for &role in wanted {
            columns.by_role[role as usize] = match columns.choose(role) {
                // These columns get a note below, with the others that are not used.
                Err(_) if role.is_count() || columns.was_passed_over(role) => None,
                chosen => chosen?,
            };
        }
        // A win needs its bet, but only a win under its main name is worth refusing a log for.
        if columns.get(Role::Bet).is_none() && !columns.has_main_name(Role::Win) {
            columns.by_role[Role::Win as usize] = None;
        }
        if wanted.contains(&Role::Card) {
            columns.account_for_the_rest(wanted, notes)?;
        }
        Ok(columns)
    }

    pub fn get(&self, role: Role) -> Option<&Column> {
        self.by_role[role as usize].as_ref()
    }

    /// The place of the column that names a role most strongly, whether or not it is wanted.
    pub fn named(&self, role: Role) -> Option<usize> {
        Some(self.candidates(role).last()?.place)
    }

    /// The header's cell above a column, or above the first of a run.
    pub fn heading(&self, column: &Column) -> &Field {
        &self.header[column.places[0]]
    }

    /// Whether version 1 of the format would have read this header without this role's column.
    pub fn was_passed_over(&self, role: Role) -> bool {
        let is_version_1 = self.has_main_name(Role::Card) && self.has_main_name(Role::Balls);
        is_version_1 && !self.has_main_name(role)
    }

    fn has_main_name(&self, role: Role) -> bool {
        self.get(role)
            .is_some_and(|column| column.naming == Naming::Main)
    }

    fn candidates(&self, role: Role) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (place, name) in self.names.iter().enumerate() {
            if let Some(name) = name
                && name.role == role
            {
                candidates.push(Candidate {
                    naming: name.naming,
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
        if matches!(best.naming, Naming::Numbered(_)) {
            return self.run_of(&candidates).map(Some);
        }
        if others.iter().any(|other| other.naming == best.naming) {
            return Err(self.given_twice(best.place));
        }
        Ok(Some(Column {
            places: vec![best.place],
            naming: best.naming,
        }))
    }

    /// A run's numbers must count from 1, with none repeated or left out.
    fn run_of(&self, candidates: &[Candidate]) -> Result<Column> {
        let mut places = Vec::new();
        for (candidate, number) in candidates.iter().zip(1..) {
            let expected = Naming::Numbered(number);
            if candidate.naming < expected {
                return Err(self.given_twice(candidate.place));
            }
            if candidate.naming > expected {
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
            naming: Naming::Numbered(1),
        })
    }

    fn given_twice(&self, place: usize) -> Error {
        let field = &self.header[place];
        field.blame(error!(
            Ambiguous,
            "the column {name} is given twice; delete or rename one",
            "{name} の列が2つあります。片方を消すか、名前を変えてください",
            name = quote(&field.text)
        ))
    }

    /// A column that is not used gets a note, unless it looks like a slip for one that is missing.
    fn account_for_the_rest(&self, wanted: &[Role], notes: &mut Vec<Note>) -> Result<()> {
        for (place, field) in self.header.iter().enumerate() {
            let role = self.names[place].map(|name| name.role);
            // A role stops being wanted when its cells prove unusable, and it gets a note then.
            let has_had_its_note = role.is_some_and(|role| !wanted.contains(&role));
            if field.text.is_empty() || has_had_its_note || self.is_used(place) {
                continue;
            }
            let name = quote(&field.text);
            if let Some(near) = self.missing_name_like(&field.text) {
                return Err(field.blame(error!(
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
            let is_result = |role: Role| role != Role::Date && !role.is_count();
            if role.is_some_and(|role| is_result(role) && self.get(role).is_none()) {
                note.kind = NoteKind::LogCaveat;
            }
            notes.push(field.remark(note));
        }
        Ok(())
    }

    fn is_used(&self, place: usize) -> bool {
        let mut used = self.by_role.iter().flatten();
        used.any(|column| column.places.contains(&place))
    }

    /// The main name of a missing column, if `typed` looks like a slip for it.
    fn missing_name_like(&self, typed: &str) -> Option<&'static str> {
        let main_names = TABLE.iter().flat_map(|known| known.main_names).copied();
        let near = nearest(typed, main_names)?;
        let role = role_of(near)?;
        let is_missing = self.names.iter().flatten().all(|name| name.role != role);
        // One letter turns `bet` into `net`, so a slip must at least begin like the name.
        let begins_alike = key(typed).chars().next() == near.chars().next();
        (is_missing && begins_alike).then_some(near)
    }
}
