//! Several cards, best first.

use super::solution::clear_within;
use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::odds::Stats;
use crate::report::blocks::{Block, Cell, Figure, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{self, one_in, worth};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{card, odds, stats, what_if};
use crate::study::{Label, Question, Solved, WhatIf, mean_of};

/// `ranked` is best first, and has at least one card. Only a report that is `for_workbook` has every card's every figure.
pub fn report(
    lang: Lang,
    rules: &Rules,
    question: &Question,
    ranked: &[(Label, Solved)],
    cards: &Cards,
    for_workbook: bool,
) -> Report {
    let (count, drawn) = (grouped(ranked.len() as u64), question.balls());
    let mut report = Report::new(
        lang,
        tr!(
            lang,
            "Cards by exact payout rate ({count})",
            "ペイアウト率（理論値）の順位（{count}枚）"
        ),
    );
    let is_live = !drawn.is_empty();
    let rate = |rate: f64| {
        if is_live {
            Cell::number(rate, worth(lang, rate))
        } else {
            Cell::rate(rate)
        }
    };
    let mean = mean_of(ranked.iter().map(|(_, solved)| solved.means()));
    let label = if is_live {
        lang.pick("Mean worth", "期待値の平均")
    } else {
        lang.pick("Mean payout rate", "平均ペイアウト率")
    };
    report.add(Block::Figures(vec![
        Figure::new(label, rate(mean.payout_rate), ""),
        Figure::new(
            lang.pick("Mean full clear", "平均全消し率"),
            Cell::rate(mean.full_clear),
            one_in(lang, mean.full_clear),
        ),
    ]));
    basis::add(&mut report, rules, cards, &question.picks);
    if cards.unnumbered {
        report.text(odds::unnumbered(lang));
    }
    if is_live {
        report.text(tr!(lang, "After {drawn}.", "入賞番号 {drawn} の時点です。"));
    }

    let label = if is_live {
        format::worth_label(lang)
    } else {
        format::payout_rate(lang)
    };
    let mut head = [
        lang.pick("Rank", "順位"),
        lang.pick("Card", "カード"),
        label,
        format::full_clear(lang),
    ]
    .map(String::from)
    .to_vec();
    head.extend(question.within.map(|games| clear_within(lang, games)));
    head.extend(
        question
            .bet
            .map(|_| lang.pick("Mean win", "平均獲得枚数").into()),
    );
    let shows_top = for_workbook || (question.within.is_none() && question.bet.is_none());
    head.extend(shows_top.then(|| lang.pick("Top payout", "最高配当").into()));
    let rows = ranked.iter().zip(1u64..).map(|((label, solved), rank)| {
        let odds = &solved.solution.odds;
        let mut row = vec![
            Cell::count(rank),
            card::name(lang, label).into(),
            rate(odds.payout_rate),
            Cell::rate(odds.full_clear),
        ];
        row.extend(solved.within.map(|within| Cell::rate(within.full_clear)));
        row.extend(solved.mean_medals.map(|mean| Cell::decimal(mean, 2)));
        row.extend(shows_top.then(|| Cell::times(lang, odds.max_payout)));
        row
    });
    report.table(
        lang.pick("Ranking", "順位表"),
        Table::new(&head, &[1], rows),
    );

    if !question.variants.is_empty() {
        let row = |(index, variant): (usize, &crate::study::Variant)| {
            variant.row(
                mean_of(ranked.iter().map(|(_, solved)| solved.what_if[index].means)),
                mean,
            )
        };
        let rows: Vec<WhatIf> = question.variants.iter().enumerate().map(row).collect();
        let heading = tr!(
            lang,
            "{heading}: the mean",
            "{heading}（全カードの平均）",
            heading = what_if::heading(lang)
        );
        report.table(
            heading,
            what_if::table(lang, mean, &question.variants, &rows, is_live),
        );
    }
    if question.stats {
        let mut all = Stats::default();
        ranked
            .iter()
            .filter_map(|(_, solved)| solved.stats.as_ref())
            .for_each(|own| all.add_share(own, 1.0 / ranked.len() as f64));
        stats::add(&mut report, &all);
    }
    report.only(SCREENS, |report| {
        for (label, solved) in ranked
            .iter()
            .filter(|(_, solved)| !solved.what_if.is_empty())
        {
            let heading = tr!(
                lang,
                "What if: {name}",
                "ルールが違っていたら: {name}",
                name = card::name(lang, label)
            );
            report.table(
                heading,
                what_if::table(
                    lang,
                    solved.means(),
                    &question.variants,
                    &solved.what_if,
                    is_live,
                ),
            );
        }
    });
    if for_workbook {
        report.only(WORKBOOK, |report| card_by_card(report, question, ranked));
    }
    basis::footer(&mut report, rules);
    report
}

/// Long tables, with a row for each card's each chest, payout, variant and next ball.
fn card_by_card(report: &mut Report, question: &Question, ranked: &[(Label, Solved)]) {
    let lang = report.lang;
    let mut add = |heading: &str, head: &[&str], rows_of: &dyn Fn(&Solved) -> Vec<Vec<Cell>>| {
        let named = |label: &Label, row: Vec<Cell>| {
            std::iter::once(card::name(lang, label).into())
                .chain(row)
                .collect()
        };
        let rows = ranked.iter().flat_map(|(label, solved)| {
            rows_of(solved)
                .into_iter()
                .map(move |row| named(label, row))
        });
        let table = Table::new(&[&[lang.pick("Card", "カード")], head].concat(), &[0], rows);
        if !table.rows.is_empty() {
            report.table(heading, table);
        }
    };
    let (rate, clear, chance) = (
        format::payout_rate(lang),
        format::full_clear(lang),
        lang.pick("Chance", "確率"),
    );
    add(
        lang.pick("Details", "詳細"),
        &lang.pick(
            ["Win rate", "Standard deviation"],
            ["配当獲得率", "標準偏差"],
        ),
        &|solved| {
            vec![vec![
                Cell::rate(solved.solution.odds.win_rate),
                Cell::times(lang, solved.solution.odds.std_dev),
            ]]
        },
    );
    add(
        lang.pick("Chest rates", "宝箱獲得率"),
        &[lang.pick("Chest", "宝箱"), chance],
        &|solved| {
            solved
                .solution
                .odds
                .chest_rates
                .iter()
                .zip(1u8..)
                .map(|(&rate, chest)| vec![Cell::count(chest), Cell::rate(rate)])
                .collect()
        },
    );
    add(
        lang.pick("Distribution", "すべての配当"),
        &[lang.pick("Payout", "配当"), chance],
        &|solved| {
            solved
                .solution
                .odds
                .distribution
                .iter()
                .map(|one| {
                    vec![
                        Cell::number(one.payout, ""),
                        Cell::number(one.probability, ""),
                    ]
                })
                .collect()
        },
    );
    add(
        lang.pick("What if, by card", "カードごとの比較"),
        &[lang.pick("Rule", "ルール"), rate, clear],
        &|solved| {
            let each = question.variants.iter().zip(&solved.what_if);
            each.map(|(variant, row)| {
                vec![
                    what_if::name(lang, variant).into(),
                    Cell::rate(row.means.payout_rate),
                    Cell::rate(row.means.full_clear),
                ]
            })
            .collect()
        },
    );
    add(
        lang.pick("Next ball", "次のボール"),
        &[
            lang.pick("Number", "番号"),
            format::worth_label(lang),
            clear,
        ],
        &|solved| {
            let row = |next: &crate::study::Next| {
                vec![
                    Cell::count(next.number),
                    Cell::decimal(next.means.payout_rate, 2),
                    Cell::rate(next.means.full_clear),
                ]
            };
            solved.next.iter().map(row).collect()
        },
    );
}
