//! Settings typed as `KEY=VALUE`, after `--set` or `--vary`.

use super::{apply, odds, weight};
use crate::error::{Error, Result, error};
use crate::game::{Key, MAX_CELLS, Multiple, REAL_SIZE, Rules, Setting, Weight};
use crate::input::table::lenient_json::JsonNode;
use crate::input::typed::{fold, one_of, whole};
use crate::lang::{join, quote};

const COMMAS: [char; 2] = [',', '、'];

/// Changes one setting or entry, typed as `KEY=VALUE`.
pub fn set_typed(rules: &mut Rules, typed: &str) -> Result<()> {
    let (key, value) = split(typed)?;
    set_rule(rules, &key, &value)
}

/// Changes one setting or entry to a value in JSON, a bare word, or a list without its brackets.
pub fn set_rule(rules: &mut Rules, key: &str, value: &str) -> Result<()> {
    *rules = changed(rules, read_key(key, rules)?, &fold(value))?;
    Ok(())
}

/// The key of `KEY=VALUE,VALUE…`, and the rules under each value. A list or a table is one value.
pub fn vary_typed(rules: &Rules, typed: &str) -> Result<(Key, Vec<Rules>)> {
    let (key, value) = split(typed)?;
    let key = read_key(&key, rules)?;
    let as_one_value = changed(rules, key, &value);
    let takes_one_value = key.entry.is_some() || !key.setting.has_entries();
    if as_one_value.is_ok() || !takes_one_value {
        return Ok((key, vec![as_one_value?]));
    }
    let each = values(&value)
        .map_err(|error| error.about(&key.to_string()))?
        .into_iter()
        .map(|value| changed(rules, key, value))
        .collect::<Result<_>>()?;
    Ok((key, each))
}

fn split(typed: &str) -> Result<(String, String)> {
    match fold(typed).split_once('=') {
        Some((key, value)) => Ok((key.into(), value.into())),
        None => Err(error!(
            Syntax,
            "{typed} is not KEY=VALUE, as in chest_line=0",
            "{typed} は使えません。chest_line=0 のように キー=値 で指定してください",
            typed = quote(typed)
        )),
    }
}

/// Reads `full_clear` or `odds_up.12`.
fn read_key(typed: &str, rules: &Rules) -> Result<Key> {
    let folded = fold(typed);
    // An IME gives `。` for the key of the full stop.
    let Some((name, entry)) = folded.split_once(['.', '。']) else {
        return one_of(typed, Setting::ALL, Setting::name).map(Key::from);
    };
    let setting = one_of(name, Setting::ALL, Setting::name)?;
    let name = setting.name();
    let last = match setting {
        Setting::OddsUp => MAX_CELLS,
        Setting::ChestOdds => rules.chest_odds.as_ref().map_or(REAL_SIZE.0, Vec::len),
        Setting::PocketWeights => rules
            .pocket_weights
            .as_ref()
            .map_or(rules.pockets, Vec::len),
        _ => {
            return Err(error!(
                Syntax,
                "{name} is set as a whole, as {name}=VALUE; only odds_up, chest_odds and \
                 pocket_weights take one entry, as in odds_up.12=3",
                "{name} は {name}=値 の形で指定してください。odds_up.12=3 のように1か所だけ変えられるのは odds_up、chest_odds、pocket_weights です"
            ));
        }
    };
    let entry = whole(entry, 1..=last as u64).map_err(|_| {
        error!(
            OutOfRange,
            "{typed} is not in the table; give one from {name}.1 to {name}.{last}",
            "{typed} は使えません。{name}.1 から {name}.{last} までで指定してください",
            typed = quote(typed)
        )
    })?;
    Ok(Key {
        setting,
        entry: Some(entry as usize),
    })
}

/// The values of a list typed as `10,25,50`, `10 25 50` or `[10, 25, 50]`.
fn values(typed: &str) -> Result<Vec<&str>> {
    let typed = typed.trim();
    let bracketed = typed
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let list = bracketed.unwrap_or(typed).trim();
    if !list.contains(COMMAS) {
        // An empty value is kept, to be refused.
        let is_kept = |value: &&str| !value.is_empty() || list.is_empty();
        return Ok(list.split(' ').filter(is_kept).collect());
    }
    let between_commas: Vec<&str> = list.split(',').collect();
    for pair in between_commas.windows(2) {
        refuse_thousands(pair[0].trim_start(), pair[1].trim_end())?;
    }
    Ok(list.split_terminator(COMMAS).map(str::trim).collect())
}

/// Refuses a comma that may part thousands. No setting goes past 10,000, so `50,100` is two values.
fn refuse_thousands(before: &str, after: &str) -> Result<()> {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    let is_few_thousands = matches!(before.as_bytes(), [b'1'..=b'9']);
    if digits == 3 && (is_few_thousands || after.starts_with('0')) {
        return Err(error!(
            Ambiguous,
            "{typed} could be one number or two; write a number with no comma, as in 1000, and \
             two as in 1.0,500",
            "{typed} は1つの数か2つの数か分かりません。1つなら 1000 のようにカンマなしで、2つなら 1.0,500 のように書いてください",
            typed = quote(&format!("{before},{after}"))
        ));
    }
    Ok(())
}

fn changed(rules: &Rules, key: Key, value: &str) -> Result<Rules> {
    let mut rules = rules.clone();
    let named = |error: Error| error.about(&key.to_string());
    let outcome = match key.entry {
        Some(entry) => JsonNode::read(value, 0)
            .and_then(|node| set_entry(&mut rules, key.setting, entry, &node))
            .map_err(named),
        None => JsonNode::read(&with_brackets(key.setting, value), 0)
            .map_err(named)
            .and_then(|node| apply(&mut rules, key.setting, &node)),
    };
    // A position within one typed value would tell the user nothing.
    outcome.map_err(|error| error.placed(|place| place.at = None))?;
    Ok(rules)
}

/// Makes JSON of a list typed as `3,2,1` or `3 2 1`. Any other value stays as it is.
fn with_brackets(setting: Setting, value: &str) -> String {
    let takes_a_list = matches!(
        setting,
        Setting::Lottas | Setting::ChestOdds | Setting::PocketWeights
    );
    let is_bare = value.trim().starts_with(|c: char| c.is_ascii_digit());
    if !takes_a_list || !is_bare {
        return value.into();
    }
    if value.contains(COMMAS) {
        format!("[{value}]")
    } else {
        format!("[{}]", join(value.split_whitespace(), ","))
    }
}

/// `entry` is one that [`read_key`] gave. A list that is `null` is first spelled out.
fn set_entry(rules: &mut Rules, setting: Setting, entry: usize, node: &JsonNode) -> Result<()> {
    match setting {
        Setting::ChestOdds => {
            let usual = Rules::default().base_odds(REAL_SIZE.0)?;
            rules.chest_odds.get_or_insert(usual)[entry - 1] = odds(node)?;
        }
        Setting::PocketWeights => {
            let even = vec![Weight(1.0); rules.pockets];
            rules.pocket_weights.get_or_insert(even)[entry - 1] = weight(node)?;
        }
        _ => set_odds_up(rules, entry, odds(node)?)?,
    }
    Ok(())
}

/// A gap in the table earns nothing, so the sizes between its end and a new entry are listed too,
/// with what they earn now.
fn set_odds_up(rules: &mut Rules, size: usize, odds: Multiple) -> Result<()> {
    let largest = rules.odds_up_entry(size).unwrap_or(size);
    for between in largest + 1..size {
        let earned = rules.odds_up_for(between);
        let Some(earned) = earned.filter(|&earned| earned <= Multiple::MAX) else {
            return Err(error!(
                OutOfRange,
                "the odds-up for {between} cells would pass the limit of 10,000; lower \
                 odds_up_step first",
                "{between}マスのオッズが10,000を超えるため、設定できません。\
                 先に odds_up_step を下げてください"
            ));
        };
        rules.odds_up.insert(between, earned);
    }
    rules.odds_up.insert(size, odds);
    Ok(())
}
