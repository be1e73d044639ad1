//! The games of a file that the player imports.

use serde::Serialize;

use super::Asker;
use super::entry::Entry;
use crate::error::{Error, ErrorKind, Note, Noted, Result, error, note};
use crate::game::Rules;
use crate::input::{Document, LogFile, MAX_LOG_BYTES, NoFiles, Purpose, Role};
use crate::report::csv;

/// The balls of the template's examples. No real game has them but by one chance in a billion.
const TEMPLATE_BALLS: [&str; 6] = [
    "13,14,1/5,9/2/7/20",
    "15,18,25/23,17/19/7/6",
    "5,3,18/21,2/20/13/15",
    "17,16,21/20,6/4/15/10",
    "11,15,19/7,17/8/10/16",
    "3,2,24/7,8/20/1/15",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    games: Vec<Entry>,
    /// Those that say what was left out come first.
    notes: Vec<String>,
}

pub fn read(asker: &Asker<'_>, (): ()) -> Result<Imported> {
    let document = Document::decode(asker.file, None, MAX_LOG_BYTES)?;
    let (mut games, mut notes) = games_in(&document, &asker.rules)?;
    if matches!(document, Document::Workbook { .. }) {
        notes.splice(..0, leave_out_examples(&mut games));
    }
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

fn leave_out_examples(games: &mut Vec<Entry>) -> Option<Note> {
    let all = games.len();
    games.retain(|game| !is_example(game));
    let count = all - games.len();
    let note = note!(
        LogCaveat,
        "games left out because they are the template's made-up examples: {count}",
        "テンプレートの記入例（架空の{count}ゲーム）は除きました"
    );
    (count > 0).then_some(note)
}

fn is_example(game: &Entry) -> bool {
    /// The bet and the win of the template's row of money alone.
    const MONEY_ALONE: (u64, u64) = (123, 456);
    let is_money_alone = game.card.is_none() && game.crystals.is_none() && game.balls.is_none();
    let has_its_money = is_money_alone && game.bet.zip(game.win) == Some(MONEY_ALONE);
    has_its_money || TEMPLATE_BALLS.contains(&game.typed().cell(Role::Balls).as_str())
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
