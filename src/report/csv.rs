//! Tables for a spreadsheet. Like JSON, they are the same in every language.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use crate::input::fold;
use crate::lang::Safe;
use crate::study::{Label, Solved, Survey};

const RANKING: [&str; 8] = [
    "rank",
    "card",
    "name",
    "payout_rate",
    "full_clear",
    "win_rate",
    "std_dev",
    "max_payout",
];
/// How the columns that may follow those begin.
const FURTHER: [&str; 5] = [
    "full_clear_within",
    "mean_medals",
    "chest_",
    "what_if_",
    "next_",
];
const SURVEY: [&str; 4] = ["card", "crystals", "payout_rate", "full_clear"];

/// Whether a file's first line is that of a table written here, with no column added.
pub fn is_own(first_line: &str) -> bool {
    let names: Vec<&str> = first_line
        .trim_start_matches('\u{feff}')
        .trim_end()
        .split(',')
        .collect();
    let is_further = |name: &&str| FURTHER.iter().any(|start| name.starts_with(start));
    names == SURVEY
        || names
            .strip_prefix(&RANKING)
            .is_some_and(|rest| rest.iter().all(is_further))
}

/// Without a BOM, Excel takes UTF-8 for the system's code page.
pub fn write(
    out: &mut dyn Write,
    head: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(out);
    std::iter::once(head)
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))?;
    writer.flush()
}

/// A user's text, which a leading apostrophe keeps from becoming a formula.
pub fn text(typed: &str) -> String {
    let guard = if fold(typed).trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", Safe(typed))
}

/// A card's figures beyond the main ones, each with its column's name.
fn further(solved: &Solved) -> Vec<(String, f64)> {
    let within = solved
        .within
        .map(|within| ("full_clear_within".into(), within.full_clear));
    let medals = solved.mean_medals.map(|mean| ("mean_medals".into(), mean));
    let chests = solved
        .solution
        .odds
        .chest_rates
        .iter()
        .zip(1u8..)
        .map(|(&rate, chest)| (format!("chest_{chest}"), rate));
    let what_if = solved.what_if.iter().zip(1u32..).map(|(row, place)| {
        let value = row.value.to_string().replace('"', "");
        let is_word = value
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));
        (
            format!(
                "what_if_{place}_{}{}",
                row.rule,
                if is_word {
                    format!("={value}")
                } else {
                    String::new()
                }
            ),
            row.means.payout_rate,
        )
    });
    let next = solved
        .next
        .iter()
        .map(|next| (format!("next_{}", next.number), next.means.payout_rate));
    within
        .into_iter()
        .chain(medals)
        .chain(chests)
        .chain(what_if)
        .chain(next)
        .collect()
}

pub fn ranking(out: &mut dyn Write, ranked: &[(Label, Solved)]) -> io::Result<()> {
    // Cards may differ in their chests and wheels.
    let mut names: Vec<String> = Vec::new();
    for (name, _) in ranked.iter().flat_map(|(_, solved)| further(solved)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let rows = ranked.iter().zip(1u64..).map(|((label, solved), rank)| {
        let (odds, own) = (&solved.solution.odds, further(solved));
        let mut row = vec![
            rank.to_string(),
            text(label.origin()),
            text(label.name.as_deref().unwrap_or_default()),
        ];
        row.extend(
            [
                odds.payout_rate,
                odds.full_clear,
                odds.win_rate,
                odds.std_dev,
                odds.max_payout,
            ]
            .map(|figure| figure.to_string()),
        );
        row.extend(names.iter().map(|name| {
            own.iter()
                .find(|own| own.0 == *name)
                .map(|own| own.1.to_string())
                .unwrap_or_default()
        }));
        row
    });
    write(
        out,
        RANKING
            .into_iter()
            .map(String::from)
            .chain(names.clone())
            .collect(),
        rows,
    )
}

pub fn survey(out: &mut dyn Write, survey: &Survey) -> io::Result<()> {
    let rows = survey.dealt.iter().zip(1u64..).map(|(card, index)| {
        vec![
            index.to_string(),
            card.crystals.to_string(),
            card.means.payout_rate.to_string(),
            card.means.full_clear.to_string(),
        ]
    });
    write(out, SURVEY.map(String::from).to_vec(), rows)
}
