//! The tables of a survey's report.

use crate::error::Result;
use crate::game::{Game, Rules};
use crate::lang::{Lang, tr};
use crate::odds::Interval;
use crate::report::blocks::{Block, Cell, Report, Table, Value};
use crate::report::drawing::Drawing;
use crate::report::format::{self, range};
use crate::report::parts::card;
use crate::report::rough;
use crate::study::{Extreme, Label, SurveyFigures};

/// `own_rate` is the payout rate of the user's card, whose bin is marked.
pub fn histogram(report: &mut Report, survey: &SurveyFigures, own_rate: Option<f64>) {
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

pub fn percentiles(report: &mut Report, survey: &SurveyFigures) {
    let lang = report.lang;
    let rows = survey.percentiles.iter().map(|row| {
        vec![
            Cell::percentile(row.percentile),
            rough::rate(row.means.payout_rate, None),
            rough::rate(row.means.full_clear, None),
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

/// An interval, or a dash for a single card.
pub fn ends(lang: Lang, interval: Option<Interval>) -> Cell {
    match interval {
        Some(ends) => Cell::rates(lang, ends).shown_as(rough::span(lang, ends)),
        None => "-".into(),
    }
}

pub fn by_crystals(report: &mut Report, survey: &SurveyFigures) {
    let lang = report.lang;
    let rows = survey.by_crystals.iter().map(|row| {
        let average = &row.split.average;
        let of_rate = average.intervals.map(|both| both.payout_rate);
        let of_clear = average.intervals.map(|both| both.full_clear);
        vec![
            Cell::count(row.crystals),
            Cell::count(average.cards),
            rough::rate(average.means.payout_rate, of_rate),
            ends(lang, of_rate),
            rough::rate(average.means.full_clear, of_clear),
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
        lang.pick("By the count of crystals", "クリスタルの個数別"),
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
    let game = Game::new(&extreme.card, rules)?;
    report.in_brief(|report| {
        let rate = format::percent(extreme.means.payout_rate);
        report.text(format!("{heading}: {rate}"));
    });
    report.details(|report| {
        report.table(heading, Table::new(&head, &[], [row]));
        report.add(Block::Boards(vec![Drawing::start(&game)]));
        if let Some(line) = &extreme.line {
            report.aside(lang.pick(
                "Save this line as a card, or give it in place of one:",
                "次の1行は、ファイルに保存しても、そのまま指定してもカードとして使えます。",
            ));
            report.add(Block::Verbatim(line.clone()));
        }
    });
    Ok(())
}

/// Given cards have `labels`, and dealt ones none.
pub fn every_card(report: &mut Report, survey: &SurveyFigures, labels: &[Label]) {
    let lang = report.lang;
    let cards = survey.each.iter().enumerate().take(Report::MOST_ROWS);
    let rows = cards.map(|(place, surveyed)| {
        let name = match labels.get(place) {
            Some(label) => card::name(lang, label).into(),
            None => Cell::count(place + 1),
        };
        vec![
            name,
            Cell::count(surveyed.crystals),
            Cell::rate(surveyed.means.payout_rate),
            Cell::rate(surveyed.means.full_clear),
            Cell::count(surveyed.colours),
        ]
    });
    let head = [
        lang.pick("Card", "カード"),
        lang.pick("Crystals", "クリスタル"),
        format::payout_rate(lang),
        format::full_clear(lang),
        lang.pick("Colours", "色数"),
    ];
    let words: &[usize] = if labels.is_empty() { &[] } else { &[0] };
    let heading = lang.pick("Cards", "すべてのカード");
    report.table(heading, Table::new(&head, words, rows));
}
