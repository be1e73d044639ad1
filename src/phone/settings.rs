//! The settings, as a form.

use serde::Serialize;

use super::Asker;
use crate::error::Result;
use crate::game::{Assumed, Reading, Rules, Setting};
use crate::input::{fold, set_typed, whole};
use crate::lang::Lang;
use crate::report::json;
use crate::report::parts::settings;
use crate::study::MAX_BET;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    /// A rules file.
    rules: String,
    pockets: usize,
    fields: Vec<Field>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    key: &'static str,
    name: &'static str,
    value: String,
    /// The default, in words.
    usual: String,
    choices: Option<Vec<Choice>>,
    /// How well the default is known, and what shows it.
    standing: String,
    grounds: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    value: String,
    label: String,
}

/// None if nothing is typed.
pub fn read_bet(_: &Asker<'_>, typed: String) -> Result<Option<u64>> {
    let is_typed = !fold(&typed).trim().is_empty();
    is_typed.then(|| whole(&typed, 1..=MAX_BET)).transpose()
}

/// The rules after some changes, each `KEY=VALUE`, and a field for each setting.
pub fn changed(asker: &Asker<'_>, changes: Vec<String>) -> Result<Settings> {
    let mut rules = asker.rules.clone();
    for change in &changes {
        set_typed(&mut rules, change)?;
    }
    rules.check()?;

    // The assumed settings come first.
    let mut order = Setting::ALL.to_vec();
    order.sort_by_key(|&setting| Assumed::of(setting).is_none());
    let field = |setting| field(asker.lang, &rules, setting);
    Ok(Settings {
        rules: json::rules_file(&rules),
        pockets: rules.pockets,
        fields: order.into_iter().map(field).collect(),
    })
}

fn field(lang: Lang, rules: &Rules, setting: Setting) -> Field {
    Field {
        key: setting.name(),
        name: settings::name(lang, setting),
        value: field_text(rules, setting),
        usual: settings::meaning(lang, &Rules::default(), setting),
        choices: choices(lang, rules, setting),
        standing: settings::standing(lang, rules, setting),
        grounds: settings::grounds(lang, setting).into(),
    }
}

/// A value without JSON's brackets and quotes. It is empty if the setting has no value.
fn field_text(rules: &Rules, setting: Setting) -> String {
    if rules.value(setting).is_null() {
        return String::new();
    }
    rules.typed(setting).replace(['[', ']', '"'], "")
}

/// The values to choose from, if the setting is an assumed one. The value in force is among them.
fn choices(lang: Lang, rules: &Rules, setting: Setting) -> Option<Vec<Choice>> {
    let in_force = Reading::of(rules);
    let mut readings = in_force.varied(Assumed::of(setting)?);
    if !readings.contains(&in_force) {
        readings.push(in_force);
    }
    let choice = |reading: Reading| {
        let rules = reading.over(rules);
        Choice {
            value: rules.typed(setting),
            label: settings::meaning(lang, &rules, setting),
        }
    };
    Some(readings.into_iter().map(choice).collect())
}
