//! The part of a report that `solve` and `simulate` share.

use super::card;
use crate::game::{Game, Payout};
use crate::lang::{Lang, tr};
use crate::odds::Odds;
use crate::report::blocks::{Block, Cell, Chart, PAGE, Report, TABLES, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, one_in, tenths, worth};

const THRESHOLDS: [u64; 6] = [1, 3, 5, 10, 30, 50];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Exact,
    /// Exact, during a game.
    Live,
    Simulated,
}

pub fn unnumbered(lang: Lang) -> &'static str {
    lang.pick(
        "The card has no numbers, so this is its average over every way of placing them.",
        "番号のないカードなので、番号の配置すべての平均です。",
    )
}

/// `drawing` is the board that the odds are for, and `more` are further rows for the last table.
pub fn details(
    report: &mut Report,
    game: &Game,
    drawing: Drawing,
    odds: &Odds,
    kind: Kind,
    more: Vec<Vec<Cell>>,
) {
    let lang = report.lang;
    chests(report, game, drawing, odds);
    payouts(report, odds, kind);

    let part = |part: f64| {
        if kind == Kind::Live {
            Cell::number(part, worth(lang, part))
        } else {
            Cell::rate(part)
        }
    };
    let parts = [
        odds.sources.chests,
        odds.sources.odds_ups,
        odds.sources.full_clear,
    ];
    let names = lang.pick(
        ["Chests", "Odds-ups", "Full clear"],
        ["宝箱", "オッズアップ", "全消し"],
    );
    let rows = names
        .iter()
        .zip(parts)
        .map(|(&name, own)| vec![name.into(), part(own)]);
    let whole = if kind == Kind::Live {
        format::worth_label(lang)
    } else {
        format::payout_rate(lang)
    };
    let table = Table::new(&[lang.pick("Source", "内訳"), whole], &[0], rows).with_bars(1);
    report.table(
        tr!(lang, "Where the payout comes from", "{whole}の内訳"),
        table,
    );

    let top = if kind == Kind::Simulated {
        lang.pick("Top payout seen", "最高配当（実測）")
    } else {
        lang.pick("Top payout", "最高配当")
    };
    let mut rows = vec![
        vec![
            lang.pick("Win rate", "配当獲得率").into(),
            Cell::rate(odds.win_rate),
        ],
        vec![top.into(), Cell::times(lang, odds.max_payout)],
        vec![
            lang.pick("Standard deviation", "標準偏差").into(),
            Cell::times(lang, odds.std_dev),
        ],
    ];
    rows.extend(more);
    report.table(
        lang.pick("Details", "詳細"),
        Table::new(
            &lang.pick(["Figure", "Value"], ["項目", "値"]),
            &[0, 1],
            rows,
        ),
    );
}

fn chests(report: &mut Report, game: &Game, drawing: Drawing, odds: &Odds) {
    let lang = report.lang;
    let drawing = Drawing {
        footers: odds.chest_rates.iter().copied().map(tenths).collect(),
        ..drawing
    };
    report.picture = Some(drawing.clone());
    report.heading(lang.pick("Chest rates", "宝箱獲得率"));
    report.only(PAGE, |report| {
        report.add(Block::Boards(vec![drawing]));
        let rates = lang.pick(
            "Each chest's rate stands under its column. ",
            "各列の下の数字が宝箱獲得率です。",
        );
        report.aside([rates, card::line_legend(lang)].concat());
    });
    report.only(TABLES, |report| {
        let rows = (1u8..).zip(game.prizes.base_odds()).zip(&odds.chest_rates);
        let rows = rows.map(|((chest, base), &rate)| {
            vec![
                Cell::count(chest),
                Cell::times(lang, base.to_f64()),
                Cell::rate(rate),
            ]
        });
        let head = lang.pick(
            ["Chest", "Base odds", "Won"],
            ["宝箱", "初期オッズ", "獲得率"],
        );
        report.add(Block::Table(Table::new(&head, &[], rows).with_bars(2)));
    });
}

fn payouts(report: &mut Report, odds: &Odds, kind: Kind) {
    let lang = report.lang;
    report.heading(lang.pick("Payouts", "配当の分布"));
    report.add(Block::Chart(Chart::Payouts(odds.distribution.clone())));
    let mut chances = vec![(lang.pick("any win", "配当あり").to_owned(), odds.win_rate)];
    chances.extend(THRESHOLDS.map(|n| {
        (
            tr!(lang, "at least {n}x", "{n}倍以上"),
            odds.at_least(Payout(n * Payout::BET.0)),
        )
    }));
    let often = |chance: f64| {
        if chance == 0.0 && kind == Kind::Simulated {
            format::none_seen(lang).into()
        } else {
            one_in(lang, chance)
        }
    };
    let rows = chances
        .into_iter()
        .map(|(name, chance)| vec![name.into(), Cell::rate(chance), often(chance).into()]);
    let head = lang.pick(["Payout", "Chance", "How often"], ["配当", "確率", "頻度"]);
    report.add(Block::Table(Table::new(&head, &[0], rows).with_bars(1)));
    report.only(WORKBOOK, |report| {
        let rows = odds.distribution.iter().map(|outcome| {
            vec![
                Cell::number(outcome.payout, ""),
                Cell::number(outcome.probability, ""),
            ]
        });
        report.table(
            lang.pick("Distribution", "すべての配当"),
            Table::new(&head[..2], &[], rows),
        );
    });
}
