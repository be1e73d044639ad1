//! `rules`

use clap::Args;

use crate::cli::args::help::{examples, word};
use crate::cli::reading::ReadingStage;
use crate::cli::writing::ReportFiles;
use crate::error::Result;
use crate::report::{json, topics};

#[derive(Args)]
#[command(about = word(
    "The rules in use, and how well each is known",
    "現在のルールとその根拠を表示します",
))]
#[command(after_help = examples(&["rules", "rules --set chest_line=0 --json > my-rules.json"]))]
pub struct RulesArgs {}

pub fn run(_: RulesArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    rules.check()?;
    reading.finish().deliver(
        ReportFiles::default(),
        || json::line(&rules),
        |lang| topics::rules::report(lang, &rules),
    )
}
