//! The settings, as a form.

use serde_json::{Value, json};

use crate::error::Result;
use crate::game::{Reading, Rules, Setting};
use crate::input::set_typed;
use crate::lang::Lang;
use crate::report::json;
use crate::report::parts::settings;

/// The rules after some changes, each `KEY=VALUE`, and a field for each setting.
pub fn changed(lang: Lang, rules: &Rules, changes: &[String]) -> Result<Value> {
    let mut rules = rules.clone();
    changes
        .iter()
        .try_for_each(|typed| set_typed(&mut rules, typed).map(drop))?;
    rules.check()?;
    let field = |setting: Setting| {
        let mut readings = Reading::of(&rules).varied(setting);
        readings.extend(Some(Reading::of(&rules)).filter(|own| !readings.contains(own)));
        let choice = |reading: Reading| {
            let rules = reading.over(&rules);
            json!({"value": rules.typed(setting), "label": settings::meaning(lang, &rules, setting)})
        };
        json!({
            "key": setting.name(),
            "name": settings::name(lang, setting),
            "value": Some(rules.typed(setting).replace(['[', ']', '"'], "")).filter(|typed| typed != "null").unwrap_or_default(),
            "usual": settings::meaning(lang, &Rules::default(), setting),
            "choices": Reading::SETTINGS.contains(&setting).then(|| readings.into_iter().map(choice).collect::<Vec<Value>>()),
            "standing": settings::standing(lang, &rules, setting),
            "grounds": settings::grounds(lang, setting),
        })
    };
    let others = Setting::ALL
        .iter()
        .copied()
        .filter(|setting| !Reading::SETTINGS.contains(setting));
    let fields: Vec<Value> = Reading::SETTINGS
        .into_iter()
        .chain(others)
        .map(field)
        .collect();
    Ok(json!({"rules": json::rules_file(&rules), "pockets": rules.pockets, "fields": fields}))
}
