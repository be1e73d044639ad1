//! `replay`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::{Exports, odds_up_help, svg_help};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::error::{Result, error, note};
use crate::game::replay;
use crate::input::read_picks;
use crate::lang::join;
use crate::report::topics::replay::Falls;
use crate::report::{json, topics};

#[derive(Args)]
#[command(about = word("Play one recorded game, lotta by lotta", "入賞番号から1ゲームをロッタごとに再現します"))]
#[command(after_help = examples(&["replay my-card.txt 13,14,1/5,9/2/7/20", "replay my-card.txt 13 14 1 5 9 2 7 20 --html game.html"]))]
#[command(override_usage = "magical-mine replay [OPTIONS] <CARD> <DRAW>...")]
pub struct Replay {
    #[arg(help = help("A card file, a card line, or - for standard input", "カードのファイルか1行形式のカード。- は標準入力"))]
    card: PathBuf,
    #[arg(help = help("The balls, with / between lottas", "入賞番号。ロッタは / で区切ります"))]
    draw: Vec<String>,
    #[arg(long, help = help("Draw each one-row fall", "落下を1段ずつ表示します"))]
    steps: bool,
    #[arg(long, help = help("Draw each fall as the cells that rest, and the crystals' labels", "落下を1段ずつ、静止するマスとクリスタルのラベルで表示します"))]
    grids: bool,
    #[arg(long, value_name = "CHESTS", help = odds_up_help())]
    odds_up: Option<String>,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
}

/// Lottas in place of the file can only mean the sample. A bare number could be a mistyped file, and is left as one.
fn is_draw(path: &Path) -> bool {
    let word = path.to_string_lossy();
    let has_only_numbers =
        word.contains(char::is_numeric) && !word.contains(|c: char| c.is_alphabetic() || c == '.');
    has_only_numbers && !word.chars().all(char::is_numeric) && !path.exists()
}

pub fn run(mut args: Replay, context: &mut Context) -> Result<()> {
    let (rules, is_sample) = (context.rules()?, is_draw(&args.card));
    if is_sample {
        args.draw
            .insert(0, args.card.to_string_lossy().into_owned());
        context.notes.push(note!(
            LikelySlip,
            "no card is named, so the sample is played",
            "カードの指定がないので、サンプルカードを使います"
        ));
    }
    let labelled = context.card((!is_sample).then_some(&args.card), &rules)?;
    let game = &labelled.game;
    let draw = game.draw(&args.draw.join(" "))?;
    if draw.is_empty() {
        return Err(error!(
            Usage,
            "no balls given; expected a draw such as 13,14,1/5,9/2/7/20",
            "入賞番号がありません。13,14,1/5,9/2/7/20 のように指定してください"
        ));
    }
    if !rules.lottas.starts_with(&draw.sizes()) {
        context.notes.push(note!(
            LikelySlip,
            "the lottas are played as typed, with {typed} balls; the setting is {set}",
            "入力どおりロッタを {typed} 個で再現します（設定は {set} 個）",
            typed = join(draw.sizes(), ", "),
            set = join(&rules.lottas, ", ")
        ));
    }
    let picks = read_picks(args.odds_up.as_deref().unwrap_or_default(), game.width());
    let (played, picks) = picks
        .and_then(|picks| Ok((replay(game, &draw, &picks)?, picks)))
        .map_err(|error| error.within("--odds-up"))?;
    let outputs = context.outputs(&args.exports, args.svg.as_deref())?;
    let falls = match (args.grids, args.steps) {
        (true, _) => Falls::Grids,
        (_, true) => Falls::Steps,
        _ => Falls::Skipped,
    };
    context.deliver(
        outputs,
        || json::line(&played),
        |lang| topics::replay::report(lang, &labelled, &played, &picks, falls),
    )
}
