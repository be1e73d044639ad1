//! Other rules beside those in force.

use super::odds::Method;
use super::settings;
use crate::lang::Lang;
use crate::odds::Means;
use crate::report::blocks::{Cell, Table};
use crate::report::format;
use crate::study::{Change, Variant, WhatIf};

pub fn heading(lang: Lang) -> &'static str {
    lang.pick("If the rules were otherwise", "ルールが違っていたら")
}

pub fn name(lang: Lang, variant: &Variant) -> String {
    match variant.change {
        Change::Key(key) => settings::key_described(lang, &variant.rules, key),
        Change::File { .. } => variant.name(),
    }
}

/// The rules in force, and then a row for each variant.
pub fn table(
    lang: Lang,
    in_force: Means,
    variants: &[Variant],
    results: &[WhatIf],
    method: Method,
) -> Table {
    let row = |name: &str, means: Means, difference: Cell| {
        vec![
            name.into(),
            method.mean(lang, means.payout_rate),
            difference,
            Cell::chance(means.full_clear),
        ]
    };
    let mut rows = vec![row(
        lang.pick("as set", "現在のルール"),
        in_force,
        "".into(),
    )];
    for (variant, result) in variants.iter().zip(results) {
        let name = name(lang, variant);
        rows.push(row(&name, result.means, difference(result, method)));
    }
    let head = [
        lang.pick("Rule", "ルール"),
        method.mean_label(lang),
        lang.pick("Change", "差"),
        format::full_clear(lang),
    ];
    Table::new(&head, &[0], rows)
}

/// The change is in bets during a game, and otherwise in percentage points.
fn difference(result: &WhatIf, method: Method) -> Cell {
    let change = result.difference.payout_rate;
    if method == Method::Live {
        return Cell::number(change, format!("{change:+.2}"));
    }
    in_points(result, 2)
}

/// The change in percentage points, with its margin if it has one.
pub fn in_points(result: &WhatIf, decimals: usize) -> Cell {
    let change = result.difference.payout_rate;
    let mut text = format!("{:+.decimals$}", change * 100.0);
    if let Some(interval) = result.difference_interval {
        text += &format!(" ±{:.decimals$}", (interval.high - change) * 100.0);
    }
    Cell::rate(change).shown_as(text)
}

/// The intervals of the changes as numbers, for a workbook.
pub fn intervals(lang: Lang, variants: &[Variant], results: &[WhatIf]) -> Table {
    let mut rows = Vec::new();
    for (variant, result) in variants.iter().zip(results) {
        if let Some(interval) = result.difference_interval {
            rows.push(vec![
                name(lang, variant).into(),
                Cell::rate(interval.low),
                Cell::rate(interval.high),
            ]);
        }
    }
    let head = lang.pick(["Rule", "Low", "High"], ["ルール", "下限", "上限"]);
    Table::new(&head, &[0], rows)
}
