//! Boards found one by one, each from its parent, for cards of many crystals and for groups that fall as bodies.

use rustc_hash::FxHashMap;

use super::boards::{BoardId, Boards, Node, Numbers};
use super::budget::TooLarge;
use crate::game::{Board, CrystalSet, Falling, Game, Group, Groups, Lanes, members};

/// The falls that may be worked out for each board allowed. Many ways can lead to one board.
const FALLS_PER_BOARD: usize = 8;
/// The groups that may be held for each board allowed.
const GROUPS_PER_BOARD: usize = 16;

pub struct Explored<'a> {
    game: &'a Game,
    numbers: Numbers,
    most: usize,
    boards: Vec<(Board, Node)>,
    groups: Vec<(Group, u8)>,
    ids: FxHashMap<Board, BoardId>,
    /// By the parent, where that matters, and the crystals left.
    falls: FxHashMap<(BoardId, CrystalSet), BoardId>,
}

impl<'a> Explored<'a> {
    /// It refuses to hold more than `most` boards.
    pub fn new(game: &'a Game, root: &Board, most: usize) -> Explored<'a> {
        let (ids, falls) = Default::default();
        let mut explored =
            Explored { game, numbers: Numbers::of(game), most, boards: Vec::new(), groups: Vec::new(), ids, falls };
        explored.id(root.clone());
        explored
    }

    fn id(&mut self, board: Board) -> BoardId {
        *self.ids.entry(board).or_insert_with_key(|board| {
            let (game, place) = (self.game, self.groups.len());
            let mut node = Node {
                id: self.boards.len() as BoardId,
                left: board.left(),
                leaders: 0,
                large: 0,
                won: game.won(board),
                place,
            };
            for group in Groups::of(game, board).list(game) {
                let leader = group.crystals & group.crystals.wrapping_neg();
                node.leaders |= leader;
                node.large |= if game.may_raise(Lanes([group.size])).any() { leader } else { 0 };
                self.groups.push((group, members(group.crystals).map(|crystal| self.numbers.own[crystal]).sum()));
            }
            self.boards.push((board.clone(), node));
            node.id
        })
    }
}

impl Boards for Explored<'_> {
    fn game(&self) -> &Game {
        self.game
    }

    fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    fn root(&self) -> BoardId {
        0
    }

    fn count(&self) -> usize {
        self.boards.len()
    }

    fn node(&self, id: BoardId) -> Node {
        self.boards[id as usize].1
    }

    fn group(&self, board: &Node, leader: usize) -> (Group, u8) {
        let earlier = board.leaders & !(CrystalSet::MAX << leader);
        self.groups[board.place + earlier.count_ones() as usize]
    }

    fn without(&mut self, board: &Node, gone: CrystalSet) -> Result<BoardId, TooLarge> {
        if gone == 0 {
            return Ok(board.id);
        }
        let key = (if self.game.rules.falling == Falling::Groups { board.id } else { 0 }, board.left & !gone);
        if let Some(&known) = self.falls.get(&key) {
            return Ok(known);
        }
        if self.boards.len().max(self.falls.len() / FALLS_PER_BOARD).max(self.groups.len() / GROUPS_PER_BOARD)
            >= self.most
        {
            return Err(TooLarge);
        }
        let id = self.id(self.game.without(&self.boards[board.id as usize].0, gone));
        self.falls.insert(key, id);
        Ok(id)
    }
}
