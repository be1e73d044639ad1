//! What a log says of the rules and the prizes.

mod advice;
mod conclusion;
pub mod misses;
mod prizes;
mod rivals;
mod verdicts;

use crate::game::{Reading, Rules};
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Cell, Figure, Report, TERMINAL, Table, WORKBOOK};
use crate::report::format::games;
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::settings;
use crate::study::check::{Best, CheckedLog, Rates, TestableLog};

/// `is_saved` says whether the advised rules go to a file.
pub fn report(
    lang: Lang,
    title: &str,
    log: &TestableLog,
    rules: &Rules,
    check: &CheckedLog,
    is_saved: bool,
) -> Report {
    let mut report = Report::new(lang, title);
    let fitted = &check.fitted;
    conclusion::add(&mut report, log, rules, check);
    // The rate would rest on prizes that the report has just put in doubt.
    if let Some(rates) = check.rates.filter(|_| fitted.unsettled.is_none()) {
        report.add(Block::Figures(vec![payout_rate(lang, rules, rates)]));
    }
    basis::add(&mut report, rules, &cards(log), &[]);
    if check.tested == 0 {
        return report;
    }
    let untested = log.games.len() - check.tested;
    if untested > 0 {
        report.text(tr!(
            lang,
            "Not counted, as no result is recorded: {games}.",
            "結果の記録がない{games}は数えていません。",
            games = games(lang, untested as u64)
        ));
    }
    if !fitted.is_poor {
        if fitted.news(rules).is_some() {
            report.only(TERMINAL, |report| report.text(how_to_use(lang, is_saved)));
        }
        report.in_brief(|report| verdicts::add_open(report, fitted));
        report.details(|report| {
            prizes::add(report, rules, fitted);
            verdicts::add(report, fitted);
        });
    }
    misses::add(&mut report, log, check);
    advice::add(&mut report, log, fitted);
    if log.games.iter().any(|game| game.stake().is_some()) {
        let pointer = lang.pick(
            "For the medals won and lost, give this log to `magical-mine account`.",
            "収支は `magical-mine account` で分かります。",
        );
        report.only(TERMINAL, |report| report.aside(pointer));
    }
    report.only(WORKBOOK, |report| {
        report.table(
            lang.pick("The rules that fit best", "記録に合うルールの組み合わせ"),
            best_table(lang, rules, &fitted.readings.best),
        )
    });
    basis::footer(&mut report, rules);
    report
}

fn how_to_use(lang: Lang, is_saved: bool) -> &'static str {
    if is_saved {
        return lang.pick(
            "These rules are saved. Give their file to any command with --rules.",
            "このルールを保存しました。ほかのコマンドの --rules に指定できます。",
        );
    }
    lang.pick(
        "Save these rules with --save-rules FILE, and use them with --rules FILE.",
        "--save-rules ファイル名 で保存すると、ほかのコマンドの --rules に使えます。",
    )
}

/// What a report calls the rules that the log was checked against.
fn in_force(lang: Lang, rules: &Rules) -> &'static str {
    if *rules == Rules::default() {
        lang.pick("our default rules", "既定のルール")
    } else {
        lang.pick("the rules in force", "現在のルール")
    }
}

/// The log's own caveats come before those of its cards.
pub fn cards(log: &TestableLog) -> Cards {
    let mut cards = Cards::several(log.cards.iter().map(|card| (&card.label, Cards::one(card))));
    let mut caveats: Vec<_> = log.caveats().into_iter().map(|note| (None, note)).collect();
    caveats.append(&mut cards.caveats);
    Cards { caveats, ..cards }
}

fn payout_rate(lang: Lang, rules: &Rules, rates: Rates) -> Figure {
    let mut detail = lang
        .pick("of the log's cards", "記録したカードの理論値")
        .into();
    if let Some(rate) = rates.in_force {
        detail = tr!(
            lang,
            "under the best fit; {rate} under {in_force}",
            "いちばん合うルールの場合。{in_force}では {rate}",
            rate = whole_percent(rate),
            in_force = in_force(lang, rules)
        );
    }
    let label = lang.pick("Payout rate", "ペイアウト率");
    Figure::new(label, rough_rate(rates.fitted), detail)
}

fn whole_percent(rate: f64) -> String {
    format!("{:.0}%", rate * 100.0)
}

fn rough_rate(rate: f64) -> Cell {
    Cell::rate(rate).shown_as(whole_percent(rate))
}

fn best_table(lang: Lang, rules: &Rules, best: &[Best]) -> Table {
    let row = |best: &Best| {
        let rules = best.reading.over(rules);
        let values = Reading::SETTINGS.map(|setting| settings::value(lang, &rules, setting));
        let mut row = values.to_vec();
        row.push(Cell::count(best.missed.len()));
        row.push(Cell::rate(best.share));
        row
    };
    let names = Reading::SETTINGS.map(|setting| settings::name(lang, setting));
    let mut head = names.to_vec();
    head.push(lang.pick("Games missed", "合わないゲーム"));
    head.push(lang.pick("Share", "可能性"));
    Table::new(&head, &[0, 1, 2, 3], best.iter().map(row))
}
