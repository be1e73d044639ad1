//! A survey's cards under other rules.

use crate::odds::Means;
use crate::report::blocks::{Cell, Report, Table, WORKBOOK};
use crate::report::format;
use crate::report::parts::what_if;
use crate::report::rough;
use crate::study::{SurveyFigures, Variant};

pub fn add(report: &mut Report, variants: &[Variant], survey: &SurveyFigures) {
    if survey.what_if.is_empty() {
        return;
    }
    let lang = report.lang;
    let of_rate = survey.average.intervals.map(|both| both.payout_rate);
    let of_clear = survey.average.intervals.map(|both| both.full_clear);
    let row = |name: String, means: Means, change: Cell| {
        vec![
            name.into(),
            rough::rate(means.payout_rate, of_rate),
            change,
            rough::rate(means.full_clear, of_clear),
        ]
    };
    let in_force = lang.pick("as set", "現在のルール").into();
    let mut rows = vec![row(in_force, survey.average.means, "".into())];
    for (variant, result) in variants.iter().zip(&survey.what_if) {
        let name = what_if::name(lang, variant);
        let change = what_if::in_points(result, rough::decimals(result.difference_interval));
        rows.push(row(name, result.means, change));
    }
    let head = [
        lang.pick("Rule", "ルール"),
        format::payout_rate(lang),
        lang.pick("Change", "差"),
        format::full_clear(lang),
    ];
    report.table(what_if::heading(lang), Table::new(&head, &[0], rows));
    report.aside(lang.pick(
        "Each row is the same cards. Changes are in points; ± is the 95% interval.",
        "どの行も同じカードです。差の単位はポイント、± は95%信頼区間です。",
    ));
    report.only(WORKBOOK, |report| {
        let heading = lang.pick("The changes' 95% intervals", "差の95%信頼区間");
        report.table(heading, what_if::intervals(lang, variants, &survey.what_if));
    });
}
