//! The fast path to a mean payout: from the end of the game back to its start.
//!
//! Where gains add up, no board need remember its odds-ups. Each is valued as it is earned, by the
//! count of remaining draws that win each chest. It declines a cap, weights, and games whose counts
//! are too large for its narrow integers.

mod prices;
mod sweep;
mod totals;

use rustc_hash::FxHashMap;

use self::prices::Prices;
use self::sweep::{LastBalls, SweptBalls, sweep};
use self::totals::{DrawTotals, FULL_CLEAR};
use super::position::Position;
use crate::error::Result;
use crate::odds::boards::{BallsToLand, BoardId, Boards, Landing, with_boards};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

/// What all the draws from a position win.
#[derive(Clone, Copy, Default)]
pub struct Winnings {
    /// The sum of their payouts, in `Additive::PARTS` of a millionth.
    pub parts: u128,
    /// How many of them clear the board.
    pub full_clears: u64,
}

/// The winnings from each position, or nothing if the game does not suit this path.
pub fn work_backwards(
    from: &Position<'_>,
    positions: &[Position<'_>],
    cpu: Instructions,
) -> Result<Option<Vec<Winnings>>> {
    let game = from.game;
    let lottas = from.lottas();
    let Some(prices) = Prices::new(game, from.draws()?) else {
        return Ok(None);
    };
    let root = &from.standing.board;
    with_boards!(game, root, &lottas, Budget::BOARDS, |boards| {
        let mut search = Search::new(boards, &prices, &lottas, cpu);
        let mut winnings = Vec::new();
        for position in positions {
            winnings.push(search.winnings(position)?);
        }
        Ok(Some(winnings))
    })
}

/// The first lottas reach few boards, and are searched. The single balls after them are swept over
/// every board.
struct Search<'a, B> {
    boards: &'a B,
    prices: &'a Prices,
    cpu: Instructions,
    /// The count of balls that are swept.
    swept: usize,
    /// The sweep's result for each board.
    last: Vec<LastBalls>,
    /// Totals already found, by the count of searched lottas to come and the board.
    known: FxHashMap<(usize, BoardId), DrawTotals>,
    /// A stack of the landings of each lotta that is being searched.
    landings: Vec<Landing>,
    budget: Budget,
}

impl<'a, B: Boards> Search<'a, B> {
    fn new(boards: &'a B, prices: &'a Prices, lottas: &[BallsToLand], cpu: Instructions) -> Self {
        let swept = SweptBalls::of(boards, lottas);
        let last = cpu.run(
            #[inline(always)]
            || sweep(boards, prices, swept),
        );
        Search {
            boards,
            prices,
            cpu,
            swept: swept.count,
            last,
            known: FxHashMap::default(),
            landings: Vec::new(),
            budget: Budget::new(),
        }
    }

    fn winnings(&mut self, position: &Position<'_>) -> Result<Winnings, TooLarge> {
        let lottas = position.lottas();
        let searched = &lottas[..lottas.len() - self.swept];
        let mut totals = self.over_landings(searched, self.boards.root())?;
        for &earned in &position.standing.odds_ups {
            totals.gain += self.prices.gain(earned, &totals);
        }
        Ok(Winnings {
            parts: self.prices.parts(position.game, &totals),
            full_clears: totals.draws[FULL_CLEAR].into(),
        })
    }

    /// A board's totals before these lottas, added up over the ways that the first can land.
    fn over_landings(
        &mut self,
        lottas: &[BallsToLand],
        id: BoardId,
    ) -> Result<DrawTotals, TooLarge> {
        let Some((lotta, rest)) = lottas.split_first() else {
            return Ok(self.last[id as usize].with(self.swept));
        };
        let boards = self.boards;
        let board = boards.node(id);
        let first = self.landings.len();
        lotta.each_landing(boards, &board, &self.budget, |landing| {
            self.landings.push(landing);
            Budget::hold(self.landings.len())
        })?;
        let totals = self.cpu.run(
            #[inline(always)]
            || {
                let mut totals = DrawTotals::default();
                for place in first..self.landings.len() {
                    let landing = self.landings[place];
                    let later = match rest {
                        [] => self.last[landing.next as usize].with(self.swept),
                        _ => self.remembered(rest, landing.next)?,
                    };
                    totals.add(&later, landing.ways as u32);
                    for odds_up in boards.odds_ups(&board, landing.gone) {
                        totals.gain += self.prices.gain(odds_up, &later) * landing.ways;
                    }
                }
                Ok(totals)
            },
        );
        self.landings.truncate(first);
        totals
    }

    fn remembered(&mut self, lottas: &[BallsToLand], id: BoardId) -> Result<DrawTotals, TooLarge> {
        let key = (lottas.len(), id);
        if let Some(&totals) = self.known.get(&key) {
            return Ok(totals);
        }
        let totals = self.over_landings(lottas, id)?;
        self.known.insert(key, totals);
        Ok(totals)
    }
}
