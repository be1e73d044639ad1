//! The exact payout rate and full-clear chance, without the distribution.

use rayon::prelude::*;
use serde::Serialize;

use super::backwards::{Winnings, work_backwards};
use super::count::count_endings;
use super::distribution::counted_payouts;
use super::position::Position;
use super::solution::solve;
use crate::error::Result;
use crate::game::{Additive, Chests, Ending, Payout, Sure, Times};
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

fn rate(winnings: Winnings, draws: u64) -> Rate {
    let parts_bet = u128::from(draws) * u128::from(Payout::BET.0) * Additive::PARTS;
    Rate::new_raw(winnings.parts.into(), parts_bet.into())
}

fn per_draw(winnings: Winnings, draws: u64) -> Means {
    Means {
        payout_rate: nearest(&rate(winnings, draws)),
        full_clear: winnings.full_clears as f64 / draws as f64,
    }
}

pub fn means(position: &Position<'_>) -> Result<Means> {
    Ok(means_of_each(position, std::slice::from_ref(position))?[0])
}

/// For positions that are `from` itself, or come of it by [`Position::then`].
pub fn means_of_each(from: &Position<'_>, positions: &[Position<'_>]) -> Result<Vec<Means>> {
    if let Some(means) = backwards(from, positions, Instructions::Wide)? {
        return Ok(means);
    }
    match positions {
        [only] => Ok(vec![forwards(only)?]),
        _ => positions.par_iter().map(forwards).collect(),
    }
}

/// The fast path, which gives nothing if it declines the game.
pub(super) fn backwards(
    from: &Position<'_>,
    positions: &[Position<'_>],
    cpu: Instructions,
) -> Result<Option<Vec<Means>>> {
    let Some(winnings) = work_backwards(from, positions, cpu)? else {
        return Ok(None);
    };
    let mut means = Vec::with_capacity(positions.len());
    for (winnings, position) in winnings.into_iter().zip(positions) {
        means.push(per_draw(winnings, position.draws()?));
    }
    Ok(Some(means))
}

/// The path that takes every game. On an even wheel it skips the distribution: even under a cap, a
/// mean is a sum over the chests, so each is worked out as if it alone were won.
pub(super) fn forwards(position: &Position<'_>) -> Result<Means> {
    let game = position.game;
    if game.rules.pocket_weights.is_some() {
        return Ok(Means::from(&solve(position)?.odds));
    }
    let draws = position.draws()?;
    let root = &position.standing.board;
    let lottas = position.lottas();
    let mut histories = Histories::new(&position.standing.odds_ups);
    let budget = Budget::new();
    let endings = with_boards!(game, root, &lottas, Budget::BOARDS, |boards| {
        count_endings(boards, &mut histories, &lottas, &budget)
    })?;

    // The sum fits 128 bits: there are at most 2^53 draws, of 2^54 millionths, of 2^20 parts.
    let mut winnings = Winnings::default();
    let mut capped = Vec::new();
    for alike in endings.chunk_by(|one, next| one.history == next.history) {
        let mut won = Times::default();
        for ended in alike {
            won.add(game.prizes.won(ended.ending(&histories)), ended.weight);
        }
        winnings.full_clears += won[Sure::FullClear];
        let paid = |prize, pays: Payout| u128::from(pays.0) * u128::from(won[prize]);
        winnings.parts += game.prizes.sure_pay(paid).total() * Additive::PARTS;
        for column in game.prizes.chests().columns() {
            let times = won[Sure::Chest(column)];
            let alone = Ending {
                won: Chests::only(column),
                full_clear: false,
                odds_ups: histories.odds_ups(alike[0].history),
            };
            match game.prizes.additive_for(alone) {
                _ if times == 0 => continue,
                Some(additive) => winnings.parts += additive.mean(alone) * u128::from(times),
                None => capped.push((alone, times)),
            }
            // What no pick changes has now been counted twice.
            let sure = game.prizes.uncapped().sure(alone);
            winnings.parts -= paid(Sure::Chest(column), sure) * Additive::PARTS;
        }
    }
    let (_, capped) = counted_payouts(&game.prizes, &capped, draws, &budget)?;
    Ok(Means {
        payout_rate: nearest(&(rate(winnings, draws) + capped)),
        ..per_draw(winnings, draws)
    })
}
