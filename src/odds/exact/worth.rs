//! The fast path to a mean payout: from the end of the game back to its start.
//!
//! Where gains add up, no board need remember its odds-ups. Each is valued as it is earned, by the count of remaining
//! draws that win each chest. It declines a cap, weights, and games whose counts pass its narrow integers.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::position::Position;
use crate::error::Result;
use crate::game::{Additive, Game, Multiple, OddsUp, REAL_SIZE, members};
use crate::odds::boards::{BallsToLand, BoardId, Boards, Landing, with_boards};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

const CHESTS: usize = REAL_SIZE.0;
/// A multiple of every count of eligible chests.
const SHARES: u64 = 60;
/// The single balls at the end of a game that are worked out for every board.
const MOST_SWEPT: usize = 3;

/// For each position, what all its draws pay in [`Additive::PARTS`] of a millionth, and how many clear the board.
pub fn work_backwards(
    from: &Position<'_>,
    positions: &[Position<'_>],
    cpu: Instructions,
) -> Result<Option<Vec<(u128, u64)>>> {
    let (game, lottas) = (from.game, from.lottas());
    let Some(prices) = Prices::new(game, from.draws()?) else {
        return Ok(None);
    };
    with_boards!(
        game,
        &from.standing.board,
        &lottas,
        Budget::BOARDS,
        |boards| {
            let mut search = Search::new(boards, &prices, &lottas, cpu);
            let mut sums = Vec::new();
            for position in positions {
                let lottas = position.lottas();
                let mut worth =
                    search.over_landings(&lottas[..lottas.len() - search.swept], boards.root())?;
                worth.gain += position
                    .standing
                    .odds_ups
                    .iter()
                    .map(|&odds_up| prices.gain(odds_up, &worth))
                    .sum::<u64>();
                sums.push((prices.parts(game, &worth), worth.draws[CHESTS].into()));
            }
            Ok(Some(sums))
        }
    )
}

/// A count of draws for each chest that they win, and then for a full clear. One spare fills a vector register.
type Wins<Count> = [Count; CHESTS + 2];

/// What the remaining draws bring.
#[derive(Clone, Copy, Default)]
struct DrawTotals {
    draws: Wins<u32>,
    /// The sum of their odds-ups' mean gains, in [`SHARES`] of [`Prices::unit`].
    gain: u64,
}

impl DrawTotals {
    #[inline(always)]
    fn add(&mut self, later: &DrawTotals, ways: u32) {
        self.draws = std::array::from_fn(|lane| self.draws[lane] + later.draws[lane] * ways);
        self.gain += later.gain * u64::from(ways);
    }
}

/// A board's [`DrawTotals`] with each count of single balls to come, from none. Only boards that no draw reaches can wrap.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct LastBalls {
    draws: [Wins<u16>; MOST_SWEPT + 1],
    gains: [u64; MOST_SWEPT + 1],
}

impl LastBalls {
    #[inline(always)]
    fn with(&self, balls: usize) -> DrawTotals {
        DrawTotals {
            draws: self.draws[balls].map(u32::from),
            gain: self.gains[balls],
        }
    }

    /// Adds `ways` times the worth of `later` with so many balls to come, as the worth with one more.
    #[inline(always)]
    fn add(&mut self, balls: usize, later: &LastBalls, ways: u32) {
        for (draws, later) in self.draws[balls + 1].iter_mut().zip(&later.draws[balls]) {
            *draws = draws.wrapping_add(later.wrapping_mul(ways as u16));
        }
        if balls > 0 {
            self.gains[balls + 1] =
                self.gains[balls + 1].wrapping_add(later.gains[balls].wrapping_mul(ways.into()));
        }
    }
}

/// What a thousandth of an odds-up adds to each chest.
struct Prices {
    /// In millionths: the largest that divides them all.
    unit: u64,
    /// By the set of eligible chests: each chest's units, times its share of the picks.
    by_eligible: Box<[Wins<u32>; 1 << CHESTS]>,
}

impl Prices {
    fn new(game: &Game, draws: u64) -> Option<Prices> {
        let additive = game
            .prizes
            .additive()
            .filter(|_| game.rules.pocket_weights.is_none())?;
        if game.width() > CHESTS || draws > u32::MAX.into() {
            return None;
        }
        let prices: Vec<u64> = (0..game.width())
            .map(|column| additive.gain(Multiple(1), column).0)
            .collect();
        let unit = prices.iter().fold(0, |unit, price| price.gcd(&unit)).max(1);
        (game.payout_ceiling().0 / unit)
            .checked_mul(SHARES)?
            .checked_mul(draws)?;

        let mut by_eligible = Box::new([[0; CHESTS + 2]; 1 << CHESTS]);
        for (eligible, units) in by_eligible
            .iter_mut()
            .enumerate()
            .take(1 << game.width())
            .skip(1)
        {
            let share = SHARES / u64::from(eligible.count_ones());
            members(eligible)
                .for_each(|column| units[column] = (prices[column] / unit * share) as u32);
        }
        Some(Prices { unit, by_eligible })
    }

    #[inline(always)]
    fn gain(
        &self,
        OddsUp {
            value, eligible, ..
        }: OddsUp,
        later: &DrawTotals,
    ) -> u64 {
        let units = &self.by_eligible[usize::from(eligible.0) % (1 << CHESTS)];
        let mut wins = 0u64;
        for (&draws, &units) in later.draws.iter().zip(units) {
            wins = wins.wrapping_add(u64::from(draws) * u64::from(units));
        }
        wins.wrapping_mul(value.0.into())
    }

    fn parts(&self, game: &Game, worth: &DrawTotals) -> u128 {
        let base = |column: usize| game.prizes.chest_pays(column, Multiple::default()).0;
        let chests: u128 = (0..game.width())
            .map(|column| u128::from(base(column)) * u128::from(worth.draws[column]))
            .sum();
        let clears = u128::from(game.prizes.full_clear_pays().0) * u128::from(worth.draws[CHESTS]);
        let gains =
            u128::from(worth.gain) * u128::from(self.unit) * (Additive::PARTS / u128::from(SHARES));
        (chests + clears) * Additive::PARTS + gains
    }
}

/// The first lottas reach few boards, and are searched. The single balls after them are swept over every board.
struct Search<'a, B> {
    boards: &'a B,
    prices: &'a Prices,
    cpu: Instructions,
    /// The count of balls that are swept.
    swept: usize,
    last: Vec<LastBalls>,
    /// By the count of searched lottas to come, and the board.
    known: FxHashMap<(usize, BoardId), DrawTotals>,
    /// Those of each lotta that is being searched, one after another.
    landings: Vec<Landing>,
    budget: Budget,
}

impl<'a, B: Boards> Search<'a, B> {
    fn new(boards: &'a B, prices: &'a Prices, lottas: &[BallsToLand], cpu: Instructions) -> Self {
        let (mut undrawn, mut swept, mut draws) = ([0; MOST_SWEPT], 0, 1);
        for lotta in lottas.iter().skip(1).rev().take(MOST_SWEPT) {
            draws *= lotta.undrawn;
            if !lotta.is_one_ball()
                || !boards.numbers().shared.is_empty()
                || draws > u16::MAX.into()
            {
                break;
            }
            (undrawn[swept], swept) = (lotta.undrawn as u32, swept + 1);
        }
        let last = cpu.run(
            #[inline(always)]
            || sweep(boards, prices, undrawn),
        );
        let (known, landings) = Default::default();
        Search {
            boards,
            prices,
            cpu,
            swept,
            last,
            known,
            landings,
            budget: Budget::new(),
        }
    }

    fn over_landings(
        &mut self,
        lottas: &[BallsToLand],
        id: BoardId,
    ) -> Result<DrawTotals, TooLarge> {
        let Some((lotta, rest)) = lottas.split_first() else {
            return Ok(self.last[id as usize].with(self.swept));
        };
        let (boards, board, first) = (self.boards, self.boards.node(id), self.landings.len());
        lotta.each_landing(boards, &board, &self.budget, |landing| {
            self.landings.push(landing);
            Budget::hold(self.landings.len())
        })?;
        let worth = self.cpu.run(
            #[inline(always)]
            || {
                let mut worth = DrawTotals::default();
                for place in first..self.landings.len() {
                    let Landing {
                        ways, gone, next, ..
                    } = self.landings[place];
                    let later = match rest {
                        [] => self.last[next as usize].with(self.swept),
                        _ => self.remembered(rest, next)?,
                    };
                    worth.add(&later, ways as u32);
                    for odds_up in boards.odds_ups(&board, gone) {
                        worth.gain += self.prices.gain(odds_up, &later) * ways;
                    }
                }
                Ok(worth)
            },
        );
        self.landings.truncate(first);
        worth
    }

    fn remembered(&mut self, lottas: &[BallsToLand], id: BoardId) -> Result<DrawTotals, TooLarge> {
        if let Some(&worth) = self.known.get(&(lottas.len(), id)) {
            return Ok(worth);
        }
        let worth = self.over_landings(lottas, id)?;
        self.known.insert((lottas.len(), id), worth);
        Ok(worth)
    }
}

/// Every board's worth before the last balls, in one pass. `undrawn` counts the pockets for each, the last ball first.
/// Boards that no draw reaches cost less to work out than to skip.
#[inline(always)]
fn sweep(boards: &impl Boards, prices: &Prices, undrawn: [u32; MOST_SWEPT]) -> Vec<LastBalls> {
    let mut all = vec![LastBalls::default(); boards.count()];
    for id in boards.emptiest_first() {
        let (board, mut own, mut on_board) = (boards.node(id), LastBalls::default(), 0);
        let flags = board.won.0 | u16::from(board.left == 0) << CHESTS;
        own.draws[0] = std::array::from_fn(|lane| u16::from(flags & 1 << lane != 0));
        for (next, numbers) in boards.hits(&board) {
            for balls in 0..MOST_SWEPT {
                own.add(balls, &all[next as usize], numbers);
            }
            on_board += numbers;
        }
        for leader in members(board.large) {
            let group = boards.group(&board, leader);
            let Some(odds_up) = boards.game().prizes.odds_up(group.size, board.won) else {
                continue;
            };
            let later = &all[boards.without(&board, group.crystals) as usize];
            for balls in 0..MOST_SWEPT {
                let gain = prices
                    .gain(odds_up, &later.with(balls))
                    .wrapping_mul(group.numbers.into());
                own.gains[balls + 1] = own.gains[balls + 1].wrapping_add(gain);
            }
        }
        for (balls, undrawn) in undrawn.iter().enumerate() {
            let after_a_miss = own;
            own.add(balls, &after_a_miss, undrawn.wrapping_sub(on_board));
        }
        all[id as usize] = own;
    }
    all
}
