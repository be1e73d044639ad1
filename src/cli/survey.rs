//! `survey`

use clap::Command;

use super::progress::with_progress;
use super::{Context, args, generate};
use crate::error::{Result, note};
use crate::input::Subject;
use crate::lang::Lang;
use crate::odds::Position;
use crate::report::{csv, json, survey};
use crate::study::{MAX_CARDS, Survey};

pub fn command(lang: Lang) -> Command {
    let about = ["Exact odds over many generated cards", "ランダムなカードを多数作り、理論値を集計します"];
    args::command(lang, "survey", about, &["survey --cards 10000 --seed 1", "survey --rank my-card.txt"])
        .arg(args::option(lang, "cards", "N", ["Cards to solve (default: 1,000)", "調べる枚数（既定: 1,000）"]))
        .arg(args::path(
            lang,
            "rank",
            "CARD",
            ["Say where this card stands among them", "このカードがどのくらい上位かを表示します"],
        ))
        .args(generate::dealer_args(lang))
        .args([args::csv(lang), args::html(lang)])
}

pub fn run(context: &mut Context) -> Result<()> {
    let (cards, rules) = (context.whole("cards", 1..=MAX_CARDS)?.unwrap_or(1000), context.rules()?);
    let dealer = generate::dealer(context, &rules)?;
    let own = context.input("rank").map(|path| Subject::open(Some(&path), &rules, &mut context.notes)).transpose()?;
    let (table, page) = (context.output("csv")?, context.output("html")?);
    let rate = |card: &Subject| {
        Position::start(&card.game).means().map(|means| means.payout_rate).map_err(|error| error.within(card.origin()))
    };
    let ranked = own.as_ref().zip(own.as_ref().map(rate).transpose()?);
    if let Some(card) = own.as_ref().filter(|card| card.game.card.colour_count() != dealer.colours) {
        let note = note!(
            "this card has {own} colours, but is ranked among cards of {dealt}; see --colours",
            "このカードは{own}色ですが、{dealt}色のカードと比べます（--colours で変更できます）",
            own = card.game.card.colour_count(),
            dealt = dealer.colours
        );
        context.notes.push(note.within(card.origin()));
    }
    context.start_threads()?;
    let result = with_progress(context.lang, |progress| Survey::run(&dealer, &rules, cards, progress))?;
    if let Some(table) = table {
        context.save(table, |out| csv::survey(out, &result))?;
    }
    context.deliver(
        page,
        || json::survey(&result, ranked.map(|(_, rate)| result.rank(rate))),
        |lang| survey::report(lang, &dealer, &rules, &result, ranked),
    )
}
