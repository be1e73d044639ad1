//! How a game goes, for one card or as the mean of many.

use crate::lang::tr;
use crate::odds::Stats;
use crate::report::blocks::{Block, Cell, Report, Table};
use crate::report::format::{self, one_in, tenths};

pub fn add(report: &mut Report, stats: &Stats) {
    lotta_by_lotta(report, stats);
    report.details(|report| {
        chests_by_lotta(report, stats);
        chest_counts(report, stats);
        odds_ups(report, stats);
    });
    title_and_quest(report, stats);
}

fn lotta_by_lotta(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    let rows = (1u8..).zip(&stats.by_lotta).map(|(number, after)| {
        let chests = after.chest_rates.iter().sum();
        vec![
            Cell::count(number),
            Cell::decimal(after.cells_left, 1),
            Cell::decimal(chests, 2),
            Cell::decimal(after.odds_ups, 2),
            Cell::chance(after.full_clear),
        ]
    });
    let head = [
        lang.pick("Lotta", "ロッタ"),
        lang.pick("Cells left", "残りマス"),
        lang.pick("Chests", "宝箱"),
        lang.pick("Odds-ups", "オッズアップ"),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("Lotta by lotta", "ロッタごとの推移"),
        Table::new(&head, &[], rows),
    );
    report.aside(lang.pick(
        "These are averages. Chests and full clears count all the lottas so far.",
        "どれも平均です。宝箱と全消し率は、そのロッタまでの累計です。",
    ));
}

fn chests_by_lotta(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    // The counts run from no chest to all of them.
    let chests = stats.chest_counts.len() - 1;
    let mut head = vec![lang.pick("Lotta", "ロッタ").to_owned()];
    for chest in 1..=chests {
        head.push(tr!(lang, "Chest {chest}", "宝箱{chest}"));
    }
    let rows = (1u8..).zip(&stats.by_lotta).map(|(number, after)| {
        let mut row = vec![Cell::count(number)];
        for &rate in &after.chest_rates {
            row.push(Cell::rate(rate).shown_as(tenths(rate)));
        }
        row
    });
    report.table(
        lang.pick("Chest rates by lotta", "ロッタごとの宝箱獲得率"),
        Table::new(&head, &[], rows),
    );
}

fn chest_counts(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    let rows = stats
        .chest_counts
        .iter()
        .zip(0u8..)
        .map(|(&chance, count)| vec![Cell::count(count), Cell::chance(chance)]);
    let head = lang.pick(["Chests", "Chance"], ["個数", "確率"]);
    report.table(
        lang.pick("The count of chests won", "獲得する宝箱の個数"),
        Table::new(&head, &[], rows).with_bars(1),
    );
}

fn odds_ups(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    report.heading(lang.pick("Odds-ups by size", "マス数ごとのオッズアップ"));
    if stats.odds_up_sizes.is_empty() {
        report.text(lang.pick("No odds-up can be earned.", "オッズアップは起きません。"));
    } else {
        let rows = stats.odds_up_sizes.iter().map(|earned| {
            vec![
                Cell::count(earned.size),
                Cell::decimal(earned.per_game, 4),
                Cell::rate(earned.payout_rate),
            ]
        });
        let head = lang.pick(
            ["Cells", "In a game", "Adds"],
            ["マス数", "1ゲームの回数", "上乗せ"],
        );
        report.add(Block::Table(Table::new(&head, &[], rows).with_bars(2)));
        report.aside(lang.pick(
            "What each size adds to the payout rate, before any cap.",
            "「上乗せ」は、ペイアウト率が増える分です（オッズの上限は考えません）。",
        ));
    }
}

fn title_and_quest(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    let any = lang.pick("At least one odds-up", "オッズアップが1回以上");
    let quest = lang.pick(
        "Two odds-ups at once (the quest)",
        "同時に2回オッズアップ（クエスト）",
    );
    let title = lang.pick(
        "Every chest with crystals left (the title)",
        "クリスタルを残して宝箱をすべて獲得（称号）",
    );
    let row = |name: &str, chance| {
        vec![
            name.into(),
            Cell::chance(chance),
            one_in(lang, chance).into(),
        ]
    };
    let rows = [
        row(any, stats.any_odds_up),
        row(quest, stats.double_odds_up),
        row(title, stats.all_chests_no_clear),
    ];
    let head = lang.pick(
        ["In one game", "Chance", "How often"],
        ["1ゲームで", "確率", "頻度"],
    );
    report.table(
        lang.pick("The title and the quest", "称号とクエスト"),
        Table::new(&head, &[0], rows),
    );
}
