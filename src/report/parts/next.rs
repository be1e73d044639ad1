//! What each next ball would make a game worth.

use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Cell, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{self, list, worth};
use crate::study::Next;

pub fn effects(lang: Lang, next: &Next) -> String {
    let chests = list(lang, &next.wins_chests);
    let effects = [
        next.clears
            .then(|| lang.pick("FULL CLEAR", "全消し").into()),
        (!next.wins_chests.is_empty())
            .then(|| tr!(lang, "wins chest {chests}", "宝箱 {chests} 獲得")),
        next.raises_odds
            .then(|| lang.pick("odds-up", "オッズアップ").into()),
    ];
    match join(effects.into_iter().flatten(), lang.pick("; ", "、")) {
        effects if !effects.is_empty() => effects,
        _ if next.hits => lang.pick("hit", "HIT").into(),
        _ => lang.pick("miss", "ハズレ").into(),
    }
}

/// On a screen, numbers that do the same share a row.
pub(in crate::report) fn add(report: &mut Report, next: &[Next]) {
    let lang = report.lang;
    let mut best_first: Vec<&Next> = next.iter().collect();
    best_first.sort_by(|a, b| b.means.payout_rate.total_cmp(&a.means.payout_rate));
    let row = |numbers: Cell, next: &Next| {
        let rate = next.means.payout_rate;
        vec![
            numbers,
            Cell::number(rate, worth(lang, rate)),
            Cell::rate(next.means.full_clear),
            effects(lang, next).into(),
        ]
    };
    let head = [
        lang.pick("Number", "番号"),
        format::worth_label(lang),
        format::full_clear(lang),
        lang.pick("Effect", "結果"),
    ];
    let heading = lang.pick("If the next ball is...", "次のボールごとの期待値");
    report.only(SCREENS, |report| {
        let alike =
            best_first.chunk_by(|a, b| a.means == b.means && effects(lang, a) == effects(lang, b));
        let rows = alike.map(|alike| {
            row(
                join(alike.iter().map(|next| next.number), ", ").into(),
                alike[0],
            )
        });
        report.table(heading, Table::new(&head, &[0, 3], rows));
    });
    report.only(WORKBOOK, |report| {
        report.table(
            heading,
            Table::new(
                &head,
                &[3],
                next.iter().map(|next| row(Cell::count(next.number), next)),
            ),
        );
    });
}
