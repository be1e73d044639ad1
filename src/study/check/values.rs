//! Sets of the values that a prize may have.

use std::ops::Range;

use crate::game::Multiple;

/// Every value that a setting may hold, in thousandths.
pub const ALL_VALUES: Range<u32> = 0..Multiple::MAX.0 + 1;
/// The steps between values of no, one, two and three decimals.
const STEPS: [u32; 4] = [1000, 100, 10, 1];

/// Values in thousandths, as ranges that are apart and ascending.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueSet(Vec<Range<u32>>);

impl ValueSet {
    pub fn all() -> ValueSet {
        ValueSet::from(ALL_VALUES)
    }

    pub fn ranges(&self) -> &[Range<u32>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lowest(&self) -> Option<Multiple> {
        self.0.first().map(|range| Multiple(range.start))
    }

    pub fn highest(&self) -> Option<Multiple> {
        self.0.last().map(|range| Multiple(range.end - 1))
    }

    /// The values that are in both.
    pub fn common(&self, others: &ValueSet) -> ValueSet {
        let mut overlaps = Vec::new();
        for own in &self.0 {
            for other in &others.0 {
                overlaps.push(own.start.max(other.start)..own.end.min(other.end));
            }
        }
        overlaps.into_iter().collect()
    }

    /// The value with fewest decimals and, of those, the nearest to the old one.
    pub fn roundest(&self, was: Multiple) -> Option<Multiple> {
        STEPS.into_iter().find_map(|step| {
            let was_rounded = (was.0 + step / 2) / step * step;
            let nearest_in = |range: &Range<u32>| {
                let first = range.start.next_multiple_of(step);
                let last = (range.end - 1) / step * step;
                (first <= last).then(|| was_rounded.clamp(first, last))
            };
            let nearest = self.0.iter().filter_map(nearest_in);
            nearest
                .min_by_key(|value| value.abs_diff(was.0))
                .map(Multiple)
        })
    }
}

impl From<Range<u32>> for ValueSet {
    fn from(range: Range<u32>) -> ValueSet {
        std::iter::once(range).collect()
    }
}

impl FromIterator<Range<u32>> for ValueSet {
    /// The values that are in any of these ranges.
    fn from_iter<I: IntoIterator<Item = Range<u32>>>(ranges: I) -> ValueSet {
        let mut ranges: Vec<Range<u32>> = ranges.into_iter().collect();
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, kept| {
            let touches = later.start <= kept.end;
            if touches {
                kept.end = kept.end.max(later.end);
            }
            touches
        });
        ValueSet(ranges)
    }
}

/// How many decimals a value has.
pub fn decimals(value: Multiple) -> usize {
    let is_too_coarse = |step: &&u32| !value.0.is_multiple_of(**step);
    STEPS.iter().take_while(is_too_coarse).count()
}

/// The first value, from `least` on, at which something holds, or one past them all. A win never
/// falls as a prize rises, so a binary search finds it.
pub fn first_value(least: u32, likely: Multiple, holds: impl Fn(Multiple) -> bool) -> u32 {
    let (mut start, mut end) = (least, ALL_VALUES.end);
    // The prize may make no difference, which the two ends show. If it does, the value is mostly
    // just below the likely one, or not far above the least.
    let [below, further] = [1 << 4, 1 << 7].map(|reach| likely.0.saturating_sub(reach));
    let [near, far, farthest] = [1 << 4, 1 << 10, 1 << 15].map(|reach| least + reach);
    let guesses = [
        least,
        likely.0,
        Multiple::MAX.0,
        below,
        further,
        near,
        far,
        farthest,
    ];
    let mut guesses = guesses.into_iter();
    while start < end {
        let guess = guesses.find(|guess| (start..end).contains(guess));
        let tried = guess.unwrap_or(start.midpoint(end));
        if holds(Multiple(tried)) {
            end = tried;
        } else {
            start = tried + 1;
        }
    }
    start
}
