//! `bankroll`

use clap::Command;

use super::progress::with_progress;
use super::{Context, args};
use crate::error::{Result, note};
use crate::lang::Lang;
use crate::odds::Position;
use crate::report::{bankroll, json};
use crate::study::{MAX_BET, MAX_MEDALS, MAX_SESSION, Session};

pub fn command(lang: Lang) -> Command {
    let about = ["How long your medals last, and how you end up", "手持ちのメダルがどれだけもつかを計算します"];
    args::command(lang, "bankroll", about, &["bankroll my-cards/ --medals 1000 --bet 10 --games 1000"]).args([
        args::cards(lang),
        args::option(lang, "medals", "M", ["Medals at the start (default: 1,000)", "最初のメダル枚数（既定: 1,000）"]),
        args::option(lang, "bet", "B", ["The bet on each game (default: 10)", "1ゲームの BET 枚数（既定: 10）"]),
        args::option(
            lang,
            "games",
            "N",
            ["The most games to play (default: 1,000)", "遊ぶゲーム数の上限（既定: 1,000）"],
        ),
        args::option(
            lang,
            "seed",
            "S",
            ["For sessions too long to count exactly (default: 0)", "理論値を出せないほど長い場合のシード（既定: 0）"],
        ),
        args::html(lang),
    ])
}

pub fn run(context: &mut Context) -> Result<()> {
    let session = Session {
        medals: context.whole("medals", 0..=MAX_MEDALS)?.unwrap_or(1000),
        bet: context.whole("bet", 1..=MAX_BET)?.unwrap_or(10),
        games: context.whole("games", 1..=MAX_SESSION)?.unwrap_or(1000),
    };
    if session.medals < session.bet {
        context.notes.push(note!(
            "the medals do not cover one bet, so no game is played",
            "メダルが BET に足りないので、1ゲームも遊べません"
        ));
    }
    let (seed, rules) = (context.whole("seed", 0..=u64::MAX)?.unwrap_or(0), context.rules()?);
    let cards = context.cards(&rules)?;
    let page = context.output("html")?;
    context.start_threads()?;
    let solved = context.each(cards, |_, card| Ok((Position::start(&card.game).solve()?.odds, card)))?;
    let (odds, cards): (Vec<_>, Vec<_>) = solved.into_iter().unzip();
    let result = with_progress(context.lang, |progress| session.play(&odds, seed, progress))?;
    context.deliver(page, || json::line(&result), |lang| bankroll::report(lang, &cards, &result))
}
