//! The part of a report that `solve` and `simulate` share.

use super::blocks::{Block, Drawing, Report, Table};
use super::format::{self, one_in, percent, times};
use crate::game::{Game, Payout};
use crate::lang::tr;
use crate::odds::Odds;

const THRESHOLDS: [u64; 6] = [1, 3, 5, 10, 30, 50];

/// `drawing` is the board that the odds are for.
pub fn details(report: &mut Report, game: &Game, drawing: Drawing, odds: &Odds, exact: bool) {
    let lang = report.lang;
    if !game.card.is_numbered() {
        report.text(lang.pick(
            "The card has no numbers, so this is its average over every way of placing them.",
            "番号のないカードなので、番号の配置すべての平均です。",
        ));
    }
    let top = if exact {
        lang.pick("Top payout", "最高配当")
    } else {
        lang.pick("Top payout seen", "最高配当（実測）")
    };
    report.text(tr!(
        lang,
        "Win rate {win}. {top} {most}. Standard deviation {spread}.",
        "配当獲得率 {win}、{top} {most}、標準偏差 {spread}",
        win = percent(odds.win_rate),
        most = times(lang, odds.max_payout),
        spread = times(lang, odds.std_dev)
    ));
    chests(report, game, drawing, odds);
    payouts(report, odds);

    let parts = [odds.sources.chests, odds.sources.odds_ups, odds.sources.full_clear];
    let names = lang.pick(["Chests", "Odds-ups", "Full clear"], ["宝箱", "オッズアップ", "全消し"]);
    let rows = names.iter().zip(parts).map(|(&name, part)| vec![name.into(), percent(part)]);
    let table = Table::new(&[lang.pick("Source", "内訳"), format::payout_rate(lang)], &[0], rows).with_bars(parts);
    report.table(lang.pick("Where the payout comes from", "ペイアウト率の内訳"), table);
}

fn chests(report: &mut Report, game: &Game, drawing: Drawing, odds: &Odds) {
    let lang = report.lang;
    report.heading(lang.pick("Chest rates", "宝箱獲得率"));
    report.only(Block::OnPage, |report| {
        let footers = odds.chest_rates.iter().map(|rate| format!("{:.1}%", rate * 100.0)).collect();
        report.add(Block::Boards(vec![Drawing { footers, ..drawing }]));
        report.aside(lang.pick(
            "Each chest's rate stands under its column. A chest is won when nothing in its column is above the dashed line.",
            "各列の下の数字が宝箱獲得率です。点線より上にクリスタルがなくなった列の宝箱を獲得します。",
        ));
    });
    report.only(Block::InTerminal, |report| {
        let rows = (1u8..).zip(game.base_odds()).zip(&odds.chest_rates);
        let rows =
            rows.map(|((chest, base), &rate)| vec![chest.to_string(), times(lang, base.to_f64()), percent(rate)]);
        let head = lang.pick(["Chest", "Base odds", "Won"], ["宝箱", "初期オッズ", "獲得率"]);
        report.add(Block::Table(Table::new(&head, &[], rows).with_bars(odds.chest_rates.iter().copied())));
    });
}

fn payouts(report: &mut Report, odds: &Odds) {
    let lang = report.lang;
    report.heading(lang.pick("Payouts", "配当の分布"));
    report.add(Block::Spikes(odds.distribution.clone()));
    let mut chances = vec![(lang.pick("any win", "配当あり").to_owned(), odds.win_rate)];
    chances.extend(
        THRESHOLDS.map(|n| (tr!(lang, "at least {n}x", "{n}倍以上"), odds.at_least(Payout(n * Payout::BET.0)))),
    );
    let rows = chances.iter().map(|(name, chance)| vec![name.clone(), percent(*chance), one_in(lang, *chance)]);
    let head = lang.pick(["Payout", "Chance", "How often"], ["配当", "確率", "頻度"]);
    report.add(Block::Table(Table::new(&head, &[0], rows).with_bars(chances.iter().map(|(_, chance)| *chance))));
}
