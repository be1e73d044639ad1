//! The page's log as a file.

use super::Asker;
use super::entry::{Entry, EntryForm};
use crate::error::Result;
use crate::input::Role;
use crate::lang::Lang;
use crate::report::csv;

/// The columns of every export. Any other follows if some game has it.
const USUAL: [Role; 7] = [
    Role::Date,
    Role::Card,
    Role::Balls,
    Role::Chests,
    Role::Raised,
    Role::Bet,
    Role::Win,
];

/// The log as CSV.
pub fn write(asker: &Asker<'_>, games: Vec<Entry>) -> Result<String> {
    let lang = asker.lang;
    let games: Vec<EntryForm> = games.iter().map(Entry::typed).collect();
    let is_used = |role: &Role| games.iter().any(|game| !game.cell(*role).is_empty());
    let further = Role::all().filter(|role| !USUAL.contains(role) && is_used(role));
    let roles: Vec<Role> = USUAL.into_iter().chain(further).collect();
    let header = roles.iter().map(|&role| heading(lang, role)).collect();
    let row = |game: &EntryForm| roles.iter().map(|&role| game.cell(role)).collect();
    let mut out = Vec::new();
    csv::write(&mut out, header, games.iter().map(row))
        .expect("rows of one length are written to memory");
    Ok(String::from_utf8_lossy(&out).into_owned())
}

pub fn heading(lang: Lang, role: Role) -> String {
    let description = role.description();
    lang.pick(description.english, description.japanese)
        .to_owned()
}
