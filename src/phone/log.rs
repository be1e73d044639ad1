//! The page's log as a file. It is checked as the very file that it exports, so the page and the
//! command cannot disagree.

use super::Asker;
use super::entry::{Cells, Entry};
use crate::error::Result;
use crate::input::{Role, Source};
use crate::lang::Lang;
use crate::report::csv;

/// The row of the first game, below the header.
pub const FIRST_ROW: usize = 2;

/// The columns of every export.
const USUAL: [Role; 7] = [
    Role::Date,
    Role::Card,
    Role::Balls,
    Role::Chests,
    Role::Raised,
    Role::Bet,
    Role::Win,
];
/// These follow if some game has them.
const FURTHER: [Role; 3] = [Role::ChestOdds, Role::Crystals, Role::Colours];

/// The log as CSV.
pub fn write(asker: &Asker<'_>, games: Vec<Entry>) -> Result<String> {
    Ok(as_csv(asker.lang, &rows(&games)))
}

pub fn rows(games: &[Entry]) -> Vec<Cells> {
    games.iter().map(Entry::cells).collect()
}

pub fn as_source(games: &[Cells]) -> Source {
    let mut typed = std::collections::BTreeMap::new();
    for (column, role) in Role::all().enumerate() {
        let cells = games.iter().map(|game| game.cell(role));
        let cells = std::iter::once(heading(Lang::En, role)).chain(cells);
        typed.extend(cells.enumerate().map(|(row, text)| ((row, column), text)));
    }
    Source::of_cells(typed)
}

fn as_csv(lang: Lang, games: &[Cells]) -> String {
    let is_used = |role: &Role| games.iter().any(|game| !game.cell(*role).is_empty());
    let further = FURTHER.into_iter().filter(is_used);
    let roles: Vec<Role> = USUAL.into_iter().chain(further).collect();
    let header = roles.iter().map(|&role| heading(lang, role)).collect();
    let row = |game: &Cells| roles.iter().map(|&role| game.cell(role)).collect();
    let mut out = Vec::new();
    csv::write(&mut out, header, games.iter().map(row))
        .expect("rows of one length are written to memory");
    String::from_utf8_lossy(&out).into_owned()
}

pub fn heading(lang: Lang, role: Role) -> String {
    let description = role.description();
    lang.pick(description.english, description.japanese)
        .to_owned()
}
