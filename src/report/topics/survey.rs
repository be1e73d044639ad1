//! Exact odds over many dealt cards.

use crate::error::Result;
use crate::game::{Game, Rules};
use crate::lang::{Lang, tr};
use crate::odds::Interval;
use crate::report::blocks::{Block, Cell, Figure, Report, Table, Value, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, counted, interval, one_in, percent, range, tenths};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{card, stats, what_if};
use crate::study::{Extreme, LabelledCard, Layouts, Rank, Survey, Surveyor};

/// The user's own cards: the one that is ranked, and the one whose layout is kept.
pub struct Own<'a> {
    pub ranked: Option<(&'a LabelledCard, Rank)>,
    pub layout: Option<&'a LabelledCard>,
}

pub fn report(
    lang: Lang,
    surveyor: &Surveyor<'_>,
    survey: &Survey,
    own: &Own<'_>,
    for_workbook: bool,
) -> Result<Report> {
    let count = survey.average.cards as u64;
    let title = match own.layout.map(|own| card::name(lang, &own.label)) {
        Some(name) => tr!(
            lang,
            "{cards} of {name}",
            "{name} の番号の配置{cards}の調査",
            cards = counted(lang, count, "numbering", "通り")
        ),
        None => tr!(
            lang,
            "Survey of {cards}",
            "ランダムなカード{cards}の調査",
            cards = counted(lang, count, "generated card", "枚")
        ),
    };
    let mut report = Report::new(lang, title);
    report.add(Block::Figures(figures(lang, survey, own)));
    let layout = own.layout.map(|card| {
        (
            &card.label,
            Cards {
                unnumbered: false,
                ..Cards::one(card)
            },
        )
    });
    let cards = Cards::several(
        own.ranked
            .map(|(card, _)| (&card.label, Cards::one(card)))
            .into_iter()
            .chain(layout),
    );
    basis::add(
        &mut report,
        surveyor.rules,
        &Cards {
            made_up: true,
            ..cards
        },
        &[],
    );
    report.text(dealing(lang, surveyor));
    if !survey.what_if.is_empty() {
        report.table(
            what_if::heading(lang),
            what_if::table(
                lang,
                survey.average.means,
                surveyor.variants,
                &survey.what_if,
                false,
            ),
        );
        report.aside(lang.pick(
            "The same cards under each. The change is in percentage points, with its 95% interval.",
            "どれも同じカードでの値です。差の単位はポイントで、± は95%信頼区間です。",
        ));
        report.only(WORKBOOK, |report| {
            let heading = lang.pick("The changes' 95% intervals", "差の95%信頼区間");
            report.table(
                heading,
                what_if::intervals(lang, surveyor.variants, &survey.what_if),
            );
        });
    }
    histogram(
        &mut report,
        survey,
        own.ranked.map(|(_, rank)| rank.payout_rate),
    );
    percentiles(&mut report, survey);
    if own.layout.is_some() {
        extreme(
            &mut report,
            lang.pick("The best numbering found", "見つかった最高の配置"),
            &survey.best,
            surveyor.rules,
        )?;
        extreme(
            &mut report,
            lang.pick("The worst numbering found", "見つかった最低の配置"),
            &survey.worst,
            surveyor.rules,
        )?;
    } else {
        by_crystals(&mut report, survey);
    }
    survey
        .stats
        .iter()
        .for_each(|own| stats::add(&mut report, own));
    if for_workbook {
        let rows = survey
            .dealt
            .iter()
            .zip(1u64..)
            .take(Report::MOST_ROWS)
            .map(|(card, index)| {
                vec![
                    Cell::count(index),
                    Cell::count(card.crystals),
                    Cell::rate(card.means.payout_rate),
                    Cell::rate(card.means.full_clear),
                ]
            });
        let head = [
            lang.pick("Card", "カード"),
            lang.pick("Crystals", "クリスタル"),
            format::payout_rate(lang),
            format::full_clear(lang),
        ];
        report.only(WORKBOOK, |report| {
            report.table(
                lang.pick("Cards", "すべてのカード"),
                Table::new(&head, &[], rows),
            )
        });
    }
    basis::footer(&mut report, surveyor.rules);
    Ok(report)
}

/// Where a card stands, in words, with the interval.
pub fn standing(
    lang: Lang,
    Rank {
        rank,
        rank_interval: Interval { low, high },
        ..
    }: Rank,
) -> String {
    // A card above all that were dealt is not known to be above all that could be.
    let top = if rank == 1.0 { 1.0 - low } else { 1.0 - rank };
    let ends = range(lang, &tenths(1.0 - high), &tenths(1.0 - low));
    tr!(
        lang,
        "in the top {top} (95% interval {ends})",
        "上位{top}です（95%信頼区間 {ends}）",
        top = tenths(top)
    )
}

fn figures(lang: Lang, survey: &Survey, own: &Own<'_>) -> Vec<Figure> {
    let (means, intervals, mut figures) =
        (survey.average.means, survey.average.intervals, Vec::new());
    if let Some((labelled, rank)) = own.ranked {
        figures.push(Figure::new(
            lang.pick("Your card", "指定したカード"),
            Cell::rate(rank.payout_rate),
            card::name(lang, &labelled.label),
        ));
        let share = Cell::rate(rank.rank).shown_as(tenths(rank.rank));
        figures.push(
            Figure::new(
                lang.pick("Cards that pay less", "これより低いカード"),
                share,
                standing(lang, rank),
            )
            .within(rank.rank_interval),
        );
    }
    let (rates, clears) = (
        intervals.map(|spread| spread.payout_rate),
        intervals.map(|spread| spread.full_clear),
    );
    let rate_detail = rates.map(|ends| interval(lang, ends)).unwrap_or_default();
    figures.push(
        Figure::new(
            lang.pick("Mean payout rate", "平均ペイアウト率"),
            Cell::rate(means.payout_rate),
            rate_detail,
        )
        .within(rates),
    );
    if own.layout.is_some() {
        let ends = range(
            lang,
            &percent(survey.worst.means.payout_rate),
            &percent(survey.best.means.payout_rate),
        );
        let detail = tr!(lang, "found: {ends}", "見つかった範囲は {ends}");
        figures.push(Figure::new(
            lang.pick("Standard deviation", "配置による標準偏差"),
            Cell::rate(survey.std_dev),
            detail,
        ));
    }
    let ends = clears
        .map(|ends| tr!(lang, ", {ends}", "、{ends}", ends = interval(lang, ends)))
        .unwrap_or_default();
    let detail = one_in(lang, means.full_clear) + &ends;
    figures.push(
        Figure::new(
            lang.pick("Mean full clear", "平均全消し率"),
            Cell::rate(means.full_clear),
            detail,
        )
        .within(clears),
    );
    figures
}

fn dealing(lang: Lang, surveyor: &Surveyor<'_>) -> String {
    let seed = surveyor.dealer.seed;
    let dealt = match &surveyor.dealer.layouts {
        Layouts::Kept(_) => lang
            .pick(
                "A number on each crystal and the rest anywhere",
                "どのクリスタルにも番号を1つ以上置いた配置",
            )
            .to_owned(),
        Layouts::Dealt { crystals, colours } => {
            let [fewest, most] = [crystals.start(), crystals.end()].map(usize::to_string);
            let crystals = if fewest == most {
                fewest
            } else {
                range(lang, &fewest, &most)
            };
            tr!(
                lang,
                "{crystals} crystals in {colours} colours",
                "クリスタル{crystals}個、{colours}色"
            )
        }
    };
    tr!(
        lang,
        "{dealt}, seed {seed}; each card solved exactly. How the machine really deals is unknown: these cards are our model.",
        "{dealt}、シード {seed}。各カードの理論値を集計しました。実機のカードの作られ方は不明で、これはこのツールのモデルによるカードです。"
    )
}

fn histogram(report: &mut Report, survey: &Survey, own_rate: Option<f64>) {
    let lang = report.lang;
    let edge = |rate: f64| format!("{}%", (rate * 1e3).round() / 10.0);
    let rows = survey.histogram.iter().map(|bin| {
        let (from, high) = (edge(bin.from), bin.to.unwrap_or(f64::INFINITY));
        let text = bin
            .to
            .map_or(tr!(lang, "{from} or more", "{from}以上"), |to| {
                range(lang, &from, &edge(to))
            });
        let mark = |rate| {
            if (bin.from..high).contains(&rate) {
                lang.pick("<- your card", "← 指定したカード")
            } else {
                ""
            }
            .into()
        };
        let rates = Cell {
            text,
            value: Value::Rates(Interval {
                low: bin.from,
                high,
            }),
        };
        [rates, Cell::count(bin.cards)]
            .into_iter()
            .chain(own_rate.map(mark))
            .collect()
    });
    let head = [format::payout_rate(lang), lang.pick("Cards", "枚数"), ""];
    let table =
        Table::new(&head[..if own_rate.is_some() { 3 } else { 2 }], &[2], rows).with_bars(1);
    report.table(
        lang.pick("Cards by payout rate", "ペイアウト率の分布"),
        table,
    );
}

fn percentiles(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let rows = survey.percentiles.iter().map(|row| {
        let percentile =
            Cell::rate(f64::from(row.percentile) / 100.0).shown_as(format!("{}%", row.percentile));
        vec![
            percentile,
            Cell::rate(row.means.payout_rate),
            Cell::rate(row.means.full_clear),
        ]
    });
    let head = [
        lang.pick("From the bottom", "下から"),
        format::payout_rate(lang),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("Percentiles", "パーセンタイル"),
        Table::new(&head, &[], rows),
    );
}

fn by_crystals(report: &mut Report, survey: &Survey) {
    let lang = report.lang;
    let rows = survey.by_crystals.iter().map(|row| {
        let (means, ends) = (
            row.average.means,
            row.average
                .intervals
                .map_or("-".into(), |spread| Cell::rates(lang, spread.payout_rate)),
        );
        vec![
            Cell::count(row.crystals),
            Cell::count(row.average.cards),
            Cell::rate(means.payout_rate),
            ends,
            Cell::rate(means.full_clear),
        ]
    });
    let [crystals, cards] = lang.pick(["Crystals", "Cards"], ["個数", "枚数"]);
    let head = [
        crystals,
        cards,
        format::payout_rate(lang),
        format::interval_label(lang),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("By crystal count", "クリスタルの個数別"),
        Table::new(&head, &[], rows),
    );
}

fn extreme(report: &mut Report, heading: &str, extreme: &Extreme, rules: &Rules) -> Result<()> {
    let lang = report.lang;
    let row = vec![
        Cell::count(extreme.index),
        Cell::rate(extreme.means.payout_rate),
        Cell::rate(extreme.means.full_clear),
    ];
    report.table(
        heading,
        Table::new(
            &[
                lang.pick("Card", "カード"),
                format::payout_rate(lang),
                format::full_clear(lang),
            ],
            &[],
            [row],
        ),
    );
    report.add(Block::Boards(vec![Drawing::start(&Game::new(
        &extreme.card,
        rules,
    )?)]));
    if let Some(line) = &extreme.line {
        report.aside(lang.pick(
            "Save this line as a card, or give it in place of one:",
            "次の1行は、ファイルに保存しても、そのまま指定してもカードとして使えます。",
        ));
        report.add(Block::Verbatim(line.clone()));
    }
    Ok(())
}
