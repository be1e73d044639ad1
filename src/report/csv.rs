//! Tables for a spreadsheet. Like JSON, they are the same in every language.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use crate::input::fold;
use crate::lang::{Safe, join};
use crate::study::check::{Testable, TestableLog};
use crate::study::log::account::EveningTotals;
use crate::study::log::replayed::Replayed;
use crate::study::{Label, Solved, SurveyFigures, WhatIf};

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
/// A ranking may have further columns, whose names start with one of these.
const FURTHER: [&str; 5] = [
    "full_clear_within",
    "mean_medals",
    "chest_",
    "what_if_",
    "next_",
];
const SURVEY: [&str; 6] = [
    "card",
    "crystals",
    "payout_rate",
    "full_clear",
    "colours",
    "line",
];
const EVENINGS: [&str; 5] = ["date", "games", "bet", "win", "net"];
const REPLAYED: [&str; 11] = [
    "line",
    "sheet",
    "date",
    "draw",
    "won",
    "full_clear",
    "payout_min",
    "payout_mean",
    "payout_max",
    "agrees",
    "falling_lotta",
];
/// Without a byte order mark, Excel reads UTF-8 in the system's code page.
const BOM: &str = "\u{feff}";

/// Whether a file's first line is that of a table written here, with no column added.
pub fn is_own(first_line: &str) -> bool {
    let head = first_line.trim_start_matches(BOM).trim_end();
    let names: Vec<&str> = head.split(',').collect();
    match names.strip_prefix(&RANKING) {
        Some(rest) => rest.iter().all(|name| is_further(name)),
        None => names == SURVEY || names == REPLAYED || names == EVENINGS,
    }
}

fn is_further(column: &str) -> bool {
    FURTHER.iter().any(|start| column.starts_with(start))
}

/// Writes a table in the form that Excel opens.
pub fn write(
    out: &mut dyn Write,
    head: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    out.write_all(BOM.as_bytes())?;
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(out);
    for row in std::iter::once(head).chain(rows) {
        // The library's own conversion would hide the kind of a failed write.
        let outcome = writer.write_record(row);
        outcome.map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}

/// A user's text, with a leading apostrophe if a spreadsheet would take it for a formula.
pub fn text(typed: &str) -> String {
    let looks_like_formula = fold(typed).trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if looks_like_formula { "'" } else { "" };
    format!("{guard}{}", Safe(typed))
}

/// A card's figures beyond the main ones, each with its column's name.
fn further(solved: &Solved) -> Vec<(String, f64)> {
    let mut columns = Vec::new();
    if let Some(within) = solved.within {
        columns.push(("full_clear_within".into(), within.full_clear));
    }
    if let Some(mean) = solved.mean_medals {
        columns.push(("mean_medals".into(), mean));
    }
    for (chest, &rate) in (1u8..).zip(&solved.solution.odds.chest_rates) {
        columns.push((format!("chest_{chest}"), rate));
    }
    for (place, row) in (1..).zip(&solved.what_if) {
        columns.push((what_if_name(place, row), row.means.payout_rate));
    }
    for next in &solved.next {
        columns.push((format!("next_{}", next.number), next.means.payout_rate));
    }
    columns
}

/// The name includes the rule's value only if that is one word or number.
fn what_if_name(place: u32, row: &WhatIf) -> String {
    let name = format!("what_if_{place}_{}", row.rule);
    let value = row.value.to_string().replace('"', "");
    let is_word = value
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));
    if is_word {
        format!("{name}={value}")
    } else {
        name
    }
}

pub fn ranking(out: &mut dyn Write, ranked: &[(Label, Solved)]) -> io::Result<()> {
    // Cards may differ in their chests and wheels, so the table has every column that any card has.
    let mut further_names: Vec<String> = Vec::new();
    for (name, _) in ranked.iter().flat_map(|(_, solved)| further(solved)) {
        if !further_names.contains(&name) {
            further_names.push(name);
        }
    }
    let mut head = RANKING.map(String::from).to_vec();
    head.extend_from_slice(&further_names);
    let rows = (1..)
        .zip(ranked)
        .map(|(rank, (label, solved))| ranking_row(rank, label, solved, &further_names));
    write(out, head, rows)
}

fn ranking_row(rank: u64, label: &Label, solved: &Solved, further_names: &[String]) -> Vec<String> {
    let odds = &solved.solution.odds;
    let mut row = vec![
        rank.to_string(),
        text(label.origin()),
        text(label.name.as_deref().unwrap_or_default()),
        odds.payout_rate.to_string(),
        odds.full_clear.to_string(),
        odds.win_rate.to_string(),
        odds.std_dev.to_string(),
        odds.max_payout.to_string(),
    ];
    let figures = further(solved);
    for wanted in further_names {
        match figures.iter().find(|(name, _)| name == wanted) {
            Some((_, figure)) => row.push(figure.to_string()),
            None => row.push(String::new()),
        }
    }
    row
}

pub fn evenings(out: &mut dyn Write, evenings: &[EveningTotals]) -> io::Result<()> {
    let row = |EveningTotals { date, totals, .. }: &EveningTotals| {
        vec![
            date.clone().unwrap_or_default(),
            totals.games.to_string(),
            totals.bet.to_string(),
            totals.win.to_string(),
            totals.net.to_string(),
        ]
    };
    write(
        out,
        EVENINGS.map(String::from).to_vec(),
        evenings.iter().map(row),
    )
}

pub fn replayed(out: &mut dyn Write, log: &TestableLog, all: &[Replayed]) -> io::Result<()> {
    let row = |(logged, replayed): (&Testable, &Replayed)| {
        vec![
            logged.line.to_string(),
            text(logged.sheet.as_deref().unwrap_or_default()),
            text(logged.date()),
            // With spaces, no spreadsheet takes a short draw for a date or for thousands.
            join(logged.draw.balls(), " "),
            join(replayed.won.numbers(), " "),
            replayed.full_clear.to_string(),
            replayed.payout.min.to_string(),
            replayed.payout.mean.to_string(),
            replayed.payout.max.to_string(),
            join(replayed.agrees, ""),
            join(replayed.other_fall.as_ref().map(|fall| fall.lotta), ""),
        ]
    };
    write(
        out,
        REPLAYED.map(String::from).to_vec(),
        log.games.iter().zip(all).map(row),
    )
}

/// What tells a surveyed card from the others.
pub struct CardKey {
    /// Where it was read from, or its place among those dealt.
    pub card: String,
    pub line: Option<String>,
}

pub fn survey(
    out: &mut dyn Write,
    survey: &SurveyFigures,
    identities: impl Iterator<Item = CardKey>,
) -> io::Result<()> {
    let rows = survey.each.iter().zip(identities).map(|(card, identity)| {
        vec![
            text(&identity.card),
            card.crystals.to_string(),
            card.means.payout_rate.to_string(),
            card.means.full_clear.to_string(),
            card.colours.to_string(),
            text(&identity.line.unwrap_or_default()),
        ]
    });
    write(out, SURVEY.map(String::from).to_vec(), rows)
}
