//! What a log comes to, in a few plain lines.

use super::{advice, in_force, misses, prizes, rivals};
use crate::game::{Rules, Setting};
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::Report;
use crate::report::format::games;
use crate::report::parts::settings;
use crate::study::check::{CheckedLog, Fitted, FittedValue, TestableLog};

pub fn add(report: &mut Report, log: &TestableLog, rules: &Rules, check: &CheckedLog) {
    let lang = report.lang;
    let fitted = &check.fitted;
    if check.tested == 0 {
        report.text(lang.pick(
            "No game was tested: none has its chests, their odds, or a bet and a win recorded.",
            "調べられるゲームがありません。宝箱、宝箱オッズ、BET と WIN のどれかを記録してください。",
        ));
        return;
    }
    let explained = share(lang, check.tested - fitted.misses.len(), check.tested);
    let in_force = in_force(lang, rules);
    let news = fitted.news(rules);
    let has_one_caller = !check.misses.is_empty() && fitted.rules != *rules;
    let is_undecided = fitted.unsettled.is_some() || (has_one_caller && !fitted.is_poor);
    if news.is_none() && (fitted.has_too_few(log) || is_undecided) {
        report.text(tr!(
            lang,
            "Too few games to change a rule, which takes two that call for it: so far {in_force} \
             explain {explained}.",
            "ルールを変えるには記録が足りません（根拠が2ゲーム必要です）。いまのところ、{in_force}と合うのは{explained}です。",
            explained = share(lang, check.tested - check.misses.len(), check.tested)
        ));
        unsettled(report, log, fitted);
        return look_again(report, log, rules, check);
    }
    if fitted.is_poor {
        report.caveat(tr!(
            lang,
            "We found no rules that explain this log: the best explain only {explained}. Cards \
             or balls may be miscopied, or the machine may have a rule that we do not model.",
            "この記録に合うルールは見つかりませんでした（最高でも{explained}）。\
             カードや入賞番号の写し間違いか、このツールにないルールがあるのかもしれません。"
        ));
        return;
    }
    let Some(advised) = news else {
        report.text(tr!(
            lang,
            "Nothing needs changing: {in_force} explain {explained}.",
            "{explained}が{in_force}と合っています。変えるところはありません。"
        ));
        return;
    };

    report.text(tr!(
        lang,
        "With these changes, {in_force} explain {explained} (up from {before}):",
        "{in_force}で合うのは{before}ゲーム。次のように変えると{explained}が合います。",
        explained = share(lang, check.tested - advised.missed, check.tested),
        before = grouped((check.tested - check.misses.len()) as u64)
    ));
    for change in fitted
        .changed_settings
        .iter()
        .filter(|change| change.is_advised())
    {
        let words = changed_setting(lang, rules, &fitted.rules, change.setting);
        report.text(with_support(lang, &words, change.calling.len()));
    }
    for value in &fitted.changed_prizes {
        report.text(with_support(
            lang,
            &changed_prize(lang, value),
            value.calling,
        ));
    }
    rivals::add(report, fitted);
    unsettled(report, log, fitted);
    look_again(report, log, rules, check);
}

/// The prizes that too few games show, and what to record for them.
fn unsettled(report: &mut Report, log: &TestableLog, fitted: &Fitted) {
    let lang = report.lang;
    let Some(unsettled) = &fitted.unsettled else {
        return;
    };
    report.text(tr!(
        lang,
        "Not settled: {prizes}. Other values could explain another {games}, but too few games show each.",
        "未確定: {prizes}。値がちがえばあと{games}が合いそうですが、決めるには記録が足りません。",
        prizes = prizes::names(lang, &unsettled.prizes),
        games = games(lang, unsettled.games as u64)
    ));
    report.text(if advice::lacks_odds(log) {
        lang.pick(
            "Record the odds that the chests show at the end (chest_odds).",
            "終了時の全宝箱のオッズ（宝箱オッズ）も記録してください。",
        )
    } else {
        lang.pick("Record more games.", "もう少しゲームを記録してください。")
    });
}

/// Names each game that alone calls for another reading.
fn look_again(report: &mut Report, log: &TestableLog, rules: &Rules, check: &CheckedLog) {
    let lang = report.lang;
    for change in &check.fitted.changed_settings {
        if let [place] = change.calling[..] {
            report.text(tr!(
                lang,
                "Look at one game again ({game}): it alone calls for {change}. A chest or a ball \
                 may have been overlooked.",
                "{game}の記録を見直してください。{change}になるのはこのゲームだけで、宝箱やボールの見落としかもしれません。",
                game = misses::name(lang, log, place),
                change = changed_setting(lang, rules, &check.fitted.rules, change.setting)
            ));
        }
    }
}

fn share(lang: Lang, count: usize, all: usize) -> String {
    let all_games = games(lang, all as u64);
    match count {
        1 if all == 1 => all_games,
        _ if count == all => tr!(lang, "all {all_games}", "{all_games}すべて"),
        _ => tr!(
            lang,
            "{count} of {all_games}",
            "{all_games}中{count}ゲーム",
            count = grouped(count as u64)
        ),
    }
}

fn changed_setting(lang: Lang, old: &Rules, new: &Rules, setting: Setting) -> String {
    tr!(
        lang,
        "\"{new}\", not \"{old}\"",
        "「{old}」ではなく「{new}」",
        new = settings::meaning(lang, new, setting),
        old = settings::meaning(lang, old, setting)
    )
}

fn changed_prize(lang: Lang, value: &FittedValue) -> String {
    let name = prizes::name(lang, value.prize);
    let old = prizes::amount(lang, value.prize, value.was);
    let new = prizes::amount(lang, value.prize, value.value);
    match prizes::spread(lang, value) {
        None => tr!(
            lang,
            "{name}: {new}, not {old}",
            "{name}: {old} ではなく {new}"
        ),
        Some(spread) => tr!(
            lang,
            "{name}: {new}, not {old}, though it may be {spread}",
            "{name}: {old} ではなく {new}。ただし {spread} の可能性もあります"
        ),
    }
}

/// A line of the list of changes, with the games that call for the change.
fn with_support(lang: Lang, change: &str, calling: usize) -> String {
    let support = match calling {
        0 | 1 => lang
            .pick("1 game, which may be a slip", "根拠は1ゲームだけ")
            .into(),
        _ => tr!(
            lang,
            "shown by {games}",
            "根拠は{games}",
            games = games(lang, calling as u64)
        ),
    };
    tr!(lang, "- {change} ({support})", "・{change}（{support}）")
}
