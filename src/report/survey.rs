//! The report of `survey`.

use super::blocks::{Block, Figure, Report, Table};
use super::format::{self, counted, interval, one_in, percent, range, span};
use super::{card, rules};
use crate::game::Rules;
use crate::input::Subject;
use crate::lang::{Lang, grouped, tr};
use crate::study::{Dealer, Survey};

/// `ranked` is a user's card with its payout rate.
pub fn report(lang: Lang, dealer: &Dealer, rules: &Rules, survey: &Survey, ranked: Option<(&Subject, f64)>) -> Report {
    let (average, cards) = (&survey.average, counted(lang, survey.average.cards as u64, "generated card", "枚"));
    let mut report = Report::new(lang, tr!(lang, "Survey of {cards}", "ランダムなカード{cards}の調査"));
    let mut figures = Vec::new();
    if let Some((subject, rate)) = ranked {
        let share = format!("{:.1}%", (survey.rank(rate) * 1000.0).floor() / 10.0);
        let (name, rate) = (card::name(lang, subject), percent(rate));
        let detail = tr!(lang, "{name} pays more than {share} of cards", "{name} は全体の {share} より高い値です");
        figures.push(Figure::new(lang.pick("Your card", "指定したカード"), rate, detail));
    }
    let rate_detail = average.intervals.map(|spread| interval(lang, spread.payout_rate)).unwrap_or_default();
    let clear_detail = average
        .intervals
        .map(|spread| tr!(lang, ", {ends}", "、{ends}", ends = interval(lang, spread.full_clear)))
        .unwrap_or_default();
    figures.push(Figure::new(
        lang.pick("Mean payout rate", "平均ペイアウト率"),
        percent(average.means.payout_rate),
        rate_detail,
    ));
    figures.push(Figure::new(
        lang.pick("Mean full clear", "平均全消し率"),
        percent(average.means.full_clear),
        one_in(lang, average.means.full_clear) + &clear_detail,
    ));
    report.add(Block::Figures(figures));
    let (seed, colours, (fewest, most)) = (dealer.seed, dealer.colours, dealer.crystals.clone().into_inner());
    let crystals =
        if fewest == most { fewest.to_string() } else { range(lang, &fewest.to_string(), &most.to_string()) };
    report.text(tr!(
        lang,
        "{crystals} crystals in {colours} colours, seed {seed}; each card solved exactly.",
        "クリスタル{crystals}個、{colours}色、シード {seed}。各カードの理論値を集計しました。"
    ));
    report.text(lang.pick(
        "How the machine really deals is unknown: these cards are our model.",
        "実機のカードの作られ方は不明です。これはこのツールのモデルによるカードです。",
    ));
    tables(&mut report, survey);
    rules::footer(&mut report, rules);
    report
}

fn tables(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let (rate, clear, cards) = (format::payout_rate(lang), format::full_clear(lang), lang.pick("Cards", "枚数"));
    let edge = |rate: f64| format!("{}%", (rate * 1e3).round() / 10.0);
    let rows = survey.histogram.iter().map(|bin| {
        let from = edge(bin.from);
        vec![
            bin.to.map_or(tr!(lang, "{from} or more", "{from}以上"), |to| range(lang, &from, &edge(to))),
            grouped(bin.cards as u64),
        ]
    });
    let bars = survey.histogram.iter().map(|bin| bin.cards as f64);
    report.table(
        lang.pick("Cards by payout rate", "ペイアウト率の分布"),
        Table::new(&[rate, cards], &[], rows).with_bars(bars),
    );

    let rows = survey
        .percentiles
        .iter()
        .map(|row| vec![format!("{}%", row.percentile), percent(row.means.payout_rate), percent(row.means.full_clear)]);
    report.table(
        lang.pick("Percentiles", "パーセンタイル"),
        Table::new(&[lang.pick("From the bottom", "下から"), rate, clear], &[], rows),
    );

    let rows = survey.by_crystals.iter().map(|row| {
        let (means, ends) =
            (row.average.means, row.average.intervals.map_or("-".into(), |spread| span(lang, spread.payout_rate)));
        vec![
            row.crystals.to_string(),
            grouped(row.average.cards as u64),
            percent(means.payout_rate),
            ends,
            percent(means.full_clear),
        ]
    });
    let head = [lang.pick("Crystals", "クリスタル"), cards, rate, lang.pick("95% interval", "95%信頼区間"), clear];
    report.table(lang.pick("By crystal count", "クリスタルの個数別"), Table::new(&head, &[], rows));
}
