//! The settings, as a form.

use serde::{Deserialize, Serialize};

use super::Asker;
use crate::error::{Result, error};
use crate::game::{Card, Game, REAL_SIZE, Rules, Setting, Weight};
use crate::input::{fold, read_chest_odds, set_rule, whole};
use crate::lang::{Lang, join};
use crate::report::json;
use crate::report::parts::settings;
use crate::study::{Dealer, Layouts, MAX_BET, MAX_MEDALS};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    /// A rules file.
    rules: String,
    /// The rules file of the model, whose wheel is even.
    model_rules: String,
    pockets: usize,
    values: Values,
    defaults: Values,
    fields: Vec<Field>,
    /// Why a real card cannot be played or dealt under these rules.
    fault: Option<String>,
}

/// The settings that a player can see on the machine, with nothing left implied.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Values {
    pockets: usize,
    pocket_weights: Option<Vec<f64>>,
    lottas: Vec<usize>,
    falling: &'static str,
    chest_line: usize,
    chest_odds: Vec<f64>,
    full_clear: f64,
    /// Each size of the table, with its odds.
    odds_up: Vec<(usize, f64)>,
    odds_up_step: f64,
    odds_up_mode: &'static str,
    odds_up_target: &'static str,
    odds_cap: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    key: &'static str,
    name: &'static str,
    /// How well the default is known: `printed`, `reported` or `assumed`.
    evidence: String,
}

/// What the player typed or chose for a setting, or for one entry of it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Typed {
    key: String,
    /// A chest or a pocket from 1, or a size.
    entry: Option<usize>,
    text: String,
}

/// None if nothing is typed.
pub fn read_bet(_: &Asker<'_>, typed: String) -> Result<Option<u64>> {
    read_count(&typed, MAX_BET)
}

pub fn read_medals(_: &Asker<'_>, typed: String) -> Result<Option<u64>> {
    read_count(&typed, MAX_MEDALS)
}

fn read_count(typed: &str, most: u64) -> Result<Option<u64>> {
    let folded = fold(typed);
    let count = folded.trim().trim_end_matches('枚');
    let is_typed = !count.is_empty();
    is_typed.then(|| whole(count, 1..=most)).transpose()
}

/// Those of any rules file.
pub fn values(_: &Asker<'_>, rules: String) -> Result<Values> {
    Values::of(&rules.parse()?)
}

/// The rules after some changes. A change is refused if it would stop a real card being played.
pub fn changed(asker: &Asker<'_>, changes: Vec<Typed>) -> Result<Settings> {
    let lang = asker.lang;
    let mut rules = asker.rules.clone();
    for change in &changes {
        change.apply(&mut rules)?;
    }
    rules.check()?;
    let fault = check_real(&rules).err();
    // Rules that were saved with such a fault can still be mended, a setting at a time.
    let was_sound = check_real(&asker.rules).is_ok();
    if was_sound && let Some(fault) = fault {
        return Err(fault);
    }
    Ok(Settings {
        rules: json::rules_file(&rules),
        model_rules: json::rules_file(&rules.on_an_even_wheel()),
        pockets: rules.pockets,
        values: Values::of(&rules)?,
        defaults: Values::of(&Rules::default())?,
        fields: Setting::ALL.iter().map(|&own| field(lang, own)).collect(),
        fault: fault.map(|fault| fault.message(lang)),
    })
}

fn check_real(rules: &Rules) -> Result<()> {
    let sample = Card::sample();
    Game::new(&sample, rules)?;
    Dealer::new(0, Layouts::Kept(sample), rules).map(drop)
}

impl Typed {
    fn apply(&self, rules: &mut Rules) -> Result<()> {
        let is_named = |setting: &&Setting| setting.name() == self.key;
        let Some(&setting) = Setting::ALL.iter().find(is_named) else {
            return Err(error!(Syntax, "no such setting", "その設定はありません"));
        };
        let key = match self.entry {
            Some(entry) => format!("{}.{entry}", self.key),
            None => self.key.clone(),
        };
        set_rule(rules, &key, &self.value(setting)?)?;
        if rules.base_odds(REAL_SIZE.0).ok() == Rules::default().base_odds(REAL_SIZE.0).ok() {
            rules.chest_odds = None;
        }
        let usual = |weights: &mut Vec<Weight>| weights.iter().all(|weight| weight.0 == 1.0);
        rules.pocket_weights.take_if(usual);
        Ok(())
    }

    /// As the command line would be given it.
    fn value(&self, setting: Setting) -> Result<String> {
        let text = fold(&self.text).trim().to_lowercase();
        let is_none = matches!(&*text, "なし" | "無し" | "none" | "no" | "-");
        let may_be_unset = matches!(setting, Setting::OddsCap | Setting::PocketWeights);
        let is_odds = matches!(
            setting,
            Setting::ChestOdds
                | Setting::FullClear
                | Setting::OddsUp
                | Setting::OddsUpStep
                | Setting::OddsCap
        );
        if text.is_empty() || (is_none && may_be_unset) {
            Ok(self.default(setting))
        } else if is_none && is_odds {
            Ok("0".to_owned())
        } else if is_odds {
            one_odds(&text)
        } else {
            Ok(text)
        }
    }

    fn default(&self, setting: Setting) -> String {
        let defaults = Rules::default();
        let Some(entry) = self.entry else {
            return defaults.typed(setting);
        };
        let usual_odds = defaults.base_odds(REAL_SIZE.0).unwrap_or_default();
        match setting {
            Setting::ChestOdds => join(usual_odds.get(entry.wrapping_sub(1)), ""),
            Setting::OddsUp => defaults.odds_up(entry).unwrap_or(0.0).to_string(),
            _ => "1".to_owned(),
        }
    }
}

/// `30倍` and `×30` are 30.
fn one_odds(text: &str) -> Result<String> {
    match read_chest_odds(text.trim_start_matches('+'))?[..] {
        [odds] => Ok(odds.to_string()),
        _ => Err(error!(
            Syntax,
            "type one number, as in 0.5", "0.5 のように、数を1つ入力してください"
        )),
    }
}

impl Values {
    fn of(rules: &Rules) -> Result<Values> {
        let width = rules.chest_odds.as_ref().map_or(REAL_SIZE.0, Vec::len);
        let chest_odds = rules.base_odds(width)?.into_iter();
        let odds_up = rules.odds_up.iter();
        Ok(Values {
            pockets: rules.pockets,
            pocket_weights: rules.pocket_weights(),
            lottas: rules.lottas.clone(),
            falling: rules.falling.name(),
            chest_line: rules.chest_line,
            chest_odds: chest_odds.map(|odds| odds.to_f64()).collect(),
            full_clear: rules.full_clear(),
            odds_up: odds_up.map(|(&size, odds)| (size, odds.to_f64())).collect(),
            odds_up_step: rules.odds_up_step(),
            odds_up_mode: rules.odds_up_mode.name(),
            odds_up_target: rules.odds_up_target.name(),
            odds_cap: rules.odds_cap(),
        })
    }
}

fn field(lang: Lang, setting: Setting) -> Field {
    Field {
        key: setting.name(),
        name: settings::name(lang, setting),
        evidence: settings::Provenance::of(setting)
            .word(Lang::En)
            .to_lowercase(),
    }
}
