//! The exact payout rate and full-clear chance, without the distribution.
//!
//! A mean is linear, so no board need remember its odds-ups. Working back from the end of the game, each is valued as
//! it is earned, by the count of remaining draws that win each chest. This is a fast path for cards like the real
//! ones, in narrow integers; other cards go to the full solver.

use num_integer::Integer;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Position;
use super::boards::{BoardId, Boards, Node};
use super::budget::{Budget, TooLarge, draws};
use super::landings::Coming;
use super::subsets::Subsets;
use super::tally::Tally;
use super::vector::Instructions;
use crate::error::Result;
use crate::game::{Chests, Ending, Game, Multiple, OddsUp, REAL_SIZE, members};

const CHESTS: usize = REAL_SIZE.0;
/// By the count of eligible chests, each one's share of an odds-up, in sixtieths.
const SHARES: [u64; CHESTS + 1] = [0, 60, 30, 20, 15, 12, 10];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Means {
    pub payout_rate: f64,
    pub full_clear: f64,
}

impl Position<'_> {
    pub fn means(&self) -> Result<Means> {
        let tally = match self.tally_backwards(Instructions::Widest)? {
            Some(tally) => tally,
            None => self.tally()?,
        };
        Ok(Means { payout_rate: tally.payout_rate(), full_clear: tally.full_clear() })
    }

    pub(super) fn tally_backwards(&self, instructions: Instructions) -> Result<Option<Tally>> {
        let (game, draws) = (self.game, draws(self.game, self.drawn)?);
        let Some(prices) = Prices::new(game, draws) else { return Ok(None) };
        let Some(mut boards) = Subsets::new(game, &self.board).filter(|boards| boards.numbers().shared.is_empty())
        else {
            return Ok(None);
        };
        let mut lottas: Vec<Coming> = self.lottas().collect();
        let search = instructions.run(
            #[inline(always)]
            || {
                let mut worths = vec![Worth::default(); boards.count()];
                for (id, worth) in (0..).zip(&mut worths) {
                    *worth = Worth::at_end(&boards.node(id));
                }
                while let Some(lotta) = lottas.pop_if(|lotta| lotta.balls == 1) {
                    step_back_one_ball(&boards, &prices, lotta.undrawn as u32, &mut worths);
                }
                Search { prices: &prices, last: worths, budget: Budget::new() }
            },
        );
        let root = boards.root();
        let mut worth = search.before(&mut boards, &lottas, root, &mut FxHashMap::default())?;
        worth.gain += self.odds_ups.iter().map(|&odds_up| prices.gain(odds_up, &worth)).sum::<u64>();

        let mut tally = Tally::default();
        (tally.count, tally.full_clears) = (draws, worth.draws[CHESTS].into());
        tally.pay(u128::from(game.full_clear_pays().0) * Ending::PARTS, tally.full_clears);
        tally.pay(u128::from(prices.unit) * Ending::PARTS / u128::from(SHARES[1]), worth.gain);
        for column in game.chests().columns() {
            tally.chests[column] = worth.draws[column].into();
            tally.pay(u128::from(game.chests_pay(Chests::only(column)).0) * Ending::PARTS, tally.chests[column]);
        }
        Ok(Some(tally))
    }
}

/// What the remaining draws bring.
#[derive(Clone, Copy, Default)]
struct Worth {
    /// Those that win each chest, then those that clear the board. One spare fills a vector register.
    draws: [u32; CHESTS + 2],
    /// The sum of their odds-ups' mean gains, in sixtieths of [`Prices::unit`].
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
    units: [u64; CHESTS],
}

impl Prices {
    /// None if the game's counts would not fit in a [`Worth`].
    fn new(game: &Game, draws: u64) -> Option<Prices> {
        let price = |column| if column < game.width() { game.raise(Multiple(1), column).0 } else { 0 };
        let unit = (0..CHESTS).fold(0, |unit, column| price(column).gcd(&unit)).max(1);
        (game.payout_ceiling().0 / unit).checked_mul(SHARES[1])?.checked_mul(draws)?;
        (game.width() <= CHESTS && draws <= u32::MAX.into())
            .then(|| Prices { unit, units: std::array::from_fn(|column| price(column) / unit) })
    }

    #[inline(always)]
    fn gain(&self, OddsUp { value, eligible }: OddsUp, later: &Worth) -> u64 {
        let wins = (0..CHESTS)
            .map(|column| u64::from(later.draws[column] * u32::from(eligible.has(column))) * self.units[column]);
        wins.sum::<u64>().wrapping_mul(u64::from(value.0) * SHARES[eligible.len() as usize])
    }
}

/// Turns every board's worth after a lotta of one ball into its worth before it.
///
/// A ball leads to a lower id or the same, so going downwards needs no second list. Boards that no draw reaches cost
/// less to work out than to skip.
#[inline(always)]
fn step_back_one_ball(boards: &Subsets<'_>, prices: &Prices, undrawn: u32, worths: &mut [Worth]) {
    for id in (0..=boards.root()).rev() {
        let (board, mut worth, mut misses) = (boards.node(id), Worth::default(), undrawn);
        for (gone, numbers) in boards.hits(id) {
            worth.add(&worths[(id & !gone) as usize], numbers);
            misses = misses.wrapping_sub(numbers);
        }
        worth.add(&worths[id as usize], misses);
        for leader in members(board.large) {
            let (group, numbers) = boards.group(&board, leader);
            if let Some(odds_up) = boards.game().odds_up(group.size, board.won) {
                let gain = prices.gain(odds_up, &worths[(board.left & !group.crystals) as usize]);
                worth.gain = worth.gain.wrapping_add(gain.wrapping_mul(numbers.into()));
            }
        }
        worths[id as usize] = worth;
    }
}

/// The first lottas, which reach few boards.
struct Search<'a> {
    prices: &'a Prices,
    /// Every board's worth after them.
    last: Vec<Worth>,
    budget: Budget,
}

impl Search<'_> {
    fn before(
        &self,
        boards: &mut Subsets<'_>,
        lottas: &[Coming],
        id: BoardId,
        known: &mut FxHashMap<(usize, BoardId), Worth>,
    ) -> Result<Worth, TooLarge> {
        let Some((lotta, rest)) = lottas.split_first() else { return Ok(self.last[id as usize]) };
        if let Some(&worth) = known.get(&(rest.len(), id)) {
            return Ok(worth);
        }
        let (board, mut worth) = (boards.node(id), Worth::default());
        lotta.each_landing(
            boards,
            &board,
            &self.budget,
            #[inline(always)]
            |boards, landing| {
                let searched;
                let later = if rest.is_empty() {
                    &self.last[landing.next as usize]
                } else {
                    searched = self.before(boards, rest, landing.next, known)?;
                    &searched
                };
                worth.add(later, landing.ways as u32);
                for odds_up in boards.odds_ups(&board, landing.gone) {
                    worth.gain += self.prices.gain(odds_up, later) * landing.ways;
                }
                Ok(())
            },
        )?;
        known.insert((rest.len(), id), worth);
        Ok(worth)
    }
}
