//! A ranking's long tables for a workbook, with a row for each chest, payout, variant and next ball
//! of every card.

use crate::lang::Lang;
use crate::report::blocks::{Cell, Report, Table};
use crate::report::format;
use crate::report::parts::{card, odds, what_if};
use crate::study::{Label, Next, Question, Solved, Variant};

type Rows = Vec<Vec<Cell>>;

pub fn add(report: &mut Report, question: &Question, ranked: &[(Label, Solved)]) {
    let lang = report.lang;
    let mut add = |heading: &str, head: &[&str], rows_of: &dyn Fn(&Solved) -> Rows| {
        let table = joined(lang, ranked, head, rows_of);
        if !table.rows.is_empty() {
            report.table(heading, table);
        }
    };
    let rate = format::payout_rate(lang);
    let clear = format::full_clear(lang);
    let chance = lang.pick("Chance", "確率");
    add(
        lang.pick("Details", "詳細"),
        &lang.pick(
            ["Win rate", "Standard deviation"],
            ["配当獲得率", "標準偏差"],
        ),
        &|solved| details(lang, solved),
    );
    add(
        lang.pick("Chest rates", "宝箱獲得率"),
        &[lang.pick("Chest", "宝箱"), chance],
        &chest_rates,
    );
    add(
        lang.pick("Distribution", "すべての配当"),
        &[lang.pick("Payout", "配当"), chance],
        &|solved| odds::distribution_rows(&solved.solution.odds),
    );
    add(
        lang.pick("What if, by card", "カードごとの比較"),
        &[lang.pick("Rule", "ルール"), rate, clear],
        &|solved| other_rules(lang, &question.variants, solved),
    );
    add(
        lang.pick("Next ball", "次のボール"),
        &[
            lang.pick("Number", "番号"),
            format::worth_label(lang),
            clear,
        ],
        &next_balls,
    );
}

/// Every card's rows in one table, with the card's name in a first column.
fn joined(
    lang: Lang,
    ranked: &[(Label, Solved)],
    head: &[&str],
    rows_of: &dyn Fn(&Solved) -> Rows,
) -> Table {
    let mut rows = Vec::new();
    for (label, solved) in ranked {
        let name = Cell::from(card::name(lang, label));
        for cells in rows_of(solved) {
            rows.push(std::iter::once(name.clone()).chain(cells).collect());
        }
    }
    let head = [&[lang.pick("Card", "カード")], head].concat();
    Table::new(&head, &[0], rows)
}

fn details(lang: Lang, solved: &Solved) -> Rows {
    let odds = &solved.solution.odds;
    let row = vec![Cell::rate(odds.win_rate), Cell::times(lang, odds.std_dev)];
    vec![row]
}

fn chest_rates(solved: &Solved) -> Rows {
    (1u8..)
        .zip(&solved.solution.odds.chest_rates)
        .map(|(chest, &rate)| vec![Cell::count(chest), Cell::rate(rate)])
        .collect()
}

fn other_rules(lang: Lang, variants: &[Variant], solved: &Solved) -> Rows {
    let mut rows = Vec::new();
    for (variant, result) in variants.iter().zip(&solved.what_if) {
        rows.push(vec![
            what_if::name(lang, variant).into(),
            Cell::rate(result.means.payout_rate),
            Cell::rate(result.means.full_clear),
        ]);
    }
    rows
}

fn next_balls(solved: &Solved) -> Rows {
    let row = |next: &Next| {
        vec![
            Cell::count(next.number),
            Cell::decimal(next.means.payout_rate, 2),
            Cell::rate(next.means.full_clear),
        ]
    };
    solved.next.iter().map(row).collect()
}
