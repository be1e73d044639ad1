//! The part of a report that `solve` and `simulate` share.

use crate::game::{Game, Payout};
use crate::lang::{Lang, tr};
use crate::odds::{Interval, Odds, Outcome};
use crate::report::blocks::{Block, Cell, Chart, PAGE, Report, TABLES, TERMINAL, Table, WORKBOOK};
use crate::report::drawing::{Drawing, key};
use crate::report::format::{self, about_times, one_in, tenths};
use crate::report::rough;

/// The payouts, in bets, whose chances of being reached are listed.
pub const THRESHOLDS: [u64; 6] = [1, 3, 5, 10, 30, 50];

/// From this many games, every simulated chance is known to within a percentage point.
const GAMES_FOR_A_DECIMAL: u64 = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Exact,
    /// Exact, during a game.
    Live,
    Simulated {
        games: u64,
    },
}

impl Method {
    pub fn exact(is_live: bool) -> Method {
        if is_live { Method::Live } else { Method::Exact }
    }

    /// A mean payout is shown as a multiple of the bet during a game, and otherwise as a rate.
    pub fn mean(self, lang: Lang, mean: f64) -> Cell {
        match self {
            Method::Live => Cell::worth(lang, mean),
            Method::Exact => Cell::rate(mean),
            Method::Simulated { .. } => rough::rate(mean, None),
        }
    }

    pub fn mean_label(self, lang: Lang) -> &'static str {
        match self {
            Method::Live => format::worth_label(lang),
            Method::Exact | Method::Simulated { .. } => format::payout_rate(lang),
        }
    }

    /// A simulated chance gets no more digits than its games support.
    pub fn chance(self, chance: f64) -> Cell {
        let cell = Cell::chance(chance);
        let Method::Simulated { games } = self else {
            return cell;
        };
        let is_common = !format::is_rare(chance);
        if is_common && games < GAMES_FOR_A_DECIMAL {
            return cell.shown_as(rough::chance(chance));
        }
        if chance >= format::SMALL_CHANCE && games >= GAMES_FOR_A_DECIMAL {
            return cell;
        }
        let margin = 2.0 * (chance / games as f64).sqrt();
        let likely = Interval {
            low: chance - margin,
            high: chance + margin,
        };
        rough::rate(chance, Some(likely))
    }

    /// A rare thing's chance as "1 in 450". That a simulation never saw a thing does not make it
    /// impossible.
    pub fn how_often(self, lang: Lang, chance: f64) -> String {
        match self {
            Method::Simulated { .. } if chance == 0.0 => format::none_seen(lang).into(),
            Method::Simulated { .. } if format::is_rare(chance) => {
                let games = rough::count(1.0 / chance, 2);
                tr!(lang, "about 1 in {games}", "約{games}回に1回")
            }
            _ => one_in(lang, chance),
        }
    }
}

/// Says which numbering a layout's average assumes, and where the other average is found.
pub fn add_unnumbered(report: &mut Report) {
    let lang = report.lang;
    report.text(lang.pick(
        "A card with no numbers gets its average over every way of scattering them, even those \
         that leave a crystal without one.",
        "番号のないカードは、番号をばらばらに置いたときの平均です\
         （番号の付かないクリスタルができる置き方も含みます）。",
    ));
    report.only(TERMINAL, |report| {
        report.text(lang.pick(
            "For the average with a number on every crystal, use `survey --layout`.",
            "どのクリスタルにも番号が付くときの平均は `survey --layout` で分かります。",
        ));
    });
}

/// The chests and the payouts. `drawing` is the board that the odds are for.
pub fn chances(report: &mut Report, game: &Game, drawing: Drawing, odds: &Odds, method: Method) {
    chests(report, game, drawing, odds, method);
    payouts(report, odds, method);
}

/// `more` are further rows for the last table.
pub fn details(report: &mut Report, odds: &Odds, method: Method, more: Vec<Vec<Cell>>) {
    report.details(|report| {
        sources(report, odds, method);
        other_figures(report, odds, method, more);
    });
}

pub fn sources(report: &mut Report, odds: &Odds, method: Method) {
    let lang = report.lang;
    let row = |name: &str, part: f64| vec![name.into(), method.mean(lang, part)];
    let rows = [
        row(lang.pick("Chests", "宝箱"), odds.sources.chests),
        row(lang.pick("Odds-ups", "オッズアップ"), odds.sources.odds_ups),
        row(lang.pick("Full clear", "全消し"), odds.sources.full_clear),
    ];
    let whole = method.mean_label(lang);
    let heading = tr!(lang, "Where the payout comes from", "{whole}の内訳");
    let head = [lang.pick("Source", "内訳"), whole];
    report.table(heading, Table::new(&head, &[0], rows).with_bars(1));
}

pub fn other_figures(report: &mut Report, odds: &Odds, method: Method, more: Vec<Vec<Cell>>) {
    let lang = report.lang;
    let top = if matches!(method, Method::Simulated { .. }) {
        lang.pick("Top payout seen", "出た中の最高配当")
    } else {
        lang.pick("Top payout", "最高配当")
    };
    let mut rows = vec![
        vec![
            lang.pick("Win rate", "配当あり").into(),
            method.chance(odds.win_rate),
        ],
        vec![top.into(), Cell::times(lang, odds.max_payout)],
        vec![
            lang.pick("Standard deviation", "標準偏差").into(),
            Cell::number(odds.std_dev, about_times(lang, odds.std_dev)),
        ],
    ];
    rows.extend(more);
    let head = lang.pick(["Figure", "Value"], ["項目", "値"]);
    report.table(
        lang.pick("Details", "詳細"),
        Table::new(&head, &[0, 1], rows),
    );
}

fn chests(report: &mut Report, game: &Game, drawing: Drawing, odds: &Odds, method: Method) {
    let lang = report.lang;
    let drawing = Drawing {
        footers: odds.chest_rates.iter().copied().map(tenths).collect(),
        footers_key: lang.pick(
            "Each chest's rate stands under its column.",
            "各列の下の数字が宝箱獲得率です。",
        ),
        ..drawing
    };
    report.picture = Some(drawing.clone());
    report.heading(lang.pick("Chest rates", "宝箱獲得率"));
    report.only(PAGE, |report| {
        let drawings = vec![drawing];
        let key = key(lang, &drawings);
        report.add(Block::Boards(drawings));
        report.aside(key);
    });
    report.only(TABLES, |report| {
        let rows = (1u8..).zip(game.prizes.base_odds()).zip(&odds.chest_rates);
        let rows = rows.map(|((chest, base), &rate)| {
            vec![
                Cell::count(chest),
                Cell::times(lang, base.to_f64()),
                method.chance(rate),
            ]
        });
        let head = lang.pick(
            ["Chest", "Base odds", "Won"],
            ["宝箱", "初期オッズ", "獲得率"],
        );
        report.add(Block::Table(Table::new(&head, &[], rows).with_bars(2)));
    });
}

pub fn payouts(report: &mut Report, odds: &Odds, method: Method) {
    let lang = report.lang;
    report.heading(lang.pick("Payouts", "配当の分布"));
    report.add(Block::Chart(Chart::Payouts(odds.distribution.clone())));
    let row = |name: &str, chance: f64| {
        let often = method.how_often(lang, chance);
        vec![name.into(), method.chance(chance), often.into()]
    };
    let mut rows = vec![row(lang.pick("any win", "配当あり"), odds.win_rate)];
    let at_least = |bets: u64| odds.at_least(Payout(bets * Payout::BET.0));
    for bets in THRESHOLDS {
        let name = tr!(lang, "at least {bets}x", "{bets}倍以上");
        rows.push(row(&name, at_least(bets)));
    }
    let head = lang.pick(["Payout", "Chance", "How often"], ["配当", "確率", "頻度"]);
    let table = |rows| Block::Table(Table::new(&head, &[0], rows).with_bars(1));
    // The first row stays even if the card never wins.
    let is_reached = |&&bets: &&u64| at_least(bets) > 0.0;
    let reached = 1 + THRESHOLDS.iter().filter(is_reached).count();
    report.in_brief(|report| report.add(table(rows[..reached].to_vec())));
    report.details(|report| report.add(table(rows)));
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
