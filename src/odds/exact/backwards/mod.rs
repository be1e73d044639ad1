//! The fast path to a mean payout: from the end of the game back to its start.
//!
//! Where gains add up, no board need remember its odds-ups. Each is valued as it is earned, by the
//! count of remaining draws that win each chest. It declines a cap, weights, and games whose counts
//! are too large for its narrow integers.

mod prices;
mod sweep;
mod totals;

use rustc_hash::{FxBuildHasher, FxHashMap};

use self::prices::Prices;
use self::sweep::{Swept, SweptBalls, sweep};
use self::totals::DrawTotals;
use super::position::Position;
use crate::error::Result;
use crate::game::Sure;
use crate::odds::boards::{BallsToLand, BoardId, Boards, with_boards};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

/// Room for the boards after a real card's first lotta spares the rehashing.
const USUALLY_KNOWN: usize = 400;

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
        let budget = Budget::new();
        let mut search = BackwardSearch::new(boards, &prices, &lottas, &budget, cpu);
        let mut winnings = Vec::new();
        for position in positions {
            winnings.push(search.winnings(position)?);
        }
        Ok(Some(winnings))
    })
}

/// The first lottas reach few boards, and are searched. The single balls after them are swept over
/// every board.
struct BackwardSearch<'a, B> {
    boards: &'a B,
    prices: &'a Prices,
    cpu: Instructions,
    /// The count of balls that are swept.
    swept: usize,
    /// The sweep's result for each board.
    last: Vec<Swept>,
    /// Totals already found, by the count of searched lottas to come and the board.
    known: FxHashMap<(usize, BoardId), DrawTotals>,
    budget: &'a Budget,
}

impl<'a, B: Boards> BackwardSearch<'a, B> {
    fn new(
        boards: &'a B,
        prices: &'a Prices,
        lottas: &[BallsToLand],
        budget: &'a Budget,
        cpu: Instructions,
    ) -> Self {
        let swept = SweptBalls::of(boards, lottas);
        let last = cpu.run(
            #[inline(always)]
            || sweep(boards, prices, swept),
        );
        BackwardSearch {
            boards,
            prices,
            cpu,
            swept: swept.count,
            last,
            known: FxHashMap::with_capacity_and_hasher(USUALLY_KNOWN, FxBuildHasher),
            budget,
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
            full_clears: totals.draws[Sure::FullClear.place()].into(),
        })
    }

    /// A board's totals before these lottas, added up over the ways that the first can land.
    fn over_landings(
        &mut self,
        lottas: &[BallsToLand],
        id: BoardId,
    ) -> Result<DrawTotals, TooLarge> {
        self.cpu.run(
            #[inline(always)]
            || match *lottas {
                [] => Ok(self.last[id as usize].widened()),
                // Most landings are of this lotta. In a copy of its own, the sums stay in registers.
                [last @ BallsToLand { balls: 2, .. }] => self.add_up(last, &[], id),
                [first, ref rest @ ..] => self.add_up(first, rest, id),
            },
        )
    }

    #[inline(always)]
    fn add_up(
        &mut self,
        lotta: BallsToLand,
        rest: &[BallsToLand],
        id: BoardId,
    ) -> Result<DrawTotals, TooLarge> {
        let boards = self.boards;
        let board = boards.node(id);
        let mut totals = DrawTotals::default();
        lotta.each_landing(
            boards,
            &board,
            self.budget,
            #[inline(always)]
            |landing| {
                let later = match rest {
                    [] => self.last[landing.next as usize].widened(),
                    _ => self.remembered(rest, landing.next)?,
                };
                totals.add(&later, landing.ways as u32);
                for odds_up in boards.odds_ups(&board, landing.gone) {
                    totals.gain += self.prices.gain(odds_up, &later) * landing.ways;
                }
                Ok(())
            },
        )?;
        Ok(totals)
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
