//! The prizes that a fit may change.

use std::ops::Range;

use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::values::ALL_VALUES;

/// What may be changed, and from what.
pub struct Unknowns {
    pub prizes: Vec<Prize>,
    pub in_force: Amounts,
    /// Of the log's cards.
    pub widths: Vec<usize>,
}

impl Unknowns {
    pub fn changed(&self, amounts: &Amounts) -> Vec<Prize> {
        let is_changed = |&prize: &Prize| amounts[prize] != self.in_force[prize];
        self.prizes.iter().copied().filter(is_changed).collect()
    }

    /// The amounts in force, but for the base odds.
    pub fn with_base_odds_of(&self, others: &Amounts) -> Amounts {
        let mut amounts = self.in_force.clone();
        for &prize in &self.prizes {
            if let Prize::BaseOdds { .. } = prize {
                amounts[prize] = others[prize];
                amounts[Prize::Cap] = amounts[Prize::Cap].max(others[prize]);
            }
        }
        amounts
    }

    /// The values of a prize that rules allow beside these amounts. No cap is below base odds.
    pub fn allowed(&self, prize: Prize, amounts: &Amounts) -> Range<u32> {
        match prize {
            Prize::BaseOdds { .. } => ALL_VALUES.start..amounts[Prize::Cap].0 + 1,
            Prize::Cap => {
                let highest = |&width: &usize| amounts.highest_base_odds(width).0;
                self.widths.iter().map(highest).max().unwrap_or(0)..ALL_VALUES.end
            }
            _ => ALL_VALUES,
        }
    }
}
