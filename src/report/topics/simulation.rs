//! One card's estimated odds.

use crate::lang::{Lang, tr};
use crate::odds::{Estimate, Means, Simulation};
use crate::report::blocks::{Block, Cell, Chart, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, games};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::report::parts::odds::{self, Method};
use crate::report::rough;
use crate::study::LabelledCard;

pub fn report(
    lang: Lang,
    card: &LabelledCard,
    simulation: &Simulation,
    exact: Option<Means>,
) -> Report {
    let game = &card.game;
    let mut report = card::about(lang, &card.label);
    let method = Method::Simulated {
        games: simulation.games,
    };
    report.add(Block::Figures(figures(lang, simulation, method)));
    // A sentence of its own tells of a card with no numbers.
    let mut cards = Cards {
        unnumbered: false,
        ..Cards::one(card)
    };
    if let Some(note) = simulation.binning_note() {
        cards.caveats.push((None, note));
    }
    basis::add(&mut report, &game.rules, &cards, &[]);
    report.text(scope(lang, simulation));
    if !game.card.is_numbered() {
        odds::add_unnumbered(&mut report);
    }
    if simulation.trace.len() > 1 {
        convergence(&mut report, &simulation.trace, exact);
    }
    let odds = &simulation.odds;
    odds::chances(&mut report, game, Drawing::start(game), odds, method);
    odds::details(&mut report, odds, method, Vec::new());
    basis::footer(&mut report, &game.rules);
    report
}

fn figures(lang: Lang, simulation: &Simulation, method: Method) -> Vec<Figure> {
    let odds = &simulation.odds;
    let intervals = &simulation.intervals;
    let rate = Figure::new(
        format::payout_rate(lang),
        rough::rate(odds.payout_rate, Some(intervals.payout_rate)),
        rough::interval(lang, intervals.payout_rate),
    );
    let often = method.how_often(lang, odds.full_clear);
    let mut clear_detail = rough::interval(lang, intervals.full_clear);
    if !often.is_empty() {
        clear_detail += &tr!(lang, " ({often})", "（{often}）");
    }
    let clear = Figure::new(
        format::full_clear(lang),
        rough::rate(odds.full_clear, Some(intervals.full_clear)),
        clear_detail,
    );
    vec![
        rate.within(intervals.payout_rate),
        clear.within(intervals.full_clear),
    ]
}

/// What the figures are taken over.
fn scope(lang: Lang, simulation: &Simulation) -> String {
    let played = games(lang, simulation.games);
    let seed = simulation.seed;
    if simulation.interrupted {
        tr!(
            lang,
            "INTERRUPTED after {played}, seed {seed}.",
            "【中断】{played}までの結果です（シード {seed}）。"
        )
    } else {
        tr!(
            lang,
            "Simulated: {played}, seed {seed}.",
            "{played}のシミュレーションです（シード {seed}）。"
        )
    }
}

fn convergence(report: &mut Report, trace: &[Estimate], exact: Option<Means>) {
    let lang = report.lang;
    report.only(FILES, |report| {
        report.heading(lang.pick("Has it converged?", "試行回数ごとの推移"));
        report.add(Block::Chart(Chart::Convergence(trace.to_vec(), exact)));
    });
    let row = |estimate: &Estimate| {
        vec![
            Cell::count(estimate.games),
            Cell::rate(estimate.payout_rate),
            Cell::rates(lang, estimate.intervals.payout_rate),
            Cell::chance(estimate.full_clear),
            Cell::rates(lang, estimate.intervals.full_clear),
        ]
    };
    let head = [
        lang.pick("Games", "試行回数"),
        format::payout_rate(lang),
        format::interval_label(lang),
        format::full_clear(lang),
        format::interval_label(lang),
    ];
    let table = Table::new(&head, &[], trace.iter().map(row));
    report.only(WORKBOOK, |report| report.add(Block::Table(table)));
}
