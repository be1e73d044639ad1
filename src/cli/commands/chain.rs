//! `chain`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::count;
use crate::cli::args::help::{examples, help, word};
use crate::cli::files::{own_name, sheet_of};
use crate::cli::reading::ReadingStage;
use crate::cli::writing::ReportFiles;
use crate::error::Result;
use crate::game::MAX_CELLS;
use crate::game::chain::{Chain, Pair};
use crate::input::{Document, MAX_BYTES, Source, is_card_line, read_field, read_pair};
use crate::report::{json, topics};

const DEFAULT_POP: u64 = 4;

#[derive(Args)]
#[command(about = word(
    "Resolve a falling-pair puzzle's chain, link by link",
    "落ち物パズルの連鎖を1連鎖ずつ再現します",
))]
#[command(after_help = examples(&["chain field.txt --drop RG:3:1 --drop GG:2:0"]))]
pub struct ChainArgs {
    #[arg(help = help(
        "A grid of colours, or - for standard input",
        "色の表のファイル。- は標準入力",
    ))]
    field: PathBuf,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CELLS as u64))]
    #[arg(help = help(
        "The smallest group that goes (default: 4)",
        "消えるのに必要な個数（既定: 4）",
    ))]
    pop: Option<u64>,
    #[arg(long, value_name = "PAIR", value_parser = read_pair)]
    #[arg(help = help(
        "Drop a pair (repeatable): RG:3:1 is the pivot's and second colour, the column, and the \
         turn: the second is 0 above, 1 left, 2 below, 3 right",
        "組を落とします（複数可）。RG:3:1 は、軸と子の色、列、回転（子が 0 上、1 左、2 下、3 右）です",
    ))]
    drop: Vec<Pair>,
}

pub fn run(args: ChainArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    // No setting bears on a chain, but a bad one is refused here as everywhere.
    reading.rules()?;
    let (file, sheet) = sheet_of(&args.field);
    let typed = args.field.to_string_lossy();
    let (document, title) = if is_card_line(&typed) && !file.exists() {
        let line = Source::typed(&typed).named(&typed);
        (Document::Text(line), typed.to_string())
    } else {
        (
            reading.document(&args.field, MAX_BYTES)?,
            own_name(&args.field),
        )
    };
    let (source, of_sheets) = document.only_card(sheet)?;
    reading.context.notes.extend(of_sheets);
    let (field, of_field) = read_field(source)?;
    reading.context.notes.extend(of_field);

    let pop = args.pop.unwrap_or(DEFAULT_POP) as usize;
    let chain = Chain::play(field, &args.drop, pop).map_err(|error| error.within("--drop"))?;
    reading.finish().deliver(
        ReportFiles::default(),
        || json::chain(&chain),
        |lang| topics::chain::report(lang, &title, &chain),
    )
}
