//! Every board of a small card at once.
//!
//! When crystals fall apart, a board depends only on which are left, so that set is its id and no search is needed.

use super::node::{BoardId, Boards, Group, Node, Numbers};
use crate::game::batch::{Batch, CrystalSet, Groups, Lanes};
use crate::game::{Board, Chests, Falling, Game, members};
use crate::odds::cpu::Instructions;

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
        let suits =
            game.rules.falling == Falling::Crystals && game.crystals.list.len() <= MOST_CRYSTALS;
        suits.then(|| {
            Instructions::Widest.run(
                #[inline(always)]
                || Subsets::up_to(game, root),
            )
        })
    }

    #[inline(always)]
    fn up_to(game: &'a Game, root: &Board) -> Subsets<'a> {
        let (all, crystals) = (&game.crystals, game.crystals.list.len());
        let mut boards = Batch::<LANES>::repeating(all, root);
        let (numbers, root) = (Numbers::of(game), all.left(root) as usize);
        let count = root / LANES + 1;
        let (mut blocks, mut led) = (
            Vec::with_capacity(count),
            Vec::with_capacity(count * crystals),
        );
        // The low bits of an id are its lane, and the high ones its block.
        let lane_bits: [_; LANES.ilog2() as usize] =
            std::array::from_fn(|bit| Lanes(std::array::from_fn(|lane| spread(lane >> bit))));
        for first in (0..=root).step_by(LANES) {
            for crystal in 0..crystals {
                boards.restore(
                    crystal,
                    lane_bits
                        .get(crystal)
                        .copied()
                        .unwrap_or(Lanes::splat(spread(first >> crystal))),
                );
            }
            boards.fall(all, Falling::Crystals);
            let groups = Groups::of(all, &boards);
            let mut block = Block {
                leaders: [0; LANES],
                large: [0; LANES],
                won: boards.chests_won(all, game.rules.chest_line),
            };
            for leader in 0..crystals {
                let mut crystals = [0; LANES];
                for crystal in groups.candidates(leader) {
                    groups.follows(crystal, leader).mark(&mut crystals, crystal);
                }
                let sizes = groups.size(all, leader);
                groups
                    .follows(leader, leader)
                    .mark(&mut block.leaders, leader);
                Lanes::splat(game.prizes.smallest_odds_up)
                    .at_most(sizes)
                    .mark(&mut block.large, leader);
                led.push(Led {
                    crystals,
                    sizes,
                    numbers: groups.total(leader, |crystal| numbers.own[crystal]),
                });
            }
            blocks.push(block);
        }
        Subsets {
            game,
            numbers,
            crystals,
            root: root as BoardId,
            blocks,
            led,
        }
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

    fn emptiest_first(&self) -> impl Iterator<Item = BoardId> {
        0..self.root + 1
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
            place: (id as usize / LANES * self.crystals) as u32,
        }
    }

    #[inline(always)]
    fn group(&self, board: &Node, leader: usize) -> Group {
        let (led, lane) = (
            &self.led[board.place as usize + leader],
            board.id as usize % LANES,
        );
        Group {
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
