//! The part of a report that `solve` and `simulate` share.

use super::card;
use crate::game::{Game, Payout};
use crate::lang::{Lang, tr};
use crate::odds::{Odds, Outcome};
use crate::report::blocks::{Block, Cell, Chart, PAGE, Report, TABLES, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, one_in, tenths};

/// The payouts, in bets, whose chances of being reached are listed.
pub const THRESHOLDS: [u64; 6] = [1, 3, 5, 10, 30, 50];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Exact,
    /// Exact, during a game.
    Live,
    Simulated,
}

impl Kind {
    pub fn exact(is_live: bool) -> Kind {
        if is_live { Kind::Live } else { Kind::Exact }
    }

    /// A mean payout is shown as a multiple of the bet during a game, and otherwise as a rate.
    pub fn mean(self, lang: Lang, mean: f64) -> Cell {
        match self {
            Kind::Live => Cell::worth(lang, mean),
            Kind::Exact | Kind::Simulated => Cell::rate(mean),
        }
    }

    pub fn mean_label(self, lang: Lang) -> &'static str {
        match self {
            Kind::Live => format::worth_label(lang),
            Kind::Exact | Kind::Simulated => format::payout_rate(lang),
        }
    }

    /// A chance as "1 in 12". That a simulation never saw a thing does not make it impossible.
    pub fn how_often(self, lang: Lang, chance: f64) -> String {
        if self == Kind::Simulated && chance == 0.0 {
            format::none_seen(lang).into()
        } else {
            one_in(lang, chance)
        }
    }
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
    chests(report, game, drawing, odds);
    payouts(report, odds, kind);
    sources(report, odds, kind);
    other_figures(report, odds, kind, more);
}

pub fn sources(report: &mut Report, odds: &Odds, kind: Kind) {
    let lang = report.lang;
    let row = |name: &str, part: f64| vec![name.into(), kind.mean(lang, part)];
    let rows = [
        row(lang.pick("Chests", "宝箱"), odds.sources.chests),
        row(lang.pick("Odds-ups", "オッズアップ"), odds.sources.odds_ups),
        row(lang.pick("Full clear", "全消し"), odds.sources.full_clear),
    ];
    let whole = kind.mean_label(lang);
    let heading = tr!(lang, "Where the payout comes from", "{whole}の内訳");
    let head = [lang.pick("Source", "内訳"), whole];
    report.table(heading, Table::new(&head, &[0], rows).with_bars(1));
}

pub fn other_figures(report: &mut Report, odds: &Odds, kind: Kind, more: Vec<Vec<Cell>>) {
    let lang = report.lang;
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
    let head = lang.pick(["Figure", "Value"], ["項目", "値"]);
    report.table(
        lang.pick("Details", "詳細"),
        Table::new(&head, &[0, 1], rows),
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

pub fn payouts(report: &mut Report, odds: &Odds, kind: Kind) {
    let lang = report.lang;
    report.heading(lang.pick("Payouts", "配当の分布"));
    report.add(Block::Chart(Chart::Payouts(odds.distribution.clone())));
    let row = |name: &str, chance: f64| {
        let often = kind.how_often(lang, chance);
        vec![name.into(), Cell::rate(chance), often.into()]
    };
    let mut rows = vec![row(lang.pick("any win", "配当あり"), odds.win_rate)];
    for bets in THRESHOLDS {
        let name = tr!(lang, "at least {bets}x", "{bets}倍以上");
        rows.push(row(&name, odds.at_least(Payout(bets * Payout::BET.0))));
    }
    let head = lang.pick(["Payout", "Chance", "How often"], ["配当", "確率", "頻度"]);
    report.add(Block::Table(Table::new(&head, &[0], rows).with_bars(1)));
    report.only(WORKBOOK, |report| {
        let rows = distribution_rows(odds);
        report.table(
            lang.pick("Distribution", "すべての配当"),
            Table::new(&head[..2], &[], rows),
        );
    });
}

/// Every payout with its chance. Only a workbook shows these, so the cells need no text.
pub fn distribution_rows(odds: &Odds) -> Vec<Vec<Cell>> {
    let row = |outcome: &Outcome| {
        vec![
            Cell::number(outcome.payout, ""),
            Cell::number(outcome.probability, ""),
        ]
    };
    odds.distribution.iter().map(row).collect()
}
