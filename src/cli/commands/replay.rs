//! `replay`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::{Exports, odds_up_help, svg_help};
use crate::cli::help::{examples, help, word};
use crate::cli::reading::ReadingStage;
use crate::cli::typed::looks_like_balls;
use crate::error::{Error, Note, Result, error, note};
use crate::game::{Draw, Game, replay};
use crate::input::read_picks;
use crate::lang::join;
use crate::report::topics::replay::Falls;
use crate::report::{json, topics};

#[derive(Args)]
#[command(about = word(
    "Play one recorded game, lotta by lotta",
    "入賞番号から1ゲームをロッタごとに再現します",
))]
#[command(after_help = examples(&[
    "replay my-card.txt 13,14,1/5,9/2/7/20",
    "replay my-card.txt 13 14 1 5 9 2 7 20 --html game.html",
]))]
#[command(override_usage = "magical-mine replay [OPTIONS] <CARD> <DRAW>...")]
pub struct Replay {
    #[arg(help = help(
        "A card file, a card line, or - for standard input",
        "カードのファイルか1行形式のカード。- は標準入力",
    ))]
    card: PathBuf,
    #[arg(help = help("The balls, with / between lottas", "入賞番号。ロッタは / で区切ります"))]
    draw: Vec<String>,
    #[arg(long, help = help("Draw each one-row fall", "落下を1段ずつ表示します"))]
    steps: bool,
    #[arg(long)]
    #[arg(help = help(
        "Draw each one-row fall as numbers: which cells stay, and which crystal is where",
        "落下を1段ずつ、止まっているマスとクリスタルの通し番号で表示します",
    ))]
    grids: bool,
    #[arg(long, value_name = "CHESTS", help = odds_up_help())]
    odds_up: Option<String>,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
}

impl Replay {
    fn falls(&self) -> Falls {
        if self.grids {
            Falls::Grids
        } else if self.steps {
            Falls::Steps
        } else {
            Falls::Skipped
        }
    }
}

pub fn run(mut args: Replay, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    let card = if is_draw(&args.card) {
        args.draw
            .insert(0, args.card.to_string_lossy().into_owned());
        reading.context.notes.push(note!(
            LikelySlip,
            "no card is named, so the sample is played",
            "カードの指定がないので、サンプルカードを使います"
        ));
        reading.card(None, &rules)?
    } else {
        reading.card(Some(&args.card), &rules)?
    };
    let game = &card.game;
    let draw = draw_of(game, &args.draw.join(" "), &mut reading.context.notes)?;
    let in_odds_up = |error: Error| error.within("--odds-up");
    let typed_picks = args.odds_up.as_deref().unwrap_or_default();
    let picks = read_picks(typed_picks, game.width()).map_err(in_odds_up)?;
    let played = replay(game, &draw, &picks).map_err(in_odds_up)?;

    let mut writing = reading.finish();
    let files = writing.report_files(&args.exports, args.svg.as_deref())?;
    writing.deliver(
        files,
        || json::line(&played),
        |lang| topics::replay::report(lang, &card, &played, &picks, args.falls()),
    )
}

/// Whether lottas stand where the card should. A bare number could be a mistyped file's name, so
/// it is not taken for a draw.
fn is_draw(argument: &Path) -> bool {
    let is_bare_number = argument.to_string_lossy().chars().all(char::is_numeric);
    looks_like_balls(argument) && !is_bare_number
}

fn draw_of(game: &Game, typed: &str, notes: &mut Vec<Note>) -> Result<Draw> {
    let draw = game.draw(typed)?;
    if draw.is_empty() {
        return Err(error!(
            Usage,
            "no balls given; expected a draw such as 13,14,1/5,9/2/7/20",
            "入賞番号がありません。13,14,1/5,9/2/7/20 のように指定してください"
        ));
    }
    if !game.rules.lottas.starts_with(&draw.sizes()) {
        notes.push(note!(
            LikelySlip,
            "the lottas are played as typed, with {typed} balls; the setting is {set}",
            "入力どおりロッタを {typed} 個で再現します（設定は {set} 個）",
            typed = join(draw.sizes(), ", "),
            set = join(&game.rules.lottas, ", ")
        ));
    }
    Ok(draw)
}
