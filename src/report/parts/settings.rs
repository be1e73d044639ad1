//! Each setting in players' words.

pub use super::evidence::{Provenance, grounds};

use crate::game::{Falling, Key, OddsUpMode, OddsUpTarget, Reading, Rules, Setting};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::Cell;

/// A setting in players' words.
pub fn name(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Pockets => lang.pick("The wheel's size", "ポケットの数"),
        Setting::PocketWeights => lang.pick("The pockets' weights", "ポケットの重み"),
        Setting::OddsCap => lang.pick("The cap on a chest's odds", "宝箱のオッズの上限"),
        Setting::Lottas => lang.pick("Balls in each lotta", "ロッタごとのボール数"),
        Setting::Falling => lang.pick("What falls as one body", "クリスタルの落ち方"),
        Setting::ChestLine => lang.pick("The height that wins a chest", "宝箱の獲得ライン"),
        Setting::ChestOdds => lang.pick("The chests' base odds", "宝箱の初期オッズ"),
        Setting::FullClear => lang.pick("The full-clear prize", "全消しの配当"),
        Setting::OddsUp => lang.pick("Odds-ups by group size", "マス数ごとのオッズアップ"),
        Setting::OddsUpStep => {
            lang.pick("Added for each further cell", "それ以上の1マスごとの加算")
        }
        Setting::OddsUpMode => lang.pick("How an odds-up pays", "オッズアップの計算方法"),
        Setting::OddsUpTarget => lang.pick("Which chests can be raised", "オッズアップの対象"),
    }
}

/// A setting's value in players' words.
pub fn meaning(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let say = |en: &str, ja: &str| lang.pick(en, ja).to_owned();
    match setting {
        Setting::Falling => match rules.falling {
            Falling::Crystals => say("each crystal falls alone", "クリスタルごとに落下"),
            Falling::Groups => say("groups fall whole", "グループのまま落下"),
        },
        Setting::OddsUpMode => match rules.odds_up_mode {
            OddsUpMode::Flat => say("odds-ups add", "オッズアップは足し算"),
            OddsUpMode::TimesBase => say("odds-ups multiply", "オッズアップは掛け算"),
        },
        Setting::OddsUpTarget => match rules.odds_up_target {
            OddsUpTarget::Any => say("won chests rise too", "獲得済みの宝箱も対象"),
            OddsUpTarget::Unwon => say("only unwon chests rise", "未獲得の宝箱だけが対象"),
        },
        Setting::ChestOdds if rules.chest_odds.is_none() => {
            say("0.5 at the edges, 0.2 between", "両端 0.5、ほかは 0.2")
        }
        Setting::PocketWeights => match rules.pocket_weights() {
            None => say("an even wheel", "偏りなし"),
            Some(weights) => {
                let rounded = weights.iter().map(|weight| (weight * 1e3).round() / 1e3);
                join(rounded, ", ")
            }
        },
        Setting::OddsCap if rules.odds_cap.is_none() => say("no cap", "上限なし"),
        Setting::ChestLine => {
            let line = rules.chest_line;
            tr!(
                lang,
                "chests won at height {line}",
                "残り{line}段で宝箱獲得"
            )
        }
        // The other values are numbers, which read well without their JSON punctuation.
        _ => rules
            .typed(setting)
            .replace(',', ", ")
            .replace(['{', '}', '[', ']', '"'], ""),
    }
}

/// A setting's value as a cell, which a workbook holds as a number if it is one.
pub(in crate::report) fn value(lang: Lang, rules: &Rules, setting: Setting) -> Cell {
    let words = meaning(lang, rules, setting);
    match rules.value(setting).as_f64() {
        Some(number) => Cell::number(number, words),
        None => words.into(),
    }
}

/// A setting and its value, in a few words. In English it is also given as it is typed, if that is
/// short.
pub fn described(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let name = name(lang, setting);
    let meaning = meaning(lang, rules, setting);
    match setting {
        Setting::PocketWeights if let Some(weights) = rules.pocket_weights() => {
            weights_in_brief(lang, &weights)
        }
        _ if Reading::SETTINGS.contains(&setting) => lang.pick(
            format!("{meaning} ({})", rules.assignment(setting)),
            meaning,
        ),
        _ => lang.pick(
            format!("{} = {meaning}", setting.name()),
            format!("{name} {meaning}"),
        ),
    }
}

/// Like [`described`], but an entry is given without the rest of its list or table.
pub fn key_described(lang: Lang, rules: &Rules, key: Key) -> String {
    let Some(entry) = key.entry else {
        return described(lang, rules, key.setting);
    };
    let value = key.value(rules);
    let in_japanese = match key.setting {
        Setting::ChestOdds => format!("宝箱{entry}の初期オッズ {value}"),
        Setting::PocketWeights => format!("{entry}番ポケットの重み {value}"),
        _ => format!("{entry}マスのオッズアップ {value}"),
    };
    lang.pick(format!("{key} = {value}"), in_japanese)
}

/// How well a setting's default is known, and whether the setting was changed from it.
pub fn standing(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let evidence = Provenance::of(setting).word(lang);
    let defaults = Rules::default();
    if rules.value(setting) == defaults.value(setting) {
        return evidence.into();
    }
    let default = meaning(lang, &defaults, setting);
    tr!(
        lang,
        "changed; the default, {default}, is {evidence}",
        "変更済み（既定値は {default}、{evidence}）"
    )
}

fn weights_in_brief(lang: Lang, weights: &[f64]) -> String {
    let low = weights.iter().copied().fold(f64::MAX, f64::min);
    let high = weights.iter().copied().fold(0.0, f64::max);
    let heaviest = 1 + weights.iter().take_while(|&&weight| weight < high).count();
    if low == high {
        return lang
            .pick("equal pocket weights", "ポケットの重みは均等")
            .into();
    }
    let [low, high] = [low, high].map(|weight| (weight * 1e3).round() / 1e3);
    tr!(
        lang,
        "pocket weights {low} to {high}, most on {heaviest}",
        "ポケットの重み {low}～{high}（最大は{heaviest}番）"
    )
}
