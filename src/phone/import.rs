//! The games of a file that the player imports.

use serde::Serialize;

use super::Asker;
use super::entry::Entry;
use crate::error::{Error, ErrorKind, Noted, Result, error};
use crate::game::Rules;
use crate::input::{Document, LogFile, MAX_LOG_BYTES, NoFiles, Purpose};
use crate::report::csv;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    games: Vec<Entry>,
    /// Those that say what was left out come first.
    notes: Vec<String>,
}

pub fn read(asker: &Asker<'_>, (): ()) -> Result<Imported> {
    let document = Document::decode(asker.file, None, MAX_LOG_BYTES)?;
    let (games, mut notes) = games_in(&document, &asker.rules)?;
    notes.sort_by_key(|note| !note.is_caveat());
    Ok(Imported {
        games,
        notes: notes.iter().map(|note| note.message(asker.lang)).collect(),
    })
}

fn games_in(document: &Document, rules: &Rules) -> Result<Noted<Vec<Entry>>> {
    let seen = LogFile::within(document, None)?.read(Purpose::Keeping, &mut NoFiles, rules);
    let seen = seen.map_err(explain_card_files)?;
    let games = seen.games.iter().map(|game| Entry::of(game, &seen.cards));
    let games: Result<_> = games.map(|game| game.map(unguarded)).collect();
    Ok((games?, seen.notes))
}

/// An export puts a quote before a date that a spreadsheet would take for a formula.
fn unguarded(mut game: Entry) -> Entry {
    if let Some(typed) = game.date.strip_prefix('\'')
        && csv::text(typed) == game.date
    {
        game.date = typed.to_owned();
    }
    game
}

fn explain_card_files(error: Error) -> Error {
    if error.kind() != ErrorKind::File {
        return error;
    }
    error!(
        File,
        "this log names card files, which the page cannot open; \
         write each card as a card line, or as a sheet of the same workbook",
        "この記録にはカードのファイル名が書かれていますが、このページでは開けません。カードは1行形式で書くか、同じ Excel ファイルのシートに入れてください"
    )
}
