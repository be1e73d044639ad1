//! What the phone page asks of the engine, as JSON in and JSON out. It is no part of the promised interface.

mod card;
mod game;
mod log;
mod settings;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Result, error};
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
        moment: game::GameSoFar,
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

/// Answers `{"ok": …}`, or `{"error": message}`. `file` is the contents of a file, for the requests that read one.
pub fn answer(request: &str, file: &[u8]) -> String {
    let request = serde_json::from_str::<Request>(request);
    let lang = if request.as_ref().is_ok_and(|request| request.lang == "ja") {
        Lang::Ja
    } else {
        Lang::En
    };
    let request = request.map_err(|cause| {
        error!(
            Syntax,
            "a value cannot be read: {cause}",
            "読めない値があります: {cause}",
            cause = quote(&cause.to_string())
        )
    });
    match request.and_then(|request| respond(lang, &request.rules.parse()?, request.ask, file)) {
        Ok(value) => json!({"ok": value}),
        Err(error) => json!({"error": error.message(lang)}),
    }
    .to_string()
}

fn respond(lang: Lang, rules: &Rules, ask: Ask, file: &[u8]) -> Result<Value> {
    match ask {
        Ask::Draft(grids) => card::draft(rules, grids),
        Ask::ReadCards => card::read(lang, rules, file),
        Ask::Rank { card } => card::rank(lang, rules, &card),
        Ask::ReadLink(link) => game::read_link(rules, &link),
        Ask::Play(moment) => game::play(lang, rules, &moment),
        Ask::Odds { moment, next, bet } => game::odds(lang, rules, &moment, next, bet),
        Ask::Details(moment) => game::details(lang, rules, &moment),
        Ask::WriteLog { games } => Ok(log::write(lang, &games).into()),
        Ask::ReadLog => log::read(lang, rules, file),
        Ask::Tidy { game } => log::tidy(rules, game),
        Ask::Check { games } => log::check(lang, rules, &games),
        Ask::Wheel { games } => log::wheel(lang, rules, &games),
        Ask::Settings { changes } => settings::changed(lang, rules, &changes),
    }
}
