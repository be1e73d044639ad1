//! Looks for the prizes that explain most games under one reading.
//!
//! It makes the best change of one prize again and again. When none helps, it forces a change that
//! a missed game asks for, or undoes one, and lets the other prizes settle around that.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::evidence::{Alike, Evidence, count_games};
use super::starts::starts;
use super::unknowns::Unknowns;
use crate::game::{Multiple, Reading};
use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::values::{ALL_VALUES, ValueSet, decimals};

/// The changes that missed games ask for are tried in the order of how many ask, up to so many.
const MOST_FORCED: usize = 16;

/// How badly some prizes fit. The fields are compared in order, and less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loss {
    /// The games missed, and the cost of the changes.
    pub total: usize,
    /// A change costs a game, so that one slip cannot make it. A value of two or three decimals
    /// costs another, so that one slip cannot bend it.
    pub cost: usize,
    /// Of the changed values.
    decimals: usize,
    /// The shared values changed, so that one changes only if a single chest's will not do.
    shared: usize,
}

impl Loss {
    pub fn missed(self) -> usize {
        self.total - self.cost
    }

    fn with_missed(self, missed: usize) -> Loss {
        Loss {
            total: self.cost + missed,
            ..self
        }
    }
}

/// Prizes that no change of one of them makes better.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimum {
    pub reading: Reading,
    pub amounts: Amounts,
    pub loss: Loss,
}

pub struct Search<'a> {
    pub unknowns: &'a Unknowns,
    pub evidence: &'a Evidence,
}

impl Search<'_> {
    /// The best that single changes lead to from any of the starts.
    pub fn first(&self) -> Optimum {
        let starts = starts(self.unknowns, self.evidence).into_iter();
        let settled = starts.map(|start| self.settle(start, None));
        let best = settled.min_by_key(|found| found.loss);
        best.expect("the prizes in force are a start")
    }

    /// All that forced changes lead to, from `start` and from anything better that they find.
    pub fn around(&self, start: &Optimum) -> Vec<Optimum> {
        let mut found = vec![start.clone()];
        let mut best = start.clone();
        'restart: loop {
            for (prize, value) in self.worth_forcing(&best.amounts) {
                let held = self.settle(best.amounts.with(prize, value), Some(prize));
                let mut others = self.unknowns.prizes.clone();
                others.retain(|&other| !prize.covers(other));
                let freed = self.go_on(held.amounts.clone(), None, others);
                found.extend([held, freed.clone()]);
                if freed.loss < best.loss {
                    best = freed;
                    continue 'restart;
                }
            }
            return found;
        }
    }

    /// The undoing of each change, and the values that most missed games ask for.
    fn worth_forcing(&self, amounts: &Amounts) -> Vec<(Prize, Multiple)> {
        let in_force = &self.unknowns.in_force;
        let mut votes: BTreeMap<(Prize, Multiple), usize> = BTreeMap::new();
        for alike in self.evidence.unexplained(amounts) {
            for prize in self
                .unknowns
                .changeable()
                .filter(|&prize| alike.clue.involves(prize))
            {
                let values = alike.clue.values(prize, self.evidence.mode(), amounts);
                for range in values.ranges() {
                    if let Some(value) = ValueSet::from(range.clone()).roundest(in_force[prize]) {
                        *votes.entry((prize, value)).or_default() += alike.games.len();
                    }
                }
            }
        }
        let mut asked: Vec<(Prize, Multiple)> = votes.keys().copied().collect();
        asked.sort_by_key(|change| (Reverse(votes[change]), decimals(change.1)));
        asked.truncate(MOST_FORCED);

        let changed = self.unknowns.changes(amounts);
        let undone = changed.into_iter().map(|prize| (prize, in_force[prize]));
        let is_allowed = |&(prize, value): &(Prize, Multiple)| {
            self.unknowns.allowed(prize, amounts).contains(&value.0)
        };
        undone.chain(asked).filter(is_allowed).collect()
    }

    /// Makes the best change of any prize but the held one, until none lowers the loss.
    pub fn settle(&self, amounts: Amounts, held: Option<Prize>) -> Optimum {
        self.go_on(amounts, held, Vec::new())
    }

    /// The `settled` prizes are at their best already, until another changes.
    fn go_on(&self, mut amounts: Amounts, held: Option<Prize>, mut settled: Vec<Prize>) -> Optimum {
        loop {
            let unexplained: Vec<&Alike> = self.evidence.unexplained(&amounts).collect();
            let missed = self.evidence.hopeless.len() + count_games(unexplained.iter().copied());
            let unchanged = (Prize::Cap, amounts[Prize::Cap]);
            let loss = self.cost(&amounts, unchanged).with_missed(missed);

            let mut best: Option<(Loss, Prize, Multiple)> = None;
            for (may_mend, prize) in self.by_promise(&unexplained) {
                let was = self.unknowns.in_force[prize];
                let to_beat = best.map_or(loss, |(loss, ..)| loss);
                let at_best = self.cost(&amounts, (prize, was));
                let is_hopeless = at_best.with_missed(missed - may_mend) >= to_beat;
                let is_held = held.is_some_and(|held| held.covers(prize) || prize.covers(held));
                if is_held || settled.contains(&prize) || is_hopeless {
                    continue;
                }
                let (new_loss, value) = self.best_value(prize, &amounts, missed - may_mend);
                if new_loss < to_beat {
                    best = Some((new_loss, prize, value));
                }
            }
            match best {
                Some((_, prize, value)) => {
                    amounts.set(prize, value);
                    settled = vec![prize];
                }
                None => {
                    return Optimum {
                        reading: self.evidence.reading,
                        amounts,
                        loss,
                    };
                }
            }
        }
    }

    /// The loss from the changes alone, if one prize has this value and the others these amounts.
    fn cost(&self, amounts: &Amounts, (prize, value): (Prize, Multiple)) -> Loss {
        let mut loss = Loss::default();
        let amounts = amounts.with(prize, value);
        for change in self.unknowns.changes(&amounts) {
            let is_fine = decimals(amounts[change]) > 1;
            loss.cost += 1 + usize::from(is_fine);
            loss.decimals += decimals(amounts[change]);
            loss.shared += usize::from(self.unknowns.shared.contains(&change));
        }
        loss.with_missed(0)
    }

    /// Each prize with the count of missed games that it is part of, the highest first.
    fn by_promise(&self, unexplained: &[&Alike]) -> Vec<(usize, Prize)> {
        let with_count = |prize: Prize| {
            let involved = unexplained
                .iter()
                .filter(|alike| alike.clue.involves(prize));
            (count_games(involved.copied()), prize)
        };
        let mut prizes: Vec<_> = self.unknowns.changeable().map(with_count).collect();
        prizes.sort_by_key(|&(count, _)| Reverse(count));
        prizes
    }

    /// The value of one prize with the least loss. Games that it is no part of miss anyway.
    fn best_value(
        &self,
        prize: Prize,
        amounts: &Amounts,
        missed_anyway: usize,
    ) -> (Loss, Multiple) {
        let was = self.unknowns.in_force[prize];
        let allowed = self.unknowns.allowed(prize, amounts);
        let mut candidates = Vec::new();
        for (range, missed) in self.missed_by_value(prize, amounts) {
            let range = range.start.max(allowed.start)..range.end.min(allowed.end);
            let value = if range.contains(&was.0) {
                Some(was)
            } else {
                ValueSet::from(range).roundest(was)
            };
            let Some(value) = value else { continue };
            let cost = self.cost(amounts, (prize, value));
            candidates.push((cost.with_missed(missed_anyway + missed), value));
        }
        let best = candidates
            .into_iter()
            .min_by_key(|&(loss, value)| (loss, value.0.abs_diff(was.0)));
        best.expect("the prize's present value is allowed")
    }

    /// Parts all values of a prize into ranges, each with how many of the prize's games it misses.
    fn missed_by_value(&self, prize: Prize, amounts: &Amounts) -> Vec<(Range<u32>, usize)> {
        // By how much the count of games that fit rises at a value.
        let mut rises: BTreeMap<u32, isize> = BTreeMap::from([(ALL_VALUES.end, 0)]);
        let mut missed = 0;
        for alike in self.evidence.involving(prize) {
            let games = alike.games.len() as isize;
            missed += games;
            let values = alike.clue.values(prize, self.evidence.mode(), amounts);
            for range in values.ranges() {
                *rises.entry(range.start).or_default() += games;
                *rises.entry(range.end).or_default() -= games;
            }
        }
        let mut ranges = Vec::new();
        let mut start = ALL_VALUES.start;
        for (end, rise) in rises {
            ranges.push((start..end, missed as usize));
            missed -= rise;
            start = end;
        }
        ranges
    }
}
