//! The prizes of a set of rules, as numbers that can be changed one at a time.

use std::ops::Index;

use crate::game::{Chests, Key, MAX_CELLS, MAX_SIDE, Multiple, Rules, Setting};

/// No chest's odds reach the largest value of a setting, so it stands for no cap.
pub const NO_CAP: Multiple = Multiple::MAX;

/// One number of the rules that a log can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    /// Of the chest in a column of a card so wide.
    BaseOdds {
        width: usize,
        column: usize,
    },
    /// The base odds of several chests that have one value in force, changed together.
    SharedOdds {
        width: usize,
        chests: Chests,
    },
    /// The entry of the table for groups of this size.
    OddsUp(usize),
    OddsUpStep,
    FullClear,
    Cap,
}

impl Prize {
    /// In the order of a report. One list of base odds fits only cards of one width, so without a
    /// `width` they are left out.
    pub fn all(rules: &Rules, width: Option<usize>) -> Vec<Prize> {
        let mut prizes = Vec::new();
        if let Some(width) = width {
            prizes.extend((0..width).map(|column| Prize::BaseOdds { width, column }));
        }
        prizes.extend(rules.odds_up.keys().copied().map(Prize::OddsUp));
        prizes.extend([Prize::OddsUpStep, Prize::FullClear, Prize::Cap]);
        prizes
    }

    /// The prizes that a change of it sets: those of each chest, or else itself.
    pub fn parts(self) -> Vec<Prize> {
        match self {
            Prize::SharedOdds { width, chests } => {
                let part = |column| Prize::BaseOdds { width, column };
                chests.columns().map(part).collect()
            }
            _ => vec![self],
        }
    }

    /// Whether a change of it sets that prize.
    #[inline(always)]
    pub fn covers(self, part: Prize) -> bool {
        match (self, part) {
            (Prize::SharedOdds { chests, .. }, Prize::BaseOdds { column, .. }) => {
                chests.has(column)
            }
            _ => self == part,
        }
    }

    pub fn key(self) -> Key {
        let entry_of = |setting, entry| Key {
            setting,
            entry: Some(entry),
        };
        match self {
            Prize::BaseOdds { column, .. } => entry_of(Setting::ChestOdds, column + 1),
            Prize::SharedOdds { .. } => Setting::ChestOdds.into(),
            Prize::OddsUp(size) => entry_of(Setting::OddsUp, size),
            Prize::OddsUpStep => Setting::OddsUpStep.into(),
            Prize::FullClear => Setting::FullClear.into(),
            Prize::Cap => Setting::OddsCap.into(),
        }
    }

    /// An amount as a setting's value, which is none for no cap.
    pub fn value(self, amount: Multiple) -> Option<Multiple> {
        (self != Prize::Cap || amount != NO_CAP).then_some(amount)
    }
}

/// An amount for every prize.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amounts {
    /// By a card's width, and then by column.
    base_odds: [[Multiple; MAX_SIDE]; MAX_SIDE + 1],
    odds_ups: [Multiple; MAX_CELLS + 1],
    odds_up_step: Multiple,
    full_clear: Multiple,
    cap: Multiple,
}

impl Amounts {
    pub fn of(rules: &Rules) -> Amounts {
        let base_odds = |width: usize| {
            // No card of a width that the rules do not fit is in a log.
            let odds = rules.base_odds(width).unwrap_or_default();
            std::array::from_fn(|column| odds.get(column).copied().unwrap_or_default())
        };
        let entry = |size: usize| rules.odds_up.get(&size).copied().unwrap_or_default();
        Amounts {
            base_odds: std::array::from_fn(base_odds),
            odds_ups: std::array::from_fn(entry),
            odds_up_step: rules.odds_up_step,
            full_clear: rules.full_clear,
            cap: rules.odds_cap.unwrap_or(NO_CAP),
        }
    }

    pub fn with(&self, prize: Prize, amount: Multiple) -> Amounts {
        let mut amounts = self.clone();
        amounts.set(prize, amount);
        amounts
    }

    pub fn set(&mut self, prize: Prize, amount: Multiple) {
        match prize {
            Prize::BaseOdds { width, column } => self.base_odds[width][column] = amount,
            Prize::SharedOdds { width, chests } => {
                for column in chests.columns() {
                    self.base_odds[width][column] = amount;
                }
            }
            Prize::OddsUp(size) => self.odds_ups[size] = amount,
            Prize::OddsUpStep => self.odds_up_step = amount,
            Prize::FullClear => self.full_clear = amount,
            Prize::Cap => self.cap = amount,
        }
    }

    /// These rules, with these amounts for some prizes.
    pub fn over(&self, rules: &Rules, prizes: &[Prize]) -> Rules {
        let mut rules = rules.clone();
        for &prize in prizes {
            let amount = self[prize];
            match prize {
                Prize::BaseOdds { width, .. } | Prize::SharedOdds { width, .. } => {
                    rules.chest_odds = Some(self.base_odds[width][..width].to_vec());
                }
                Prize::OddsUp(size) => {
                    rules.odds_up.insert(size, amount);
                }
                Prize::OddsUpStep => rules.odds_up_step = amount,
                Prize::FullClear => rules.full_clear = amount,
                Prize::Cap => rules.odds_cap = prize.value(amount),
            }
        }
        rules
    }

    /// Of the chests of cards so wide.
    pub fn highest_base_odds(&self, width: usize) -> Multiple {
        self.base_odds[width].into_iter().max().unwrap_or_default()
    }
}

impl Index<Prize> for Amounts {
    type Output = Multiple;

    #[inline]
    fn index(&self, prize: Prize) -> &Multiple {
        match prize {
            Prize::BaseOdds { width, column } => &self.base_odds[width][column],
            Prize::SharedOdds { width, chests } => {
                &self.base_odds[width][chests.columns().next().unwrap_or_default()]
            }
            Prize::OddsUp(size) => &self.odds_ups[size],
            Prize::OddsUpStep => &self.odds_up_step,
            Prize::FullClear => &self.full_clear,
            Prize::Cap => &self.cap,
        }
    }
}
