//! The settings in force, and the evidence for each.

use crate::game::{Reading, Rules, Setting};
use crate::lang::Lang;
use crate::report::blocks::{Block, Report, Table};
use crate::report::format::sentence_case;
use crate::report::parts::settings::{self, Provenance};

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
    report.in_brief(|report| report.add(Block::Table(table(lang, rules))));
    report.text(lang.pick(
        "We know of no official rule book. A rule is printed (first-hand in a source), reported \
         (second-hand) or ASSUMED (our best guess). Change one with --set KEY=VALUE.",
        "公式のルールブックは見つかっていません。「記載あり」は資料で確かめたもの、\
         「伝聞」は人づての情報、【仮定】は推測です。--set 設定=値 で変更できます。",
    ));
    report.details(|report| grounds(report, rules));
    report.heading(lang.pick("Not modelled", "計算に入っていないもの"));
    report.text(lang.pick(
        "The bottle gauge, apples and jackpots, and Miracle Mine. Medals won are assumed to be \
         rounded down.",
        "ボトルゲージ、リンゴとジャックポット、ミラクルマイン。\
         WIN の端数は切り捨てと仮定しています。",
    ));
    report.details(sources);
    report
}

fn table(lang: Lang, rules: &Rules) -> Table {
    let changed = rules.changed_from(&Rules::default());
    let row = |&setting: &Setting| {
        let meaning = settings::meaning(lang, rules, setting);
        // The meaning of these settings is a whole phrase, which does not show how it is typed.
        let (typed, rule) = if Reading::SETTINGS.contains(&setting) {
            (rules.assignment(setting), meaning)
        } else {
            let name = settings::name(lang, setting);
            (setting.name().into(), format!("{name}: {meaning}"))
        };
        let evidence = if changed.contains(&setting) {
            lang.pick("changed", "変更済み")
        } else {
            Provenance::of(setting).word(lang)
        };
        vec![typed.into(), sentence_case(&rule).into(), evidence.into()]
    };
    let head = lang.pick(["Setting", "Rule", "Evidence"], ["設定", "ルール", "根拠"]);
    Table::new(&head, &[0, 1, 2], Setting::ALL.iter().map(row))
}

fn grounds(report: &mut Report, rules: &Rules) {
    let lang = report.lang;
    for &setting in Setting::ALL {
        report.heading(format!("{} = {}", setting.name(), rules.typed(setting)));
        report.text(format!(
            "{}: {}",
            settings::standing(lang, rules, setting),
            settings::grounds(lang, setting)
        ));
    }
}

fn sources(report: &mut Report) {
    let lang = report.lang;
    report.heading(lang.pick(
        "Sources (5 is second-hand, the others first-hand)",
        "出典（5は二次資料、ほかは一次資料）",
    ));
    for (number, source) in (1u8..).zip(SOURCES) {
        report.text(format!("{number}. {source}"));
    }
}
