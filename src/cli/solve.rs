//! `solve`

use clap::Command;

use super::{Context, args};
use crate::error::{Result, note};
use crate::input::{Subject, read_chests, read_draw};
use crate::lang::Lang;
use crate::odds::{MAX_GAMES, Position};
use crate::report::solution::{self, Solved};
use crate::report::{csv, json};
use crate::study::{Live, what_if};

pub fn command(lang: Lang) -> Command {
    let about = ["Exact odds of a card, or a ranking of several", "ペイアウト率と全消し率の理論値。複数なら順位表"];
    let examples = [
        "solve my-card.txt --what-if --html card.html",
        "solve my-card.txt --drawn 13,14,1/5,9",
        "solve my-cards/ --csv ranking.csv",
    ];
    args::command(lang, "solve", about, &examples).args([
        args::cards(lang),
        args::option(
            lang,
            "drawn",
            "DRAW",
            ["Whole lottas already seen: 13,14,1/5,9", "ここまでの入賞番号（ロッタ単位）。例: 13,14,1/5,9"],
        ),
        args::odds_up(lang).requires("drawn").conflicts_with("what-if"),
        args::flag(
            lang,
            "what-if",
            ["Also try each other reading of each assumed rule", "仮定したルールが違っていた場合も計算します"],
        ),
        args::option(
            lang,
            "within",
            "N",
            ["Add the chance of a full clear in N games", "N ゲーム以内に全消しする確率も表示します"],
        ),
        args::csv(lang),
        args::html(lang),
    ])
}

pub fn run(context: &mut Context) -> Result<()> {
    let (within, rules) = (context.whole("within", 1..=MAX_GAMES)?, context.rules()?);
    let cards = context.cards(&rules)?;
    let (table, page) = (context.output("csv")?, context.output("html")?);
    let (is_batch, asked) = (cards.len() > 1 || context.has_folder(), context.flag("what-if"));
    let mut ranked = context.each(cards, |context, card| solve(context, card, within))?;
    ranked.sort_by(|a, b| b.solution.odds.payout_rate.total_cmp(&a.solution.odds.payout_rate));
    let json: String = if context.flag("json") { ranked.iter().map(json::solved).collect() } else { String::new() };

    // A card's page always has the what-if table. Known picks may not be possible under other rules, so they rule it out.
    if let [solved] = &mut ranked[..]
        && page.is_some()
        && !(is_batch || asked)
        && context.all::<String>("odds-up").is_empty()
    {
        let drawn = solved.live.as_ref().map(|live| live.drawn.clone()).unwrap_or_default();
        solved.what_if = what_if(&solved.subject.game, &drawn).ok();
        if solved.what_if.is_none() {
            context.notes.push(note!(
                "the card is too large for the page's what-if table",
                "カードが大きすぎるため、ページに仮定ごとの比較は載せていません"
            ));
        }
    }
    if let Some(table) = table {
        context.save(table, |out| csv::ranking(out, &ranked))?;
    }
    context.deliver(
        page,
        || json,
        |lang| if is_batch { solution::ranking(lang, &ranked) } else { solution::report(lang, &ranked[0], asked) },
    )
}

fn solve(context: &Context, subject: Subject, within: Option<u64>) -> Result<Solved> {
    let game = &subject.game;
    let whole_lottas =
        |typed: &str| read_draw(typed, game).and_then(|draw| Position::after(game, &draw, &[]).map(|_| draw));
    let drawn = context.read("drawn", whole_lottas)?.unwrap_or_default();
    let possible = |typed: &str| {
        read_chests(typed, game.width()).and_then(|picks| game.replay_draw(&drawn, &picks).map(|_| picks))
    };
    let picks = context.read("odds-up", possible)?.unwrap_or_default();
    let solution = Position::after(game, &drawn, &picks)?.solve()?;
    let is_live = !drawn.lottas().is_empty() || game.rules.lottas[0] == 1;
    Ok(Solved {
        live: is_live.then(|| Live::new(game, &drawn, &picks)).transpose()?,
        what_if: context.flag("what-if").then(|| what_if(game, &drawn)).transpose()?,
        within: within.map(|games| (games, solution.odds.full_clear_within(games))),
        solution,
        subject,
    })
}
