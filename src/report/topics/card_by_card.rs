//! A ranking's long tables for a workbook, with a row for each chest, payout, variant and next ball
//! of every card.

use std::rc::Rc;

use crate::lang::Lang;
use crate::report::blocks::{Block, Cell, LongTable, Report};
use crate::report::format;
use crate::report::parts::{card, odds, what_if};
use crate::study::{Label, Next, Question, Solved, Variant};

type TableRows = Vec<Vec<Cell>>;
type RowsOf = Box<dyn Fn(&Solved) -> TableRows>;

pub fn add(report: &mut Report, question: &Question, ranked: &Rc<[(Label, Solved)]>) {
    let lang = report.lang;
    let mut add = |heading: &str, head: &[&str], rows_of: RowsOf| {
        let table = joined(lang, ranked, head, rows_of);
        if table.rows().next().is_some() {
            report.heading(heading);
            report.add(Block::LongTable(table));
        }
    };
    let variants = question.variants.clone();
    let rate = format::payout_rate(lang);
    let clear = format::full_clear(lang);
    let chance = lang.pick("Chance", "確率");
    add(
        lang.pick("Details", "詳細"),
        &lang.pick(["Win rate", "Standard deviation"], ["配当あり", "標準偏差"]),
        Box::new(move |solved| details(lang, solved)),
    );
    add(
        lang.pick("Chest rates", "宝箱獲得率"),
        &[lang.pick("Chest", "宝箱"), chance],
        Box::new(chest_rates),
    );
    add(
        lang.pick("Distribution", "すべての配当"),
        &[lang.pick("Payout", "配当"), chance],
        Box::new(|solved| odds::distribution_rows(&solved.solution.odds)),
    );
    add(
        lang.pick("What if, by card", "カードごとの比較"),
        &[lang.pick("Rule", "ルール"), rate, clear],
        Box::new(move |solved| other_rules(lang, &variants, solved)),
    );
    add(
        lang.pick("Next ball", "次のボール"),
        &[
            lang.pick("Number", "番号"),
            format::worth_label(lang),
            clear,
        ],
        Box::new(next_balls),
    );
}

/// Every card's rows in one table, with the card's name in a first column.
fn joined(lang: Lang, ranked: &Rc<[(Label, Solved)]>, head: &[&str], rows_of: RowsOf) -> LongTable {
    let cards = Rc::clone(ranked);
    let rows_of_card = move |index: usize| {
        let (label, solved) = &cards[index];
        let name = Cell::from(card::name(lang, label));
        let mut rows = rows_of(solved);
        for row in &mut rows {
            row.insert(0, name.clone());
        }
        rows
    };
    let head = [&[lang.pick("Card", "カード")], head].concat();
    LongTable {
        head: head.into_iter().map(String::from).collect(),
        parts: ranked.len(),
        rows_of_part: Box::new(rows_of_card),
    }
}

fn details(lang: Lang, solved: &Solved) -> TableRows {
    let odds = &solved.solution.odds;
    let row = vec![Cell::rate(odds.win_rate), Cell::times(lang, odds.std_dev)];
    vec![row]
}

fn chest_rates(solved: &Solved) -> TableRows {
    (1u8..)
        .zip(&solved.solution.odds.chest_rates)
        .map(|(chest, &rate)| vec![Cell::count(chest), Cell::rate(rate)])
        .collect()
}

fn other_rules(lang: Lang, variants: &[Variant], solved: &Solved) -> TableRows {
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

fn next_balls(solved: &Solved) -> TableRows {
    let row = |next: &Next| {
        vec![
            Cell::count(next.number),
            Cell::decimal(next.means.payout_rate, 2),
            Cell::rate(next.means.full_clear),
        ]
    };
    solved.next.iter().map(row).collect()
}
