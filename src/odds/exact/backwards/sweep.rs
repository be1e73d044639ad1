//! Works out the single balls that end a game, for every board in one pass.

use std::cell::Cell;

use super::prices::Prices;
use super::totals::{DrawTotals, WinLanes};
use crate::game::members;
use crate::odds::boards::{BallsToLand, Boards, Finish};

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

/// A board's [`DrawTotals`] with some single balls to come.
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
pub struct Swept {
    draws: WinLanes<u16>,
    gain: u64,
}

impl Swept {
    #[inline(always)]
    pub fn widened(self) -> DrawTotals {
        DrawTotals {
            draws: self.draws.map(u32::from),
            gain: self.gain,
        }
    }

    /// Counts a ball that leads to `later` in so many `ways`.
    #[inline(always)]
    fn add(&mut self, later: Swept, ways: u32) {
        for (draws, later) in self.draws.iter_mut().zip(later.draws) {
            *draws = draws.wrapping_add(later.wrapping_mul(ways as u16));
        }
        self.gain = self.gain.wrapping_add(later.gain.wrapping_mul(ways.into()));
    }
}

/// What fuller boards need of a board: its totals with 0, 1 and 2 balls to come. The sweep waits on
/// memory, so they are fitted into one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Ahead {
    draws: [WinLanes<u16>; MOST_SWEPT],
    /// With no ball to come there is no gain.
    gains: [u64; MOST_SWEPT - 1],
}

impl Ahead {
    #[inline(always)]
    fn with(&self, balls: usize) -> Swept {
        Swept {
            draws: self.draws[balls],
            gain: if balls == 0 { 0 } else { self.gains[balls - 1] },
        }
    }
}

/// The boards of the largest real card.
const MOST_KEPT: usize = 1 << 13;

thread_local! {
    /// The last card's memory. To get it from the system again costs over half as much as the means.
    /// What is left in it is read only for a group with no number, and so is multiplied by 0.
    static SPARE: Cell<Vec<Ahead>> = const { Cell::new(Vec::new()) };
}

/// Every board's totals with all the swept balls to come, by its id.
#[inline(always)]
pub fn sweep(boards: &impl Boards, prices: &Prices, swept: SweptBalls) -> Vec<Swept> {
    let mut all = vec![Swept::default(); boards.count()];
    let mut ahead = SPARE.take();
    ahead.resize(boards.count().max(ahead.len()), Ahead::default());
    for rank in 0..boards.count() as u32 {
        let id = boards.of_rank(rank);
        let board = boards.node(id);
        // By the count of balls to come.
        let mut own = [Swept::default(); MOST_SWEPT + 1];

        // With no ball to come there is one draw, which wins what the board has won.
        let wins = boards.game().prizes.won(Finish::of(&board).with(&[])).0 as u16;
        own[0].draws = std::array::from_fn(|lane| u16::from(wins & (1 << lane) != 0));

        // A ball that hits a group leads to an emptier board, which is already known.
        for (next, numbers) in boards.hits(&board) {
            for balls in 0..MOST_SWEPT {
                own[balls + 1].add(ahead[next as usize].with(balls), numbers);
            }
        }

        // If the group is large, the ball also earns an odds-up.
        for leader in members(board.large) {
            let group = boards.group(&board, leader);
            let Some(odds_up) = boards.game().prizes.odds_up(group.size, board.won) else {
                continue;
            };
            let later = &ahead[boards.without(&board, group.crystals) as usize];
            for balls in 0..MOST_SWEPT {
                let each = prices.gain(odds_up, &later.with(balls).widened());
                let gain = each.wrapping_mul(group.numbers.into());
                own[balls + 1].gain = own[balls + 1].gain.wrapping_add(gain);
            }
        }

        // A miss leads to this same board, with one ball fewer to come.
        for (balls, undrawn) in swept.undrawn.iter().enumerate() {
            let misses = undrawn.wrapping_sub(board.numbers.into());
            own[balls + 1].add(own[balls], misses);
        }
        let [none, one, two, three] = own;
        let ahead = &mut ahead[id as usize];
        (ahead.draws[0], ahead.draws[1], ahead.draws[2]) = (none.draws, one.draws, two.draws);
        ahead.gains = [one.gain, two.gain];
        all[id as usize] = match swept.count {
            MOST_SWEPT => three,
            fewer => ahead.with(fewer),
        };
    }
    if ahead.len() <= MOST_KEPT {
        SPARE.set(ahead);
    }
    all
}
