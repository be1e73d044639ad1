//! One card's estimated odds.

use crate::lang::{Lang, tr};
use crate::odds::{Estimate, Simulation};
use crate::report::blocks::{Block, Cell, Chart, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, games, interval, one_in};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::report::parts::odds::{self, Kind};
use crate::study::LabelledCard;

pub fn report(lang: Lang, labelled: &LabelledCard, simulation: &Simulation) -> Report {
    let (mut report, game) = (card::about(lang, &labelled.label), &labelled.game);
    let Simulation {
        odds,
        intervals,
        seed,
        ..
    } = simulation;
    let often = if odds.full_clear == 0.0 {
        format::none_seen(lang).into()
    } else {
        one_in(lang, odds.full_clear)
    };
    let often = often + lang.pick(", ", "、") + &interval(lang, intervals.full_clear);
    report.add(Block::Figures(vec![
        Figure::new(
            format::payout_rate(lang),
            Cell::rate(odds.payout_rate),
            interval(lang, intervals.payout_rate),
        )
        .within(intervals.payout_rate),
        Figure::new(format::full_clear(lang), Cell::rate(odds.full_clear), often)
            .within(intervals.full_clear),
    ]));
    let mut cards = Cards::one(labelled);
    cards
        .caveats
        .extend(simulation.binning_note().map(|note| (None, note)));
    basis::add(&mut report, &game.rules, &cards, &[]);
    let played = games(lang, simulation.games);
    report.text(if simulation.interrupted {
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
    });
    if cards.unnumbered {
        report.text(odds::unnumbered(lang));
    }
    if simulation.course.len() > 1 {
        report.only(FILES, |report| {
            report.heading(lang.pick("Has it converged?", "収束の様子"));
            report.add(Block::Chart(Chart::Convergence(simulation.course.clone())));
        });
        let row = |at: &Estimate| {
            vec![
                Cell::count(at.games),
                Cell::rate(at.payout_rate),
                Cell::rates(lang, at.interval),
            ]
        };
        let head = [
            lang.pick("Games", "試行回数"),
            format::payout_rate(lang),
            format::interval_label(lang),
        ];
        report.only(WORKBOOK, |report| {
            report.add(Block::Table(Table::new(
                &head,
                &[],
                simulation.course.iter().map(row),
            )))
        });
    }
    odds::details(
        &mut report,
        game,
        Drawing::start(game),
        odds,
        Kind::Simulated,
        Vec::new(),
    );
    basis::footer(&mut report, &game.rules);
    report
}
