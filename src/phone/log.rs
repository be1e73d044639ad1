//! The page's log as a file. It is checked as the very file that it exports, so the page and the
//! command cannot disagree.

use serde::Serialize;

use super::Asker;
use super::entry::{Cells, Entry};
use crate::error::{Error, ErrorKind, Result, error};
use crate::input::{Document, MAX_LOG_BYTES, NoFiles, Role, Source, read_seen};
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    games: Vec<Entry>,
    notes: Vec<String>,
}

/// The log as CSV.
pub fn write(asker: &Asker<'_>, games: Vec<Entry>) -> Result<String> {
    Ok(as_csv(asker.lang, &rows(&games)))
}

pub fn rows(games: &[Entry]) -> Vec<Cells> {
    games.iter().map(Entry::cells).collect()
}

pub fn as_source(games: &[Cells]) -> Source {
    Source::typed(&as_csv(Lang::En, games))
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

fn heading(lang: Lang, role: Role) -> String {
    let description = role.description();
    lang.pick(description.english, description.japanese)
        .to_owned()
}

/// The games of a file that the player imports.
pub fn read(asker: &Asker<'_>, (): ()) -> Result<Imported> {
    let document = Document::decode(asker.file, None, MAX_LOG_BYTES)?;
    let source = document.log(None)?;
    let mut notes = Vec::new();
    let sheets = document.sheets();
    let mut seen = read_seen(source, sheets, &mut NoFiles, &asker.rules, &mut notes)
        .map_err(explain_card_files)?;
    seen.keep_whole_games(&mut notes)?;
    let games = seen.games.iter().map(|game| Entry::of(game, &seen.cards));
    Ok(Imported {
        games: games.collect::<Result<_>>()?,
        notes: notes.iter().map(|note| note.message(asker.lang)).collect(),
    })
}

fn explain_card_files(error: Error) -> Error {
    if error.kind() != ErrorKind::File {
        return error;
    }
    error!(
        File,
        "this log names card files, which the page cannot open; \
         write each card as a card line, or as a sheet of the same workbook",
        "この記録はカードのファイル名を指していますが、ページからは開けません。カードは1行形式で書くか、同じブックのシートに入れてください"
    )
}
