//! The fast path through the single balls that end a game: all of them in one pass over the boards,
//! fullest first, where a lotta at a time would visit most boards three times.

use std::collections::VecDeque;

use super::reached::DrawCounts;
use super::sums::Sums;
use crate::game::members;
use crate::odds::boards::{BallsToLand, BoardId, Boards, Finish, Histories, HistoryId};
use crate::odds::budget::{Budget, TooLarge};

const BALLS: usize = 3;
/// A board's draws take the memory of so many states.
const ROOM: usize = 3;

/// The draws that reach a board with none, one, two and all of the balls played.
type Draws = [u64; BALLS + 1];

pub struct LastBalls {
    /// The undrawn pockets before each.
    undrawn: [u64; BALLS],
}

impl LastBalls {
    /// Real cards have fewer before the last balls. With more, the draws that wait for their
    /// histories take more memory than a lotta at a time does, and save no time.
    pub const MOST_STATES: usize = 1 << 12;

    /// The earlier lottas and the last balls. It declines a ball that could take several groups,
    /// and weights, whose sums would then be rounded in another order.
    pub fn of<'a>(
        boards: &impl Boards,
        lottas: &'a [BallsToLand],
    ) -> Option<(&'a [BallsToLand], LastBalls)> {
        let (earlier, last) = lottas.split_last_chunk::<BALLS>()?;
        let are_single = last.iter().all(|lotta| lotta.is_one_ball());
        let is_even = boards.game().rules.pocket_weights.is_none();
        let suits = are_single && is_even && boards.numbers().shared.is_empty();
        let undrawn = last.map(|lotta| lotta.undrawn as u64);
        suits.then_some((earlier, LastBalls { undrawn }))
    }

    /// `counts` are the draws that lead to each board and history before the first of the balls.
    pub fn count_endings(
        &self,
        boards: &impl Boards,
        histories: &mut Histories,
        counts: impl Iterator<Item = (BoardId, HistoryId, u64)>,
        budget: &Budget,
    ) -> Result<DrawCounts<Finish>, TooLarge> {
        let mut waiting = Waiting::default();
        for (id, history, draws) in counts {
            waiting.add(history, id, [draws, 0, 0, 0]);
        }
        let mut reached = DrawsByBoard::new(boards.count());
        let mut sums = Sums::default();
        let mut ends = DrawCounts::new();
        let mut ending_count = 0;
        while let Some((history, arrivals)) = waiting.take() {
            for (id, draws) in arrivals {
                reached.add(boards.rank(id), draws);
            }
            while let Some(rank) = reached.unmark_fullest() {
                let board = boards.node(boards.of_rank(rank));
                let draws = std::mem::take(&mut reached.draws[rank as usize]);
                let [first, second, third, ended] = self.with_misses(draws, board.numbers);
                if first | second | third != 0 {
                    let hit =
                        |ways: u8| [0, first, second, third].map(|draws| draws * u64::from(ways));
                    for leader in members(board.leaders & !board.large) {
                        let group = boards.group(&board, leader);
                        let next = boards.without(&board, group.crystals);
                        reached.add(boards.rank(next), hit(group.numbers));
                    }
                    for leader in members(board.large) {
                        let group = boards.group(&board, leader);
                        if group.numbers == 0 {
                            continue;
                        }
                        let after = histories.after(history, boards, &board, group.crystals);
                        waiting.add(
                            after,
                            boards.without(&board, group.crystals),
                            hit(group.numbers),
                        );
                    }
                    budget.spend(board.leaders.count_ones() as usize + 1)?;
                }
                if ended != 0 {
                    sums.add(Finish::of(&board), ended);
                }
            }
            ends.resize_with(ends.len().max(history as usize + 1), Vec::new);
            let ends = &mut ends[history as usize];
            ending_count -= ends.len();
            sums.merge_into(ends);
            ending_count += ends.len();
            Budget::hold(waiting.held * ROOM + ending_count + histories.held())?;
        }
        Ok(ends)
    }

    /// A miss leads to the same board. If it has more numbers than there are undrawn pockets, no
    /// draw reaches it.
    #[inline(always)]
    fn with_misses(&self, mut draws: Draws, numbers: u8) -> Draws {
        for (ball, undrawn) in self.undrawn.iter().enumerate() {
            draws[ball + 1] += draws[ball] * undrawn.saturating_sub(numbers.into());
        }
        draws
    }
}

/// The draws that have come to each history, and are yet to be followed.
#[derive(Default)]
struct Waiting {
    by_history: Vec<Vec<(BoardId, Draws)>>,
    /// A history mostly comes after all that lead to it. If not, it comes again.
    turns: VecDeque<HistoryId>,
    held: usize,
}

impl Waiting {
    fn add(&mut self, history: HistoryId, id: BoardId, draws: Draws) {
        let place = history as usize;
        if place >= self.by_history.len() {
            self.by_history.resize_with(place + 1, Vec::new);
        }
        if self.by_history[place].is_empty() {
            self.turns.push_back(history);
        }
        self.by_history[place].push((id, draws));
        self.held += 1;
    }

    fn take(&mut self) -> Option<(HistoryId, Vec<(BoardId, Draws)>)> {
        let history = self.turns.pop_front()?;
        let arrivals = std::mem::take(&mut self.by_history[history as usize]);
        self.held -= arrivals.len();
        Some((history, arrivals))
    }
}

/// The draws that reach each board within one history, by its rank.
struct DrawsByBoard {
    draws: Vec<Draws>,
    /// A bit for each board that has any.
    marks: Vec<u64>,
    /// No later word has a mark.
    top: usize,
}

impl DrawsByBoard {
    fn new(boards: usize) -> DrawsByBoard {
        DrawsByBoard {
            draws: vec![Draws::default(); boards],
            marks: vec![0; boards.div_ceil(64)],
            top: 0,
        }
    }

    #[inline(always)]
    fn add(&mut self, rank: u32, more: Draws) {
        let (rank, word) = (rank as usize, rank as usize / 64);
        self.draws[rank] = std::array::from_fn(|balls| self.draws[rank][balls] + more[balls]);
        self.marks[word] |= 1 << (rank % 64);
        self.top = self.top.max(word);
    }

    #[inline(always)]
    fn unmark_fullest(&mut self) -> Option<u32> {
        while self.marks[self.top] == 0 {
            self.top = self.top.checked_sub(1)?;
        }
        let bit = self.marks[self.top].ilog2();
        self.marks[self.top] ^= 1 << bit;
        Some(self.top as u32 * 64 + bit)
    }
}
