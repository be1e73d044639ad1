//! Every game of a log, a line each.

use super::check::misses::Discrepancy;
use super::check::{self, misses};
use super::replay::{Compared, player};
use crate::game::{OddsUp, PayoutRange, Rules, replay};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::blocks::{Block, Cell, PAGE, Player, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{about_times, games, list, sentence_case, times};
use crate::report::parts::{basis, other_fall};
use crate::study::check::{Testable, TestableLog};
use crate::study::log::replayed::Replayed;

/// A page has players for no more games than this, since each takes about 30 kB.
const MOST_PLAYERS: usize = 60;
/// A brief report has no more rows than this.
const MOST_ROWS: usize = 40;
/// So many games unlike their record suggest other rules, and not only slips.
const MANY_UNLIKE: usize = 3;

/// `has_page` says whether the players are wanted, which take a while to make.
pub fn report(
    lang: Lang,
    title: &str,
    log: &TestableLog,
    rules: &Rules,
    all: &[Replayed],
    has_page: bool,
) -> Report {
    let mut report = Report::new(lang, title);
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&place| all[place].agrees != Some(false));
    report.text(conclusion(lang, all));
    basis::add(&mut report, rules, &check::cards(log), &[]);

    let unlike = all.iter().filter(|game| game.miss.is_some()).count();
    if unlike >= MANY_UNLIKE {
        report.text(lang.pick(
            "When many games differ, the machine's rules may not be ours. Give this log to \
             `magical-mine check`, which looks for rules that fit.",
            "合わないゲームが多いときは、実機のルールがこのツールとちがうのかもしれません。\
             この記録を `magical-mine check` にかけると、合うルールを探します。",
        ));
    }
    report.only(SCREENS, |report| {
        report.details_unless(all.len() <= MOST_ROWS, |report| {
            rows(report, log, all, &order)
        });
        if all.len() > MOST_ROWS {
            report.in_brief(|report| rows(report, log, all, &order[..MOST_ROWS]));
        }
    });
    report.only(WORKBOOK, |report| {
        games_table(report, log, all, &order);
        differences_table(report, log, all, &order[..unlike]);
    });
    let telling = (0..all.len()).find_map(|place| Some((place, all[place].other_fall.as_ref()?)));
    if let Some((place, fall)) = telling {
        let game = &log.cards[log.games[place].card].game;
        let name = misses::name(lang, log, place);
        report.text(format!(
            "{name}: {}",
            other_fall::what_to_look_for(lang, game, fall)
        ));
    }
    report.only(SCREENS, |report| {
        report.aside(lang.pick(
            "Fall is the lotta after which the assumed `falling` shows. Add --line N to see one game in full.",
            "「落ち方」は、仮定した落ち方で盤面が変わるロッタです。--line 行番号 を付けると、そのゲームをくわしく表示します。",
        ))
    });
    if has_page {
        report.only(PAGE, |report| players(report, log, all, &order));
    }
    basis::footer(&mut report, rules);
    report
}

fn conclusion(lang: Lang, all: &[Replayed]) -> String {
    let count = |agrees| all.iter().filter(|game| game.agrees == agrees).count() as u64;
    let played = games(lang, all.len() as u64);
    if count(None) == all.len() as u64 {
        return tr!(
            lang,
            "Played {played}, with no recorded result to compare.",
            "{played}を再現しました。比べられる結果の記録はありません。"
        );
    }
    tr!(
        lang,
        "Played {played}. Unlike the record: {unlike}. As recorded: {alike}. Not compared: {others}.",
        "{played}を再現しました。記録と不一致 {unlike}、一致 {alike}、比較なし {others}。",
        unlike = grouped(count(Some(false))),
        alike = grouped(count(Some(true))),
        others = grouped(count(None))
    )
}

fn verdict(lang: Lang, replayed: &Replayed) -> &'static str {
    match replayed.agrees {
        Some(false) => lang.pick("DIFFERS", "不一致"),
        Some(true) => lang.pick("agrees", "一致"),
        None if replayed.is_cut_short => lang.pick("stops early", "途中まで"),
        None => "-",
    }
}

/// Each of these games once, in the table that suits it.
fn rows(report: &mut Report, log: &TestableLog, all: &[Replayed], places: &[usize]) {
    let (unlike, others): (Vec<_>, Vec<_>) =
        places.iter().partition(|&&place| all[place].miss.is_some());
    differences_table(report, log, all, &unlike);
    if others.is_empty() {
        return;
    }
    if !unlike.is_empty() {
        report.heading(report.lang.pick("The other games", "そのほかのゲーム"));
    }
    games_table(report, log, all, &others);
}

fn games_table(report: &mut Report, log: &TestableLog, all: &[Replayed], places: &[usize]) {
    let lang = report.lang;
    let row = |&place: &usize| {
        let (logged, replayed) = (&log.games[place], &all[place]);
        let PayoutRange { min, mean, max } = replayed.payout;
        let payout = if min == max {
            times(lang, min)
        } else {
            tr!(lang, "~{mean}", "約{mean}", mean = about_times(lang, mean))
        };
        let chests = if replayed.full_clear {
            lang.pick("full clear", "全消し").into()
        } else {
            list(lang, &replayed.won.numbers())
        };
        vec![
            line(logged),
            logged.draw.to_string().into(),
            chests.into(),
            Cell::number(mean, payout),
            verdict(lang, replayed).into(),
            fall(lang, replayed),
        ]
    };
    let head = lang.pick(
        ["Line", "Balls", "Chests", "Payout", "Record", "Fall"],
        ["行", "入賞番号", "宝箱", "配当", "記録と", "落ち方"],
    );
    let table = Table::new(&head, &[1, 2, 4, 5], places.iter().map(row));
    report.add(Block::Table(table));
    if places
        .iter()
        .any(|&place| all[place].payout.min != all[place].payout.max)
    {
        report.aside(lang.pick(
            "~ marks a mean: the payout depends on which chests were raised, and the log does not say.",
            "「約」の付いた配当は平均です。どの宝箱がオッズアップしたかで変わります。",
        ));
    }
}

/// A row for each thing that differs in these games.
fn differences_table(report: &mut Report, log: &TestableLog, all: &[Replayed], places: &[usize]) {
    let lang = report.lang;
    let mut rows = Vec::new();
    for &place in places {
        let (logged, replayed) = (&log.games[place], &all[place]);
        let mut once = Some((logged.draw.to_string().into(), fall(lang, replayed)));
        for difference in differences(lang, log, replayed) {
            let (balls, fall) = once.take().unwrap_or(("".into(), "".into()));
            rows.push(vec![
                line(logged),
                balls,
                difference.what.trim_end().into(),
                difference.recorded.into(),
                difference.expected.into(),
                fall,
            ]);
        }
    }
    if rows.is_empty() {
        return;
    }
    let head = lang.pick(
        ["Line", "Balls", "What", "Recorded", "Computed", "Fall"],
        ["行", "入賞番号", "項目", "記録", "計算", "落ち方"],
    );
    report.table(
        lang.pick("Games unlike the record", "記録と合わないゲーム"),
        Table::new(&head, &[1, 2, 3, 4, 5], rows),
    );
}

fn differences(lang: Lang, log: &TestableLog, replayed: &Replayed) -> Vec<Discrepancy> {
    let Some(miss) = &replayed.miss else {
        return Vec::new();
    };
    let mut all = misses::differences(lang, log, miss);
    let choice = |odds_up: &OddsUp| join(odds_up.eligible.numbers(), lang.pick(" or ", " か "));
    all.extend(
        misses::wrongly_raised(log, miss).map(|recorded| Discrepancy {
            what: lang.pick("raised chests", "オッズアップした宝箱"),
            recorded,
            expected: join(miss.odds_ups.iter().map(choice), lang.pick("; ", "／")),
        }),
    );
    // Balls that were not recorded may explain all but the chests.
    if replayed.is_cut_short {
        all.truncate(1);
    }
    all
}

/// How one game stands beside its record, if the two can be compared.
pub fn compared(lang: Lang, log: &TestableLog, replayed: &Replayed) -> Option<Compared> {
    replayed.agrees?;
    let said = |difference: Discrepancy| {
        tr!(
            lang,
            "{what}: recorded {recorded}; computed {expected}.",
            "{what}: 記録は {recorded}、計算では {expected}。",
            what = sentence_case(difference.what.trim_end()),
            recorded = difference.recorded,
            expected = difference.expected
        )
    };
    Some(Compared {
        verdict: verdict(lang, replayed),
        differences: differences(lang, log, replayed)
            .into_iter()
            .map(said)
            .collect(),
    })
}

fn line(logged: &Testable) -> Cell {
    match &logged.sheet {
        Some(sheet) => format!("{sheet} {}", logged.line).into(),
        None => Cell::count(logged.line),
    }
}

fn fall(lang: Lang, replayed: &Replayed) -> Cell {
    let lotta = replayed.other_fall.as_ref().map(|fall| fall.lotta);
    let named = lotta.map(|lotta| tr!(lang, "lotta {lotta}", "ロッタ{lotta}"));
    named.unwrap_or_default().into()
}

fn players(report: &mut Report, log: &TestableLog, all: &[Replayed], order: &[usize]) {
    let lang = report.lang;
    let of_game = |&place: &usize| {
        let logged = &log.games[place];
        let game = &log.cards[logged.card].game;
        let played = replay(game, &logged.draw, &all[place].picks).ok()?;
        let name = misses::name(lang, log, place);
        Some(Player {
            name: Some(format!(
                "{name}: {} ({})",
                logged.draw,
                verdict(lang, &all[place])
            )),
            ..player(lang, game, &played)
        })
    };
    report.heading(match order.len() {
        0..=MOST_PLAYERS => lang.pick("Watch a game", "ゲームを再生する").to_owned(),
        _ => tr!(
            lang,
            "Watch one of the first {MOST_PLAYERS}",
            "ゲームを再生する（最初の{MOST_PLAYERS}件）"
        ),
    });
    report.add(Block::Players(
        order
            .iter()
            .take(MOST_PLAYERS)
            .filter_map(of_game)
            .collect(),
    ));
}
