//! What a log says of each prize.

use crate::game::{Chests, Multiple, Rules};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Cell, Report, Table};
use crate::report::format::{list, range};
use crate::study::check::{Fitted, FittedValue, Prize};

pub fn add(report: &mut Report, rules: &Rules, fitted: &Fitted) {
    let lang = report.lang;
    let row = |value: &FittedValue| {
        vec![
            name(lang, value.prize).into(),
            amount_cell(lang, value.prize, value.was),
            found(lang, value),
            Cell::count(value.games),
            if value.is_changed() {
                lang.pick("differs", "ちがう").into()
            } else if fitted.is_unsettled(value.prize) {
                lang.pick("not settled", "未確定").into()
            } else {
                "".into()
            },
        ]
    };
    let ours = if *rules == Rules::default() {
        lang.pick("Ours", "既定値")
    } else {
        lang.pick("In force", "現在の値")
    };
    let head = lang.pick(
        ["Prize", ours, "The log's", "Games", ""],
        ["配当", ours, "記録では", "ゲーム数", ""],
    );
    report.table(
        lang.pick("The prizes", "配当について分かること"),
        Table::new(&head, &[0, 4], fitted.values.iter().map(row)),
    );
    let has_base_odds = |value: &FittedValue| matches!(value.prize, Prize::BaseOdds { .. });
    if !fitted.values.iter().any(has_base_odds) {
        report.aside(lang.pick(
            "The cards differ in width, so the chests' base odds were left as they are.",
            "列数のちがうカードがあるため、宝箱の初期オッズは調べていません。",
        ));
    }
}

pub fn name(lang: Lang, prize: Prize) -> String {
    match prize {
        Prize::BaseOdds { column, .. } => tr!(
            lang,
            "Chest {chest}'s base odds",
            "宝箱{chest}の初期オッズ",
            chest = column + 1
        ),
        Prize::SharedOdds { chests, .. } => tr!(
            lang,
            "Base odds of chests {chests}",
            "宝箱{chests}の初期オッズ",
            chests = list(lang, &chests.numbers())
        ),
        Prize::OddsUp(size) => tr!(lang, "Odds-up for {size} cells", "{size}マスのオッズアップ"),
        Prize::OddsUpStep => lang
            .pick("Odds-up for each further cell", "それ以上の1マスごとの加算")
            .into(),
        Prize::FullClear => lang.pick("Full clear", "全消しの配当").into(),
        Prize::Cap => lang.pick("Cap on a chest's odds", "オッズの上限").into(),
    }
}

/// Within a sentence, with the chests' base odds named together.
pub fn names(lang: Lang, prizes: &[Prize]) -> String {
    let mut prizes = prizes.to_vec();
    let column = |prize: &Prize| match *prize {
        Prize::BaseOdds { column, .. } => Some(column),
        _ => None,
    };
    let chests: Chests = prizes.iter().filter_map(column).collect();
    if let [Prize::BaseOdds { width, .. }, Prize::BaseOdds { .. }, ..] = prizes[..] {
        prizes.retain(|prize| column(prize).is_none());
        prizes.insert(0, Prize::SharedOdds { width, chests });
    }
    let names = prizes.iter().map(|&prize| name(lang, prize).to_lowercase());
    join(names, lang.pick("; ", "、"))
}

pub fn amount(lang: Lang, prize: Prize, amount: Multiple) -> String {
    match prize.value(amount) {
        Some(value) => value.to_string(),
        None => lang.pick("none", "なし").into(),
    }
}

fn amount_cell(lang: Lang, prize: Prize, value: Multiple) -> Cell {
    let text = amount(lang, prize, value);
    match prize.value(value) {
        Some(value) => Cell::number(value.to_f64(), text),
        None => text.into(),
    }
}

fn found(lang: Lang, value: &FittedValue) -> Cell {
    if value.games == 0 {
        return lang.pick("not seen", "記録なし").into();
    }
    match spread(lang, value) {
        Some(spread) => spread.into(),
        None => amount_cell(lang, value.prize, value.value),
    }
}

/// The range of a prize, unless the log pins it down. Wins are rounded, so even a pinned prize has
/// a little room. A range is worth showing once it spans tenths, and a twentieth of the value.
pub fn spread(lang: Lang, value: &FittedValue) -> Option<String> {
    const TENTH: u32 = 100;
    let is_open_above = value.high == Multiple::MAX;
    let low = Multiple(value.low.0.next_multiple_of(TENTH)).min(value.value);
    let high = Multiple(value.high.0 / TENTH * TENTH).max(value.value);
    if !is_open_above {
        let is_wide = 20 * (high.0 - low.0) > value.value.0;
        return is_wide.then(|| range(lang, &low.to_string(), &high.to_string()));
    }
    Some(match value.prize {
        _ if low == Multiple(0) => lang.pick("anything", "不明").into(),
        Prize::Cap => tr!(lang, "none, or {low} or more", "なしか{low}以上"),
        _ => tr!(lang, "{low} or more", "{low}以上"),
    })
}
