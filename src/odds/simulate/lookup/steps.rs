//! The steps of a table, and two ways to make them quicker to play.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A lotta with more entries than this is looked up a part at a time.
pub const MOST_AT_ONCE: u64 = 1 << 18;

/// One look-up, which plays some of a game's balls.
pub struct LookupStep {
    pub balls: Range<usize>,
    /// The length of a row: the ways to give a kind of pocket to each of the balls.
    pub width: u16,
    /// A row for each state. An entry is the next state or, in the last step, the ending.
    pub next: Vec<u16>,
}

/// States from which every ball leads the same way become one, so that more of the table stays in
/// the cache.
pub fn merge_equal_states(steps: &mut [LookupStep]) {
    for later in (1..steps.len()).rev() {
        let step = &steps[later];
        let mut kept = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut renumbered = Vec::with_capacity(step.next.len() / usize::from(step.width));
        for row in step.next.chunks(step.width.into()) {
            let new = numbers.len() as u16;
            let number = *numbers.entry(row).or_insert_with(|| {
                kept.extend_from_slice(row);
                new
            });
            renumbered.push(number);
        }
        steps[later].next = kept;
        for state in &mut steps[later - 1].next {
            *state = renumbered[usize::from(*state)];
        }
    }
}

/// Two steps become one look-up where its table would still be small.
pub fn join_small_steps(steps: &mut Vec<LookupStep>) {
    for later in (1..steps.len()).rev() {
        let first = &steps[later - 1];
        let second = &steps[later];
        let Some(width) = first.width.checked_mul(second.width) else {
            continue;
        };
        let row = usize::from(second.width);
        let entries = first.next.len() * row;
        if entries > MOST_AT_ONCE as usize {
            continue;
        }
        let mut next = Vec::with_capacity(entries);
        for &state in &first.next {
            next.extend_from_slice(&second.next[usize::from(state) * row..][..row]);
        }
        steps[later - 1] = LookupStep {
            balls: first.balls.start..second.balls.end,
            width,
            next,
        };
        steps.remove(later);
    }
}
