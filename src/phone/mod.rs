//! What the phone page asks of the engine, as JSON in and JSON out. It is no part of the promised
//! interface.

mod card;
mod game;
mod log;
mod settings;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result, error};
use crate::game::Rules;
use crate::lang::{Lang, quote};

#[derive(Deserialize)]
struct Request {
    lang: String,
    /// A rules file.
    rules: String,
    #[serde(flatten)]
    ask: Ask,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Ask {
    Draft(card::Grids),
    ReadCards,
    Rank {
        card: String,
    },
    ReadLink(game::Link),
    Play(game::GameSoFar),
    Odds {
        #[serde(rename = "moment")]
        so_far: game::GameSoFar,
        next: bool,
        bet: Option<u64>,
    },
    Details(game::GameSoFar),
    WriteLog {
        games: Vec<log::Entry>,
    },
    ReadLog,
    Tidy {
        game: log::Entry,
    },
    Check {
        games: Vec<log::Entry>,
    },
    Wheel {
        games: Vec<log::Entry>,
    },
    Settings {
        changes: Vec<String>,
    },
}

/// Answers `{"ok": …}`, or `{"error": message}`. `file` is the contents of a file, for the requests
/// that read one.
pub fn answer(request: &str, file: &[u8]) -> String {
    let reply = match serde_json::from_str::<Request>(request) {
        Ok(request) => {
            let lang = if request.lang == "ja" {
                Lang::Ja
            } else {
                Lang::En
            };
            respond(lang, request, file).map_err(|error| error.message(lang))
        }
        // The language is part of the request, so it is not known here.
        Err(cause) => Err(unreadable(&cause).message(Lang::En)),
    };
    match reply {
        Ok(value) => json!({"ok": value}).to_string(),
        Err(message) => json!({"error": message}).to_string(),
    }
}

fn unreadable(cause: &serde_json::Error) -> Error {
    error!(
        Syntax,
        "a value cannot be read: {cause}",
        "読めない値があります: {cause}",
        cause = quote(&cause.to_string())
    )
}

fn respond(lang: Lang, request: Request, file: &[u8]) -> Result<Value> {
    let rules: &Rules = &request.rules.parse()?;
    match request.ask {
        Ask::Draft(grids) => card::draft(rules, grids),
        Ask::ReadCards => card::read(lang, rules, file),
        Ask::Rank { card } => card::rank(lang, rules, &card),
        Ask::ReadLink(link) => game::read_link(rules, &link),
        Ask::Play(so_far) => game::play(lang, rules, &so_far),
        Ask::Odds { so_far, next, bet } => game::odds(lang, rules, &so_far, next, bet),
        Ask::Details(so_far) => game::details(lang, rules, &so_far),
        Ask::WriteLog { games } => Ok(log::write(lang, &games).into()),
        Ask::ReadLog => log::read(lang, rules, file),
        Ask::Tidy { game } => log::tidy(rules, game),
        Ask::Check { games } => log::check(lang, rules, &games),
        Ask::Wheel { games } => log::wheel(lang, rules, &games),
        Ask::Settings { changes } => settings::changed(lang, rules, &changes),
    }
}
