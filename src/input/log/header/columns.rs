//! Which column of a log holds what.

use std::collections::BTreeSet;
use std::ops::Range;

use super::names::{Name, Strength, is_the_players_own, role_of};
use super::roles::{BadCells, Role, TABLE};
use crate::error::{Error, Result, error};
use crate::game::Rules;
use crate::input::table::TypedCell;
use crate::input::typed::unit::not_medals;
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
struct Claim {
    strength: Strength,
    place: usize,
}

#[derive(Clone, Debug)]
pub struct Columns {
    pub header: Vec<TypedCell>,
    /// The places of the log's own table. What lies outside them is a margin, or another table.
    pub span: Range<usize>,
    /// What each cell of the header stands for, if anything.
    names: Vec<Option<Name>>,
    by_role: [Option<Column>; TABLE.len()],
}

impl Columns {
    pub fn new(
        header: Vec<TypedCell>,
        is_wanted: impl Fn(Role) -> bool,
        rules: &Rules,
    ) -> Result<Columns> {
        let mut names: Vec<_> = header.iter().map(|cell| Name::read(&cell.text)).collect();
        let span = span(&header, &names)?;
        names[span.end..].fill(None);
        let mut columns = Columns {
            span,
            header,
            names,
            by_role: Default::default(),
        };
        for role in Role::all().filter(|&role| is_wanted(role)) {
            columns.by_role[role as usize] = match columns.choose(role) {
                // These columns get a note, with the others that are not used.
                Err(_) if role.description().bad_cells == BadCells::Drop => None,
                Err(_) if role == Role::Net && columns.get(Role::Win).is_some() => None,
                chosen => chosen?,
            };
        }
        if columns.get(Role::Bet).is_none() {
            columns.by_role[Role::Net as usize] = None;
            columns.by_role[Role::Win as usize] = None;
        }
        columns.check_ball_columns(rules.balls())?;
        Ok(columns)
    }

    /// Refuses a column in another unit, unless one in medals stands in for it.
    pub fn check_units(&self) -> Result<()> {
        let is_needed = |role: Role| match role {
            Role::Bet => self.get(Role::Bet).is_none(),
            _ => self.get(Role::Bet).is_some() && self.get(self.result()).is_none(),
        };
        for (cell, name) in self.header.iter().zip(&self.names) {
            if let Some(Name {
                role,
                other_unit: Some(unit),
                ..
            }) = *name
                && is_needed(role)
            {
                return Err(cell.blame(not_medals(&cell.text, unit)));
            }
        }
        Ok(())
    }

    /// The column that gives the win. A net beside a win only has to agree with it.
    pub fn result(&self) -> Role {
        match self.get(Role::Win) {
            Some(_) => Role::Win,
            None => Role::Net,
        }
    }

    /// What the heading at a place names, whether or not its column is used.
    pub fn role_at(&self, place: usize) -> Option<Role> {
        Some((*self.names.get(place)?)?.role)
    }

    /// Empty past the header's end.
    pub fn heading_at(&self, place: usize) -> &str {
        self.header.get(place).map_or("", |cell| &cell.text)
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

    fn candidates(&self, role: Role) -> Vec<Claim> {
        let mut candidates = Vec::new();
        for (place, name) in self.names.iter().enumerate() {
            if let Some(name) = name
                && name.role == role
                && name.other_unit.is_none()
            {
                candidates.push(Claim {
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
            return Err(given_twice(&self.header[best.place]));
        }
        Ok(Some(Column {
            places: vec![best.place],
            strength: best.strength,
        }))
    }

    /// A run's numbers must count from 1, with none repeated or left out.
    fn run_of(&self, candidates: &[Claim]) -> Result<Column> {
        let mut places = Vec::new();
        for (candidate, number) in candidates.iter().zip(1..) {
            let expected = Strength::Numbered(number);
            if candidate.strength < expected {
                return Err(given_twice(&self.header[candidate.place]));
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

    /// The headings of the columns that are not used, but for those of the `unusable` roles, which
    /// have their own notes. One that looks like a slip for a missing column is refused.
    pub fn unused(&self, unusable: &[Role]) -> Result<Vec<Unused>> {
        let mut unused = Vec::new();
        for (place, cell) in self.header.iter().enumerate() {
            let role = self.names[place].map(|name| name.role);
            let is_worked_out = role == Some(Role::Net) || is_the_players_own(&cell.text);
            let has_own_note = role.is_some_and(|role| unusable.contains(&role));
            if cell.text.is_empty() || self.is_used(place) || is_worked_out || has_own_note {
                continue;
            }
            let name = quote(&cell.text);
            if let Some(near) = self.missing_name_like(&cell.text)
                && self.span.contains(&place)
            {
                return Err(cell.blame(error!(
                    Syntax,
                    "unknown column {name}; did you mean {near}?",
                    "{name} という列は使えません。{near} のことですか？"
                )));
            }
            let is_lost = |role: Role| role.description().is_result && self.get(role).is_none();
            unused.push(Unused {
                name: if self.span.contains(&place) {
                    name
                } else {
                    format!("{name} ({})", cell.address)
                },
                loses_a_result: role.is_some_and(is_lost),
            });
        }
        Ok(unused)
    }

    pub fn is_used(&self, place: usize) -> bool {
        let mut used = self.by_role.iter().flatten();
        used.any(|column| column.places.contains(&place))
    }

    /// The main name of a missing column, if `typed` looks like a slip for it.
    fn missing_name_like(&self, typed: &str) -> Option<&'static str> {
        // The log can do without the other columns, so a name that is only like theirs is no slip.
        let needed = TABLE
            .iter()
            .filter(|known| known.bad_cells == BadCells::Refuse && known.role != Role::Net);
        let near = nearest(typed, needed.flat_map(|known| known.headings()))?;
        let role = role_of(near)?;
        let is_missing = self.names.iter().flatten().all(|name| name.role != role);
        // One letter turns `bet` into `net`, so a slip must at least begin like the name.
        let begins_alike = key(typed).chars().next() == near.chars().next();
        (is_missing && begins_alike).then_some(near)
    }
}

#[derive(PartialEq)]
pub struct Unused {
    /// In quotes.
    pub name: String,
    /// Whether it holds a result that no other column gives, which changes what the log shows.
    pub loses_a_result: bool,
}

/// From the first heading to the last. Past an empty column, a table that names the bet or the win
/// again is a summary, unless it has as much of a game as the first.
fn span(header: &[TypedCell], names: &[Option<Name>]) -> Result<Range<usize>> {
    let is_headed = |place: &usize| !header[*place].text.is_empty();
    let places: Vec<usize> = (0..header.len()).filter(is_headed).collect();
    let start = places.first().copied().unwrap_or(0);
    let mut end = start;
    let mut roles = BTreeSet::new();
    for block in places.chunk_by(|one, next| one + 1 == *next) {
        let role_at = |place: &usize| names[*place].map(|name| name.role);
        let own: BTreeSet<Role> = block
            .iter()
            .filter_map(role_at)
            .filter(|&role| role != Role::Net)
            .collect();
        let is_again = |role: Role| matches!(role, Role::Bet | Role::Win) && roles.contains(&role);
        match block
            .iter()
            .find(|place| role_at(place).is_some_and(is_again))
        {
            Some(&again) if own.len() >= roles.len() => return Err(given_twice(&header[again])),
            Some(_) => break,
            None => end = block[block.len() - 1] + 1,
        }
        roles.extend(own);
    }
    Ok(start..end)
}

fn given_twice(heading: &TypedCell) -> Error {
    heading.blame(error!(
        Ambiguous,
        "the column {name} is given twice; delete or rename one",
        "{name} の列が2つあります。片方を消すか、名前を変えてください",
        name = quote(&heading.text)
    ))
}
