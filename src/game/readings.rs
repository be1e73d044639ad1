//! The readings of the assumed rules: the one list that what-if and the check of a log both try.

use serde::Serialize;

use super::rules::{Falling, OddsUpMode, OddsUpTarget, Rules, Setting};

/// The assumed rules that a log can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumed {
    Falling,
    ChestLine,
    OddsUpMode,
    OddsUpTarget,
}

impl Assumed {
    /// Every setting is named here, so that a new one does not compile until it is classed.
    pub fn of(setting: Setting) -> Option<Assumed> {
        match setting {
            Setting::Falling => Some(Assumed::Falling),
            Setting::ChestLine => Some(Assumed::ChestLine),
            Setting::OddsUpMode => Some(Assumed::OddsUpMode),
            Setting::OddsUpTarget => Some(Assumed::OddsUpTarget),
            Setting::Pockets
            | Setting::PocketWeights
            | Setting::Lottas
            | Setting::ChestOdds
            | Setting::FullClear
            | Setting::OddsUp
            | Setting::OddsUpStep
            | Setting::OddsCap => None,
        }
    }

    /// Each with its setting, in the order of the settings.
    pub fn all() -> impl Iterator<Item = (Setting, Assumed)> {
        let classed = |&setting: &Setting| Some((setting, Assumed::of(setting)?));
        Setting::ALL.iter().filter_map(classed)
    }
}

/// A value for each assumed rule that a log can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    pub falling: Falling,
    pub chest_line: usize,
    pub odds_up_mode: OddsUpMode,
    pub odds_up_target: OddsUpTarget,
}

impl Reading {
    /// The settings that are [`Assumed`].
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

    /// This reading with each value of one assumed rule.
    pub fn varied(self, assumed: Assumed) -> Vec<Reading> {
        match assumed {
            Assumed::Falling => Falling::ALL
                .iter()
                .map(|&falling| Reading { falling, ..self })
                .collect(),
            Assumed::ChestLine => (0..=Self::HIGHEST_LINE)
                .map(|chest_line| Reading { chest_line, ..self })
                .collect(),
            Assumed::OddsUpMode => OddsUpMode::ALL
                .iter()
                .map(|&odds_up_mode| Reading {
                    odds_up_mode,
                    ..self
                })
                .collect(),
            Assumed::OddsUpTarget => OddsUpTarget::ALL
                .iter()
                .map(|&odds_up_target| Reading {
                    odds_up_target,
                    ..self
                })
                .collect(),
        }
    }

    /// Every combination, nested in the order of [`Reading::SETTINGS`].
    pub fn all() -> Vec<Reading> {
        let mut readings = vec![Reading::of(&Rules::default())];
        for (_, assumed) in Assumed::all() {
            let varied = readings.iter().flat_map(|reading| reading.varied(assumed));
            readings = varied.collect();
        }
        readings
    }

    /// The readings that differ from this in one setting. The highest line is too far-fetched to be
    /// worth a row.
    pub fn rivals(self) -> impl Iterator<Item = (Setting, Reading)> {
        let mut rivals = Vec::new();
        for (setting, assumed) in Assumed::all() {
            for reading in self.varied(assumed) {
                let is_far_fetched =
                    assumed == Assumed::ChestLine && reading.chest_line == Self::HIGHEST_LINE;
                if reading != self && !is_far_fetched {
                    rivals.push((setting, reading));
                }
            }
        }
        rivals.into_iter()
    }

    /// Whether the two have the same value for an assumed rule.
    pub fn agrees(self, other: Reading, assumed: Assumed) -> bool {
        match assumed {
            Assumed::Falling => self.falling == other.falling,
            Assumed::ChestLine => self.chest_line == other.chest_line,
            Assumed::OddsUpMode => self.odds_up_mode == other.odds_up_mode,
            Assumed::OddsUpTarget => self.odds_up_target == other.odds_up_target,
        }
    }

    /// The count of settings in which the two differ.
    pub fn distance(self, other: Reading) -> usize {
        Assumed::all()
            .filter(|&(_, assumed)| !self.agrees(other, assumed))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_settings_are_the_assumed_ones() {
        let assumed: Vec<Setting> = Assumed::all().map(|(setting, _)| setting).collect();
        assert_eq!(assumed, Reading::SETTINGS);
    }
}
