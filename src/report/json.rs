//! The JSON lines whose keys come from more than one result.

use serde::Serialize;
use serde_json::json;

use super::solution::Solved;
use crate::game::Card;
use crate::game::chain::Chain;
use crate::input::Log;
use crate::odds::Solution;
use crate::study::{Check, Next, Returns, Survey, WhatIf};

/// One line. serde_json leaves some control characters raw, and a terminal may obey them.
pub fn line(value: &impl Serialize) -> String {
    let mut json = serde_json::to_string(value).expect("results have only text and number keys");
    if json.bytes().fold(0, u8::max) >= 0x7f {
        json =
            json.chars().map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect();
    }
    json + "\n"
}

pub fn solved(solved: &Solved) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        card: &'a str,
        #[serde(flatten)]
        solution: &'a Solution,
        #[serde(skip_serializing_if = "Option::is_none")]
        within: Option<serde_json::Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next: Option<&'a [Next]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        what_if: Option<&'a [WhatIf]>,
    }
    line(&Line {
        card: solved.subject.origin(),
        solution: &solved.solution,
        within: solved.within.map(|(games, chance)| json!({"games": games, "full_clear": chance})),
        next: solved.live.as_ref().and_then(|live| live.next.as_deref()),
        what_if: solved.what_if.as_deref(),
    })
}

pub fn card(name: &str, card: &Card) -> String {
    line(&json!({"name": name, "colours": card.colours(), "numbers": card.numbers()}))
}

pub fn check(log: &Log, check: &Check, returns: Option<Returns>) -> String {
    let misses: Vec<_> = (check.misses.iter())
        .map(|miss| json!({"line": log.records[miss.record].line, "chests": miss.chests.numbers(), "wins": miss.wins.iter().map(|&win| win as f64).collect::<Vec<_>>()}))
        .collect();
    let games = log.records.len();
    line(&json!({
        "games": games,
        "agree": games - misses.len(),
        "readings": check.readings,
        "closest": check.closest.0,
        "misses": misses,
        "returns": returns,
    }))
}

pub fn survey(survey: &Survey, rank: Option<f64>) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        survey: &'a Survey,
        #[serde(skip_serializing_if = "Option::is_none")]
        rank: Option<f64>,
    }
    line(&Line { survey, rank })
}

pub fn chain(chain: &Chain) -> String {
    line(&json!({"chains": chain.links(), "colours": chain.field}))
}
