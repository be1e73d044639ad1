//! Which crystals and merges a card's worth comes from.
//!
//! It is the usual count, with histories that remember which crystals earned each odds-up.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::examples::Examples;
use super::position::Position;
use super::reached::Reached;
use super::{count, weighted};
use crate::error::Result;
use crate::game::batch::CrystalSet;
use crate::game::{
    Additive, Board, Cells, Draw, Ending, Game, Prizes, Standing, members, payouts, play_lotta,
};
use crate::odds::boards::{Boards, Finish, Histories, Merge, with_boards};
use crate::odds::budget::{Budget, TooLarge};

#[derive(Clone, Debug, Serialize)]
pub struct Causes {
    /// In the order of their labels.
    pub crystals: Vec<CrystalWorth>,
    /// The highest rate comes first.
    pub merges: Vec<MergeWorth>,
    /// As [`MergeWorth::example`].
    pub full_clear_example: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct CrystalWorth {
    pub crystal: u8,
    /// The chance that it has gone by the end.
    pub gone: f64,
    pub payout_rate_if_gone: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MergeWorth {
    /// Their labels, ascending.
    pub crystals: Vec<u8>,
    pub size: u8,
    pub per_game: f64,
    /// What it adds, before any cap.
    pub payout_rate: f64,
    /// A whole draw in which it happens. A card that takes no balls has none.
    pub example: Option<String>,
    /// The crystals that have yet to go before it can happen.
    pub needs_gone: Vec<u8>,
    /// Those that go before it in the example.
    #[serde(skip)]
    pub example_gone: Vec<u8>,
}

/// Some games' weight, and the sum of a payout over them.
#[derive(Clone, Copy, Default)]
struct Share {
    weight: f64,
    paid: f64,
}

impl Share {
    fn add(&mut self, weight: f64, payout: f64) {
        self.weight += weight;
        self.paid += weight * payout;
    }
}

pub fn causes(position: &Position<'_>) -> Result<Causes> {
    let game = position.game;
    position.draws()?;
    let lottas = position.lottas();
    let mut histories = Histories::keeping_merges(&merges_so_far(position));
    let budget = Budget::new();
    let causes = with_boards!(
        game,
        &position.standing.board,
        &lottas,
        Budget::BOARDS,
        |boards| {
            let ends = if game.rules.pocket_weights.is_some() {
                weighted::walk(position, boards, &mut histories, &budget, |_, _| ())?
            } else {
                count::walk(boards, &mut histories, &lottas, &budget, |_, _| ())?
            };
            add_up(position, boards, &histories, &ends, &budget)?
        }
    );
    Ok(causes)
}

/// Those of the lottas that are whole, with the picks that are known.
fn merges_so_far(position: &Position<'_>) -> Vec<Merge> {
    let game = position.game;
    let mut standing = Standing::start(game);
    let mut balls = &position.balls[..position.balls.len() - position.begun.len()];
    let mut groups = Vec::new();
    for &size in &game.rules.lottas {
        let Some((lotta, later)) = balls.split_at_checked(size) else {
            break;
        };
        let before = standing.board.clone();
        for (_, group, odds_up) in play_lotta(game, &mut standing, lotta).hits {
            groups.extend(odds_up.map(|_| crystals_in(game, &before, group.cells)));
        }
        balls = later;
    }
    let earned = groups.into_iter().zip(&position.standing.odds_ups);
    earned
        .map(|(crystals, &odds_up)| Merge { crystals, odds_up })
        .collect()
}

fn crystals_in(game: &Game, board: &Board, cells: Cells) -> CrystalSet {
    let is_in = |label: u8| {
        board
            .crystals()
            .iter()
            .any(|own| own.label == label && own.cells & cells != 0)
    };
    let crystals = game.crystals.list.iter().enumerate();
    crystals
        .map(|(index, crystal)| CrystalSet::from(is_in(crystal.label)) << index)
        .sum()
}

fn add_up(
    position: &Position<'_>,
    boards: &impl Boards,
    histories: &Histories,
    ends: &[Reached],
    budget: &Budget,
) -> Result<Causes, TooLarge> {
    let game = boards.game();
    let mut by_board = vec![Share::default(); boards.count()];
    let mut by_merge: BTreeMap<(CrystalSet, u8), Share> = BTreeMap::new();
    // Each finish of one history, with its weight and its mean payout.
    let mut finishes: FxHashMap<Finish, (f64, f64)> = FxHashMap::default();
    for alike in ends.chunk_by(|one, next| one.history == next.history) {
        let odds_ups = histories.odds_ups(alike[0].history);
        finishes.clear();
        for end in alike {
            let finish = Finish::of(&boards.node(end.board));
            let (weight, payout) = match finishes.get_mut(&finish) {
                Some(known) => known,
                None => {
                    let payout = mean_payout(&game.prizes, finish.with(odds_ups), budget)?;
                    finishes.entry(finish).or_insert((0.0, payout))
                }
            };
            *weight += end.weight;
            by_board[end.board as usize].add(end.weight, *payout);
        }
        for &Merge { crystals, odds_up } in histories.merges(alike[0].history) {
            let share = by_merge.entry((crystals, odds_up.size)).or_default();
            for (finish, &(weight, _)) in &finishes {
                let gain = game
                    .prizes
                    .uncapped()
                    .mean_gain(odds_up, finish.with(&[]).won);
                share.add(weight, gain as u64 as f64 / Additive::PARTS_OF_BET);
            }
        }
    }
    let all: f64 = by_board.iter().map(|share| share.weight).sum();
    let examples = Examples::of(position, boards)?;
    Ok(Causes {
        crystals: crystals(boards, &by_board, all),
        merges: merges(position, by_merge, all, &examples),
        full_clear_example: examples
            .full_clear
            .and_then(|balls| whole_draw(game, &balls)),
    })
}

/// These balls, and then the lowest that are left.
fn whole_draw(game: &Game, first: &[u8]) -> Option<String> {
    game.card.check_numbers().ok()?;
    let later = (1..).filter(|ball| !first.contains(ball));
    let balls = first.iter().copied().chain(later).take(game.rules.balls());
    let balls: Vec<usize> = balls.map(usize::from).collect();
    let draw = Draw::in_lottas_of(&game.rules.lottas, &balls, game.pockets());
    Some(draw.ok()?.to_string())
}

fn mean_payout(prizes: &Prizes, ending: Ending<'_>, budget: &Budget) -> Result<f64, TooLarge> {
    if let Some(additive) = prizes.additive_for(ending) {
        return Ok(additive.mean(ending) as f64 / Additive::PARTS_OF_BET);
    }
    let check_budget = |states| Budget::hold(states).and_then(|()| budget.spend(states));
    let each = payouts(prizes, ending, 1.0 / ending.ways(), check_budget)?;
    Ok(each
        .iter()
        .map(|(payout, chance)| payout.to_f64() * chance)
        .sum())
}

fn crystals(boards: &impl Boards, by_board: &[Share], all: f64) -> Vec<CrystalWorth> {
    let mut gone = vec![Share::default(); boards.game().crystals.list.len()];
    for (id, end) in (0..).zip(by_board).filter(|(_, end)| end.weight > 0.0) {
        let left = boards.node(id).left;
        for (_, share) in gone
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| left >> index & 1 == 0)
        {
            share.weight += end.weight;
            share.paid += end.paid;
        }
    }
    let worth = |(crystal, share): (u8, Share)| CrystalWorth {
        crystal,
        gone: share.weight / all,
        payout_rate_if_gone: (share.weight > 0.0).then(|| share.paid / share.weight),
    };
    let labels = boards
        .game()
        .crystals
        .list
        .iter()
        .map(|crystal| crystal.label);
    let mut crystals: Vec<CrystalWorth> = labels.zip(gone).map(worth).collect();
    crystals.sort_by_key(|worth| worth.crystal);
    crystals
}

fn merges(
    position: &Position<'_>,
    by_merge: BTreeMap<(CrystalSet, u8), Share>,
    all: f64,
    examples: &Examples,
) -> Vec<MergeWorth> {
    let game = position.game;
    let labels = |crystals: CrystalSet| {
        let labels = members(crystals).map(|index| game.crystals.list[index].label);
        Vec::from_iter(BTreeSet::from_iter(labels))
    };
    let worth = |((crystals, size), share): ((CrystalSet, u8), Share)| {
        // One that has already happened has none, and needs no more balls.
        let example = examples.merges.get(&crystals);
        MergeWorth {
            crystals: labels(crystals),
            size,
            per_game: share.weight / all,
            payout_rate: share.paid / all,
            example: whole_draw(
                game,
                example.map_or(&position.balls, |example| &example.balls),
            ),
            needs_gone: labels(example.map_or(0, |example| example.always_gone)),
            example_gone: labels(example.map_or(0, |example| example.gone)),
        }
    };
    let mut merges: Vec<MergeWorth> = by_merge.into_iter().map(worth).collect();
    merges.sort_by(|one, other| other.payout_rate.total_cmp(&one.payout_rate));
    // Equal rates may differ in their last digits, by the order of their sums.
    let is_tie =
        |one: &MergeWorth, next: &MergeWorth| next.payout_rate >= one.payout_rate * (1.0 - 1e-12);
    for tied in merges.chunk_by_mut(is_tie) {
        tied.sort_by(|one, other| one.crystals.cmp(&other.crystals));
    }
    merges
}
