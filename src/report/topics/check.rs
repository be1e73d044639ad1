//! What a log says of the assumed rules.

use super::verdicts::verdict;
use super::{misses, returns};
use crate::game::{Reading, Rules, Setting};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Cell, Figure, Report, TERMINAL, Table, WORKBOOK};
use crate::report::format::games;
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::settings;
use crate::study::check::{Best, Check, Log, Miss};

pub fn report(lang: Lang, title: &str, log: &Log, rules: &Rules, check: &Check) -> Report {
    let mut report = Report::new(lang, title);
    report.add(Block::Figures(figures(lang, log, check)));
    basis::add(&mut report, rules, &cards(log), &[]);
    if check.tested == 0 {
        report.text(lang.pick(
            "No game was tested: none has its chests, its raised chests, or a bet and a win \
             recorded.",
            "検証できたゲームはありません。宝箱、オッズアップした宝箱、BET と WIN \
             のどれも記録されていません。",
        ));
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
    conclusion(&mut report, rules, check);
    rule_by_rule(&mut report, rules, check);
    misses::add(&mut report, log, check);
    returns::add(&mut report, rules, check);
    report.only(WORKBOOK, |report| {
        report.table(
            lang.pick("The best readings", "記録に合う解釈"),
            best_table(lang, rules, &check.readings.best),
        )
    });
    basis::footer(&mut report, rules);
    report
}

/// The log's own caveats come before those of its cards.
fn cards(log: &Log) -> Cards {
    let mut cards = Cards::several(log.cards.iter().map(|card| (&card.label, Cards::one(card))));
    let mut caveats: Vec<_> = log
        .caveats
        .iter()
        .map(|note| (None, note.clone()))
        .collect();
    caveats.append(&mut cards.caveats);
    Cards { caveats, ..cards }
}

fn figures(lang: Lang, log: &Log, check: &Check) -> Vec<Figure> {
    let tested = check.tested;
    let out_of = |count: usize, all: usize| Cell::count(count).shown_as(format!("{count} / {all}"));
    if tested == 0 {
        return vec![Figure::new(
            lang.pick("Games tested", "検証できたゲーム"),
            out_of(0, log.games.len()),
            "",
        )];
    }
    let explained = |misses: &[Miss]| out_of(tested - misses.len(), tested);
    let detail = tr!(
        lang,
        "of the {tested} games tested",
        "検証した{tested}ゲーム中"
    );
    vec![
        Figure::new(
            lang.pick("Fit the rules in force", "現在のルールと一致"),
            explained(&check.misses),
            &detail,
        ),
        Figure::new(
            lang.pick("Fit the best reading", "最有力の解釈と一致"),
            explained(&check.likeliest_misses),
            detail,
        ),
    ]
}

fn conclusion(report: &mut Report, rules: &Rules, check: &Check) {
    let lang = report.lang;
    let best = check.readings.likeliest.reading.over(rules);
    let reading = join(
        Reading::SETTINGS.map(|setting| settings::meaning(lang, &best, setting)),
        lang.pick("; ", "、"),
    );
    let tested = check.tested;
    let fitting = tested - check.likeliest_misses.len();
    report.text(tr!(
        lang,
        "{fitting} of {tested} fit this reading: {reading}.",
        "{tested}ゲーム中{fitting}ゲームが次の解釈に合います: {reading}。"
    ));
    if best == *rules {
        report.text(lang.pick(
            "These are the rules in force.",
            "これは現在のルールと同じです。",
        ));
    }
    let open = open_settings(lang, check);
    if !open.is_empty() {
        report.text(tr!(
            lang,
            "Other readings fit as many games, and differ in: {open}.",
            "ただし、ほかの解釈も同じ数のゲームに合うため、次の点は未確定です: {open}。"
        ));
    }
    let flags = flags(rules, &best);
    if best != *rules && !flags.is_empty() {
        report.only(TERMINAL, |report| {
            report.text(tr!(
                lang,
                "Use: {flags}, or save it with --save-rules FILE.",
                "--save-rules ファイル名 で保存すると、ほかのコマンドの --rules に使えます。"
            ));
        });
    }
}

/// The names of the settings in which the best readings differ.
fn open_settings(lang: Lang, check: &Check) -> String {
    let mut names = Vec::new();
    for setting in Reading::SETTINGS {
        let candidates = check.readings.candidates(setting);
        let still_possible = candidates.iter().filter(|value| value.share.is_some());
        if still_possible.count() > 1 {
            names.push(settings::name(lang, setting).to_lowercase());
        }
    }
    names.join(lang.pick("; ", "、"))
}

/// The flags that give the best reading, whether one starts from the defaults or from the rules in
/// force.
fn flags(in_force: &Rules, best: &Rules) -> String {
    let defaults = Rules::default();
    let is_needed = |&setting: &Setting| {
        let value = best.value(setting);
        value != in_force.value(setting) || value != defaults.value(setting)
    };
    let needed = Reading::SETTINGS.into_iter().filter(is_needed);
    let flags = needed.map(|setting| format!("--set {}", best.assignment(setting)));
    join(flags, " ")
}

fn rule_by_rule(report: &mut Report, rules: &Rules, check: &Check) {
    let lang = report.lang;
    report.heading(lang.pick("Rule by rule", "ルールごとに分かること"));
    for setting in Reading::SETTINGS {
        report.text(verdict(lang, rules, check, setting));
    }
    report.aside(tr!(
        lang,
        "Only our {count} readings were compared, with the prizes as set. The machine may follow \
         another.",
        "比べたのはこのツールの{count}通りの解釈だけで、配当の値は現在の設定のままです。\
         実機はどれとも違う可能性があります。",
        count = Reading::all().len()
    ));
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
    head.push(lang.pick("Share", "確からしさ"));
    Table::new(&head, &[0, 1, 2, 3], best.iter().map(row))
}
