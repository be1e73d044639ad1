//! Boards found from their parents, 64 at a time, for cards of many crystals and for groups that fall as bodies.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::landings::BallsToLand;
use super::node::{BoardId, Boards, Group, Node, Numbers};
use crate::game::batch::{Batch, CrystalSet, GONE, Groups};
use crate::game::{Board, Chests, Falling, Game, MAX_CRYSTALS, members};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

const LANES: usize = 64;
/// Room for these spares a real card most of the rehashing.
const USUAL_BOARDS: usize = 7000;
/// The falls of several groups at once that may be held for each board allowed.
const FALLS_PER_BOARD: usize = 8;
/// The groups that may be held for each board allowed.
const GROUPS_PER_BOARD: usize = 16;

/// The drops of so many crystals are hashed and compared as one number.
const WORD: usize = size_of::<u128>();
type Word = [u8; WORD];

/// Groups that go from a board, whose fall is yet to be worked out.
#[derive(Clone, Copy)]
struct Move {
    from: BoardId,
    gone: CrystalSet,
    /// The place of the group, if it is just one.
    alone: Option<u32>,
}

pub struct Explored<'a> {
    game: &'a Game,
    numbers: Numbers,
    most: usize,
    /// Each board's drops, `words` to a board.
    drops: Vec<Word>,
    words: usize,
    ids: HashTable<BoardId>,
    nodes: Vec<Node>,
    /// Each with the board after it alone has gone. Boards that only end a game have none.
    groups: Vec<(Group, BoardId)>,
    /// The boards after several groups have gone, by [`Explored::fall_key`].
    falls: FxHashMap<(BoardId, CrystalSet), BoardId>,
    waiting: Vec<Move>,
    batch: Box<Batch<LANES>>,
}

impl<'a> Explored<'a> {
    /// It refuses to hold more than `most` boards.
    pub fn new(
        game: &'a Game,
        root: &Board,
        lottas: &[BallsToLand],
        most: usize,
    ) -> Result<Explored<'a>, TooLarge> {
        let mut explored = Explored {
            game,
            numbers: Numbers::of(game),
            most,
            drops: Vec::new(),
            words: game.crystals.list.len().div_ceil(WORD),
            ids: HashTable::with_capacity(USUAL_BOARDS),
            nodes: Vec::new(),
            groups: Vec::new(),
            falls: FxHashMap::default(),
            waiting: Vec::with_capacity(LANES),
            batch: Box::new(Batch::repeating(&game.crystals, root)),
        };
        explored.find(0);
        // The most balls with which each board has been played.
        let (mut played, budget) = (Vec::new(), Budget::new());
        for lotta in lottas {
            explored.describe(true)?;
            played.resize(explored.nodes.len(), 0);
            for (id, balls) in (0..)
                .zip(&mut played)
                .filter(|(_, balls)| **balls == 0 || **balls < lotta.balls)
            {
                explored.play(id, lotta, *balls == 0, &budget)?;
                *balls = if lotta.hit == 0 { lotta.balls } else { 0 };
            }
            explored.work_out_falls()?;
        }
        explored.describe(false)?;
        Ok(explored)
    }

    /// Asks for the fall after each set of groups that a lotta can take from a board.
    fn play(
        &mut self,
        id: BoardId,
        lotta: &BallsToLand,
        is_new: bool,
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        let board = self.nodes[id as usize];
        let places = board.place..board.place + board.leaders.count_ones();
        for place in places.clone().filter(|_| is_new) {
            let group = self.groups[place as usize].0;
            if group.numbers != 0
                || self
                    .numbers
                    .shared
                    .iter()
                    .any(|holders| holders & group.crystals != 0)
            {
                self.ask(Move {
                    from: id,
                    gone: group.crystals,
                    alone: Some(place),
                })?;
            }
        }
        if lotta.balls == 1 && lotta.hit == 0 && self.numbers.shared.is_empty() {
            return Ok(());
        }
        let own = places
            .map(|place| self.groups[place as usize].0)
            .filter(|group| group.numbers != 0);
        let shared = self
            .numbers
            .shared
            .iter()
            .map(|&holders| self.holding(&board, holders));
        let mut kinds: Vec<CrystalSet> = own.map(|group| group.crystals).chain(shared).collect();
        kinds.retain(|kind| kind & !lotta.hit != 0);
        kinds.sort_unstable();
        kinds.dedup();
        self.ask_for_unions(&board, lotta.hit, &kinds, lotta.balls, budget)
    }

    fn ask_for_unions(
        &mut self,
        board: &Node,
        gone: CrystalSet,
        kinds: &[CrystalSet],
        balls: usize,
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        budget.spend(1)?;
        if (gone & board.leaders).count_ones() > 1
            && let Entry::Vacant(unknown) = self.falls.entry(self.fall_key(board, gone))
        {
            unknown.insert(board.id);
            self.ask(Move {
                from: board.id,
                gone,
                alone: None,
            })?;
        }
        for (index, kind) in kinds.iter().enumerate().filter(|_| balls > 0) {
            self.ask_for_unions(board, gone | kind, &kinds[index + 1..], balls - 1, budget)?;
        }
        Ok(())
    }

    /// The crystals left, and the parent where that matters.
    fn fall_key(&self, board: &Node, gone: CrystalSet) -> (BoardId, CrystalSet) {
        (
            if self.game.rules.falling == Falling::Groups {
                board.id
            } else {
                0
            },
            board.left & !gone,
        )
    }

    fn ask(&mut self, wanted: Move) -> Result<(), TooLarge> {
        self.waiting.push(wanted);
        if self.waiting.len() == LANES {
            self.work_out_falls()
        } else {
            Ok(())
        }
    }

    fn work_out_falls(&mut self) -> Result<(), TooLarge> {
        let (game, waiting) = (self.game, std::mem::take(&mut self.waiting));
        for (lane, wanted) in waiting.iter().enumerate() {
            self.load(wanted.from, lane);
            members(wanted.gone).for_each(|crystal| self.batch.drops[crystal].0[lane] = GONE);
        }
        Instructions::Widest.run(
            #[inline(always)]
            || self.batch.fall(&game.crystals, game.rules.falling),
        );
        for (lane, wanted) in waiting.iter().enumerate() {
            let id = self.find(lane);
            match wanted.alone {
                Some(place) => self.groups[place as usize].1 = id,
                None => {
                    _ = self.falls.insert(
                        self.fall_key(&self.nodes[wanted.from as usize], wanted.gone),
                        id,
                    )
                }
            }
        }
        self.waiting = waiting;
        self.waiting.clear();
        self.hold(self.ids.len().max(self.falls.len() / FALLS_PER_BOARD))
    }

    fn hold(&self, boards: usize) -> Result<(), TooLarge> {
        if boards > self.most {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }

    /// Puts a board in a lane of the batch.
    #[inline(always)]
    fn load(&mut self, id: BoardId, lane: usize) {
        let words = &self.drops[id as usize * self.words..][..self.words];
        for (lanes, word) in self
            .batch
            .drops
            .as_chunks_mut::<WORD>()
            .0
            .iter_mut()
            .zip(words)
        {
            lanes
                .iter_mut()
                .zip(word)
                .for_each(|(lanes, &dropped)| lanes.0[lane % LANES] = dropped);
        }
    }

    /// The id of the board in a lane of the batch, which may be a new one.
    #[inline(always)]
    fn find(&mut self, lane: usize) -> BoardId {
        let (words, new) = (self.words, self.ids.len() as BoardId);
        let lanes = &self.batch.drops.as_chunks::<WORD>().0[..words];
        self.drops.extend(
            lanes
                .iter()
                .map(|lanes| std::array::from_fn(|crystal| lanes[crystal].0[lane % LANES])),
        );
        let numbers = |id: BoardId| {
            self.drops[id as usize * words..][..words]
                .iter()
                .map(|&word| u128::from_le_bytes(word))
        };
        let hash =
            |&id: &BoardId| numbers(id).fold(0, |hash, word| FxBuildHasher.hash_one((hash, word)));
        let (own, first_word) = (hash(&new), self.drops[new as usize * words]);
        let is_same = |&id: &BoardId| {
            self.drops[id as usize * words] == first_word
                && (words == 1 || numbers(id).eq(numbers(new)))
        };
        if let Some(&id) = self.ids.find(own, is_same) {
            self.drops.truncate(new as usize * words);
            return id;
        }
        *self.ids.insert_unique(own, new, hash).get()
    }

    /// Makes a node for each board that has none.
    fn describe(&mut self, with_groups: bool) -> Result<(), TooLarge> {
        let game = self.game;
        while self.nodes.len() < self.ids.len() {
            let ids = self.nodes.len() as BoardId
                ..self.ids.len().min(self.nodes.len() + LANES) as BoardId;
            ids.clone()
                .enumerate()
                .for_each(|(lane, id)| self.load(id, lane));
            let (won, groups) = Instructions::Widest.run(
                #[inline(always)]
                || {
                    let groups = with_groups.then(|| Groups::of(&game.crystals, &self.batch));
                    (
                        self.batch.chests_won(&game.crystals, game.rules.chest_line),
                        groups,
                    )
                },
            );
            let mut by_leader = [Group::default(); MAX_CRYSTALS];
            for (lane, id) in ids.enumerate() {
                let is_left = |crystal: usize| {
                    CrystalSet::from(self.batch.drops[crystal].0[lane] != GONE) << crystal
                };
                let left =
                    (0..game.crystals.list.len()).fold(0, |left, crystal| left | is_left(crystal));
                let mut node = Node {
                    id,
                    left,
                    leaders: 0,
                    large: 0,
                    won: Chests(won[lane]),
                    place: self.groups.len() as u32,
                };
                if let Some(groups) = &groups {
                    self.add_groups(
                        &mut node,
                        |crystal| groups.leader(crystal, lane),
                        &mut by_leader,
                    );
                }
                self.nodes.push(node);
            }
            self.hold(self.groups.len() / GROUPS_PER_BOARD)?;
        }
        Ok(())
    }

    /// `by_leader` is scratch space, and is left empty.
    fn add_groups(
        &mut self,
        node: &mut Node,
        leader_of: impl Fn(usize) -> usize,
        by_leader: &mut [Group],
    ) {
        for crystal in members(node.left) {
            let group = &mut by_leader[leader_of(crystal)];
            group.crystals |= 1 << crystal;
            group.size += self.game.crystals.list[crystal].size;
            group.numbers += self.numbers.own[crystal];
            node.leaders |= 1 << leader_of(crystal);
        }
        for leader in members(node.leaders) {
            let group = std::mem::take(&mut by_leader[leader]);
            node.large |=
                CrystalSet::from(group.size >= self.game.prizes.smallest_odds_up) << leader;
            self.groups.push((group, node.id));
        }
    }

    fn place(board: &Node, leader: usize) -> usize {
        let earlier = board.leaders & !(CrystalSet::MAX << leader);
        (board.place + earlier.count_ones()) as usize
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
        self.nodes.len()
    }

    fn emptiest_first(&self) -> impl Iterator<Item = BoardId> {
        let mut by_crystals = vec![Vec::new(); self.game.crystals.list.len() + 1];
        self.nodes
            .iter()
            .for_each(|node| by_crystals[node.left.count_ones() as usize].push(node.id));
        by_crystals.into_iter().flatten()
    }

    #[inline(always)]
    fn node(&self, id: BoardId) -> Node {
        self.nodes[id as usize]
    }

    #[inline(always)]
    fn group(&self, board: &Node, leader: usize) -> Group {
        self.groups[Explored::place(board, leader)].0
    }

    #[inline(always)]
    fn without(&self, board: &Node, gone: CrystalSet) -> BoardId {
        match gone & board.leaders {
            0 => board.id,
            leader if leader.is_power_of_two() => {
                self.groups[Explored::place(board, leader.trailing_zeros() as usize)].1
            }
            _ => self.falls[&self.fall_key(board, gone)],
        }
    }

    #[inline(always)]
    fn hits(&self, board: &Node) -> impl Iterator<Item = (BoardId, u32)> {
        let groups = &self.groups[board.place as usize..][..board.leaders.count_ones() as usize];
        groups
            .iter()
            .map(|&(group, next)| (next, group.numbers.into()))
    }
}
