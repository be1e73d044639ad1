//! Every board of a small card at once.
//!
//! When crystals fall apart, a board depends only on which are left, so that set is its id and no
//! search is needed.

use super::node::{BoardId, Boards, CrystalGroup, Node, Numbers};
use crate::game::batch::{Batch, CrystalSet, Groups, Lanes};
use crate::game::{Board, Chests, Falling, Game, members};
use crate::odds::cpu::Instructions;

const MOST_CRYSTALS: usize = 16;
const LANES: usize = 64;

/// A run of boards with consecutive ids.
struct BoardBlock {
    leaders: [u16; LANES],
    large: [u16; LANES],
    won: [u16; LANES],
    numbers: Lanes<LANES>,
}

/// The group that one crystal leads on each board of a block.
struct LedGroup {
    crystals: [u16; LANES],
    sizes: Lanes<LANES>,
    numbers: Lanes<LANES>,
}

pub struct Subsets<'a> {
    game: &'a Game,
    numbers: Numbers,
    crystal_count: usize,
    root: BoardId,
    blocks: Vec<BoardBlock>,
    /// For each block, one for each crystal.
    led: Vec<LedGroup>,
}

impl<'a> Subsets<'a> {
    pub fn new(game: &'a Game, root: &Board) -> Option<Subsets<'a>> {
        if game.rules.falling != Falling::Crystals || game.crystals.list.len() > MOST_CRYSTALS {
            return None;
        }
        Some(Instructions::Wide.run(
            #[inline(always)]
            || Subsets::up_to(game, root),
        ))
    }

    /// Works out every board whose id is at most the root's.
    #[inline(always)]
    fn up_to(game: &'a Game, root: &Board) -> Subsets<'a> {
        let crystals = &game.crystals;
        let crystal_count = crystals.list.len();
        let mut boards = Batch::<LANES>::repeating(crystals, root);
        let numbers = Numbers::of(game);
        let root = crystals.left(root) as usize;
        let block_count = root / LANES + 1;
        let mut blocks = Vec::with_capacity(block_count);
        let mut led = Vec::with_capacity(block_count * crystal_count);

        // The low bits of an id are its lane, and the high ones its block.
        let lane_bits: [_; LANES.ilog2() as usize] =
            std::array::from_fn(|bit| Lanes(std::array::from_fn(|lane| has_bit(lane, bit))));
        for first in (0..=root).step_by(LANES) {
            for crystal in 0..crystal_count {
                let is_left = match lane_bits.get(crystal) {
                    Some(&by_lane) => by_lane,
                    None => Lanes::splat(has_bit(first, crystal)),
                };
                boards.restore(crystal, is_left);
            }
            boards.fall(crystals, Falling::Crystals);

            let groups = Groups::of(crystals, &boards);
            let mut block = BoardBlock {
                leaders: [0; LANES],
                large: [0; LANES],
                won: boards.chests_won(crystals, game.rules.chest_line),
                numbers: Lanes::NONE,
            };
            for leader in 0..crystal_count {
                let mut followers = [0; LANES];
                for crystal in groups.candidates(leader) {
                    groups
                        .follows(crystal, leader)
                        .mark(&mut followers, crystal);
                }
                let sizes = groups.size(crystals, leader);
                let leads = groups.follows(leader, leader);
                leads.mark(&mut block.leaders, leader);
                let is_large = Lanes::splat(game.prizes.smallest_odds_up).at_most(sizes);
                is_large.mark(&mut block.large, leader);
                let numbers = groups.total(leader, |crystal| numbers.own[crystal]);
                block.numbers = block.numbers.saturating_add(numbers);
                led.push(LedGroup {
                    crystals: followers,
                    sizes,
                    numbers,
                });
            }
            blocks.push(block);
        }
        Subsets {
            game,
            numbers,
            crystal_count,
            root: root as BoardId,
            blocks,
            led,
        }
    }
}

/// Whether an id has this bit, as a lane's condition: all ones or all zeros.
fn has_bit(id: usize, bit: usize) -> u8 {
    ((id >> bit) as u8 & 1).wrapping_neg()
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
    fn rank(&self, id: BoardId) -> u32 {
        id
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> BoardId {
        rank
    }

    #[inline(always)]
    fn node(&self, id: BoardId) -> Node {
        let block = &self.blocks[id as usize / LANES];
        let lane = id as usize % LANES;
        Node {
            id,
            left: id.into(),
            leaders: block.leaders[lane].into(),
            large: block.large[lane].into(),
            won: Chests(block.won[lane]),
            numbers: block.numbers.0[lane],
            place: (id as usize / LANES * self.crystal_count) as u32,
        }
    }

    #[inline(always)]
    fn group(&self, board: &Node, leader: usize) -> CrystalGroup {
        let led = &self.led[board.place as usize + leader];
        let lane = board.id as usize % LANES;
        CrystalGroup {
            crystals: led.crystals[lane].into(),
            size: led.sizes.0[lane],
            numbers: led.numbers.0[lane],
        }
    }

    #[inline(always)]
    fn without(&self, board: &Node, gone: CrystalSet) -> BoardId {
        board.id & !gone as BoardId
    }

    #[inline(always)]
    fn hits(&self, board: &Node) -> impl Iterator<Item = (BoardId, u32)> {
        let groups = members(board.leaders).map(|leader| self.group(board, leader));
        groups.map(|group| (self.without(board, group.crystals), group.numbers.into()))
    }
}
