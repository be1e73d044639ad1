//! What each next ball would make a game worth.

use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Cell, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{self, list};
use crate::study::Next;

pub fn effects(lang: Lang, next: &Next) -> String {
    let mut effects: Vec<String> = Vec::new();
    if next.clears {
        effects.push(lang.pick("FULL CLEAR", "全消し").into());
    }
    if !next.wins_chests.is_empty() {
        let chests = list(lang, &next.wins_chests);
        effects.push(tr!(lang, "wins chest {chests}", "宝箱 {chests} 獲得"));
    }
    if next.raises_odds {
        effects.push(lang.pick("odds-up", "オッズアップ").into());
    }
    if !effects.is_empty() {
        effects.join(lang.pick("; ", "、"))
    } else if next.hits {
        lang.pick("hit", "HIT").into()
    } else {
        lang.pick("miss", "ハズレ").into()
    }
}

/// On a screen, numbers that do the same share a row.
pub(in crate::report) fn add(report: &mut Report, next: &[Next]) {
    let lang = report.lang;
    let mut best_first: Vec<&Next> = next.iter().collect();
    best_first.sort_by(|a, b| b.means.payout_rate.total_cmp(&a.means.payout_rate));
    let row = |numbers: Cell, next: &Next| {
        vec![
            numbers,
            Cell::worth(lang, next.means.payout_rate),
            Cell::chance(next.means.full_clear),
            effects(lang, next).into(),
        ]
    };
    let head = [
        lang.pick("Number", "番号"),
        format::worth_label(lang),
        format::full_clear(lang),
        lang.pick("Effect", "結果"),
    ];
    let heading = lang.pick("If the next ball is...", "次の入賞番号ごとの期待値");
    report.only(SCREENS, |report| {
        let alike =
            best_first.chunk_by(|a, b| a.means == b.means && effects(lang, a) == effects(lang, b));
        let rows = alike.map(|alike| {
            let numbers = join(alike.iter().map(|next| next.number), ", ");
            row(numbers.into(), alike[0])
        });
        report.table(heading, Table::new(&head, &[0, 3], rows));
    });
    report.only(WORKBOOK, |report| {
        let rows = next.iter().map(|next| row(Cell::count(next.number), next));
        report.table(heading, Table::new(&head, &[3], rows));
    });
}
