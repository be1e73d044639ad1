//! Carries counts of draws from one lotta to the next, on an even wheel.

use super::last_balls::LastBalls;
use super::reached::{DrawCounts, Ended, Reached};
use super::sums::Sums;
use crate::odds::boards::{BallsToLand, BoardId, Boards, Finish, Histories, HistoryId};
use crate::odds::budget::{Budget, TooLarge};

/// Each ending with its count of draws. One may be listed more than once.
pub fn count_endings(
    boards: &impl Boards,
    histories: &mut Histories,
    lottas: &[BallsToLand],
    budget: &Budget,
) -> Result<Vec<Ended<u64>>, TooLarge> {
    let Some((earlier, last_balls)) = LastBalls::of(boards, lottas) else {
        return count_lotta_by_lotta(boards, histories, lottas, budget);
    };
    let counts = counts_after(boards, histories, at_start(boards), earlier, budget)?;
    if flattened(&counts).count() > LastBalls::MOST_STATES {
        return endings_after(boards, histories, counts, &lottas[earlier.len()..], budget);
    }
    as_endings(&last_balls.count_endings(boards, histories, flattened(&counts), budget)?)
}

fn at_start(boards: &impl Boards) -> DrawCounts<BoardId> {
    vec![vec![(boards.root(), 1)]]
}

fn counts_after(
    boards: &impl Boards,
    histories: &mut Histories,
    mut counts: DrawCounts<BoardId>,
    lottas: &[BallsToLand],
    budget: &Budget,
) -> Result<DrawCounts<BoardId>, TooLarge> {
    let mut sums = Sums::default();
    for &lotta in lottas {
        counts = advance(boards, histories, &mut sums, budget, counts, lotta, |id| id)?;
    }
    Ok(counts)
}

/// The path that takes every game.
pub(super) fn count_lotta_by_lotta(
    boards: &impl Boards,
    histories: &mut Histories,
    lottas: &[BallsToLand],
    budget: &Budget,
) -> Result<Vec<Ended<u64>>, TooLarge> {
    endings_after(boards, histories, at_start(boards), lottas, budget)
}

fn endings_after(
    boards: &impl Boards,
    histories: &mut Histories,
    counts: DrawCounts<BoardId>,
    lottas: &[BallsToLand],
    budget: &Budget,
) -> Result<Vec<Ended<u64>>, TooLarge> {
    let finish_of = |id| Finish::of(&boards.node(id));
    let Some((&last, earlier)) = lottas.split_last() else {
        return Ok(vec![Ended {
            finish: finish_of(boards.root()),
            history: Histories::ROOT,
            weight: 1,
        }]);
    };
    let counts = counts_after(boards, histories, counts, earlier, budget)?;
    let mut sums = Sums::default();
    let ends = advance(
        boards, histories, &mut sums, budget, counts, last, finish_of,
    )?;
    as_endings(&ends)
}

fn as_endings(ends: &DrawCounts<Finish>) -> Result<Vec<Ended<u64>>, TooLarge> {
    // The endings are held twice while they are copied.
    let ending_count: usize = ends.iter().map(Vec::len).sum();
    Budget::hold(2 * ending_count)?;
    let endings = flattened(ends).map(|(finish, history, weight)| Ended {
        finish,
        history,
        weight,
    });
    Ok(endings.collect())
}

/// Follows the game, and tells `after_lotta` where it may stand after each lotta.
pub fn walk(
    boards: &impl Boards,
    histories: &mut Histories,
    lottas: &[BallsToLand],
    budget: &Budget,
    mut after_lotta: impl FnMut(&Histories, &[Reached]),
) -> Result<Vec<Reached>, TooLarge> {
    let mut counts = at_start(boards);
    let mut reached = as_reached(&counts);
    for &lotta in lottas {
        counts = counts_after(boards, histories, counts, &[lotta], budget)?;
        reached = as_reached(&counts);
        after_lotta(histories, &reached);
    }
    Ok(reached)
}

fn as_reached(counts: &DrawCounts<BoardId>) -> Vec<Reached> {
    let reached = |(board, history, draws)| Reached {
        board,
        history,
        weight: draws as f64,
    };
    flattened(counts).map(reached).collect()
}

fn flattened<Key: Copy>(counts: &DrawCounts<Key>) -> impl Iterator<Item = (Key, HistoryId, u64)> {
    (0..).zip(counts).flat_map(|(history, counts)| {
        counts
            .iter()
            .map(move |&(key, draws)| (key, history, draws))
    })
}

/// Carries each history's counts through one lotta, and adds them up by the `key` of the board that
/// they reach.
#[inline(never)]
fn advance<Key: Copy + Default + Into<u32>>(
    boards: &impl Boards,
    histories: &mut Histories,
    sums: &mut Sums<Key>,
    budget: &Budget,
    counts: DrawCounts<BoardId>,
    lotta: BallsToLand,
    key: impl Fn(BoardId) -> Key,
) -> Result<DrawCounts<Key>, TooLarge> {
    // Most lists grow, and room made now saves growing each several times.
    let mut reached: DrawCounts<Key> = counts
        .iter()
        .map(|counts| Vec::with_capacity(counts.len().min(1024) + 8))
        .collect();
    let old_histories = counts.len();
    let mut held = 0;
    for (history, counts) in (0..).zip(counts) {
        for (id, draws) in counts {
            let board = boards.node(id);
            lotta.each_landing(
                boards,
                &board,
                budget,
                #[inline(always)]
                |landing| {
                    let next = key(landing.next);
                    let draws = draws * landing.ways;
                    // Most landings earn nothing and stay in this history, where a flat table adds
                    // them up.
                    if !landing.large {
                        sums.add(next, draws);
                        return Ok(());
                    }
                    let after = histories.after(history, boards, &board, landing.gone) as usize;
                    if after >= reached.len() {
                        reached.resize_with(after + 1, Vec::new);
                    }
                    reached[after].push((next, draws));
                    held += 1;
                    Budget::hold(held + histories.held())
                },
            )?;
        }
        held += sums.keys_in_use();
        Budget::hold(held + histories.held())?;
        // A history mostly comes after those that lead to it, so this merges nearly all that they
        // send here. A key that is left standing twice costs only time.
        sums.merge_into(&mut reached[history as usize]);
    }
    for counts in &mut reached[old_histories..] {
        sums.merge_into(counts);
    }
    Ok(reached)
}
