//! A game remembered as a table, in which a lotta is one look-up.
//!
//! A state is a board and the odds-ups so far. The table holds no chances: only where given balls
//! lead.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::balls::BATCH;
use super::picks;
use crate::game::batch::CrystalSet;
use crate::game::{Ending, Game};
use crate::odds::boards::{
    BallsToLand, BoardId, Boards, Finish, Histories, HistoryId, with_boards,
};
use crate::odds::budget::TooLarge;

// These keep a table, and the making of it, near 20 MiB.
const MOST_BOARDS: usize = 25_000;
const MOST_HISTORIES: usize = 100_000;
const MOST_ENTRIES: usize = 4_000_000;
/// A lotta with more entries than this is looked up a part at a time.
const MOST_AT_ONCE: u64 = 1 << 18;
/// The counters that each thread keeps, one for each way to pick an ending's odds-ups.
const MOST_SLOTS: u32 = 1 << 17;

/// The pockets, from 0, with those of the same holders side by side. A simulation draws places in
/// this order, in which a few comparisons tell what kind of pocket a ball is in.
pub fn sorted_pockets(game: &Game) -> Vec<usize> {
    let mut pockets: Vec<usize> = (0..game.pockets()).collect();
    pockets.sort_by_key(|&pocket| game.crystals.holders[pocket]);
    pockets
}

/// The holders of each of [`sorted_pockets`].
pub fn sorted_wheel(game: &Game) -> Vec<CrystalSet> {
    sorted_pockets(game)
        .into_iter()
        .map(|pocket| game.crystals.holders[pocket])
        .collect()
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

pub struct Lookup {
    /// The last pocket of each kind but the last.
    borders: Vec<i8>,
    steps: Vec<Step>,
    endings: Vec<(Finish, HistoryId)>,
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
        if self.keys.len() > 1 << 16 {
            Err(TooLarge)
        } else {
            Ok(number)
        }
    }
}

/// A game between two look-ups.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    board: BoardId,
    history: HistoryId,
    /// The groups hit so far in a lotta that is looked up in parts.
    hit: CrystalSet,
}

struct Builder<'a, B> {
    boards: &'a B,
    /// The holders of each kind of pocket.
    kinds: Vec<CrystalSet>,
    histories: Histories,
    steps: Vec<Step>,
}

impl<B: Boards> Builder<'_, B> {
    /// The ways to give a kind to each of so many balls.
    fn width(&self, balls: usize) -> u64 {
        (self.kinds.len() as u64).pow(balls as u32)
    }

    /// The most of so many balls that one look-up can take.
    fn balls_at_once(&self, balls: usize, states: usize) -> usize {
        let fits = |&balls: &usize| {
            self.width(balls) <= u16::MAX.into()
                && self.width(balls) * states as u64 <= MOST_AT_ONCE
        };
        (1..=balls).rfind(fits).unwrap_or(1)
    }

    /// Adds a step for the next balls, and gives what its entries stand for.
    fn add_step<Key: Copy + Default + Eq + Hash>(
        &mut self,
        states: &[State],
        balls: usize,
        ends_lotta: bool,
        key: impl Fn(State) -> Key,
    ) -> Result<Vec<Key>, TooLarge> {
        let (boards, width) = (self.boards, self.width(balls) as usize);
        if self.steps.iter().map(|step| step.next.len()).sum::<usize>() + states.len() * width
            > MOST_ENTRIES
        {
            return Err(TooLarge);
        }
        let (mut next, mut reached) = (
            Vec::with_capacity(states.len() * width),
            Numbering::default(),
        );
        for &state in states {
            let board = boards.node(state.board);
            let hits: Vec<CrystalSet> = self
                .kinds
                .iter()
                .map(|&holders| boards.holding(&board, holders))
                .collect();
            let with_a_ball = |row: Vec<CrystalSet>| {
                row.iter()
                    .flat_map(|gone| hits.iter().map(move |hit| gone | hit))
                    .collect()
            };
            for hit in (0..balls).fold(vec![state.hit], |row, _| with_a_ball(row)) {
                let after = if ends_lotta {
                    let history = self.histories.after(state.history, boards, &board, hit);
                    State {
                        board: boards.without(&board, hit),
                        history,
                        hit: 0,
                    }
                } else {
                    State { hit, ..state }
                };
                next.push(reached.number(key(after))?);
            }
            if self.histories.held() > MOST_HISTORIES {
                return Err(TooLarge);
            }
        }
        let first = self.steps.last().map_or(0, |step| step.balls.end);
        self.steps.push(Step {
            balls: first..first + balls,
            width: width as u16,
            next,
        });
        Ok(reached.keys)
    }
}

impl Lookup {
    pub fn new(game: &Game) -> Result<Lookup, TooLarge> {
        // Only the count of balls matters to which boards can be reached.
        let lottas: Vec<BallsToLand> = game
            .rules
            .lottas
            .iter()
            .map(|&balls| BallsToLand {
                balls,
                undrawn: game.pockets(),
                hit: 0,
            })
            .collect();
        with_boards!(game, &game.start, &lottas, MOST_BOARDS, |boards| {
            Lookup::build(game, boards)
        })
    }

    fn build(game: &Game, boards: &impl Boards) -> Result<Lookup, TooLarge> {
        let mut kinds = sorted_wheel(game);
        let borders = (0..)
            .zip(kinds.windows(2))
            .filter(|(_, pair)| pair[0] != pair[1])
            .map(|(pocket, _)| pocket)
            .collect();
        kinds.dedup();
        let mut builder = Builder {
            boards,
            kinds,
            histories: Histories::new(&[]),
            steps: Vec::new(),
        };
        let mut states = vec![State {
            board: boards.root(),
            history: Histories::ROOT,
            hit: 0,
        }];
        let (mut endings, mut left_in_game) = (Vec::new(), game.rules.balls());
        for mut left_in_lotta in game.rules.lottas.iter().copied() {
            while left_in_lotta > 0 {
                let balls = builder.balls_at_once(left_in_lotta, states.len());
                (left_in_lotta, left_in_game) = (left_in_lotta - balls, left_in_game - balls);
                if left_in_game > 0 {
                    states = builder.add_step(&states, balls, left_in_lotta == 0, |state| state)?;
                } else {
                    let ending =
                        |state: State| (Finish::of(&boards.node(state.board)), state.history);
                    endings = builder.add_step(&states, balls, true, ending)?;
                }
            }
        }
        let Builder {
            mut steps,
            histories,
            ..
        } = builder;
        merge_equal_states(&mut steps);
        join_small_steps(&mut steps);
        let (slots, slot_count) = allot(
            endings
                .iter()
                .map(|&(finish, history)| finish.with(histories.odds_ups(history))),
        );
        Ok(Lookup {
            borders,
            steps,
            endings,
            histories,
            slots,
            slot_count,
        })
    }

    pub fn ending(&self, index: usize) -> Ending<'_> {
        let (finish, history) = self.endings[index];
        finish.with(self.histories.odds_ups(history))
    }

    /// Plays a batch to its endings. Step by step, so that no look-up waits for the one before it,
    /// and all but the look-ups is vector code.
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
                        kind.iter_mut().zip(pockets).for_each(|(kind, pocket)| {
                            *kind += u8::from(pocket.cast_signed() > border)
                        });
                    }
                    columns
                        .iter_mut()
                        .zip(kind)
                        .for_each(|(column, kind)| *column = *column * kinds + u16::from(kind));
                }
                let (next, mut entries) = (&step.next[..], [0u32; LANES]);
                for lane in 0..LANES {
                    entries[lane] =
                        u32::from(states[lane]) * u32::from(step.width) + u32::from(columns[lane]);
                }
                for (states, entries) in states
                    .as_chunks_mut::<8>()
                    .0
                    .iter_mut()
                    .zip(entries.as_chunks::<8>().0)
                {
                    states
                        .iter_mut()
                        .zip(entries)
                        .for_each(|(state, &entry)| *state = next[entry as usize]);
                }
            }
        }
    }
}

/// States from which every ball leads the same way become one, so that more of the table stays in
/// the cache.
fn merge_equal_states(steps: &mut [Step]) {
    for later in (1..steps.len()).rev() {
        let (mut kept, mut numbers) = (Vec::new(), FxHashMap::default());
        let rows = steps[later]
            .next
            .chunks(steps[later].width.into())
            .map(|row| {
                let number = numbers.len() as u16;
                *numbers.entry(row).or_insert_with(|| {
                    kept.extend_from_slice(row);
                    number
                })
            });
        let renumbered: Vec<u16> = rows.collect();
        steps[later].next = kept;
        steps[later - 1]
            .next
            .iter_mut()
            .for_each(|state| *state = renumbered[usize::from(*state)]);
    }
}

/// Two steps become one look-up where its table would still be small.
fn join_small_steps(steps: &mut Vec<Step>) {
    for later in (1..steps.len()).rev() {
        let (first, second) = (&steps[later - 1], &steps[later]);
        let row = usize::from(second.width);
        if let Some(width) = first.width.checked_mul(second.width)
            && first.next.len() * row <= MOST_AT_ONCE as usize
        {
            let next = first
                .next
                .iter()
                .flat_map(|&state| &second.next[usize::from(state) * row..][..row])
                .copied()
                .collect();
            steps[later - 1] = Step {
                balls: first.balls.start..second.balls.end,
                width,
                next,
            };
            steps.remove(later);
        }
    }
}

/// Shares out the counters. Endings with few odds-ups come first: they need the fewest, and happen
/// the most. Counter 0 belongs to none.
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
