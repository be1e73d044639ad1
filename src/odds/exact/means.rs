//! The exact payout rate and full-clear chance, without the distribution.

use rayon::prelude::*;
use serde::Serialize;

use super::count::count_endings;
use super::position::Position;
use super::solution::solve;
use super::worth::work_backwards;
use crate::error::Result;
use crate::game::{Additive, Payout};
use crate::odds::boards::{Histories, with_boards};
use crate::odds::budget::Budget;
use crate::odds::cpu::Instructions;
use crate::odds::summary::Odds;
use crate::odds::tally::{Rate, nearest};

/// The two main figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Means {
    /// The mean payout, as a multiple of the bet.
    pub payout_rate: f64,
    /// The chance of an empty board.
    pub full_clear: f64,
}

impl From<&Odds> for Means {
    fn from(odds: &Odds) -> Means {
        Means {
            payout_rate: odds.payout_rate,
            full_clear: odds.full_clear,
        }
    }
}

/// What some draws pay in all, in [`Additive::PARTS`] of a millionth, and how many of them clear the board.
fn from_sums(parts: u128, full_clears: u64, draws: u64) -> Means {
    let whole = u128::from(draws) * u128::from(Payout::BET.0) * Additive::PARTS;
    Means {
        payout_rate: nearest(&Rate::new_raw(parts.into(), whole.into())),
        full_clear: full_clears as f64 / draws as f64,
    }
}

pub fn means(position: &Position<'_>) -> Result<Means> {
    Ok(means_of_each(position, std::slice::from_ref(position))?[0])
}

/// For positions that are `from` itself, or come of it by [`Position::then`].
pub fn means_of_each(from: &Position<'_>, positions: &[Position<'_>]) -> Result<Vec<Means>> {
    match (backwards(from, positions, Instructions::Widest)?, positions) {
        (Some(means), _) => Ok(means),
        (None, [only]) => Ok(vec![forwards(only)?]),
        (None, _) => positions.par_iter().map(forwards).collect(),
    }
}

pub(super) fn backwards(
    from: &Position<'_>,
    positions: &[Position<'_>],
    cpu: Instructions,
) -> Result<Option<Vec<Means>>> {
    let Some(sums) = work_backwards(from, positions, cpu)? else {
        return Ok(None);
    };
    let each = sums.into_iter().zip(positions);
    each.map(|((parts, full_clears), position)| {
        Ok(Some(from_sums(parts, full_clears, position.draws()?)))
    })
    .collect()
}

/// For every game. Where gains add up, the distribution is spared.
pub(super) fn forwards(position: &Position<'_>) -> Result<Means> {
    let (game, lottas, draws) = (position.game, position.lottas(), position.draws()?);
    let Some(additive) = game
        .prizes
        .additive()
        .filter(|_| game.rules.pocket_weights.is_none())
    else {
        return Ok(Means::from(&solve(position)?.odds));
    };
    let (mut histories, budget) = (Histories::new(&position.standing.odds_ups), Budget::new());
    let endings = with_boards!(
        game,
        &position.standing.board,
        &lottas,
        Budget::BOARDS,
        |boards| count_endings(boards, &mut histories, &lottas, &budget)?
    );
    // At most 2^53 draws, of 2^54 millionths, of 2^20 parts, fit.
    let (mut parts, mut full_clears) = (0, 0);
    for (finish, history, draws) in endings {
        let ending = finish.with(histories.odds_ups(history));
        parts += additive.mean(ending) * u128::from(draws);
        full_clears += u64::from(ending.full_clear) * draws;
    }
    Ok(from_sums(parts, full_clears, draws))
}
