//! One card's estimated odds.

use crate::lang::{Lang, tr};
use crate::odds::{Estimate, Simulation};
use crate::report::blocks::{Block, Cell, Chart, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, games, interval};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::report::parts::odds::{self, Kind};
use crate::study::LabelledCard;

pub fn report(lang: Lang, card: &LabelledCard, simulation: &Simulation) -> Report {
    let game = &card.game;
    let mut report = card::about(lang, &card.label);
    report.add(Block::Figures(figures(lang, simulation)));
    let mut cards = Cards::one(card);
    if let Some(note) = simulation.binning_note() {
        cards.caveats.push((None, note));
    }
    basis::add(&mut report, &game.rules, &cards, &[]);
    report.text(scope(lang, simulation));
    if cards.unnumbered {
        report.text(odds::unnumbered(lang));
    }
    if simulation.course.len() > 1 {
        convergence(&mut report, &simulation.course);
    }
    odds::details(
        &mut report,
        game,
        Drawing::start(game),
        &simulation.odds,
        Kind::Simulated,
        Vec::new(),
    );
    basis::footer(&mut report, &game.rules);
    report
}

fn figures(lang: Lang, simulation: &Simulation) -> Vec<Figure> {
    let odds = &simulation.odds;
    let intervals = &simulation.intervals;
    let rate_detail = interval(lang, intervals.payout_rate);
    let rate = Figure::new(
        format::payout_rate(lang),
        Cell::rate(odds.payout_rate),
        rate_detail,
    );
    let often = Kind::Simulated.how_often(lang, odds.full_clear);
    let clear_detail = often + lang.pick(", ", "、") + &interval(lang, intervals.full_clear);
    let clear = Figure::new(
        format::full_clear(lang),
        Cell::rate(odds.full_clear),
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
            "【中断】試行回数 {played} までの結果です（シード {seed}）。"
        )
    } else {
        tr!(
            lang,
            "Simulated: {played}, seed {seed}.",
            "試行回数 {played}のシミュレーションです（シード {seed}）。"
        )
    }
}

fn convergence(report: &mut Report, course: &[Estimate]) {
    let lang = report.lang;
    report.only(FILES, |report| {
        report.heading(lang.pick("Has it converged?", "収束の様子"));
        report.add(Block::Chart(Chart::Convergence(course.to_vec())));
    });
    let row = |estimate: &Estimate| {
        vec![
            Cell::count(estimate.games),
            Cell::rate(estimate.payout_rate),
            Cell::rates(lang, estimate.interval),
        ]
    };
    let head = [
        lang.pick("Games", "試行回数"),
        format::payout_rate(lang),
        format::interval_label(lang),
    ];
    let table = Table::new(&head, &[], course.iter().map(row));
    report.only(WORKBOOK, |report| report.add(Block::Table(table)));
}
