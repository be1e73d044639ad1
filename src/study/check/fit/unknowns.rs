//! The prizes that a fit may change.

use std::ops::Range;

use crate::game::Chests;
use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::values::ALL_VALUES;

/// What may be changed, and from what.
pub struct Unknowns {
    pub prizes: Vec<Prize>,
    /// The base odds that several chests share. Their games support each other.
    pub shared: Vec<Prize>,
    pub in_force: Amounts,
    /// Of the log's cards.
    pub widths: Vec<usize>,
}

impl Unknowns {
    /// The base odds that several chests of cards so wide have in common.
    pub fn shared_in(amounts: &Amounts, width: usize) -> Vec<Prize> {
        let odds = |column| amounts[Prize::BaseOdds { width, column }];
        let mut shared = Vec::new();
        for first in 0..width {
            let alike: Vec<usize> = (0..width)
                .filter(|&other| odds(other) == odds(first))
                .collect();
            if alike.len() > 1 && alike[0] == first {
                let chests: Chests = alike.into_iter().collect();
                shared.push(Prize::SharedOdds { width, chests });
            }
        }
        shared
    }

    /// All that one change may set.
    pub fn changeable(&self) -> impl Iterator<Item = Prize> {
        self.prizes.iter().chain(&self.shared).copied()
    }

    /// The changes that lead to some amounts. A new shared value is one.
    pub fn changes(&self, amounts: &Amounts) -> Vec<Prize> {
        let mut changes = self.changed(amounts);
        for &shared in &self.shared {
            let Some(first) = changes.iter().position(|&prize| shared.covers(prize)) else {
                continue;
            };
            let value = amounts[changes[first]];
            let mut parts = self.prizes.iter().filter(|&&prize| shared.covers(prize));
            if parts.all(|&part| amounts[part] == value) {
                changes.retain(|&prize| !shared.covers(prize));
                changes.insert(first, shared);
            }
        }
        changes
    }

    pub fn changed(&self, amounts: &Amounts) -> Vec<Prize> {
        let is_changed = |&prize: &Prize| amounts[prize] != self.in_force[prize];
        self.prizes.iter().copied().filter(is_changed).collect()
    }

    /// The amounts in force, but for the base odds.
    pub fn with_base_odds_of(&self, others: &Amounts) -> Amounts {
        let mut amounts = self.in_force.clone();
        for &prize in &self.prizes {
            if let Prize::BaseOdds { .. } = prize {
                amounts.set(prize, others[prize]);
                amounts.set(Prize::Cap, amounts[Prize::Cap].max(others[prize]));
            }
        }
        amounts
    }

    /// The values of a prize that rules allow beside these amounts. No cap is below base odds.
    pub fn allowed(&self, prize: Prize, amounts: &Amounts) -> Range<u32> {
        match prize {
            Prize::BaseOdds { .. } | Prize::SharedOdds { .. } => {
                ALL_VALUES.start..amounts[Prize::Cap].0 + 1
            }
            Prize::Cap => {
                let highest = |&width: &usize| amounts.highest_base_odds(width).0;
                self.widths.iter().map(highest).max().unwrap_or(0)..ALL_VALUES.end
            }
            _ => ALL_VALUES,
        }
    }
}
