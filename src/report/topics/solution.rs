//! One card's exact odds.

use crate::game::Game;
use crate::lang::{Lang, grouped, tr};
use crate::odds::Position;
use crate::report::blocks::{Block, Cell, FILES, Figure, Report, TERMINAL};
use crate::report::drawing::Drawing;
use crate::report::format::{self, counted, games, one_in};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::odds::{self, Method};
use crate::report::parts::story::KnownOddsUps;
use crate::report::parts::{card, next, stats, what_if, why};
use crate::study::{LabelledCard, Question, Solved, Variant, WhatIf};

/// `unasked` are the rival readings, for a page to show if the question had no variants of its own.
pub fn report(
    lang: Lang,
    card: &LabelledCard,
    (question, position): (&Question, &Position<'_>),
    solved: &Solved,
    unasked: Option<(&[Variant], &[WhatIf])>,
) -> Report {
    let game = &card.game;
    let solution = &solved.solution;
    let method = Method::exact(!position.balls.is_empty());
    let mut report = card::about(lang, &card.label);
    report.add(Block::Figures(figures(lang, question, solved, method)));
    // The scope tells of a card with no numbers.
    let cards = Cards {
        unnumbered: false,
        ..Cards::one(card)
    };
    basis::add(&mut report, &game.rules, &cards, &question.picks);
    if method == Method::Exact && !game.card.is_numbered() {
        odds::add_unnumbered(&mut report);
    } else {
        report.text(scope(lang, question, position, solution.draws));
    }
    // What was asked for takes the room of the usual board or tables.
    let asks_more = !solved.what_if.is_empty() || solved.stats.is_some() || solved.why.is_some();
    let has_room = solved.next.is_empty() && !asks_more;

    if let Some(why) = &solved.why {
        why::add(&mut report, position, why, &solution.odds.sources);
    }
    if !solved.next.is_empty() {
        report.details_unless(solved.why.is_none() || question.next, |report| {
            next::add(report, &solved.next)
        });
    }
    let drawing = drawing(game, position);
    if method == Method::Live {
        report.details_unless(has_room, |report| {
            report.only(TERMINAL, |report| live_board(report, drawing.clone()))
        });
    }
    let compare = |report: &mut Report, variants: &[Variant], results: &[WhatIf]| {
        let table = what_if::table(lang, solved.means(), variants, results, method);
        report.table(what_if::heading(lang), table);
    };
    if !solved.what_if.is_empty() {
        compare(&mut report, &question.variants, &solved.what_if);
    }
    report.details_unless(has_room && method == Method::Exact, |report| {
        odds::chances(report, game, drawing, &solution.odds, method)
    });
    let mut more = Vec::new();
    if !solution.payout_rate_exact.is_empty() {
        let label = lang.pick("The exact mean", "期待値（分数）");
        more.push(vec![label.into(), Cell::from(&solution.payout_rate_exact)]);
    }
    odds::details(&mut report, &solution.odds, method, more);
    if let Some(stats) = &solved.stats {
        stats::add(&mut report, stats);
    }
    if let Some((variants, results)) = unasked {
        report.only(FILES, |report| compare(report, variants, results));
    }
    basis::footer(&mut report, &game.rules);
    report
}

/// The board now, with a mark on the cells that an unfinished lotta has hit.
fn drawing(game: &Game, position: &Position<'_>) -> Drawing {
    let standing = &position.standing;
    Drawing {
        marked: standing.board.cells_hit_by(&game.card, &position.begun),
        raised: KnownOddsUps::of(standing.odds_ups.iter().copied()).chests,
        ..Drawing::new(game, &standing.board, standing.won)
    }
}

fn live_board(report: &mut Report, mut drawing: Drawing) {
    let lang = report.lang;
    if drawing.marked != 0 {
        drawing.caption = tr!(
            lang,
            "* goes when this lotta ends",
            "* はロッタの終わりに消えます"
        );
    }
    report.add(Block::Boards(vec![drawing]));
}

fn figures(lang: Lang, question: &Question, solved: &Solved, method: Method) -> Vec<Figure> {
    let odds = &solved.solution.odds;
    let detail = if method == Method::Live {
        lang.pick("the bet, on average", "BETに対する平均の配当")
    } else {
        ""
    };
    let mean = method.mean(lang, odds.payout_rate);
    let mut figures = vec![Figure::new(method.mean_label(lang), mean, detail)];
    if let Some((bet, mean)) = question.bet.zip(solved.mean_medals) {
        let detail = tr!(
            lang,
            "on a bet of {bet}, with wins rounded down",
            "BET {bet}、端数は切り捨て",
            bet = counted(lang, bet, "medal", "枚")
        );
        figures.push(Figure::new(
            lang.pick("Mean win", "平均WIN"),
            Cell::decimal(mean, 2),
            detail,
        ));
    }
    let clear = odds.full_clear;
    let often = if clear == 0.0 {
        format::impossible(lang).into()
    } else {
        one_in(lang, clear)
    };
    figures.push(Figure::new(
        format::full_clear(lang),
        Cell::chance(clear),
        often,
    ));
    if let Some(within) = solved.within {
        let detail = lang.pick(
            "at least once, on cards like this",
            "同じカードで続けて、1回以上出る確率",
        );
        figures.push(Figure::new(
            &clear_within(lang, within.games),
            Cell::chance(within.full_clear),
            detail,
        ));
    }
    figures
}

pub(super) fn clear_within(lang: Lang, count: u64) -> String {
    tr!(
        lang,
        "Full clear in {games}",
        "{games}以内の全消し",
        games = games(lang, count)
    )
}

/// What the figures are taken over.
fn scope(lang: Lang, question: &Question, position: &Position<'_>, draws: u64) -> String {
    let game = position.game;
    let drawn = question.balls();
    let draws = grouped(draws);
    if !game.card.is_numbered() {
        // Such a card is solved on a wheel with a pocket for each cell, so its count of draws is
        // not the machine's and is not shown.
        return tr!(
            lang,
            "The card has no numbers, so {drawn} are cells, counted from the top left. This is \
             the average over every way of scattering the other numbers.",
            "番号のないカードなので、{drawn} は左上から数えたマスです。残りの番号をばらばらに置いたときの平均です。"
        );
    }
    if drawn.is_empty() && game.rules.pocket_weights.is_some() {
        tr!(
            lang,
            "Worked out over all {draws} draws, by the pockets' weights.",
            "入賞番号の全{draws}通りを、ポケットの重みを付けて計算した値です。"
        )
    } else if drawn.is_empty() {
        tr!(
            lang,
            "Exact, over all {draws} draws.",
            "入賞番号の全{draws}通りから求めた理論値です。"
        )
    } else if position.is_over() {
        tr!(
            lang,
            "After {drawn}, the game is over.",
            "入賞番号 {drawn} でゲーム終了です。"
        )
    } else {
        tr!(
            lang,
            "After {drawn}. Exact, over the {draws} ways for the rest to land.",
            "入賞番号 {drawn} の時点の理論値です（残り{draws}通り）。"
        )
    }
}
