//! How far each prize could be from its fitted value, whatever the other prizes are.
//!
//! Every prize starts with all values. Each game rules out those that are too low even with the
//! other prizes at their highest, or too high with them at their lowest. That narrows the others in
//! turn. Any prizes that explain the games lie within what is left.

use std::ops::RangeInclusive;

use super::evidence::Evidence;
use super::unknowns::Unknowns;
use crate::game::{Multiple, OddsUpMode};
use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::clue::Clue;
use crate::study::check::values::ValueSet;

/// Two prizes can narrow each other by a thousandth at a time. To stop early only leaves more.
const MOST_ROUNDS: usize = 12;

pub struct Ranges {
    pub lowest: Amounts,
    pub highest: Amounts,
}

impl Ranges {
    /// None if no prizes explain all the games under this reading.
    pub fn of(unknowns: &Unknowns, evidence: &Evidence) -> Option<Ranges> {
        if !evidence.hopeless.is_empty() {
            return None;
        }
        let mut ranges = Ranges::at(&unknowns.in_force);
        let mut possible = Vec::new();
        for &prize in &unknowns.prizes {
            ranges.lowest.set(prize, Multiple(0));
            ranges.highest.set(prize, Multiple::MAX);
            possible.push((prize, ValueSet::all()));
        }
        for _ in 0..MOST_ROUNDS {
            let before = possible.clone();
            for (prize, values) in &mut possible {
                for alike in evidence.involving(*prize) {
                    let Ranges { lowest, highest } = &ranges;
                    let left = alike
                        .clue
                        .values_within(*prize, evidence.mode(), lowest, highest);
                    *values = values.common(&left);
                    if values.is_empty() {
                        return None;
                    }
                }
                ranges.lowest.set(*prize, values.lowest()?);
                ranges.highest.set(*prize, values.highest()?);
            }
            if possible == before {
                break;
            }
        }
        Some(ranges)
    }

    /// Only these amounts.
    pub fn at(amounts: &Amounts) -> Ranges {
        Ranges {
            lowest: amounts.clone(),
            highest: amounts.clone(),
        }
    }

    /// A shared value lies within the range of each of its chests.
    pub fn ends(&self, prize: Prize) -> RangeInclusive<Multiple> {
        let parts = prize.parts();
        let low = parts.iter().map(|&part| self.lowest[part]).max();
        let high = parts.iter().map(|&part| self.highest[part]).min();
        low.unwrap_or_default()..=high.unwrap_or_default()
    }

    /// Whether a prize could be a tenth away.
    pub fn is_loose(&self, prize: Prize) -> bool {
        const TENTH: u32 = 100;
        self.highest[prize].0 - self.lowest[prize].0 >= TENTH
    }

    /// Whether they reach what one game recorded, which is quicker to ask than to narrow them.
    pub fn admit(&self, clue: &Clue, mode: OddsUpMode) -> bool {
        let values = clue.values_within(Prize::FullClear, mode, &self.lowest, &self.highest);
        !values.is_empty()
    }

    /// Widens these ranges to hold others too.
    pub fn widen(&mut self, others: &Ranges, unknowns: &Unknowns) {
        for &prize in &unknowns.prizes {
            self.lowest
                .set(prize, self.lowest[prize].min(others.lowest[prize]));
            self.highest
                .set(prize, self.highest[prize].max(others.highest[prize]));
        }
    }
}
