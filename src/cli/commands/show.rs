//! `show`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::help::{examples, help, word};
use crate::cli::args::{Exports, card_help, svg_help};
use crate::cli::reading::ReadingStage;
use crate::error::Result;
use crate::report::{json, topics};

#[derive(Args)]
#[command(about = word(
    "Draw a card, to check that it was read correctly",
    "カードの盤面を表示します（入力の確認に）",
))]
#[command(after_help = examples(&["show my-card.txt", "show screenshot.png --html check.html"]))]
pub struct ShowArgs {
    #[arg(help = card_help())]
    card: Option<PathBuf>,
    #[arg(long)]
    #[arg(help = help(
        "Draw how crystals with nothing under them fall",
        "浮いているクリスタルの落下を1段ずつ表示します",
    ))]
    steps: bool,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Also write it as a web page", "Web ページにも保存します"))]
    html: Option<PathBuf>,
}

pub fn run(args: ShowArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    let card = reading.card(args.card.as_deref(), &rules)?;

    let mut writing = reading.finish();
    let exports = Exports {
        html: args.html,
        xlsx: None,
    };
    let files = writing.report_files(&exports, args.svg.as_deref())?;
    writing.deliver(
        files,
        || json::shown(&card),
        |lang| topics::show::report(lang, &card, args.steps),
    )
}
