//! The odds of the same cards under other rules.

use serde::Serialize;
use serde_json::Value;

use crate::error::Result;
use crate::game::{Card, Draw, Game, Key, Reading, Rules, Setting};
use crate::odds::{Interval, Means, Position, means};

/// How other rules differ from those in force.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Key(Key),
    /// A rules file, as it was given and by its own name.
    File {
        given: String,
        name: String,
    },
}

/// Other rules to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub change: Change,
    pub rules: Rules,
}

/// The odds under other rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhatIf {
    /// The setting that differs, or `rules` for a whole file of them.
    pub rule: &'static str,
    /// Its value, or the file's path.
    pub value: Value,
    /// The figures.
    #[serde(flatten)]
    pub means: Means,
    /// The figures, less those under the rules in force.
    pub difference: Means,
    /// Over dealt cards, the interval of the difference in the payout rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difference_interval: Option<Interval>,
}

impl Variant {
    /// Each other reading of each assumed rule, one at a time.
    pub fn rivals(rules: &Rules) -> Vec<Variant> {
        let variant = |(setting, reading): (Setting, Reading)| Variant {
            change: Change::Key(setting.into()),
            rules: reading.over(rules),
        };
        Reading::of(rules).rivals().map(variant).collect()
    }

    /// The setting as it is typed after `--set`, or the file's name.
    pub fn name(&self) -> String {
        match &self.change {
            Change::Key(key) if key.entry.is_some() => format!("{key}={}", key.value(&self.rules)),
            Change::Key(key) => self.rules.assignment(key.setting),
            Change::File { name, .. } => name.clone(),
        }
    }

    pub fn means(&self, card: &Card, drawn: &Draw) -> Result<Means> {
        let solved = Game::new(card, &self.rules)
            .and_then(|game| means(&Position::after(&game, drawn, &[])?));
        solved.map_err(|error| error.about(&self.name()))
    }

    pub fn row(&self, means: Means, in_force: Means) -> WhatIf {
        let (rule, value) = match &self.change {
            Change::Key(key) => (key.setting.name(), self.rules.value(key.setting)),
            Change::File { given, .. } => ("rules", given.as_str().into()),
        };
        let difference = Means {
            payout_rate: means.payout_rate - in_force.payout_rate,
            full_clear: means.full_clear - in_force.full_clear,
        };
        WhatIf {
            rule,
            value,
            means,
            difference,
            difference_interval: None,
        }
    }
}

/// A row for each variant. `in_force` is what the card is worth after these balls under its own
/// rules.
pub fn compare(
    card: &Card,
    drawn: &Draw,
    in_force: Means,
    variants: &[Variant],
) -> Result<Vec<WhatIf>> {
    variants
        .iter()
        .map(|variant| Ok(variant.row(variant.means(card, drawn)?, in_force)))
        .collect()
}
