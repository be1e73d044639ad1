//! Every game of a log, a line each.

use super::check::{self, misses};
use super::replay::player;
use crate::game::{PayoutRange, Rules, replay};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::blocks::{Block, Cell, PAGE, Player, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{about_times, games, list, times};
use crate::report::parts::{basis, other_fall};
use crate::study::check::Log;
use crate::study::replayed::Replayed;

/// A page has players for no more games than this, since each takes about 30 kB.
const MOST_PLAYERS: usize = 60;
/// A brief report has no more rows than this.
const MOST_ROWS: usize = 40;
/// Further games of a kind have only their rows.
const MOST_TOLD: usize = 3;

/// `has_page` says whether the players are wanted, which take a while to make.
pub fn report(
    lang: Lang,
    title: &str,
    log: &Log,
    rules: &Rules,
    all: &[Replayed],
    has_page: bool,
) -> Report {
    let mut report = Report::new(lang, title);
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&place| all[place].agrees != Some(false));
    report.text(conclusion(lang, all));
    basis::add(&mut report, rules, &check::cards(log), &[]);

    for miss in all
        .iter()
        .filter_map(|replayed| replayed.miss.as_ref())
        .take(MOST_TOLD)
    {
        let (name, faults) = (
            misses::name(lang, log, miss.game),
            misses::faults(lang, log, miss),
        );
        report.only(SCREENS, |report| {
            report.caveat(tr!(lang, "{name}: {faults}.", "{name}: {faults}。"))
        });
    }
    let table = |places: &[usize]| Block::Table(table(lang, log, all, places));
    report.details_unless(all.len() <= MOST_ROWS, |report| report.add(table(&order)));
    if all.len() > MOST_ROWS {
        report.in_brief(|report| report.add(table(&order[..MOST_ROWS])));
    }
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
    report.only(WORKBOOK, |report| differences(report, log, all));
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

fn table(lang: Lang, log: &Log, all: &[Replayed], places: &[usize]) -> Table {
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
        let line = match &logged.sheet {
            Some(sheet) => format!("{sheet} {}", logged.line).into(),
            None => Cell::count(logged.line),
        };
        let lotta = replayed.other_fall.as_ref().map(|fall| fall.lotta);
        vec![
            line,
            logged.draw.to_string().into(),
            chests.into(),
            Cell::number(mean, payout),
            verdict(lang, replayed).into(),
            join(
                lotta.map(|lotta| tr!(lang, "lotta {lotta}", "ロッタ{lotta}")),
                "",
            )
            .into(),
        ]
    };
    let head = lang.pick(
        ["Line", "Balls", "Chests", "Payout", "Record", "Fall"],
        ["行", "入賞番号", "宝箱", "配当", "記録と", "落ち方"],
    );
    Table::new(&head, &[1, 2, 4, 5], places.iter().map(row))
}

fn differences(report: &mut Report, log: &Log, all: &[Replayed]) {
    let lang = report.lang;
    let missed = all.iter().filter_map(|replayed| replayed.miss.as_ref());
    let rows = missed.map(|miss| {
        vec![
            misses::name(lang, log, miss.game).into(),
            misses::faults(lang, log, miss).into(),
        ]
    });
    let head = lang.pick(["Game", "What differs"], ["ゲーム", "ちがい"]);
    let table = Table::new(&head, &[0, 1], rows);
    if !table.rows.is_empty() {
        report.table(
            lang.pick("Games unlike the record", "記録と合わないゲーム"),
            table,
        );
    }
}

fn players(report: &mut Report, log: &Log, all: &[Replayed], order: &[usize]) {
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
