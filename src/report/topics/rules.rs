//! The settings in force, and the evidence for each.

use crate::game::{Rules, Setting};
use crate::lang::Lang;
use crate::report::blocks::Report;
use crate::report::parts::settings;

/// The grounds of each setting cite these by number, from 1.
const SOURCES: [&str; 6] = [
    "monnpare.blogspot.com/2024/06/1_26.html",
    "monnpare.blogspot.com/2024/06/2hit.html",
    "ぷよぷよ再現チャレンジ 9-13",
    "www45.atwiki.jp/animalotta/pages/13.html",
    "github.com/kurageBEAM/animalotta-title-atlas",
    "github.com/FL1NE/anima-tracker",
];

pub fn report(lang: Lang, rules: &Rules) -> Report {
    let mut report = Report::new(lang, lang.pick("The rules in force", "現在のルール"));
    report.text(lang.pick(
        "We know of no official rule book. A rule is printed (first-hand in a source), reported \
         (second-hand) or ASSUMED (our best reading). Change one with --set KEY=VALUE.",
        "公式のルールブックは見つかっていません。各ルールの根拠は、記載あり（一次資料）、\
         伝聞（二次資料）、【仮定】（このツールの解釈）のどれかです。--set キー=値 \
         で変更できます。",
    ));
    for &setting in Setting::ALL {
        report.heading(format!("{} = {}", setting.name(), rules.typed(setting)));
        report.text(format!(
            "{}: {}",
            settings::standing(lang, rules, setting),
            settings::grounds(lang, setting)
        ));
    }
    report.heading(lang.pick("Not modelled", "再現していないもの"));
    report.text(lang.pick(
        "The bottle gauge, apples and jackpots, and Miracle Mine. Medals won are assumed to be \
         rounded down.",
        "ボトルゲージ、リンゴとジャックポット、ミラクルマイン。\
         獲得枚数の端数は切り捨てと仮定しています。",
    ));
    report.heading(lang.pick(
        "Sources (5 is second-hand, the others first-hand)",
        "出典（5は二次資料、ほかは一次資料）",
    ));
    for (number, source) in (1u8..).zip(SOURCES) {
        report.text(format!("{number}. {source}"));
    }
    report
}
