//! A game remembered as a table, in which a lotta is one look-up.
//!
//! A state is a board and the odds-ups so far. The table holds no chances: only where given balls lead.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::boards::{BoardId, Boards, ending, with_boards};
use super::budget::TooLarge;
use super::histories::{Histories, HistoryId};
use super::picks;
use super::wheel::BATCH;
use crate::game::{CrystalSet, Ending, Game};

// These keep a table, and the making of it, near 20 MiB.
const MOST_BOARDS: usize = 25_000;
const MOST_HISTORIES: usize = 100_000;
const MOST_ENTRIES: usize = 4_000_000;
/// A lotta with more entries than this is looked up a part at a time.
const MOST_AT_ONCE: usize = 1 << 18;
/// The counters that each thread keeps, one for each way to pick an ending's odds-ups.
const MOST_SLOTS: u32 = 1 << 17;

/// The holders of each pocket's number, with equal ones side by side. All pockets are equally likely, so the wheel may
/// be in any order, and in this one a few comparisons tell what kind of pocket a ball is in.
pub fn sorted_wheel(game: &Game) -> Vec<CrystalSet> {
    let mut wheel = game.holders().to_vec();
    wheel.sort_unstable();
    wheel
}

/// An ending's run of counters. With no `ways` it has none, and its picks are drawn one by one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(u32);

impl Slots {
    const WAY_BITS: u32 = 12;

    #[inline(always)]
    pub fn first(self) -> u32 {
        self.0 >> Slots::WAY_BITS
    }

    #[inline(always)]
    pub fn ways(self) -> u16 {
        (self.0 % (1 << Slots::WAY_BITS)) as u16
    }
}

struct Step {
    balls: Range<usize>,
    /// The ways to give a kind to each of the balls.
    width: u16,
    /// A row for each state: the next state or, in the last step, the ending.
    next: Vec<u16>,
}

pub struct Table {
    /// The last pocket of each kind but the last.
    borders: Vec<i8>,
    steps: Vec<Step>,
    endings: Vec<(u32, HistoryId)>,
    histories: Histories,
    pub slots: Vec<Slots>,
    pub slot_count: usize,
}

/// Gives numbers to keys as they first come.
#[derive(Default)]
struct Numbering<Key> {
    keys: Vec<Key>,
    numbers: FxHashMap<Key, u16>,
}

impl<Key: Copy + Eq + Hash> Numbering<Key> {
    fn number(&mut self, key: Key) -> Result<u16, TooLarge> {
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            (self.keys.len() - 1) as u16
        });
        if self.keys.len() > 1 << 16 { Err(TooLarge) } else { Ok(number) }
    }
}

impl Table {
    pub fn new(game: &Game) -> Result<Table, TooLarge> {
        with_boards!(game, &game.start(), MOST_BOARDS, |boards| Table::build(game, boards))
    }

    fn build(game: &Game, mut boards: impl Boards) -> Result<Table, TooLarge> {
        let mut kinds = sorted_wheel(game);
        let borders =
            (0..).zip(kinds.windows(2)).filter(|(_, pair)| pair[0] != pair[1]).map(|(pocket, _)| pocket).collect();
        kinds.dedup();
        let mut histories = Histories::new(&[]);
        // The third part is the groups hit so far in a lotta that is looked up in parts.
        let mut states: Vec<(BoardId, HistoryId, CrystalSet)> = vec![(boards.root(), Histories::ROOT, 0)];
        let (mut steps, mut entries, mut first, mut lotta_end) = (Vec::new(), 0, 0, 0);
        for &balls in &game.rules.lottas {
            lotta_end += balls;
            while first < lotta_end {
                let width = |balls: usize| kinds.len().pow(balls as u32);
                let fits =
                    |&balls: &usize| width(balls) <= u16::MAX.into() && width(balls) * states.len() <= MOST_AT_ONCE;
                let end = first + (1..=lotta_end - first).rfind(fits).unwrap_or(1);
                let width = width(end - first);
                entries += states.len() * width;
                if entries > MOST_ENTRIES {
                    return Err(TooLarge);
                }
                let (mut next, mut reached) = (Vec::with_capacity(states.len() * width), Numbering::default());
                for &(board, history, hit) in &states {
                    let board = boards.node(board);
                    let hits: Vec<CrystalSet> = kinds.iter().map(|&holders| boards.holding(&board, holders)).collect();
                    let with_a_ball = |row: Vec<CrystalSet>| {
                        row.iter().flat_map(|gone| hits.iter().map(move |hit| gone | hit)).collect()
                    };
                    for gone in (first..end).fold(vec![hit], |row, _| with_a_ball(row)) {
                        next.push(reached.number(if end < lotta_end {
                            (board.id, history, gone)
                        } else {
                            let after = boards.without(&board, gone)?;
                            let after = if end < game.rules.balls() { after } else { boards.node(after).result() };
                            (after, histories.after(history, &boards, &board, gone), 0)
                        })?);
                    }
                    if histories.held() > MOST_HISTORIES {
                        return Err(TooLarge);
                    }
                }
                steps.push(Step { balls: first..end, width: width as u16, next });
                (states, first) = (reached.keys, end);
            }
        }
        merge_equal_states(&mut steps);
        let endings: Vec<_> = states.into_iter().map(|(result, history, _)| (result, history)).collect();
        let (slots, slot_count) =
            allot(endings.iter().map(|&(result, history)| ending(result, histories.odds_ups(history))));
        Ok(Table { borders, steps, endings, histories, slots, slot_count })
    }

    pub fn ending(&self, index: usize) -> Ending<'_> {
        let (result, history) = self.endings[index];
        ending(result, self.histories.odds_ups(history))
    }

    /// Plays a batch to its endings. Step by step, so that no look-up waits for the one before it, and all but the
    /// look-ups is vector code.
    #[inline(always)]
    pub fn play(&self, balls: &[[u8; BATCH]], states: &mut [u16; BATCH]) {
        const LANES: usize = 128;
        let kinds = self.borders.len() as u16 + 1;
        for (block, states) in states.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            *states = [0; LANES];
            for step in &self.steps {
                let mut columns = [0u16; LANES];
                for pockets in &balls[step.balls.clone()] {
                    let (pockets, mut kind) = (pockets.as_chunks::<LANES>().0[block], [0u8; LANES]);
                    for &border in &self.borders {
                        kind.iter_mut()
                            .zip(pockets)
                            .for_each(|(kind, pocket)| *kind += u8::from(pocket.cast_signed() > border));
                    }
                    columns.iter_mut().zip(kind).for_each(|(column, kind)| *column = *column * kinds + u16::from(kind));
                }
                let (next, mut entries) = (&step.next[..], [0u32; LANES]);
                for lane in 0..LANES {
                    entries[lane] = u32::from(states[lane]) * u32::from(step.width) + u32::from(columns[lane]);
                }
                for (states, entries) in states.as_chunks_mut::<8>().0.iter_mut().zip(entries.as_chunks::<8>().0) {
                    states.iter_mut().zip(entries).for_each(|(state, &entry)| *state = next[entry as usize]);
                }
            }
        }
    }
}

/// States from which every ball leads the same way become one, so that more of the table stays in the cache.
fn merge_equal_states(steps: &mut [Step]) {
    for later in (1..steps.len()).rev() {
        let (mut kept, mut numbers) = (Vec::new(), FxHashMap::default());
        let rows = steps[later].next.chunks(steps[later].width.into()).map(|row| {
            let number = numbers.len() as u16;
            *numbers.entry(row).or_insert_with(|| {
                kept.extend_from_slice(row);
                number
            })
        });
        let renumbered: Vec<u16> = rows.collect();
        steps[later].next = kept;
        steps[later - 1].next.iter_mut().for_each(|state| *state = renumbered[usize::from(*state)]);
    }
}

/// Shares out the counters. Endings with few odds-ups come first: they need the fewest, and happen the most.
/// Counter 0 belongs to none.
fn allot<'a>(endings: impl Iterator<Item = Ending<'a>>) -> (Vec<Slots>, usize) {
    let mut wanted: Vec<(Option<u16>, usize)> = endings.map(picks::ways).zip(0..).collect();
    wanted.sort_unstable();
    let (mut slots, mut first) = (vec![Slots::default(); wanted.len()], 1);
    for (ways, ending) in wanted {
        if let Some(ways) = ways.filter(|&ways| first + u32::from(ways) <= MOST_SLOTS) {
            slots[ending] = Slots(first << Slots::WAY_BITS | u32::from(ways));
            first += u32::from(ways);
        }
    }
    (slots, first as usize)
}
