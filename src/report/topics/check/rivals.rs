//! Other rules that explain a log as well as the fitted ones, and the game that would part them.

use super::prizes;
use crate::game::{Reading, Rules};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::Report;
use crate::report::parts::settings;
use crate::study::check::{Fitted, Prize, Rival};

pub fn add(report: &mut Report, fitted: &Fitted) {
    const MOST_SHOWN: usize = 2;
    let lang = report.lang;
    for rival in fitted.rivals.iter().take(MOST_SHOWN) {
        report.caveat(tr!(
            lang,
            "This fits just as well: {differences}. To tell which is right, record {game}.",
            "次のルールも同じように合います: {differences}。{game}を記録すると区別できます。",
            differences = differences(lang, &fitted.rules, rival),
            game = parting_game(lang, rival)
        ));
    }
    let more = fitted.rivals.len().saturating_sub(MOST_SHOWN);
    if more > 0 {
        report.caveat(tr!(
            lang,
            "Other ways that fit as well: {more}.",
            "同じように合うルールは、ほかに{more}通りあります。"
        ));
    }
}

fn differences(lang: Lang, fitted: &Rules, rival: &Rival) -> String {
    let mut differences = Vec::new();
    for setting in Reading::SETTINGS {
        if fitted.value(setting) != rival.rules.value(setting) {
            differences.push(settings::meaning(lang, &rival.rules, setting));
        }
    }
    for &(prize, amount) in &rival.differences {
        let name = prizes::name(lang, prize).to_lowercase();
        let amount = prizes::amount(lang, prize, amount);
        differences.push(tr!(lang, "{name} {amount}", "{name} {amount}"));
    }
    join(differences, lang.pick(", ", "、"))
}

fn parting_game(lang: Lang, rival: &Rival) -> String {
    let prizes: Vec<Prize> = rival.differences.iter().map(|&(prize, _)| prize).collect();
    match prizes[..] {
        // The cap is the last of the prizes.
        [.., Prize::Cap] => lang
            .pick(
                "a game in which a still larger group, or a second odds-up, raises a chest",
                "もっと大きなグループか2回のオッズアップで宝箱のオッズが上がったゲーム",
            )
            .into(),
        [one, other, ..] => tr!(
            lang,
            "a game that pays for {one} but not for {other}",
            "{other}なしで{one}の配当があったゲーム",
            one = occasion(lang, one),
            other = occasion(lang, other)
        ),
        [only] => tr!(
            lang,
            "one more game that pays for {only}",
            "{only}の配当があったゲームをもう1回",
            only = occasion(lang, only)
        ),
        [] => lang
            .pick("the chests of more games", "さらに何ゲームかの獲得した宝箱")
            .into(),
    }
}

/// What earns a prize.
fn occasion(lang: Lang, prize: Prize) -> String {
    match prize {
        Prize::BaseOdds { column, .. } => {
            tr!(lang, "chest {chest}", "宝箱{chest}", chest = column + 1)
        }
        Prize::SharedOdds { .. } => lang.pick("a chest", "宝箱").into(),
        Prize::OddsUp(size) => tr!(lang, "a group of {size} cells", "{size}マスのグループ"),
        Prize::OddsUpStep | Prize::Cap => lang.pick("a very large group", "特大のグループ").into(),
        Prize::FullClear => lang.pick("a full clear", "全消し").into(),
    }
}
