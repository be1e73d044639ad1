//! The settings of a game.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Multiple;
use crate::error::{Result, error};

pub const MAX_POCKETS: usize = 128;
pub const MAX_BALLS: usize = 12;
pub const MAX_LOTTA: usize = 6;

/// An enum whose values have the names that users type.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($value:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($value),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$value),+];

            pub fn name(self) -> &'static str {
                match self { $($name::$value => $word),+ }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

named! {
    /// What falls as one body.
    Falling { Crystals = "crystals", Groups = "groups" }
}

named! {
    /// Whether an odds-up multiplies a chest's base odds or is added to them.
    OddsUpMode { TimesBase = "times_base", Flat = "flat" }
}

named! {
    /// Which chests an odds-up may raise.
    OddsUpTarget { Unwon = "unwon", Any = "any" }
}

named! {
    /// The keys of [`Rules`].
    Setting {
        Pockets = "pockets",
        Lottas = "lottas",
        Falling = "falling",
        ChestLine = "chest_line",
        ChestOdds = "chest_odds",
        FullClear = "full_clear",
        OddsUp = "odds_up",
        OddsUpStep = "odds_up_step",
        OddsUpMode = "odds_up_mode",
        OddsUpTarget = "odds_up_target",
    }
}

/// The settings of a game. The defaults are our best reading of the machine, and some are assumed.
///
/// It serializes as a rules file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    pub(crate) pockets: usize,
    pub(crate) lottas: Vec<usize>,
    pub(crate) falling: Falling,
    pub(crate) chest_line: usize,
    pub(crate) chest_odds: Option<Vec<Multiple>>,
    pub(crate) full_clear: Multiple,
    pub(crate) odds_up: BTreeMap<usize, Multiple>,
    pub(crate) odds_up_step: Multiple,
    pub(crate) odds_up_mode: OddsUpMode,
    pub(crate) odds_up_target: OddsUpTarget,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            pockets: 25,
            lottas: vec![3, 2, 1, 1, 1],
            falling: Falling::Crystals,
            chest_line: 2,
            chest_odds: None,
            full_clear: Multiple(25_000),
            odds_up: (7..).zip([500, 1500, 4000, 6500, 9000, 11_500, 14_000, 19_000].map(Multiple)).collect(),
            odds_up_step: Multiple(5000),
            odds_up_mode: OddsUpMode::TimesBase,
            odds_up_target: OddsUpTarget::Unwon,
        }
    }
}

impl Rules {
    /// The balls of a whole game.
    pub(crate) fn balls(&self) -> usize {
        self.lottas.iter().sum()
    }

    pub(crate) fn check_balls_fit(&self, pockets: usize) -> Result<()> {
        let balls = self.balls();
        if balls > pockets {
            return Err(error!(
                "lottas asks for {balls} balls, but pockets is {pockets}; each ball needs a pocket of its own",
                "lottas のボールは{balls}個ですが、pockets は{pockets}です。ポケットはボールの数以上必要です"
            ));
        }
        Ok(())
    }

    /// The base odds of each chest on a card of this width.
    pub(crate) fn base_odds(&self, width: usize) -> Result<Vec<Multiple>> {
        match &self.chest_odds {
            None => {
                Ok((1..=width).map(|chest| Multiple(if chest == 1 || chest == width { 500 } else { 200 })).collect())
            }
            Some(odds) if odds.len() == width => Ok(odds.clone()),
            Some(odds) => Err(error!(
                "chest_odds lists {count} odds, but the card has {width} columns; give one for each",
                "chest_odds の値は{count}個ですが、カードは{width}列です。列ごとに1個ずつ指定してください",
                count = odds.len()
            )),
        }
    }

    /// The odds-up that a group of this many cells earns.
    pub(crate) fn odds_up_for(&self, size: usize) -> Option<Multiple> {
        let (&largest, top) = self.odds_up.last_key_value()?;
        match size.checked_sub(largest) {
            Some(beyond) => Some(Multiple(top.0 + self.odds_up_step.0 * beyond as u32)),
            None => self.odds_up.get(&size).copied(),
        }
    }

    /// A setting's value as JSON.
    pub(crate) fn value(&self, setting: Setting) -> serde_json::Value {
        serde_json::json!(self)[setting.name()].take()
    }

    /// A setting's value as it is typed after `--set KEY=`.
    pub(crate) fn typed(&self, setting: Setting) -> String {
        match self.value(setting) {
            serde_json::Value::String(word) => word,
            value => value.to_string(),
        }
    }

    /// A setting as it is typed after `--set`.
    pub(crate) fn assignment(&self, setting: Setting) -> String {
        format!("{}={}", setting.name(), self.typed(setting))
    }

    /// The settings in which these rules differ from others.
    pub(crate) fn changed_from(&self, others: &Rules) -> Vec<Setting> {
        Setting::ALL.iter().copied().filter(|&setting| self.value(setting) != others.value(setting)).collect()
    }
}
