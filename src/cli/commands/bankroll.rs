//! `bankroll`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{Exports, any_seed, cards_help, count};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::cli::progress::with_progress;
use crate::error::{Result, note};
use crate::odds::{Position, solve};
use crate::report::parts::basis::Cards;
use crate::report::{json, topics};
use crate::study::bankroll::{Gambles, MAX_SESSION, Session};
use crate::study::{Label, MAX_BET, MAX_MEDALS};

#[derive(Args)]
#[command(about = word("How long your medals last, and how you end up", "手持ちのメダルがどれだけもつかを計算します"))]
#[command(after_help = examples(&["bankroll my-cards/ --medals 1000 --bet 10 --games 1000"]))]
pub struct Bankroll {
    #[arg(help = cards_help())]
    card: Vec<PathBuf>,
    #[arg(long, value_name = "M", value_parser = count(0..=MAX_MEDALS))]
    #[arg(help = help("Medals at the start (default: 1,000)", "最初のメダル枚数（既定: 1,000）"))]
    medals: Option<u64>,
    #[arg(long, value_name = "B", value_parser = count(1..=MAX_BET))]
    #[arg(help = help("The bet on each game (default: 10)", "1ゲームの BET 枚数（既定: 10）"))]
    bet: Option<u64>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_SESSION))]
    #[arg(help = help("The most games to play (default: 1,000)", "遊ぶゲーム数の上限（既定: 1,000）"))]
    games: Option<u64>,
    #[arg(long, value_name = "S", value_parser = any_seed())]
    #[arg(help = help("For sessions too large to count exactly (default: 0)", "理論値を出せないほど大きい場合のシード（既定: 0）"))]
    seed: Option<u64>,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(args: Bankroll, context: &mut Context) -> Result<()> {
    let session = Session {
        medals: args.medals.unwrap_or(1000),
        bet: args.bet.unwrap_or(10),
        games: args.games.unwrap_or(1000),
    };
    if session.medals < session.bet {
        context.notes.push(note!(
            LikelySlip,
            "the medals do not cover one bet, so no game is played",
            "メダルが BET に足りないので、1ゲームも遊べません"
        ));
    }
    let (rules, named) = (context.rules()?, context.cards(&args.card)?);
    let outputs = context.outputs(&args.exports, None)?;
    let solved = context.each_card(named, &rules, |card, _| {
        Ok((
            Gambles::wins_on(&solve(&Position::start(&card.game))?.odds, session),
            Cards::one(&card),
            card.label,
        ))
    })?;
    let gambles = Gambles::new(
        session,
        solved.iter().map(|(wins, ..)| wins),
        args.seed.unwrap_or(0),
    )?;
    context.flush_notes();
    let (result, course) = with_progress(context.lang, |progress| {
        let result = gambles.play(progress);
        let course = if outputs.has_room() {
            gambles.course(&result, progress)
        } else {
            Vec::new()
        };
        (result, course)
    });
    let labels: Vec<Label> = solved.iter().map(|(.., label)| label.clone()).collect();
    let cards = Cards::several(
        solved
            .iter()
            .map(|(_, cards, label)| (label, cards.clone())),
    );
    context.deliver(
        outputs,
        || json::line(&result),
        |lang| topics::bankroll::report(lang, &rules, (&labels, &cards), &result, &course),
    )
}
