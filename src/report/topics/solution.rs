//! One card's exact odds.

use crate::lang::{Lang, grouped, tr};
use crate::odds::Position;
use crate::report::blocks::{Block, Cell, FILES, Figure, Report, TERMINAL};
use crate::report::drawing::Drawing;
use crate::report::format::{self, counted, games, one_in, worth};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::odds::{self, Kind};
use crate::report::parts::story::Known;
use crate::report::parts::{card, next, stats, what_if};
use crate::study::{LabelledCard, Question, Solved, Variant, WhatIf};

/// `unasked` are the rival readings, for a page to show if the question had no variants of its own.
pub fn report(
    lang: Lang,
    labelled: &LabelledCard,
    (question, position): (&Question, &Position<'_>),
    solved: &Solved,
    unasked: Option<(&[Variant], &[WhatIf])>,
) -> Report {
    let (mut report, game, solution) = (
        card::about(lang, &labelled.label),
        &labelled.game,
        &solved.solution,
    );
    let is_live = !position.balls.is_empty();
    report.add(Block::Figures(figures(lang, question, solved, is_live)));
    basis::add(
        &mut report,
        &game.rules,
        &Cards::one(labelled),
        &question.picks,
    );
    report.text(scope(lang, question, position, solution.draws));

    let standing = &position.standing;
    let marked = standing.board.cells_hit_by(&game.card, &position.begun);
    let raised = Known::of(standing.odds_ups.iter().copied()).chests;
    let drawing = Drawing {
        marked,
        raised,
        ..Drawing::new(game, &standing.board, standing.won)
    };
    if !solved.next.is_empty() {
        next::add(&mut report, &solved.next);
    }
    if is_live {
        let caption = if marked == 0 {
            ""
        } else {
            lang.pick(
                "* goes when the lotta is whole",
                "* はロッタの終わりに消えます",
            )
        };
        report.only(TERMINAL, |report| {
            report.add(Block::Boards(vec![drawing.clone().captioned(caption)]))
        });
    }
    let compared = |(variants, rows)| what_if::table(lang, solved.means(), variants, rows, is_live);
    if !solved.what_if.is_empty() {
        report.table(
            what_if::heading(lang),
            compared((&question.variants, &solved.what_if)),
        );
    }
    let fraction = Some(&solution.payout_rate_exact).filter(|fraction| !fraction.is_empty());
    let fraction = fraction.map(|fraction| {
        vec![
            lang.pick("The exact mean", "期待値の分数表示").into(),
            fraction.into(),
        ]
    });
    odds::details(
        &mut report,
        game,
        drawing,
        &solution.odds,
        if is_live { Kind::Live } else { Kind::Exact },
        Vec::from_iter(fraction),
    );
    if let Some(own) = &solved.stats {
        stats::add(&mut report, own);
    }
    if let Some(unasked) = unasked {
        report.only(FILES, |report| {
            report.table(what_if::heading(lang), compared(unasked))
        });
    }
    basis::footer(&mut report, &game.rules);
    report
}

fn figures(lang: Lang, question: &Question, solved: &Solved, is_live: bool) -> Vec<Figure> {
    let (rate, clear) = (
        solved.solution.odds.payout_rate,
        solved.solution.odds.full_clear,
    );
    let mut figures = vec![if is_live {
        Figure::new(
            format::worth_label(lang),
            Cell::number(rate, worth(lang, rate)),
            lang.pick("the bet, on average", "BETに対する平均の配当"),
        )
    } else {
        Figure::new(format::payout_rate(lang), Cell::rate(rate), "")
    }];
    if let Some((bet, mean)) = question.bet.zip(solved.mean_medals) {
        let detail = tr!(
            lang,
            "on a bet of {bet}, with wins rounded down",
            "BET {bet}、端数は切り捨て",
            bet = counted(lang, bet, "medal", "枚")
        );
        figures.push(Figure::new(
            lang.pick("Mean win", "平均獲得枚数"),
            Cell::decimal(mean, 2),
            detail,
        ));
    }
    let often = if clear == 0.0 {
        format::impossible(lang).into()
    } else {
        one_in(lang, clear)
    };
    figures.push(Figure::new(
        format::full_clear(lang),
        Cell::rate(clear),
        often,
    ));
    if let Some(within) = solved.within {
        let detail = lang.pick(
            "at least once, at that chance a game",
            "この全消し率で1回以上出る確率",
        );
        figures.push(Figure::new(
            &clear_within(lang, within.games),
            Cell::rate(within.full_clear),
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
    let (game, drawn, draws) = (position.game, question.balls(), grouped(draws));
    match (drawn.is_empty(), game.card.is_numbered()) {
        // Its wheel has a pocket for each cell, so its count of draws is not the machine's.
        (true, false) => odds::unnumbered(lang).into(),
        (false, false) => tr!(
            lang,
            "After the cells {drawn}, counted in reading order, on average over every way of placing the numbers.",
            "左上から数えて {drawn} のマスがHITした時点での、番号の配置すべての平均です。"
        ),
        (true, true) if game.rules.pocket_weights.is_some() => {
            tr!(
                lang,
                "Worked out over all {draws} draws, by the pockets' weights.",
                "入賞番号の全{draws}通りを、ポケットの重みを付けて計算した値です。"
            )
        }
        (true, true) => tr!(
            lang,
            "Exact, over all {draws} draws.",
            "入賞番号の全{draws}通りから求めた理論値です。"
        ),
        (false, true) if position.is_over() => {
            tr!(
                lang,
                "After {drawn}, the game is over.",
                "入賞番号 {drawn} でゲーム終了です。"
            )
        }
        (false, true) => {
            tr!(
                lang,
                "After {drawn}, over the {draws} ways for the rest to land.",
                "入賞番号 {drawn} の時点の理論値です（残り{draws}通り）。"
            )
        }
    }
}
