//! A rules file, and each setting's value.

pub mod assignment;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::table::lenient_json::{JsonEntry, JsonNode, JsonValue, find_start};
use super::typed::odds::read_odds;
use super::typed::{fold, key, one_of, whole};
use crate::error::{Result, error};
use crate::game::{
    Falling, MAX_BALLS, MAX_CELLS, MAX_LOTTA, MAX_POCKETS, MAX_SIDE, Multiple, OddsUpMode,
    OddsUpTarget, Rules, Setting, Weight,
};
use crate::lang::quote;

/// The defaults, with a file's settings over them.
pub fn read_rules(text: &str) -> Result<Rules> {
    let start = find_start(text, is_title).unwrap_or(0);
    let root = JsonNode::read(text, start)?;
    let JsonValue::Object(entries) = &root.value else {
        return Err(root.is_not(
            "settings such as {\"chest_line\": 0}",
            "{\"chest_line\": 0} のような設定",
        ));
    };
    let mut rules = Rules::default();
    for JsonEntry { at, key, node } in entries {
        let setting = one_of(key, Setting::ALL, Setting::name).map_err(|error| error.at(*at))?;
        apply(&mut rules, setting, node)?;
    }
    Ok(rules)
}

/// A line that names a setting is never passed over as a title.
fn is_title(line: &str) -> bool {
    let line = key(line);
    !Setting::ALL
        .iter()
        .any(|setting| line.contains(setting.name()))
}

/// Changes a setting, or names it in the error.
pub(super) fn apply(rules: &mut Rules, setting: Setting, node: &JsonNode) -> Result<()> {
    change(rules, setting, node).map_err(|error| error.about(setting.name()).at(node.at))
}

fn change(rules: &mut Rules, setting: Setting, node: &JsonNode) -> Result<()> {
    match setting {
        Setting::Pockets => rules.pockets = count(node, 1..=MAX_POCKETS)?,
        Setting::PocketWeights => rules.pocket_weights = weights(node)?,
        Setting::OddsCap => rules.odds_cap = odds_cap(node)?,
        Setting::Lottas => rules.lottas = lottas(node)?,
        Setting::Falling => rules.falling = one_of(word(node)?, Falling::ALL, Falling::name)?,
        Setting::ChestLine => rules.chest_line = count(node, 0..=MAX_SIDE)?,
        Setting::ChestOdds => rules.chest_odds = chest_odds(node)?,
        Setting::FullClear => rules.full_clear = odds(node)?,
        Setting::OddsUp => rules.odds_up = odds_ups(node)?,
        Setting::OddsUpStep => rules.odds_up_step = odds(node)?,
        Setting::OddsUpMode => {
            rules.odds_up_mode = one_of(word(node)?, OddsUpMode::ALL, OddsUpMode::name)?
        }
        Setting::OddsUpTarget => {
            rules.odds_up_target = one_of(word(node)?, OddsUpTarget::ALL, OddsUpTarget::name)?
        }
    }
    Ok(())
}

fn word(node: &JsonNode) -> Result<&str> {
    match &node.value {
        JsonValue::Word(word) => Ok(word),
        _ => Err(node.is_not("a single value", "1つの値")),
    }
}

fn count(node: &JsonNode, range: RangeInclusive<usize>) -> Result<usize> {
    let range = *range.start() as u64..=*range.end() as u64;
    let count = whole(word(node)?, range).map_err(|error| error.at(node.at))?;
    Ok(count as usize)
}

pub(super) fn odds(node: &JsonNode) -> Result<Multiple> {
    read_odds(word(node)?).map_err(|error| error.at(node.at))
}

fn odds_cap(node: &JsonNode) -> Result<Option<Multiple>> {
    match node.value {
        JsonValue::Null => Ok(None),
        _ => odds(node).map(Some),
    }
}

fn lottas(node: &JsonNode) -> Result<Vec<usize>> {
    let JsonValue::List(items) = &node.value else {
        return Err(node.is_not(
            "a list such as [3, 2, 1, 1, 1]",
            "[3, 2, 1, 1, 1] のようなリスト",
        ));
    };
    let lottas = items
        .iter()
        .map(|item| count(item, 1..=MAX_LOTTA))
        .collect::<Result<Vec<_>>>()?;
    let balls: usize = lottas.iter().sum();
    if !(1..=MAX_BALLS).contains(&balls) {
        return Err(error!(
            OutOfRange,
            "{balls} balls in all; a game has 1 to {MAX_BALLS}",
            "ボールが合計{balls}個です。1ゲームは1個から{MAX_BALLS}個までです"
        ));
    }
    Ok(lottas)
}

fn chest_odds(node: &JsonNode) -> Result<Option<Vec<Multiple>>> {
    match &node.value {
        JsonValue::Null => Ok(None),
        JsonValue::List(items) if (1..=MAX_SIDE).contains(&items.len()) => {
            items.iter().map(odds).collect::<Result<_>>().map(Some)
        }
        _ => Err(node.is_not(
            "null or a list of odds, one for each of 1 to 16 columns",
            "null か、列ごとのオッズのリスト（1列から16列）",
        )),
    }
}

pub(super) fn weight(node: &JsonNode) -> Result<Weight> {
    let typed = word(node)?;
    match fold(typed).trim().parse() {
        Ok(weight) if Weight::RANGE.contains(&weight) => Ok(Weight(weight)),
        _ => Err(error!(
            OutOfRange,
            "{typed} is not a weight from 0.001 to 1,000",
            "{typed} は使えません。重みは0.001から1,000までです",
            typed = quote(typed)
        )
        .at(node.at)),
    }
}

fn weights(node: &JsonNode) -> Result<Option<Vec<Weight>>> {
    match &node.value {
        JsonValue::Null => Ok(None),
        JsonValue::List(items) => items.iter().map(weight).collect::<Result<_>>().map(Some),
        _ => Err(node.is_not(
            "null or a list of weights, one for each pocket",
            "null か、ポケットごとの重みのリスト",
        )),
    }
}

fn odds_ups(node: &JsonNode) -> Result<BTreeMap<usize, Multiple>> {
    let JsonValue::Object(entries) = &node.value else {
        return Err(node.is_not(
            "odds by size, such as {\"7\": 0.5, \"8\": 1.5}",
            "{\"7\": 0.5, \"8\": 1.5} のような、マス数ごとのオッズ",
        ));
    };
    let mut table = BTreeMap::new();
    for JsonEntry { at, key, node } in entries {
        let size = whole(key, 1..=MAX_CELLS as u64).map_err(|error| error.at(*at))?;
        if table.insert(size as usize, odds(node)?).is_some() {
            return Err(error!(
                Syntax,
                "the size {size} is given twice; keep one",
                "{size}マスのオッズが2回あります。1つにしてください"
            )
            .at(*at));
        }
    }
    Ok(table)
}
