//! `replay`

use clap::Command;

use super::{Context, args};
use crate::error::{Result, error, note};
use crate::input::{Subject, read_chests, read_draw};
use crate::lang::{Lang, join};
use crate::report::{json, replay};

pub fn command(lang: Lang) -> Command {
    let about = ["Play one recorded game, lotta by lotta", "入賞番号から1ゲームをロッタごとに再現します"];
    let examples = ["replay my-card.txt 13,14,1/5,9/2/7/20", "replay my-card.txt 13 14 1 5 9 2 7 20 --html game.html"];
    args::command(lang, "replay", about, &examples)
        .override_usage("magical-mine replay [OPTIONS] <CARD> <DRAW>...")
        .args([
            args::file(lang, "CARD", ["A card file, or - for standard input", "カードのファイル。- は標準入力"])
                .required(true),
            args::positional(lang, "DRAW", ["The balls, with / between lottas", "入賞番号。ロッタは / で区切ります"])
                .num_args(1..)
                .allow_negative_numbers(true),
            args::flag(lang, "steps", ["Draw each one-row fall", "落下を1段ずつ表示します"]),
            args::odds_up(lang),
            args::html(lang),
        ])
}

pub fn run(context: &mut Context) -> Result<()> {
    let (rules, mut typed) = (context.rules()?, context.all::<String>("DRAW").join(" "));
    // Lottas in place of the file can only mean the sample. A bare number could be a mistyped file, and is left as one.
    let first = context.path("CARD").filter(|path| !path.exists()).map(|path| path.to_string_lossy().into_owned());
    let is_draw = |word: &String| {
        word.chars().any(char::is_numeric)
            && !word.chars().any(|c| c.is_alphabetic() || c == '.')
            && !word.chars().all(char::is_numeric)
    };
    let subject = match first.filter(is_draw) {
        Some(first) => {
            typed = format!("{first} {typed}");
            context.notes.push(note!(
                "no card is named, so the sample is played",
                "カードの指定がないので、サンプルカードを使います"
            ));
            Subject::open(None, &rules, &mut context.notes)?
        }
        None => context.card(&rules)?,
    };
    let game = &subject.game;
    let draw = read_draw(&typed, game)?;
    if draw.lottas().is_empty() {
        return Err(error!(
            "no balls given; expected a draw such as 13,14,1/5,9/2/7/20",
            "入賞番号がありません。13,14,1/5,9/2/7/20 のように指定してください"
        ));
    }
    if !rules.lottas.starts_with(&draw.sizes()) {
        context.notes.push(note!(
            "the lottas are played as typed, with {typed} balls; the setting is {set}",
            "入力どおりロッタを {typed} 個で再現します（設定は {set} 個）",
            typed = join(draw.sizes(), ", "),
            set = join(&rules.lottas, ", ")
        ));
    }
    let picks = context.read("odds-up", |typed| read_chests(typed, game.width()))?.unwrap_or_default();
    let played = game.replay_draw(&draw, &picks).map_err(|error| error.within("--odds-up"))?;
    let (page, steps) = (context.output("html")?, context.flag("steps"));
    context.deliver(page, || json::line(&played), |lang| replay::report(lang, &subject, &played, steps))
}
