//! Every board of a small card at once.
//!
//! When crystals fall apart, a board depends only on which are left, so that set is its id and no search is needed.

use super::boards::{BoardId, Boards, Node, Numbers};
use super::budget::TooLarge;
use crate::game::{Board, Chests, CrystalSet, Falling, Game, Group, Groups, Lanes};

const MOST_CRYSTALS: usize = 16;
const LANES: usize = 64;

/// A run of boards with consecutive ids.
struct Block {
    leaders: [u16; LANES],
    large: [u16; LANES],
    won: [u16; LANES],
}

/// The group that one crystal leads on each board of a block.
struct Led {
    crystals: [u16; LANES],
    sizes: Lanes<LANES>,
    numbers: Lanes<LANES>,
}

pub struct Subsets<'a> {
    game: &'a Game,
    numbers: Numbers,
    crystals: usize,
    root: BoardId,
    blocks: Vec<Block>,
    /// For each block, one for each crystal.
    led: Vec<Led>,
}

impl<'a> Subsets<'a> {
    pub fn new(game: &'a Game, root: &Board) -> Option<Subsets<'a>> {
        let crystals = game.crystal_count();
        if game.rules.falling != Falling::Crystals || crystals > MOST_CRYSTALS {
            return None;
        }
        let (numbers, root) = (Numbers::of(game), root.left() as usize);
        let count = root / LANES + 1;
        let (mut blocks, mut led) = (Vec::with_capacity(count), Vec::with_capacity(count * crystals));
        let mut boards = game.written().repeated::<LANES>();
        let lane_bits: [_; LANES.ilog2() as usize] =
            std::array::from_fn(|bit| Lanes(std::array::from_fn(|lane| spread(lane >> bit))));
        for first in (0..=root).step_by(LANES) {
            for crystal in 0..crystals {
                boards.restore(
                    crystal,
                    lane_bits.get(crystal).copied().unwrap_or(Lanes::splat(spread(first >> crystal))),
                );
            }
            game.fall(&mut boards);
            let groups = Groups::of(game, &boards);
            let mut block = Block { leaders: [0; LANES], large: [0; LANES], won: game.chests_won(&boards) };
            for leader in 0..crystals {
                let mut crystals = [0; LANES];
                groups
                    .candidates(leader)
                    .for_each(|crystal| groups.follows(crystal, leader).mark(&mut crystals, crystal));
                let sizes = groups.size(game, leader);
                groups.follows(leader, leader).mark(&mut block.leaders, leader);
                game.may_raise(sizes).mark(&mut block.large, leader);
                led.push(Led { crystals, sizes, numbers: groups.total(leader, |crystal| numbers.own[crystal]) });
            }
            blocks.push(block);
        }
        Some(Subsets { game, numbers, crystals, root: root as BoardId, blocks, led })
    }

    /// For every crystal, the group that it leads and that group's own numbers, or nothing and none. The count is the
    /// same on every board, which spares the caller a branch that it could not predict.
    #[inline(always)]
    pub fn hits(&self, id: BoardId) -> impl Iterator<Item = (BoardId, u32)> {
        let (led, lane) = (&self.led[id as usize / LANES * self.crystals..][..self.crystals], id as usize % LANES);
        led.iter().map(move |led| (led.crystals[lane].into(), led.numbers.0[lane].into()))
    }
}

/// The lowest bit as a condition.
fn spread(bits: usize) -> u8 {
    (bits as u8 & 1).wrapping_neg()
}

impl Boards for Subsets<'_> {
    fn game(&self) -> &Game {
        self.game
    }

    fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    fn root(&self) -> BoardId {
        self.root
    }

    fn count(&self) -> usize {
        self.root as usize + 1
    }

    #[inline(always)]
    fn node(&self, id: BoardId) -> Node {
        let (block, lane) = (&self.blocks[id as usize / LANES], id as usize % LANES);
        Node {
            id,
            left: id.into(),
            leaders: block.leaders[lane].into(),
            large: block.large[lane].into(),
            won: Chests(block.won[lane]),
            place: id as usize / LANES * self.crystals,
        }
    }

    #[inline(always)]
    fn group(&self, board: &Node, leader: usize) -> (Group, u8) {
        let (led, lane) = (&self.led[board.place + leader], board.id as usize % LANES);
        (Group { crystals: led.crystals[lane].into(), size: led.sizes.0[lane] }, led.numbers.0[lane])
    }

    #[inline(always)]
    fn without(&mut self, board: &Node, gone: CrystalSet) -> Result<BoardId, TooLarge> {
        Ok(board.id & !gone as BoardId)
    }
}
