//! Exact odds, from the endings of a game.

use serde::{Serialize, Serializer};

use super::count::count_endings;
use super::distribution::{counted_payouts, weighted_payouts};
use super::position::Position;
use super::reached::Ended;
use super::terms::Terms;
use super::weighted::weigh_endings;
use crate::error::Result;
use crate::game::{Ending, Prizes, Sure, SurePay};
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
    /// The payout rate as `n/d` in lowest terms. On a wheel with weights it is empty, and
    /// serializes as null.
    #[serde(serialize_with = "null_if_empty")]
    pub payout_rate_exact: String,
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
}

fn null_if_empty<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    if text.is_empty() {
        serializer.serialize_none()
    } else {
        serializer.serialize_some(text)
    }
}

pub fn solve(position: &Position<'_>) -> Result<Solution> {
    solve_and(position, None)
}

pub fn solve_with_terms(position: &Position<'_>) -> Result<(Solution, Terms)> {
    let mut terms = Terms::default();
    Ok((solve_and(position, Some(&mut terms))?, terms))
}

/// Fills in the terms too, if they are wanted.
fn solve_and(position: &Position<'_>, terms: Option<&mut Terms>) -> Result<Solution> {
    let game = position.game;
    let draws = position.draws()?;
    let root = &position.standing.board;
    let lottas = position.lottas();
    let mut histories = Histories::new(&position.standing.odds_ups);
    let budget = Budget::new();

    // Draws are counted even on a wheel with weights, since the solution reports them.
    let mut weighed = None;
    let counted = with_boards!(game, root, &lottas, Budget::BOARDS, |boards| {
        let counted = count_endings(boards, &mut histories, &lottas, &budget)?;
        if game.rules.pocket_weights.is_some() {
            weighed = Some(weigh_endings(position, boards, &mut histories, &budget)?);
        }
        counted
    });
    let endings = with_odds_ups(&counted, &histories);
    let tally = Tally::of(&game.prizes, &endings);
    debug_assert_eq!(tally.count, draws);

    let mut payout_rate_exact = String::new();
    let odds = if let Some(weighed) = weighed {
        let endings = with_odds_ups(&weighed, &histories);
        if let Some(terms) = terms {
            *terms = Terms::of(&game.prizes, &endings, |chance| chance);
        }
        weighted_odds(&game.prizes, &endings, &budget)?
    } else {
        if let Some(terms) = terms {
            *terms = Terms::of(&game.prizes, &endings, |count| count as f64 / draws as f64);
        }
        let (distribution, rate) = counted_payouts(&game.prizes, &endings, draws, &budget)?;
        let rate = rate.reduced();
        payout_rate_exact = format!("{}/{}", rate.numer(), rate.denom());
        tally.odds(&game.prizes, &rate, distribution)
    };
    Ok(Solution {
        draws,
        full_clear_draws: tally.full_clears(),
        payout_rate_exact,
        odds,
    })
}

/// Each ending with its odds-ups looked up, and its weight.
fn with_odds_ups<'a, Weight: Copy>(
    endings: &[Ended<Weight>],
    histories: &'a Histories,
) -> Vec<(Ending<'a>, Weight)> {
    endings
        .iter()
        .map(|ended| (ended.ending(histories), ended.weight))
        .collect()
}

fn weighted_odds(prizes: &Prizes, endings: &[(Ending<'_>, f64)], budget: &Budget) -> Result<Odds> {
    // The chances add up to 1 only roughly. Dividing by their sum makes a sure thing exactly 1.
    let all: f64 = endings.iter().map(|(_, chance)| chance).sum();
    let chance = |holds: &dyn Fn(&Ending<'_>) -> bool| {
        let chances = endings
            .iter()
            .map(|(ending, chance)| f64::from(holds(ending)) * chance);
        chances.sum::<f64>() / all
    };
    let chance_of = |prize| chance(&|&ending| prizes.won(ending).has(prize));
    let chests = prizes.chests().columns().map(Sure::Chest);
    let chest_rates = chests.map(chance_of).collect();

    let distribution = weighted_payouts(prizes, endings, all, budget)?;
    let payout_rate: f64 = distribution
        .iter()
        .map(|outcome| outcome.payout * outcome.probability)
        .sum();
    let SurePay { chests, full_clear } =
        prizes.sure_pay(|prize, pays| chance_of(prize) * pays.to_f64());
    let can_gain = |ending: &Ending<'_>| {
        ending
            .odds_ups
            .iter()
            .any(|odds_up| odds_up.eligible.0 & ending.won.0 != 0)
    };
    // Odds-ups bring the rest of the payout rate. If none can pay, that rest is only rounding.
    let odds_ups = if chance(&can_gain) > 0.0 {
        f64::max(payout_rate - chests - full_clear, 0.0)
    } else {
        0.0
    };
    let sources = Sources {
        chests,
        odds_ups,
        full_clear,
    };
    Ok(Odds::new(
        payout_rate,
        chance_of(Sure::FullClear),
        chest_rates,
        sources,
        distribution,
    ))
}
