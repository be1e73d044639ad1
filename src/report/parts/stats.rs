//! How a game goes, for one card or as the mean of many.

use crate::lang::{Lang, tr};
use crate::odds::{LottaStats, Stats};
use crate::report::blocks::{Cell, Report, Table};
use crate::report::format::{self, one_in, tenths};

pub fn add(report: &mut Report, stats: &Stats) {
    let lang = report.lang;
    let (lotta, numbered) = (lang.pick("Lotta", "ロッタ"), || {
        stats.by_lotta.iter().zip(1u8..)
    });
    let row = |(after, number): (&LottaStats, u8)| {
        let chests = Cell::decimal(after.chest_rates.iter().sum(), 2);
        vec![
            Cell::count(number),
            Cell::decimal(after.cells_left, 1),
            chests,
            Cell::decimal(after.odds_ups, 3),
            Cell::rate(after.full_clear),
        ]
    };
    let head = [
        lotta,
        lang.pick("Cells left", "残りマス"),
        lang.pick("Chests", "宝箱"),
        lang.pick("Odds-ups", "オッズアップ"),
        format::full_clear(lang),
    ];
    report.table(
        lang.pick("Lotta by lotta", "ロッタごとの推移"),
        Table::new(&head, &[], numbered().map(row)),
    );
    report.aside(lang.pick(
        "Means. Chests and full clears are so far, and odds-ups are that lotta's.",
        "平均値です。宝箱と全消し率はそこまでの累計、オッズアップはそのロッタでの回数です。",
    ));

    let chests = stats.chest_counts.len() - 1;
    let head: Vec<String> = std::iter::once(lotta.to_owned())
        .chain((1..=chests).map(|chest| tr!(lang, "Chest {chest}", "宝箱{chest}")))
        .collect();
    let row = |(after, number): (&LottaStats, u8)| {
        std::iter::once(Cell::count(number))
            .chain(
                after
                    .chest_rates
                    .iter()
                    .map(|&rate| Cell::rate(rate).shown_as(tenths(rate))),
            )
            .collect()
    };
    report.table(
        lang.pick("Chest rates by lotta", "ロッタごとの宝箱獲得率"),
        Table::new(&head, &[], numbered().map(row)),
    );

    let rows = stats
        .chest_counts
        .iter()
        .zip(0u8..)
        .map(|(&chance, count)| vec![Cell::count(count), Cell::rate(chance)]);
    let head = lang.pick(["Chests", "Chance"], ["個数", "確率"]);
    report.table(
        lang.pick("The count of chests won", "獲得する宝箱の個数"),
        Table::new(&head, &[], rows).with_bars(1),
    );

    odds_ups(report, lang, stats);
}

fn odds_ups(report: &mut Report, lang: Lang, stats: &Stats) {
    report.heading(lang.pick("Odds-ups by size", "マス数ごとのオッズアップ"));
    if stats.odds_up_sizes.is_empty() {
        report.text(lang.pick("No odds-up can be earned.", "オッズアップは起きません。"));
    } else {
        let rows = stats.odds_up_sizes.iter().map(|of| {
            vec![
                Cell::count(of.size),
                Cell::decimal(of.per_game, 4),
                Cell::rate(of.payout_rate),
            ]
        });
        let head = lang.pick(
            ["Cells", "In a game", "Adds"],
            ["マス数", "1ゲームの回数", "上乗せ"],
        );
        report.add(crate::report::blocks::Block::Table(
            Table::new(&head, &[], rows).with_bars(2),
        ));
        report.aside(lang.pick(
            "What each size adds to the payout rate, before any cap.",
            "「上乗せ」は、ペイアウト率への寄与（オッズの上限を考えない値）です。",
        ));
    }

    let events = [
        (
            lang.pick("At least one odds-up", "オッズアップが1回以上"),
            stats.any_odds_up,
        ),
        (
            lang.pick(
                "Two odds-ups at once (the quest)",
                "同時に2回オッズアップ（クエスト）",
            ),
            stats.double_odds_up,
        ),
        (
            lang.pick(
                "Every chest with crystals left (the title)",
                "クリスタルを残して宝箱をすべて獲得（称号）",
            ),
            stats.all_chests_no_clear,
        ),
    ];
    let rows = events
        .map(|(name, chance)| vec![name.into(), Cell::rate(chance), one_in(lang, chance).into()]);
    let head = lang.pick(
        ["In one game", "Chance", "How often"],
        ["1ゲームで", "確率", "頻度"],
    );
    report.table(
        lang.pick("The title and the quest", "称号とクエスト"),
        Table::new(&head, &[0], rows),
    );
}
