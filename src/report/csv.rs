//! Tables for a spreadsheet. Like JSON, they are the same in every language.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use super::solution::Solved;
use crate::input::fold;
use crate::lang::Safe;
use crate::study::Survey;

/// Without a BOM, Excel takes UTF-8 for the system's code page.
fn write(out: &mut dyn Write, head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out);
    writer.write_record(head)?;
    for row in rows {
        writer.write_record(row)?;
    }
    writer.flush()
}

/// A user's text, which a leading apostrophe keeps from becoming a formula.
fn text(typed: &str) -> String {
    let guard = if fold(typed).trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", Safe(typed))
}

pub fn ranking(out: &mut dyn Write, ranked: &[Solved]) -> io::Result<()> {
    let mut head = vec!["rank", "card", "name", "payout_rate", "full_clear", "win_rate", "std_dev", "max_payout"];
    head.extend(ranked.first().and_then(|first| first.within).map(|_| "full_clear_within"));
    let rows = ranked.iter().zip(1u64..).map(|(solved, rank)| {
        let odds = &solved.solution.odds;
        let figures = [odds.payout_rate, odds.full_clear, odds.win_rate, odds.std_dev, odds.max_payout];
        let mut row = vec![
            rank.to_string(),
            text(solved.subject.origin()),
            text(solved.subject.name.as_deref().unwrap_or_default()),
        ];
        row.extend(figures.into_iter().chain(solved.within.map(|(_, chance)| chance)).map(|figure| figure.to_string()));
        row
    });
    write(out, &head, rows)
}

pub fn survey(out: &mut dyn Write, survey: &Survey) -> io::Result<()> {
    let rows = survey.dealt.iter().zip(1u64..);
    let rows = rows.map(|(card, index)| {
        vec![
            index.to_string(),
            card.crystals.to_string(),
            card.means.payout_rate.to_string(),
            card.means.full_clear.to_string(),
        ]
    });
    write(out, &["card", "crystals", "payout_rate", "full_clear"], rows)
}
