//! Boards found from their parents, 64 at a time, for cards of many crystals and for groups that
//! fall as bodies.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::known::{KnownBoards, LANES};
use super::landings::BallsToLand;
use super::node::{BoardId, Boards, CrystalGroup, Node, Numbers};
use crate::game::batch::{Batch, CrystalSet, GONE, Groups};
use crate::game::{Board, Chests, Falling, Game, MAX_CRYSTALS, members};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::cpu::Instructions;

/// The falls of several groups at once that may be held for each board allowed.
const FALLS_PER_BOARD: usize = 8;
/// The groups that may be held for each board allowed.
const GROUPS_PER_BOARD: usize = 16;

/// Room for so many falls spares a real card most of the rehashing.
const USUAL_FALLS: usize = 14_000;

/// Groups that go from a board, whose fall is yet to be worked out.
#[derive(Clone, Copy)]
struct WantedFall {
    from: BoardId,
    gone: CrystalSet,
    /// The place of the group, if it is just one.
    alone: Option<u32>,
}

pub struct Explored<'a> {
    game: &'a Game,
    numbers: Numbers,
    /// The limit on the count of boards.
    most: usize,
    known: KnownBoards,
    nodes: Vec<Node>,
    emptiest_first: Vec<BoardId>,
    /// Each board's place in that list.
    ranks: Vec<u32>,
    /// Each board's groups, each with the board that is left when it alone goes. A board that is
    /// reached only at the end of a game has none.
    groups: Vec<(CrystalGroup, BoardId)>,
    /// The boards after several groups have gone, by [`Explored::fall_key`].
    falls: FxHashMap<(BoardId, CrystalSet), BoardId>,
    /// The falls that have been asked for. They are worked out when they fill a batch.
    waiting: Vec<WantedFall>,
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
            known: KnownBoards::new(game.crystals.list.len()),
            nodes: Vec::new(),
            emptiest_first: Vec::new(),
            ranks: Vec::new(),
            groups: Vec::new(),
            falls: FxHashMap::with_capacity_and_hasher(USUAL_FALLS, FxBuildHasher),
            waiting: Vec::with_capacity(LANES),
            batch: Box::new(Batch::repeating(&game.crystals, root)),
        };
        explored.known.find(&explored.batch, 1);
        let budget = Budget::new();
        // The most balls with which each board has been played.
        let mut played = Vec::new();
        for lotta in lottas {
            explored.describe(true)?;
            played.resize(explored.nodes.len(), 0);
            for (id, balls) in (0..).zip(&mut played) {
                let is_new = *balls == 0;
                if is_new || *balls < lotta.balls {
                    explored.play(id, lotta, is_new, &budget)?;
                    // A begun lotta tries only the sets that hold its hits, so it does not count.
                    *balls = if lotta.hit == 0 { lotta.balls } else { 0 };
                }
            }
            explored.work_out_falls()?;
        }
        explored.describe(false)?;
        explored.rank_boards();
        Ok(explored)
    }

    fn rank_boards(&mut self) {
        let mut by_crystals = vec![Vec::new(); self.game.crystals.list.len() + 1];
        for node in &self.nodes {
            by_crystals[node.left.count_ones() as usize].push(node.id);
        }
        self.emptiest_first = by_crystals.concat();
        self.ranks = vec![0; self.nodes.len()];
        for (rank, &id) in (0..).zip(&self.emptiest_first) {
            self.ranks[id as usize] = rank;
        }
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
        if is_new {
            for place in places.clone() {
                let (group, _) = self.groups[place as usize];
                if self.can_be_hit(group) {
                    self.ask(WantedFall {
                        from: id,
                        gone: group.crystals,
                        alone: Some(place),
                    })?;
                }
            }
        }
        // One ball can take several groups only through a shared number.
        if lotta.is_one_ball() && self.numbers.shared.is_empty() {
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

    fn can_be_hit(&self, group: CrystalGroup) -> bool {
        let is_held = |holders: &CrystalSet| holders & group.crystals != 0;
        group.numbers != 0 || self.numbers.shared.iter().any(is_held)
    }

    /// Asks for the fall after `gone`, and after `gone` with any of the `kinds` that `balls` can
    /// hit.
    fn ask_for_unions(
        &mut self,
        board: &Node,
        gone: CrystalSet,
        kinds: &[CrystalSet],
        balls: usize,
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        budget.spend(1)?;
        let is_several = (gone & board.leaders).count_ones() > 1;
        if is_several && let Entry::Vacant(unknown) = self.falls.entry(self.fall_key(board, gone)) {
            // This id only holds the place until the fall is worked out.
            unknown.insert(board.id);
            self.ask(WantedFall {
                from: board.id,
                gone,
                alone: None,
            })?;
        }
        if balls == 0 {
            return Ok(());
        }
        for (index, kind) in kinds.iter().enumerate() {
            self.ask_for_unions(board, gone | kind, &kinds[index + 1..], balls - 1, budget)?;
        }
        Ok(())
    }

    /// What decides the board after a fall: the crystals left and, if groups fall as bodies, the
    /// board that they fall from.
    fn fall_key(&self, board: &Node, gone: CrystalSet) -> (BoardId, CrystalSet) {
        let parent = match self.game.rules.falling {
            Falling::Groups => board.id,
            Falling::Crystals => 0,
        };
        (parent, board.left & !gone)
    }

    fn ask(&mut self, wanted: WantedFall) -> Result<(), TooLarge> {
        self.waiting.push(wanted);
        if self.waiting.len() == LANES {
            self.work_out_falls()
        } else {
            Ok(())
        }
    }

    fn work_out_falls(&mut self) -> Result<(), TooLarge> {
        let game = self.game;
        let waiting = std::mem::take(&mut self.waiting);
        for (lane, wanted) in waiting.iter().enumerate() {
            self.known.load(wanted.from, &mut self.batch, lane);
            for crystal in members(wanted.gone) {
                self.batch.drops[crystal].0[lane] = GONE;
            }
        }
        Instructions::Wide.run(
            #[inline(always)]
            || self.batch.fall(&game.crystals, game.rules.falling),
        );
        for (wanted, id) in waiting
            .iter()
            .zip(self.known.find(&self.batch, waiting.len()))
        {
            match wanted.alone {
                Some(place) => self.groups[place as usize].1 = id,
                None => {
                    let key = self.fall_key(&self.nodes[wanted.from as usize], wanted.gone);
                    self.falls.insert(key, id);
                }
            }
        }
        // The list goes back empty, to keep its memory.
        self.waiting = waiting;
        self.waiting.clear();
        self.hold(self.known.count().max(self.falls.len() / FALLS_PER_BOARD))
    }

    fn hold(&self, boards: usize) -> Result<(), TooLarge> {
        if boards > self.most {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }

    /// Makes a node for each board that has none.
    fn describe(&mut self, with_groups: bool) -> Result<(), TooLarge> {
        let game = self.game;
        while self.nodes.len() < self.known.count() {
            let first = self.nodes.len();
            let end = self.known.count().min(first + LANES);
            let ids = first as BoardId..end as BoardId;
            for (lane, id) in ids.clone().enumerate() {
                self.known.load(id, &mut self.batch, lane);
            }
            let (won, groups) = Instructions::Wide.run(
                #[inline(always)]
                || {
                    let groups = with_groups.then(|| Groups::of(&game.crystals, &self.batch));
                    let won = self.batch.chests_won(&game.crystals, game.rules.chest_line);
                    (won, groups)
                },
            );
            let mut by_leader = [CrystalGroup::default(); MAX_CRYSTALS];
            for (lane, id) in ids.enumerate() {
                let mut node = Node {
                    id,
                    left: self.batch.left(&game.crystals, lane),
                    leaders: 0,
                    large: 0,
                    won: Chests(won[lane]),
                    numbers: 0,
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

    /// Finds a node's groups, and adds them to the list. `by_leader` is scratch space, and is left
    /// empty.
    fn add_groups(
        &mut self,
        node: &mut Node,
        leader_of: impl Fn(usize) -> usize,
        by_leader: &mut [CrystalGroup],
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
            let is_large = group.size >= self.game.prizes.smallest_odds_up;
            node.large |= CrystalSet::from(is_large) << leader;
            node.numbers += group.numbers;
            self.groups.push((group, node.id));
        }
    }

    /// The index in `groups` of the group that `leader` leads.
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

    #[inline(always)]
    fn rank(&self, id: BoardId) -> u32 {
        self.ranks[id as usize]
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> BoardId {
        self.emptiest_first[rank as usize]
    }

    #[inline(always)]
    fn node(&self, id: BoardId) -> Node {
        self.nodes[id as usize]
    }

    #[inline(always)]
    fn group(&self, board: &Node, leader: usize) -> CrystalGroup {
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
