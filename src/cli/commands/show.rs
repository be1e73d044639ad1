//! `show`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{Exports, card_help, svg_help};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::error::Result;
use crate::report::{json, topics};

#[derive(Args)]
#[command(about = word("Draw a card at rest, with its crystals", "カードの盤面とクリスタルを表示します"))]
#[command(after_help = examples(&["show my-card.txt", "show my-card.txt --svg card.svg"]))]
pub struct Show {
    #[arg(help = card_help())]
    card: Option<PathBuf>,
    #[arg(long, help = help("Draw the fall of a card that is not at rest", "浮いているクリスタルの落下を1段ずつ表示します"))]
    steps: bool,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
}

pub fn run(args: Show, context: &mut Context) -> Result<()> {
    let rules = context.rules()?;
    let labelled = context.card(args.card.as_deref(), &rules)?;
    let outputs = context.outputs(&Exports::default(), args.svg.as_deref())?;
    context.deliver(
        outputs,
        || json::shown(&labelled.game),
        |lang| topics::show::report(lang, &labelled, args.steps),
    )
}
