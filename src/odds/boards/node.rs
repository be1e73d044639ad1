//! What the solver and the simulator know of a board.

use crate::game::batch::CrystalSet;
use crate::game::{Chests, Ending, Game, MAX_CRYSTALS, OddsUp, members};

pub type BoardId = u32;

/// A board, with each group standing for its leader: the crystal in it with the lowest index.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub id: BoardId,
    pub left: CrystalSet,
    pub leaders: CrystalSet,
    /// The leaders whose groups may be large enough for an odds-up.
    pub large: CrystalSet,
    pub won: Chests,
    /// The sum of its groups' [`CrystalGroup::numbers`].
    pub numbers: u8,
    /// Where its groups begin, in the list that its [`Boards`] keeps.
    pub place: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CrystalGroup {
    pub crystals: CrystalSet,
    pub size: u8,
    /// The count of numbers that stand on one of its crystals and on no other crystal.
    pub numbers: u8,
}

/// The chests won and, in the lowest bit, whether the board is empty. A payout needs no more of the
/// last board, and this is small enough to index a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Finish(u32);

impl Finish {
    #[inline(always)]
    pub fn new(won: Chests, full_clear: bool) -> Finish {
        Finish(u32::from(won.0) << 1 | u32::from(full_clear))
    }

    #[inline(always)]
    pub fn of(board: &Node) -> Finish {
        Finish::new(board.won, board.left == 0)
    }

    /// Each that a card with these chests could have, in the order of their indices.
    pub fn every(chests: Chests) -> impl Iterator<Item = Finish> {
        (0..=Finish::new(chests, true).0).map(Finish)
    }

    pub fn with(self, odds_ups: &[OddsUp]) -> Ending<'_> {
        Ending {
            won: Chests((self.0 >> 1) as u16),
            full_clear: self.0 & 1 == 1,
            odds_ups,
        }
    }
}

impl From<Finish> for u32 {
    fn from(finish: Finish) -> u32 {
        finish.0
    }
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
        let mut shared = Vec::new();
        for &holders in &game.crystals.holders {
            match holders.count_ones() {
                0 => {}
                1 => own[holders.trailing_zeros() as usize] += 1,
                _ => shared.push(holders),
            }
        }
        Numbers { own, shared }
    }
}

/// Every board that some lottas can reach from a root.
pub trait Boards {
    fn game(&self) -> &Game;

    fn numbers(&self) -> &Numbers;

    fn root(&self) -> BoardId;

    /// One more than the highest id.
    fn count(&self) -> usize;

    /// Each board has a higher rank than all that can come of it. Ranks run as ids do.
    fn rank(&self, id: BoardId) -> u32;

    fn of_rank(&self, rank: u32) -> BoardId;

    fn node(&self, id: BoardId) -> Node;

    fn group(&self, board: &Node, leader: usize) -> CrystalGroup;

    /// The board after these groups have gone.
    fn without(&self, board: &Node, gone: CrystalSet) -> BoardId;

    /// For each group, the board after it alone has gone, and its [`CrystalGroup::numbers`].
    fn hits(&self, board: &Node) -> impl Iterator<Item = (BoardId, u32)>;

    /// The groups that hold any of these crystals, as one set.
    fn holding(&self, board: &Node, crystals: CrystalSet) -> CrystalSet {
        let mut held = 0;
        for leader in members(board.leaders) {
            let group = self.group(board, leader).crystals;
            if group & crystals != 0 {
                held |= group;
            }
        }
        held
    }

    /// The odds-ups earned when these groups go.
    #[inline]
    fn odds_ups(&self, board: &Node, gone: CrystalSet) -> impl Iterator<Item = OddsUp> {
        let earned = |leader| {
            let size = self.group(board, leader).size;
            self.game().prizes.odds_up(size, board.won)
        };
        members(gone & board.large).filter_map(earned)
    }
}
