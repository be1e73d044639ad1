//! Other rules beside those in force.

use super::settings;
use crate::lang::Lang;
use crate::odds::Means;
use crate::report::blocks::{Cell, Table, Value};
use crate::report::format::{self, worth};
use crate::study::{Change, Variant, WhatIf};

pub fn heading(lang: Lang) -> &'static str {
    lang.pick("If the rules were otherwise", "ルールが違っていたら")
}

pub fn name(lang: Lang, variant: &Variant) -> String {
    match variant.change {
        Change::Setting(setting) => settings::described(lang, &variant.rules, setting),
        Change::File { .. } => variant.name(),
    }
}

/// During a game, rates are shown as multiples of the bet.
pub fn table(
    lang: Lang,
    in_force: Means,
    variants: &[Variant],
    rows: &[WhatIf],
    is_live: bool,
) -> Table {
    let rate = |rate: f64| {
        if is_live {
            Cell::number(rate, worth(lang, rate))
        } else {
            Cell::rate(rate)
        }
    };
    let difference = |row: &WhatIf| {
        let by = row.difference.payout_rate;
        let reach = row
            .difference_interval
            .map(|interval| format!(" ±{:.2}", (interval.high - by) * 100.0))
            .unwrap_or_default();
        if is_live {
            Cell::number(by, format!("{by:+.2}"))
        } else {
            Cell {
                text: format!("{:+.2}{reach}", by * 100.0),
                value: Value::Rate(by),
            }
        }
    };
    let own = vec![
        lang.pick("as set", "現在の設定").into(),
        rate(in_force.payout_rate),
        "".into(),
        Cell::rate(in_force.full_clear),
    ];
    let others = variants.iter().zip(rows).map(|(variant, row)| {
        vec![
            name(lang, variant).into(),
            rate(row.means.payout_rate),
            difference(row),
            Cell::rate(row.means.full_clear),
        ]
    });
    let label = if is_live {
        format::worth_label(lang)
    } else {
        format::payout_rate(lang)
    };
    let head = [
        lang.pick("Rule", "ルール"),
        label,
        lang.pick("Change", "差"),
        format::full_clear(lang),
    ];
    Table::new(&head, &[0], std::iter::once(own).chain(others))
}

/// As numbers, for a workbook.
pub fn intervals(lang: Lang, variants: &[Variant], rows: &[WhatIf]) -> Table {
    let row = |(variant, row): (&Variant, &WhatIf)| {
        row.difference_interval.map(|by| {
            vec![
                name(lang, variant).into(),
                Cell::rate(by.low),
                Cell::rate(by.high),
            ]
        })
    };
    Table::new(
        &lang.pick(["Rule", "Low", "High"], ["ルール", "下限", "上限"]),
        &[0],
        variants.iter().zip(rows).filter_map(row),
    )
}
