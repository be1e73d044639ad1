//! The readings of the assumed rules: the one list that what-if and the check of a log both try.

use serde::Serialize;

use super::rules::{Falling, OddsUpMode, OddsUpTarget, Rules, Setting};

/// A value for each assumed rule that a log can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    pub falling: Falling,
    pub chest_line: usize,
    pub odds_up_mode: OddsUpMode,
    pub odds_up_target: OddsUpTarget,
}

impl Reading {
    pub const SETTINGS: [Setting; 4] = [
        Setting::Falling,
        Setting::ChestLine,
        Setting::OddsUpMode,
        Setting::OddsUpTarget,
    ];
    const HIGHEST_LINE: usize = 4;

    pub fn of(rules: &Rules) -> Reading {
        let Rules {
            falling,
            chest_line,
            odds_up_mode,
            odds_up_target,
            ..
        } = *rules;
        Reading {
            falling,
            chest_line,
            odds_up_mode,
            odds_up_target,
        }
    }

    pub fn over(self, rules: &Rules) -> Rules {
        let Reading {
            falling,
            chest_line,
            odds_up_mode,
            odds_up_target,
        } = self;
        Rules {
            falling,
            chest_line,
            odds_up_mode,
            odds_up_target,
            ..rules.clone()
        }
    }

    /// This reading with each value of one setting.
    pub fn varied(self, setting: Setting) -> Vec<Reading> {
        match setting {
            Setting::Falling => Falling::ALL
                .iter()
                .map(|&falling| Reading { falling, ..self })
                .collect(),
            Setting::ChestLine => (0..=Self::HIGHEST_LINE)
                .map(|chest_line| Reading { chest_line, ..self })
                .collect(),
            Setting::OddsUpMode => OddsUpMode::ALL
                .iter()
                .map(|&odds_up_mode| Reading {
                    odds_up_mode,
                    ..self
                })
                .collect(),
            Setting::OddsUpTarget => OddsUpTarget::ALL
                .iter()
                .map(|&odds_up_target| Reading {
                    odds_up_target,
                    ..self
                })
                .collect(),
            _ => vec![self],
        }
    }

    /// Every combination, nested in the order of [`Reading::SETTINGS`].
    pub fn all() -> Vec<Reading> {
        let vary = |readings: Vec<Reading>, setting| {
            readings
                .iter()
                .flat_map(|reading| reading.varied(setting))
                .collect()
        };
        Reading::SETTINGS
            .into_iter()
            .fold(vec![Reading::of(&Rules::default())], vary)
    }

    /// The readings that differ from this in one setting. The highest line is too far-fetched to be worth a row.
    pub fn rivals(self) -> impl Iterator<Item = (Setting, Reading)> {
        let with_setting = move |setting| {
            self.varied(setting)
                .into_iter()
                .map(move |reading| (setting, reading))
        };
        let far_fetched = |setting, reading: Reading| {
            setting == Setting::ChestLine && reading.chest_line == Self::HIGHEST_LINE
        };
        let all = Reading::SETTINGS.into_iter().flat_map(with_setting);
        all.filter(move |&(setting, reading)| reading != self && !far_fetched(setting, reading))
    }

    /// Whether the two have the same value for a setting.
    pub fn agrees(self, other: Reading, setting: Setting) -> bool {
        match setting {
            Setting::Falling => self.falling == other.falling,
            Setting::ChestLine => self.chest_line == other.chest_line,
            Setting::OddsUpMode => self.odds_up_mode == other.odds_up_mode,
            Setting::OddsUpTarget => self.odds_up_target == other.odds_up_target,
            _ => true,
        }
    }

    /// The count of settings in which the two differ.
    pub fn distance(self, other: Reading) -> usize {
        Reading::SETTINGS
            .into_iter()
            .filter(|&setting| !self.agrees(other, setting))
            .count()
    }
}
