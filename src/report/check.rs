//! The report of `check`.

use super::blocks::{Block, Figure, Report, Table};
use super::format::{games, list, percent, range, span};
use super::rules;
use crate::game::Rules;
use crate::input::Log;
use crate::lang::{Lang, join, tr};
use crate::study::{Check, Miss, Reading, Returns};

pub fn report(lang: Lang, title: &str, log: &Log, rules: &Rules, check: &Check, returns: Option<Returns>) -> Report {
    let mut report = Report::new(lang, title.into());
    let (all, agree) = (log.records.len(), log.records.len() - check.misses.len());
    let (fitting, tried) = (check.readings.len(), Reading::all().len());
    report.add(Block::Figures(vec![
        Figure::new(
            lang.pick("Games explained", "一致したゲーム"),
            format!("{agree} / {all}"),
            lang.pick("by the rules in force", "現在のルールの場合"),
        ),
        Figure::new(
            lang.pick("Readings that fit", "記録に合う解釈"),
            format!("{fitting} / {tried}"),
            lang.pick("of the assumed rules", "仮定したルールの全組み合わせ中"),
        ),
    ]));
    report.heading(lang.pick("What the log settles", "この記録から分かること"));
    if check.readings.is_empty() {
        closest(&mut report, log, rules, check);
    } else {
        settled(&mut report, rules, check);
    }
    if !check.misses.is_empty() {
        report.table(
            lang.pick("Games that the rules in force do not explain", "現在のルールと合わないゲーム"),
            misses(lang, log, &check.misses),
        );
        let explained = log
            .records
            .iter()
            .enumerate()
            .filter(|(index, _)| check.misses.binary_search_by_key(index, |miss| miss.record).is_err());
        let lines: Vec<usize> = explained.map(|(_, record)| record.line).collect();
        report.text(tr!(lang, "Lines explained: {lines}", "一致した行: {lines}", lines = list(lang, &lines)));
    }
    if let Some(Returns { games: count, observed, exact, luck }) = returns {
        report.heading(tr!(
            lang,
            "Payout rate over {games} with a recorded win",
            "WIN の記録がある{games}のペイアウト率",
            games = games(lang, count as u64)
        ));
        let verdict = if (luck.low..=luck.high).contains(&observed) {
            lang.pick("within what luck alone gives", "運だけで起きる範囲内です")
        } else {
            lang.pick("outside what luck alone usually gives", "運だけではあまり起きない値です")
        };
        report.add(Block::Figures(vec![
            Figure::new(lang.pick("Observed", "実測"), percent(observed), verdict),
            Figure::new(
                lang.pick("Exact", "理論値"),
                percent(exact),
                tr!(lang, "95% of such logs show {luck}", "同じ条件の記録の95%は {luck}", luck = span(lang, luck)),
            ),
        ]));
    }
    rules::footer(&mut report, rules);
    report
}

fn closest(report: &mut Report, log: &Log, rules: &Rules, check: &Check) {
    let (lang, (closest, missed)) = (report.lang, &check.closest);
    let reading = join(Reading::SETTINGS.map(|setting| closest.over(rules).assignment(setting)), ", ");
    let lines = list(lang, &missed.iter().map(|miss| log.records[miss.record].line).collect::<Vec<_>>());
    report.text(lang.pick(
        "No reading explains every game: a record or a card may have a slip, or the machine a rule that we do not model.",
        "すべてのゲームに合う解釈はありません。記録やカードの誤りか、再現していないルールがあるのかもしれません。",
    ));
    report.text(tr!(
        lang,
        "The closest is {reading}. It misses the lines: {lines}.",
        "最も近いのは {reading} で、合わないのは {lines} 行目です。"
    ));
}

fn settled(report: &mut Report, rules: &Rules, check: &Check) {
    let lang = report.lang;
    for setting in Reading::SETTINGS {
        let values = |readings: &[Reading]| {
            let mut values: Vec<String> = readings.iter().map(|reading| reading.over(rules).typed(setting)).collect();
            values.sort();
            values.dedup();
            values
        };
        let (key, name, fitting) = (setting.name(), rules::name(lang, setting), values(&check.readings));
        report.text(match &fitting[..] {
            [only] => tr!(lang, "{name}: {key} must be {only}.", "{name}（{key}）は {only} で確定です。"),
            _ if fitting == values(&Reading::all()) => {
                tr!(lang, "{name}: {key} is still open.", "{name}（{key}）はまだ決まりません。")
            }
            _ => tr!(
                lang,
                "{name}: {key} is one of {values}.",
                "{name}（{key}）は {values} のどれかです。",
                values = list(lang, &fitting)
            ),
        });
    }
    let (closest, defaults) = (check.closest.0.over(rules), Rules::default());
    let flags = Reading::SETTINGS
        .into_iter()
        .filter(|&setting| [rules, &defaults].iter().any(|other| other.value(setting) != closest.value(setting)));
    report.text(match join(flags.map(|setting| format!("--set {}", closest.assignment(setting))), " ") {
        _ if check.readings == Reading::all() => {
            lang.pick("The log rules nothing out yet.", "この記録では、まだ何も絞り込めません。").into()
        }
        flags if flags.is_empty() => lang
            .pick(
                "The defaults fit: no --set flags are needed.",
                "既定のルールのままで記録に合います。--set は不要です。",
            )
            .into(),
        flags => tr!(lang, "Use: {flags}", "記録に合う設定: {flags}"),
    });
}

fn misses(lang: Lang, log: &Log, misses: &[Miss]) -> Table {
    let mut rows = Vec::new();
    for miss in misses {
        let record = &log.records[miss.record];
        let mut row = |what: &str, expected, recorded| {
            rows.push(vec![record.line.to_string(), record.draw.to_string(), what.into(), expected, recorded])
        };
        if let Some(chests) = record.chests.filter(|&chests| chests != miss.chests) {
            row(lang.pick("chests", "宝箱"), list(lang, &miss.chests.numbers()), list(lang, &chests.numbers()));
        }
        if let Some((_, win)) = record.stake.filter(|&(_, win)| !miss.wins.contains(&win.into())) {
            let expected = match &miss.wins[..] {
                [least, _, _, .., most] => range(lang, &least.to_string(), &most.to_string()),
                few => join(few, lang.pick(" or ", "、")),
            };
            row(lang.pick("win", "WIN"), expected, win.to_string());
        }
    }
    Table::new(
        &lang.pick(["Line", "Balls", "", "Expected", "Recorded"], ["行", "入賞番号", "", "ルールでは", "記録"]),
        &[1, 2, 3, 4],
        rows,
    )
}
