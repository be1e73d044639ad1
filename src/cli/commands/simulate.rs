//! `simulate`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::help::{examples, help, word};
use crate::cli::args::{Exports, any_seed, card_help, count, seed_help};
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::console::INTERRUPTED;
use crate::cli::terminal::interrupt::stop_flag;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Result, note};
use crate::input::fraction;
use crate::odds::{MAX_GAMES, Plan, Position, means};
use crate::report::{json, topics};

const DEFAULT_GAMES: u64 = 10_000_000;

#[derive(Args)]
#[command(about = word(
    "Estimate a card's odds by playing random games",
    "シミュレーションでペイアウト率と全消し率を推定します",
))]
#[command(after_help = examples(&[
    "simulate my-card.txt --games 1e9 --seed 1",
    "simulate --precision 0.001",
]))]
pub struct SimulateArgs {
    #[arg(help = card_help())]
    card: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_GAMES))]
    #[arg(help = help(
        "Games to play, as 10_000 or 1e9 (default: 1e7)",
        "試行回数。10_000 や 1e9 も可（既定: 1000万）",
    ))]
    games: Option<u64>,
    #[arg(long, value_name = "P", value_parser = fraction)]
    #[arg(help = help(
        "Stop once the payout rate's 95% interval is within +/- this; --games is then the most to \
         play",
        "ペイアウト率の95%信頼区間がこの誤差に収まるまで試行します。--games は上限になります",
    ))]
    precision: Option<f64>,
    #[arg(long, value_name = "S", value_parser = any_seed(), help = seed_help())]
    seed: Option<u64>,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Also draw how the estimates converge", "推定値が収束する様子を画像（SVG）にも保存します"))]
    svg: Option<PathBuf>,
}

impl SimulateArgs {
    /// The most games to play. `--precision` alone sets no limit.
    fn most_games(&self) -> Option<u64> {
        match self.precision {
            Some(_) => self.games,
            None => Some(self.games.unwrap_or(DEFAULT_GAMES)),
        }
    }
}

pub fn run(args: SimulateArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let seed = reading.context.seed(args.seed);
    let rules = reading.rules()?;
    let card = reading.card(args.card.as_deref(), &rules)?;

    let mut writing = reading.finish();
    let files = writing.report_files(&args.exports, args.svg.as_deref())?;
    let has_charts = files.html.is_some() || files.svg.is_some();

    let context = &mut *writing.context;
    let prints_json = context.json;
    context.start_threads()?;
    let stop = stop_flag();
    let outcome = with_progress(context.lang, |progress| {
        let plan = Plan {
            games: args.most_games(),
            seed,
            precision: args.precision,
            keeps_trace: prints_json || has_charts || files.has_room(),
            stop,
            progress,
        };
        plan.run(&card.game)
    });
    let result = outcome.map_err(|error| error.within("--precision"))?;

    context.notes.extend(result.binning_note());
    if result.interrupted {
        context.exit = INTERRUPTED;
        context.repeat.add("--games", result.games);
        context.notes.push(note!(
            Incomplete,
            "interrupted; the report covers the games finished so far",
            "中断しました。ここまでの結果を表示します"
        ));
    } else if args
        .precision
        .is_some_and(|precision| result.reach() > precision)
    {
        context.notes.push(note!(
            Incomplete,
            "--games ran out before --precision was reached; raise --games for a closer estimate",
            "--precision の精度に届く前に --games の回数に達しました。\
             精度を上げるには --games を増やしてください"
        ));
    }
    // A card that is too large to solve has no exact lines.
    let exact = has_charts.then(|| means(&Position::start(&card.game)).ok());
    writing.deliver(
        files,
        || json::line(&result),
        |lang| topics::simulation::report(lang, &card, &result, exact.flatten()),
    )
}
