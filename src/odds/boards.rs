//! Remembered boards.

use super::budget::TooLarge;
use crate::game::{Chests, CrystalSet, Ending, Game, Group, MAX_CRYSTALS, OddsUp, members};

pub type BoardId = u32;

/// A board, with each group standing for its leader.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub id: BoardId,
    pub left: CrystalSet,
    pub leaders: CrystalSet,
    /// The leaders whose groups may be large enough for an odds-up.
    pub large: CrystalSet,
    pub won: Chests,
    /// Where its keeper has its groups.
    pub place: usize,
}

/// Where the wheel's numbers stand on a card.
pub struct Numbers {
    /// For each crystal, the count of numbers that stand on no other.
    pub own: [u8; MAX_CRYSTALS],
    /// The holders of each number that stands on several.
    pub shared: Vec<CrystalSet>,
}

impl Numbers {
    pub fn of(game: &Game) -> Numbers {
        let mut own = [0; MAX_CRYSTALS];
        for holder in game.holders().iter().filter(|holders| holders.is_power_of_two()) {
            own[holder.trailing_zeros() as usize] += 1;
        }
        Numbers { own, shared: game.holders().iter().copied().filter(|holders| holders.count_ones() > 1).collect() }
    }
}

/// A game's boards from some root on, each worked out once.
pub trait Boards {
    fn game(&self) -> &Game;

    fn numbers(&self) -> &Numbers;

    fn root(&self) -> BoardId;

    /// One more than the highest id so far.
    fn count(&self) -> usize;

    fn node(&self, id: BoardId) -> Node;

    /// A leader's group, and the count of numbers that stand on it alone.
    fn group(&self, board: &Node, leader: usize) -> (Group, u8);

    /// The board after these groups have gone.
    fn without(&mut self, board: &Node, gone: CrystalSet) -> Result<BoardId, TooLarge>;

    /// The groups that hold any of these crystals, as one set.
    fn holding(&self, board: &Node, crystals: CrystalSet) -> CrystalSet {
        let groups = members(board.leaders).map(|leader| self.group(board, leader).0.crystals);
        groups.fold(0, |held, group| held | if group & crystals != 0 { group } else { 0 })
    }

    /// The odds-ups earned when these groups go.
    #[inline]
    fn odds_ups(&self, board: &Node, gone: CrystalSet) -> impl Iterator<Item = OddsUp> {
        members(gone & board.large)
            .filter_map(|leader| self.game().odds_up(self.group(board, leader).0.size, board.won))
    }
}

/// Runs the same code on whichever kind of [`Boards`] suits the game.
macro_rules! with_boards {
    ($game:expr, $root:expr, $most:expr, |$boards:ident| $body:expr) => {
        match $crate::odds::subsets::Subsets::new($game, $root) {
            Some($boards) => $body,
            None => {
                let $boards = $crate::odds::explored::Explored::new($game, $root, $most);
                $body
            }
        }
    };
}

pub(super) use with_boards;

impl Node {
    /// What the payout needs of a board that ends a game, as a small number.
    #[inline(always)]
    pub fn result(&self) -> u32 {
        u32::from(self.won.0) << 1 | u32::from(self.left == 0)
    }
}

/// The ending for a [`Node::result`].
pub fn ending(result: u32, odds_ups: &[OddsUp]) -> Ending<'_> {
    Ending { won: Chests((result >> 1) as u16), full_clear: result & 1 == 1, odds_ups }
}

/// An entry of a list that grows as ids are found.
#[inline(always)]
pub fn grown<T: Clone + Default>(list: &mut Vec<T>, id: u32) -> &mut T {
    if list.len() <= id as usize {
        list.resize(id as usize + 1, T::default());
    }
    &mut list[id as usize]
}
