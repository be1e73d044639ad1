//! `bankroll`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{Exports, any_seed, cards_help, count};
use crate::cli::each_card::each_card;
use crate::cli::help::{examples, help, word};
use crate::cli::progress::with_progress;
use crate::cli::reading::Reading;
use crate::error::{Result, note};
use crate::odds::{Position, solve};
use crate::report::parts::basis::Cards;
use crate::report::{json, topics};
use crate::study::bankroll::{Gambles, MAX_SESSION, Session};
use crate::study::{Label, MAX_BET, MAX_MEDALS};

const DEFAULT_MEDALS: u64 = 1000;
const DEFAULT_BET: u64 = 10;
const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SEED: u64 = 0;

#[derive(Args)]
#[command(about = word(
    "How long your medals last, and how you end up",
    "手持ちのメダルがどれだけもつかを計算します",
))]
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
    #[arg(help = help(
        "The most games to play (default: 1,000)",
        "遊ぶゲーム数の上限（既定: 1,000）",
    ))]
    games: Option<u64>,
    #[arg(long, value_name = "S", value_parser = any_seed())]
    #[arg(help = help(
        "For sessions too large to count exactly (default: 0)",
        "理論値を出せないほど大きい場合のシード（既定: 0）",
    ))]
    seed: Option<u64>,
    #[command(flatten)]
    exports: Exports,
}

/// What the report says of a card.
struct Described {
    label: Label,
    basis: Cards,
}

pub fn run(args: Bankroll, mut reading: Reading<'_>) -> Result<()> {
    let session = Session {
        medals: args.medals.unwrap_or(DEFAULT_MEDALS),
        bet: args.bet.unwrap_or(DEFAULT_BET),
        games: args.games.unwrap_or(DEFAULT_GAMES),
    };
    if session.medals < session.bet {
        reading.context.notes.push(note!(
            LikelySlip,
            "the medals do not cover one bet, so no game is played",
            "メダルが BET に足りないので、1ゲームも遊べません"
        ));
    }
    let rules = reading.rules()?;
    let named = reading.cards(&args.card)?;

    let mut writing = reading.finish();
    let files = writing.report_files(&args.exports, None)?;

    let solved = each_card(writing.context, named, &rules, |card, _| {
        let solution = solve(&Position::start(&card.game))?;
        let wins = Gambles::wins_on(&solution.odds, session);
        let described = Described {
            basis: Cards::one(&card),
            label: card.label,
        };
        Ok((wins, described))
    })?;
    let (wins, cards): (Vec<_>, Vec<Described>) = solved.into_iter().unzip();
    let gambles = Gambles::new(session, wins.iter(), args.seed.unwrap_or(DEFAULT_SEED))?;
    writing.context.flush_notes();
    let (result, course) = with_progress(writing.context.lang, |progress| {
        let result = gambles.play(progress);
        let course = if files.has_room() {
            gambles.course(&result, progress)
        } else {
            Vec::new()
        };
        (result, course)
    });

    let labels: Vec<Label> = cards.iter().map(|card| card.label.clone()).collect();
    let basis = Cards::several(cards.iter().map(|card| (&card.label, card.basis.clone())));
    writing.deliver(
        files,
        || json::line(&result),
        |lang| topics::bankroll::report(lang, &rules, (&labels, &basis), &result, &course),
    )
}
