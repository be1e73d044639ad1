//! Makes a game's table, by trying every kind of pocket from every state.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Lookup;
use super::slots::allot;
use super::steps::{LookupStep, MOST_AT_ONCE, join_small_steps, merge_equal_states};
use crate::game::Game;
use crate::game::batch::CrystalSet;
use crate::odds::boards::{
    BallsToLand, BoardId, Boards, Finish, Histories, HistoryId, Node, with_boards,
};
use crate::odds::budget::TooLarge;
use crate::odds::simulate::pockets::sorted_wheel;

// These keep a table, and the making of it, near 20 MiB.
const MOST_BOARDS: usize = 25_000;
const MOST_HISTORIES: usize = 100_000;
const MOST_ENTRIES: usize = 4_000_000;
/// An entry has 16 bits.
const MOST_STATES: usize = 1 << u16::BITS;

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
        let mut borders = Vec::new();
        for (pocket, pair) in kinds.windows(2).enumerate() {
            if pair[0] != pair[1] {
                borders.push(pocket as i8);
            }
        }
        kinds.dedup();

        let mut builder = Builder {
            boards,
            kinds,
            histories: Histories::new(&[]),
            steps: Vec::new(),
        };
        let endings = builder.add_every_step()?;
        let Builder {
            mut steps,
            histories,
            ..
        } = builder;
        merge_equal_states(&mut steps);
        join_small_steps(&mut steps);

        let in_full = endings
            .iter()
            .map(|&(finish, history)| finish.with(histories.odds_ups(history)));
        let (slots, slot_count) = allot(in_full);
        Ok(Lookup {
            borders,
            steps,
            endings,
            histories,
            slots,
            slot_count,
        })
    }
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
        if self.keys.len() > MOST_STATES {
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
    steps: Vec<LookupStep>,
}

impl<B: Boards> Builder<'_, B> {
    /// Adds the steps of the whole game, and gives the endings that the last one's entries stand
    /// for.
    fn add_every_step(&mut self) -> Result<Vec<(Finish, HistoryId)>, TooLarge> {
        let boards = self.boards;
        let rules = &boards.game().rules;
        let mut states = vec![State {
            board: boards.root(),
            history: Histories::ROOT,
            hit: 0,
        }];
        let mut endings = Vec::new();
        let mut left_in_game = rules.balls();
        for mut left_in_lotta in rules.lottas.iter().copied() {
            while left_in_lotta > 0 {
                let balls = self.balls_at_once(left_in_lotta, states.len());
                left_in_lotta -= balls;
                left_in_game -= balls;
                let ends_lotta = left_in_lotta == 0;
                if left_in_game > 0 {
                    states = self.add_step(&states, balls, ends_lotta, |state| state)?;
                } else {
                    let ending =
                        |state: State| (Finish::of(&boards.node(state.board)), state.history);
                    endings = self.add_step(&states, balls, ends_lotta, ending)?;
                }
            }
        }
        Ok(endings)
    }

    /// For each entry of a state's row, the groups that its lotta has hit after so many more balls.
    fn row_of_hits(&self, state: State, board: &Node, balls: usize) -> Vec<CrystalSet> {
        let by_kind: Vec<CrystalSet> = self
            .kinds
            .iter()
            .map(|&holders| self.boards.holding(board, holders))
            .collect();
        let mut row = vec![state.hit];
        for _ in 0..balls {
            let mut longer = Vec::with_capacity(row.len() * by_kind.len());
            for earlier in row {
                longer.extend(by_kind.iter().map(|hit| earlier | hit));
            }
            row = longer;
        }
        row
    }

    /// The ways to give a kind to each of so many balls.
    fn width(&self, balls: usize) -> u64 {
        (self.kinds.len() as u64).pow(balls as u32)
    }

    /// The most of so many balls that one look-up can take.
    fn balls_at_once(&self, balls: usize, states: usize) -> usize {
        let fits = |&balls: &usize| {
            let width = self.width(balls);
            width <= u16::MAX.into() && width * states as u64 <= MOST_AT_ONCE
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
        let boards = self.boards;
        let width = self.width(balls) as usize;
        let entries = states.len() * width;
        let earlier_entries: usize = self.steps.iter().map(|step| step.next.len()).sum();
        if earlier_entries + entries > MOST_ENTRIES {
            return Err(TooLarge);
        }
        let mut next = Vec::with_capacity(entries);
        let mut reached = Numbering::default();
        for &state in states {
            let board = boards.node(state.board);
            for hit in self.row_of_hits(state, &board, balls) {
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
        self.steps.push(LookupStep {
            balls: first..first + balls,
            width: width as u16,
            next,
        });
        Ok(reached.keys)
    }
}
