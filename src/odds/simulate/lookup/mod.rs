//! A game remembered as a table, in which a lotta is one look-up.
//!
//! A state is a board and the odds-ups so far. The table holds no chances: only where given balls
//! lead.

mod build;
mod slots;
mod steps;

pub use self::slots::{SPARE_SLOT, Slots};
use self::steps::LookupStep;
use super::balls::BATCH;
use crate::game::Ending;
use crate::odds::boards::{Finish, Histories, HistoryId};

/// The games that take each step together.
const LANES: usize = 128;
/// The look-ups that are written out one after another, with no loop between them.
const UNROLLED: usize = 8;

pub struct Lookup {
    /// Where the kinds of pocket meet: the last pocket of each, except for the last kind.
    borders: Vec<i8>,
    steps: Vec<LookupStep>,
    endings: Vec<(Finish, HistoryId)>,
    histories: Histories,
    /// The counters of each ending.
    pub slots: Vec<Slots>,
    pub slot_count: usize,
}

impl Lookup {
    pub fn ending(&self, index: usize) -> Ending<'_> {
        let (finish, history) = self.endings[index];
        finish.with(self.histories.odds_ups(history))
    }

    /// Plays a batch to its endings.
    ///
    /// Many games take each step together, so that no look-up waits for the one before it, and all
    /// but the look-ups is vector code.
    #[inline(always)]
    pub fn play(&self, balls: &[[u8; BATCH]], states: &mut [u16; BATCH]) {
        let kind_count = self.borders.len() as u16 + 1;
        let (blocks, _) = states.as_chunks_mut::<LANES>();
        for (block, states) in blocks.iter_mut().enumerate() {
            *states = [0; LANES];
            for step in &self.steps {
                // A pocket's kind is the count of borders below it. The kinds of a step's balls are
                // the digits of a column.
                let mut columns = [0u16; LANES];
                for pockets in &balls[step.balls.clone()] {
                    let pockets = pockets.as_chunks::<LANES>().0[block];
                    let mut kinds = [0u8; LANES];
                    for &border in &self.borders {
                        kinds.iter_mut().zip(pockets).for_each(|(kind, pocket)| {
                            *kind += u8::from(pocket.cast_signed() > border);
                        });
                    }
                    columns.iter_mut().zip(kinds).for_each(|(column, kind)| {
                        *column = *column * kind_count + u16::from(kind);
                    });
                }

                let next = &step.next[..];
                let mut entries = [0u32; LANES];
                for lane in 0..LANES {
                    let row = u32::from(states[lane]) * u32::from(step.width);
                    entries[lane] = row + u32::from(columns[lane]);
                }

                let (state_runs, _) = states.as_chunks_mut::<UNROLLED>();
                let (entry_runs, _) = entries.as_chunks::<UNROLLED>();
                for (states, entries) in state_runs.iter_mut().zip(entry_runs) {
                    for (state, &entry) in states.iter_mut().zip(entries) {
                        *state = next[entry as usize];
                    }
                }
            }
        }
    }
}
