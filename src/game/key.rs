//! What a user may change at one time: a setting, or one entry of it.

use std::fmt;

use serde_json::Value;

use super::rules::{Rules, Setting};

/// It displays as it is typed: `full_clear` or `odds_up.12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub setting: Setting,
    /// A group's size, or a place in a list from 1.
    pub entry: Option<usize>,
}

impl Key {
    /// Its value in these rules, as JSON.
    pub fn value(self, rules: &Rules) -> Value {
        let mut whole = rules.value(self.setting);
        match self.entry {
            None => whole,
            Some(size) if whole.is_object() => whole[size.to_string()].take(),
            Some(place) => whole.get(place - 1).cloned().unwrap_or_default(),
        }
    }
}

impl From<Setting> for Key {
    fn from(setting: Setting) -> Key {
        Key {
            setting,
            entry: None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.setting.name();
        match self.entry {
            Some(entry) => write!(f, "{name}.{entry}"),
            None => f.write_str(name),
        }
    }
}

impl Setting {
    /// Whether its value is a list or a table.
    pub(crate) fn has_entries(self) -> bool {
        matches!(
            self,
            Setting::PocketWeights | Setting::Lottas | Setting::ChestOdds | Setting::OddsUp
        )
    }
}
