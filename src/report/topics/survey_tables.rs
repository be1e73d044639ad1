//! The tables of a survey's report.

use crate::error::Result;
use crate::game::{Game, Rules};
use crate::lang::tr;
use crate::odds::Interval;
use crate::report::blocks::{Block, Cell, Report, Table, Value};
use crate::report::drawing::Drawing;
use crate::report::format::{self, range};
use crate::study::{Extreme, Survey};

/// `own_rate` is the payout rate of the user's card, whose bin is marked.
pub fn histogram(report: &mut Report, survey: &Survey, own_rate: Option<f64>) {
    let lang = report.lang;
    let edge = |rate: f64| format!("{}%", (rate * 1e3).round() / 10.0);
    let your_card = lang.pick("<- your card", "← 指定したカード");
    let mut rows = Vec::new();
    for bin in &survey.histogram {
        let from = edge(bin.from);
        let text = match bin.to {
            Some(to) => range(lang, &from, &edge(to)),
            None => tr!(lang, "{from} or more", "{from}以上"),
        };
        let low = bin.from;
        let high = bin.to.unwrap_or(f64::INFINITY);
        let value = Value::Rates(Interval { low, high });
        let mut row = vec![Cell { text, value }, Cell::count(bin.cards)];
        if let Some(rate) = own_rate {
            let is_in_bin = (low..high).contains(&rate);
            row.push(Cell::from(if is_in_bin { your_card } else { "" }));
        }
        rows.push(row);
    }
    let mut head = vec![format::payout_rate(lang), lang.pick("Cards", "枚数")];
    if own_rate.is_some() {
        head.push("");
    }
    let heading = lang.pick("Cards by payout rate", "ペイアウト率の分布");
    report.table(heading, Table::new(&head, &[2], rows).with_bars(1));
}

pub fn percentiles(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let rows = survey.percentiles.iter().map(|row| {
        vec![
            Cell::percentile(row.percentile),
            Cell::rate(row.means.payout_rate),
            Cell::rate(row.means.full_clear),
        ]
    });
    let head = [
        lang.pick("From the bottom", "下から"),
        format::payout_rate(lang),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("Percentiles", "パーセンタイル"),
        Table::new(&head, &[], rows),
    );
}
pub fn by_crystals(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let rows = survey.by_crystals.iter().map(|row| {
        let means = row.average.means;
        let ends = match row.average.intervals {
            Some(both) => Cell::rates(lang, both.payout_rate),
            None => "-".into(),
        };
        vec![
            Cell::count(row.crystals),
            Cell::count(row.average.cards),
            Cell::rate(means.payout_rate),
            ends,
            Cell::rate(means.full_clear),
        ]
    });
    let head = [
        lang.pick("Crystals", "個数"),
        lang.pick("Cards", "枚数"),
        format::payout_rate(lang),
        format::interval_label(lang),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("By crystal count", "クリスタルの個数別"),
        Table::new(&head, &[], rows),
    );
}
/// The best or the worst card that was found.
pub fn extreme(report: &mut Report, heading: &str, extreme: &Extreme, rules: &Rules) -> Result<()> {
    let lang = report.lang;
    let head = [
        lang.pick("Card", "カード"),
        format::payout_rate(lang),
        format::full_clear(lang),
    ];
    let row = vec![
        Cell::count(extreme.index),
        Cell::rate(extreme.means.payout_rate),
        Cell::rate(extreme.means.full_clear),
    ];
    report.table(heading, Table::new(&head, &[], [row]));
    let game = Game::new(&extreme.card, rules)?;
    report.add(Block::Boards(vec![Drawing::start(&game)]));
    if let Some(line) = &extreme.line {
        report.aside(lang.pick(
            "Save this line as a card, or give it in place of one:",
            "次の1行は、ファイルに保存しても、そのまま指定してもカードとして使えます。",
        ));
        report.add(Block::Verbatim(line.clone()));
    }
    Ok(())
}

pub fn every_card(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let cards = (1u64..).zip(&survey.dealt).take(Report::MOST_ROWS);
    let rows = cards.map(|(index, card)| {
        vec![
            Cell::count(index),
            Cell::count(card.crystals),
            Cell::rate(card.means.payout_rate),
            Cell::rate(card.means.full_clear),
        ]
    });
    let head = [
        lang.pick("Card", "カード"),
        lang.pick("Crystals", "クリスタル"),
        format::payout_rate(lang),
        format::full_clear(lang),
    ];
    let heading = lang.pick("Cards", "すべてのカード");
    report.table(heading, Table::new(&head, &[], rows));
}
