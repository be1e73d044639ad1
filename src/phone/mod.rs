//! What the phone page asks of the engine, as JSON in and JSON out. It is no part of the promised
//! interface. The page's types are generated from these: see `typescript.rs`.

mod card;
mod conclusions;
mod dated;
mod dates;
mod entry;
mod evening;
mod game;
mod glance;
mod import;
mod limits;
mod link;
mod log;
mod odds;
mod picture;
mod remembered;
mod repeats;
mod settings;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
mod why;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result, error};
use crate::game::Rules;
use crate::lang::{Lang, quote};
use crate::study::cards::model::{Model, Numberings};
use crate::study::log::evening::{Lasting, Totals};

/// Each ask's name, with the type of its question, the type of its answer, and what answers it.
macro_rules! protocol {
    ($($name:ident: $question:ty => $answer:ty = $respond:path;)+) => {
        #[derive(Deserialize)]
        #[serde(tag = "ask", content = "question")]
        #[allow(non_camel_case_types)]
        enum Ask { $($name($question)),+ }

        /// The question and the answer of each ask.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(dead_code)]
        struct Protocol { $($name: ($question, $answer)),+ }

        fn respond(asker: &Asker<'_>, ask: Ask) -> String {
            match ask {
                $(Ask::$name(question) => reply::<$answer>(asker.lang, $respond(asker, question))),+
            }
        }
    };
}

protocol! {
    limits: () => limits::Limits = limits::limits;

    draft: card::Grids => card::CardSoFar = card::draft;
    read_cards: () => Vec<card::ReadCard> = card::read;
    read_picture: picture::PictureAsked => Vec<picture::SeenCard> = picture::read;
    crossings: [[f32; 2]; 4] => Vec<Vec<[f32; 2]>> = picture::crossings;

    model: () => Model = glance::model;
    numberings: String => Option<Numberings> = glance::numberings;
    placing: (Vec<f64>, f64) => glance::Placing = glance::placing;
    rounding: glance::KindBet => f64 = glance::rounding;
    takings: Vec<entry::Entry> => Totals = evening::takings;
    evening: evening::EveningAsked => evening::Evening = evening::evening;
    ticks: (f64, f64) => Vec<f64> = evening::ticks;
    lasting: evening::LastingAsked => Option<Lasting> = evening::lasting;

    read_link: String => link::Linked = link::read;
    write_link: link::Shared => String = link::write;

    play: game::Moment => game::Played = game::play;
    details: game::Moment => String = game::details;
    odds: odds::OddsAsked => odds::ShownOdds = odds::odds;
    why: String => why::Reasons = why::why;

    takes_positions: String => bool = entry::takes_positions;
    form: entry::Entry => entry::Form = entry::form;
    tidy: entry::EntryForm => entry::Entry = entry::tidy;
    calendar: dates::DatesAsked => dates::Calendar = dates::calendar;
    write_log: Vec<entry::Entry> => String = log::write;
    read_log: () => import::Imported = import::read;
    repeats: repeats::Arrival => Vec<repeats::Verdict> = repeats::verdicts;
    check: Vec<entry::Entry> => conclusions::Checked = conclusions::check;
    wheel: Vec<entry::Entry> => conclusions::Conclusion = conclusions::wheel;

    settings: Vec<settings::Typed> => settings::Settings = settings::changed;
    values: String => settings::Values = settings::values;
    read_bet: String => Option<u64> = settings::read_bet;
    read_medals: String => Option<u64> = settings::read_medals;
}

#[derive(Deserialize)]
struct Request {
    lang: Language,
    /// A rules file.
    rules: String,
    #[serde(flatten)]
    ask: Ask,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Language {
    En,
    Ja,
}

/// What comes with every question.
struct Asker<'a> {
    lang: Lang,
    rules: Rules,
    /// The contents of a file, for the asks that read one.
    file: &'a [u8],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Reply<Answer> {
    Ok(Answer),
    Error(Failure),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Failure {
    kind: ErrorKind,
    message: String,
}

/// Answers a `Request` with a `Reply`.
pub fn answer(request: &str, file: &[u8]) -> String {
    let request: Request = match serde_json::from_str(request) {
        Ok(request) => request,
        // The language is part of the request, so it is not known here.
        Err(cause) => return reply::<()>(Lang::En, Err(unreadable(&cause))),
    };
    let lang = match request.lang {
        Language::En => Lang::En,
        Language::Ja => Lang::Ja,
    };
    match request.rules.parse() {
        Ok(rules) => respond(&Asker { lang, rules, file }, request.ask),
        Err(error) => reply::<()>(lang, Err(error)),
    }
}

fn reply<Answer: Serialize>(lang: Lang, outcome: Result<Answer>) -> String {
    let reply = match outcome {
        Ok(answer) => Reply::Ok(answer),
        Err(error) => Reply::Error(Failure {
            kind: error.kind(),
            message: error.message(lang),
        }),
    };
    serde_json::to_string(&reply).expect("answers have only text keys")
}

fn unreadable(cause: &serde_json::Error) -> Error {
    error!(
        Syntax,
        "a value cannot be read: {cause}",
        "読めない値があります: {cause}",
        cause = quote(&cause.to_string())
    )
}
