//! Exact odds, from the endings of a game.

use serde::{Serialize, Serializer};

use super::count::count_endings;
use super::distribution::{counted_payouts, weighted_payouts};
use super::position::Position;
use super::weighted::weigh_endings;
use crate::error::Result;
use crate::game::{Ending, Multiple};
use crate::odds::boards::{Histories, with_boards};
use crate::odds::budget::Budget;
use crate::odds::summary::{Odds, Sources};
use crate::odds::tally::Tally;

/// Exact odds. It serializes with the keys of `solve --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The ways that the remaining balls can land. On an even wheel they are equally likely.
    pub draws: u64,
    /// How many of those clear the board.
    pub full_clear_draws: u64,
    /// The payout rate as `n/d` in lowest terms. On a wheel with weights it is empty, and serializes as null.
    #[serde(serialize_with = "null_if_empty")]
    pub payout_rate_exact: String,
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
}

fn null_if_empty<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    Some(text)
        .filter(|text| !text.is_empty())
        .serialize(serializer)
}

pub fn solve(position: &Position<'_>) -> Result<Solution> {
    let (game, lottas, draws) = (position.game, position.lottas(), position.draws()?);
    let (mut histories, budget) = (Histories::new(&position.standing.odds_ups), Budget::new());
    let (counted, weighed) = with_boards!(
        game,
        &position.standing.board,
        &lottas,
        Budget::BOARDS,
        |boards| {
            let counted = count_endings(boards, &mut histories, &lottas, &budget)?;
            let is_weighted = game.rules.pocket_weights.is_some();
            (
                counted,
                is_weighted
                    .then(|| weigh_endings(position, boards, &mut histories, &budget))
                    .transpose()?,
            )
        }
    );
    let endings: Vec<_> = counted
        .iter()
        .map(|&(finish, history, draws)| (finish.with(histories.odds_ups(history)), draws))
        .collect();
    let tally = Tally::of(&endings);
    debug_assert_eq!(tally.count, draws);

    let (payout_rate_exact, odds) = if let Some(weighed) = weighed {
        let endings: Vec<_> = weighed
            .iter()
            .map(|&(finish, history, chance)| (finish.with(histories.odds_ups(history)), chance))
            .collect();
        (String::new(), weighted_odds(position, &endings, &budget)?)
    } else {
        let (distribution, rate) = counted_payouts(&game.prizes, &endings, draws, &budget)?;
        let rate = rate.reduced();
        (
            format!("{}/{}", rate.numer(), rate.denom()),
            tally.odds(&game.prizes, &rate, distribution),
        )
    };
    Ok(Solution {
        draws,
        full_clear_draws: tally.full_clears,
        payout_rate_exact,
        odds,
    })
}

fn weighted_odds(
    position: &Position<'_>,
    endings: &[(Ending<'_>, f64)],
    budget: &Budget,
) -> Result<Odds> {
    let prizes = &position.game.prizes;
    let sum = |value: &dyn Fn(&Ending<'_>) -> f64| {
        endings
            .iter()
            .map(|(ending, chance)| value(ending) * chance)
            .sum::<f64>()
    };
    // Divided by the same sum, a sure thing is exactly 1.
    let all = sum(&|_| 1.0);
    let chance = |holds: &dyn Fn(&Ending<'_>) -> bool| {
        sum(&|ending| f64::from(u8::from(holds(ending)))) / all
    };
    let chest_rates: Vec<f64> = prizes
        .chests()
        .columns()
        .map(|column| chance(&|ending| ending.won.has(column)))
        .collect();
    let full_clear = chance(&|ending| ending.full_clear);

    let distribution = weighted_payouts(prizes, endings, all, budget)?;
    let payout_rate: f64 = distribution
        .iter()
        .map(|outcome| outcome.payout * outcome.probability)
        .sum();
    let base_pays = |column| prizes.chest_pays(column, Multiple::default()).to_f64();
    let chests = chest_rates
        .iter()
        .enumerate()
        .map(|(column, rate)| rate * base_pays(column))
        .sum();
    let clears = full_clear * prizes.full_clear_pays().to_f64();
    let can_gain = |ending: &Ending<'_>| {
        ending
            .odds_ups
            .iter()
            .any(|odds_up| odds_up.eligible.0 & ending.won.0 != 0)
    };
    // With none to be had, the difference would be only rounding.
    let odds_ups = if chance(&can_gain) > 0.0 {
        f64::max(payout_rate - chests - clears, 0.0)
    } else {
        0.0
    };
    Ok(Odds::new(
        payout_rate,
        full_clear,
        chest_rates,
        Sources {
            chests,
            odds_ups,
            full_clear: clears,
        },
        distribution,
    ))
}
