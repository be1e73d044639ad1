//! The settings, as a form.

use serde_json::{Value, json};

use crate::error::Result;
use crate::game::{Assumed, Reading, Rules, Setting};
use crate::input::set_typed;
use crate::lang::Lang;
use crate::report::json;
use crate::report::parts::settings;

/// The rules after some changes, each `KEY=VALUE`, and a field for each setting.
pub fn changed(lang: Lang, rules: &Rules, changes: &[String]) -> Result<Value> {
    let mut rules = rules.clone();
    for change in changes {
        set_typed(&mut rules, change)?;
    }
    rules.check()?;

    // The assumed settings come first.
    let mut order = Setting::ALL.to_vec();
    order.sort_by_key(|&setting| Assumed::of(setting).is_none());
    let fields: Vec<Value> = order
        .into_iter()
        .map(|setting| field(lang, &rules, setting))
        .collect();
    Ok(json!({"rules": json::rules_file(&rules), "pockets": rules.pockets, "fields": fields}))
}

fn field(lang: Lang, rules: &Rules, setting: Setting) -> Value {
    json!({
        "key": setting.name(),
        "name": settings::name(lang, setting),
        "value": field_text(rules, setting),
        "usual": settings::meaning(lang, &Rules::default(), setting),
        "choices": choices(lang, rules, setting),
        "standing": settings::standing(lang, rules, setting),
        "grounds": settings::grounds(lang, setting),
    })
}

/// A value without JSON's brackets and quotes. It is empty if the setting has no value.
fn field_text(rules: &Rules, setting: Setting) -> String {
    if rules.value(setting).is_null() {
        return String::new();
    }
    rules.typed(setting).replace(['[', ']', '"'], "")
}

/// The values to choose from, if the setting is an assumed one. The value in force is among them.
fn choices(lang: Lang, rules: &Rules, setting: Setting) -> Option<Vec<Value>> {
    let in_force = Reading::of(rules);
    let mut readings = in_force.varied(Assumed::of(setting)?);
    if !readings.contains(&in_force) {
        readings.push(in_force);
    }
    let choice = |reading: Reading| {
        let rules = reading.over(rules);
        json!({"value": rules.typed(setting), "label": settings::meaning(lang, &rules, setting)})
    };
    Some(readings.into_iter().map(choice).collect())
}
