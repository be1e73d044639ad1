//! The fast path to a mean payout: from the end of the game back to its start.
//!
//! Where gains add up, no board need remember its odds-ups. Each is valued as it is earned, by the count of remaining
//! draws that win each chest. It declines a cap, weights, and games whose counts pass its narrow integers.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::position::Position;
use crate::error::Result;
use crate::game::{Additive, Game, Multiple, OddsUp, REAL_SIZE, members};
use crate::odds::boards::{BoardId, Boards, Coming, Node, with_boards};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

const CHESTS: usize = REAL_SIZE.0;
/// A multiple of every count of eligible chests.
const SHARES: u64 = 60;

/// For each position, what all its draws pay in [`Additive::PARTS`] of a millionth, and how many clear the board.
pub fn work_backwards(
    from: &Position<'_>,
    positions: &[Position<'_>],
    cpu: Instructions,
) -> Result<Option<Vec<(u128, u64)>>> {
    let (game, lottas) = (from.game, from.lottas());
    let Some(prices) = Prices::new(game, from.draws()?) else { return Ok(None) };
    with_boards!(game, &from.standing.board, &lottas, Budget::BOARDS, |boards| {
        let mut search = Search::new(boards, &prices, &lottas, cpu);
        let mut sums = Vec::new();
        for position in positions {
            let lottas = position.lottas();
            let mut worth = search.over_landings(&lottas[..search.lottas], boards.root())?;
            worth.gain += position.standing.odds_ups.iter().map(|&odds_up| prices.gain(odds_up, &worth)).sum::<u64>();
            sums.push((prices.parts(game, &worth), worth.draws[CHESTS].into()));
        }
        Ok(Some(sums))
    })
}

/// What the remaining draws bring.
#[derive(Clone, Copy, Default)]
struct Worth {
    /// Those that win each chest, then those that clear the board. One spare fills a vector register.
    draws: [u32; CHESTS + 2],
    /// The sum of their odds-ups' mean gains, in [`SHARES`] of [`Prices::unit`].
    gain: u64,
}

impl Worth {
    #[inline(always)]
    fn at_end(board: &Node) -> Worth {
        let flags = u32::from(board.won.0) | u32::from(board.left == 0) << CHESTS;
        Worth { draws: std::array::from_fn(|lane| u32::from(flags & 1 << lane != 0)), gain: 0 }
    }

    /// Only boards that no draw reaches can wrap.
    #[inline(always)]
    fn add(&mut self, later: &Worth, ways: u32) {
        self.draws = std::array::from_fn(|lane| self.draws[lane].wrapping_add(later.draws[lane].wrapping_mul(ways)));
        self.gain = self.gain.wrapping_add(later.gain.wrapping_mul(ways.into()));
    }
}

/// What a thousandth of an odds-up adds to each chest.
struct Prices {
    /// In millionths: the largest that divides them all.
    unit: u64,
    /// By the set of eligible chests: each chest's units, times its share of the picks.
    by_eligible: Box<[[u32; CHESTS + 2]; 1 << CHESTS]>,
}

impl Prices {
    fn new(game: &Game, draws: u64) -> Option<Prices> {
        let additive = game.prizes.additive().filter(|_| game.rules.pocket_weights.is_none())?;
        if game.width() > CHESTS || draws > u32::MAX.into() {
            return None;
        }
        let prices: Vec<u64> = (0..game.width()).map(|column| additive.gain(Multiple(1), column).0).collect();
        let unit = prices.iter().fold(0, |unit, price| price.gcd(&unit)).max(1);
        (game.payout_ceiling().0 / unit).checked_mul(SHARES)?.checked_mul(draws)?;

        let mut by_eligible = Box::new([[0; CHESTS + 2]; 1 << CHESTS]);
        for (eligible, units) in by_eligible.iter_mut().enumerate().take(1 << game.width()).skip(1) {
            let share = SHARES / u64::from(eligible.count_ones());
            members(eligible).for_each(|column| units[column] = (prices[column] / unit * share) as u32);
        }
        Some(Prices { unit, by_eligible })
    }

    #[inline(always)]
    fn gain(&self, OddsUp { value, eligible, .. }: OddsUp, later: &Worth) -> u64 {
        let units = &self.by_eligible[usize::from(eligible.0) % (1 << CHESTS)];
        let wins = later.draws.iter().zip(units).map(|(&draws, &units)| u64::from(draws) * u64::from(units));
        wins.fold(0, u64::wrapping_add).wrapping_mul(value.0.into())
    }

    fn parts(&self, game: &Game, worth: &Worth) -> u128 {
        let base = |column: usize| game.prizes.chest_pays(column, Multiple::default()).0;
        let chests: u128 =
            (0..game.width()).map(|column| u128::from(base(column)) * u128::from(worth.draws[column])).sum();
        let clears = u128::from(game.prizes.full_clear_pays().0) * u128::from(worth.draws[CHESTS]);
        let gains = u128::from(worth.gain) * u128::from(self.unit) * (Additive::PARTS / u128::from(SHARES));
        (chests + clears) * Additive::PARTS + gains
    }
}

/// The first lottas reach few boards, and are searched. The single balls after them are worked out for every board.
struct Search<'a, B> {
    boards: &'a B,
    prices: &'a Prices,
    /// The count of lottas that are searched.
    lottas: usize,
    /// Every board's worth after them.
    last: Vec<Worth>,
    /// By the count of searched lottas to come, and the board.
    known: FxHashMap<(usize, BoardId), Worth>,
    budget: Budget,
}

impl<'a, B: Boards> Search<'a, B> {
    fn new(boards: &'a B, prices: &'a Prices, lottas: &[Coming], cpu: Instructions) -> Self {
        let can_sweep = |lotta: &&Coming| lotta.is_one_ball() && boards.numbers().shared.is_empty();
        let searched = lottas.len() - lottas.iter().skip(1).rev().take_while(can_sweep).count();
        let last = cpu.run(
            #[inline(always)]
            || {
                let ends = 0..boards.count_after(lottas.len()) as BoardId;
                let mut worths: Vec<Worth> = ends.map(|id| Worth::at_end(&boards.node(id))).collect();
                let mut earlier = Vec::new();
                for index in (searched..lottas.len()).rev() {
                    earlier.clear();
                    for id in 0..boards.count_after(index) as BoardId {
                        earlier.push(before_one_ball(
                            boards,
                            prices,
                            &boards.node(id),
                            lottas[index].undrawn as u32,
                            &worths,
                        ));
                    }
                    std::mem::swap(&mut worths, &mut earlier);
                }
                worths
            },
        );
        Search { boards, prices, lottas: searched, last, known: FxHashMap::default(), budget: Budget::new() }
    }

    fn over_landings(&mut self, lottas: &[Coming], id: BoardId) -> Result<Worth, TooLarge> {
        let Some((lotta, rest)) = lottas.split_first() else { return Ok(self.last[id as usize]) };
        let (boards, board, mut landings) = (self.boards, self.boards.node(id), Vec::with_capacity(128));
        lotta.each_landing(boards, &board, &self.budget, |landing| {
            landings.push(landing);
            Budget::hold(landings.len())
        })?;
        let mut worth = Worth::default();
        for landing in landings {
            let later =
                if rest.is_empty() { self.last[landing.next as usize] } else { self.remembered(rest, landing.next)? };
            worth.add(&later, landing.ways as u32);
            for odds_up in boards.odds_ups(&board, landing.gone) {
                worth.gain += self.prices.gain(odds_up, &later) * landing.ways;
            }
        }
        Ok(worth)
    }

    fn remembered(&mut self, lottas: &[Coming], id: BoardId) -> Result<Worth, TooLarge> {
        if let Some(&worth) = self.known.get(&(lottas.len(), id)) {
            return Ok(worth);
        }
        let worth = self.over_landings(lottas, id)?;
        self.known.insert((lottas.len(), id), worth);
        Ok(worth)
    }
}

/// A board's worth before a lotta of one ball. Boards that no draw reaches cost less to work out than to skip.
#[inline(always)]
fn before_one_ball(boards: &impl Boards, prices: &Prices, board: &Node, undrawn: u32, later: &[Worth]) -> Worth {
    let (mut worth, mut misses) = (Worth::default(), undrawn);
    for (next, numbers) in boards.hits(board) {
        worth.add(&later[next as usize], numbers);
        misses = misses.wrapping_sub(numbers);
    }
    worth.add(&later[board.id as usize], misses);
    for leader in members(board.large) {
        let group = boards.group(board, leader);
        if let Some(odds_up) = boards.game().prizes.odds_up(group.size, board.won) {
            let gain = prices.gain(odds_up, &later[boards.without(board, group.crystals) as usize]);
            worth.gain = worth.gain.wrapping_add(gain.wrapping_mul(group.numbers.into()));
        }
    }
    worth
}
