//! Works out the single balls that end a game, for every board in one pass.

use super::prices::Prices;
use super::totals::{DrawTotals, FULL_CLEAR, Wins};
use crate::game::members;
use crate::odds::boards::{BallsToLand, Boards};

const MOST_SWEPT: usize = 3;

/// The single balls at the end of a game that the sweep takes on.
#[derive(Clone, Copy, Default)]
pub struct SweptBalls {
    pub count: usize,
    /// The undrawn pockets before each, the last ball first.
    undrawn: [u32; MOST_SWEPT],
}

impl SweptBalls {
    /// As many as keep their draws within 16 bits. The first lotta is never swept, since it differs
    /// between the positions that share a sweep.
    pub fn of(boards: &impl Boards, lottas: &[BallsToLand]) -> SweptBalls {
        let has_shared_numbers = !boards.numbers().shared.is_empty();
        let mut swept = SweptBalls::default();
        let mut draws = 1;
        for lotta in lottas.iter().skip(1).rev().take(MOST_SWEPT) {
            draws *= lotta.undrawn;
            if !lotta.is_one_ball() || has_shared_numbers || draws > u16::MAX.into() {
                break;
            }
            swept.undrawn[swept.count] = lotta.undrawn as u32;
            swept.count += 1;
        }
        swept
    }
}

/// A board's [`DrawTotals`] with 0, 1, 2 and 3 single balls to come.
///
/// # Why wrapping arithmetic is right
///
/// The sweep fills every entry, because that is quicker than asking which ones a game can reach. In
/// one that it cannot reach, the board may hold more numbers than there are undrawn pockets. The
/// count of misses is then below zero, and the entry wraps to nonsense.
///
/// The nonsense never reaches a result. The search reads only entries that a game reaches, and each
/// of those is a sum of entries that one more ball reaches; any other is taken zero times. Nor can
/// such a sum wrap: [`SweptBalls::of`] keeps its draws within 16 bits, and [`Prices::new`] keeps
/// its gains within 64.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct LastBalls {
    draws: [Wins<u16>; MOST_SWEPT + 1],
    gains: [u64; MOST_SWEPT + 1],
}

impl LastBalls {
    /// The totals with so many balls to come.
    #[inline(always)]
    pub fn with(&self, balls: usize) -> DrawTotals {
        DrawTotals {
            draws: self.draws[balls].map(u32::from),
            gain: self.gains[balls],
        }
    }

    /// Counts a ball that leads to `later` in so many `ways`, and has `balls` more after it.
    #[inline(always)]
    fn add(&mut self, balls: usize, later: &LastBalls, ways: u32) {
        for (draws, later) in self.draws[balls + 1].iter_mut().zip(&later.draws[balls]) {
            *draws = draws.wrapping_add(later.wrapping_mul(ways as u16));
        }
        // With no ball to come there is no gain to add.
        if balls > 0 {
            let gain = later.gains[balls].wrapping_mul(ways.into());
            self.gains[balls + 1] = self.gains[balls + 1].wrapping_add(gain);
        }
    }
}

/// Every board's totals, by its id.
#[inline(always)]
pub fn sweep(boards: &impl Boards, prices: &Prices, swept: SweptBalls) -> Vec<LastBalls> {
    let mut all = vec![LastBalls::default(); boards.count()];
    for id in boards.emptiest_first() {
        let board = boards.node(id);
        let mut own = LastBalls::default();

        // With no ball to come there is one draw, which wins what the board has won.
        let wins = board.won.0 | (u16::from(board.left == 0) << FULL_CLEAR);
        own.draws[0] = std::array::from_fn(|lane| u16::from(wins & (1 << lane) != 0));

        // A ball that hits a group leads to an emptier board, which is already known.
        let mut numbers_on_board = 0;
        for (next, numbers) in boards.hits(&board) {
            for balls in 0..MOST_SWEPT {
                own.add(balls, &all[next as usize], numbers);
            }
            numbers_on_board += numbers;
        }

        // If the group is large, the ball also earns an odds-up.
        for leader in members(board.large) {
            let group = boards.group(&board, leader);
            let Some(odds_up) = boards.game().prizes.odds_up(group.size, board.won) else {
                continue;
            };
            let later = &all[boards.without(&board, group.crystals) as usize];
            for balls in 0..MOST_SWEPT {
                let each = prices.gain(odds_up, &later.with(balls));
                let gain = each.wrapping_mul(group.numbers.into());
                own.gains[balls + 1] = own.gains[balls + 1].wrapping_add(gain);
            }
        }

        // A miss leads to this same board, with one ball fewer to come.
        for (balls, undrawn) in swept.undrawn.iter().enumerate() {
            let after_a_miss = own;
            let misses = undrawn.wrapping_sub(numbers_on_board);
            own.add(balls, &after_a_miss, misses);
        }
        all[id as usize] = own;
    }
    all
}
