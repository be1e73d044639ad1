//! The one definition of how an ending's payout is spread over the ways that its odds-ups can pick
//! their chests.

use std::ops::{AddAssign, Mul};

use serde::Serialize;

use super::money::Payout;
use super::prizes::{Additive, Ending, OddsUp, Prizes, Raised};
use crate::error::{Result, error};
use crate::lang::grouped;

/// A count of ways, or a chance.
pub trait Ways: Clone + AddAssign + Mul<Output = Self> + From<u32> {}

impl<T: Clone + AddAssign + Mul<Output = T> + From<u32>> Ways for T {}

/// Follows every way to pick, from a state with the weight of one way, and adds up the ways that
/// meet.
///
/// `pick` gives the state after an odds-up has raised a column, or rules that out. `check_budget`
/// is told how many states each odds-up may make, and can stop the work.
pub fn over_picks<State: Ord, W: Ways, E>(
    odds_ups: &[OddsUp],
    start: (State, W),
    pick: impl Fn(&State, OddsUp, usize) -> Option<State>,
    mut check_budget: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<(State, W)>, E> {
    let mut states = vec![start];
    for &odds_up in odds_ups {
        let most = states.len() * odds_up.eligible.len() as usize;
        check_budget(most)?;
        let mut next = Vec::with_capacity(most);
        for column in odds_up.eligible.columns() {
            for (state, ways) in &states {
                if let Some(after) = pick(state, odds_up, column) {
                    next.push((after, ways.clone()));
                }
            }
        }
        merge(&mut next);
        states = next;
    }
    Ok(states)
}

/// Each payout, ascending, with the weight of the ways that pay it. One way weighs `each`.
pub fn payouts<W: Ways, E>(
    prizes: &Prizes,
    ending: Ending<'_>,
    each: W,
    check_budget: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<(Payout, W)>, E> {
    match prizes.additive_for(ending) {
        Some(additive) => added_up(additive, ending, each, check_budget),
        None => chest_by_chest(prizes, ending, each, check_budget),
    }
}

pub(super) fn chest_by_chest<W: Ways, E>(
    prizes: &Prizes,
    ending: Ending<'_>,
    each: W,
    mut check_budget: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<(Payout, W)>, E> {
    /// A state here takes the room of so many payouts.
    const ROOM: usize = 3;
    let pick =
        |raised: &Raised, odds_up: OddsUp, column| Some(ending.raise(*raised, odds_up, column));
    let states = over_picks(ending.odds_ups, (Raised::default(), each), pick, |states| {
        check_budget(states * ROOM)
    })?;
    let mut payouts = states
        .into_iter()
        .map(|(raised, ways)| (prizes.payout(ending, &raised), ways))
        .collect();
    merge(&mut payouts);
    Ok(payouts)
}

/// The fast path: only the sum so far is kept, and picks that gain the same are taken together.
fn added_up<W: Ways, E>(
    additive: Additive<'_>,
    ending: Ending<'_>,
    each: W,
    mut check_budget: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<(Payout, W)>, E> {
    let mut sums = vec![(additive.sure(ending), each)];
    let mut gains = Vec::new();
    for &odds_up in ending.odds_ups {
        let lost = odds_up.eligible.without(ending.won);
        let won = odds_up.eligible.without(lost);
        // Most odds-ups can raise no chest that is won.
        if won.is_empty() {
            for (_, ways) in &mut sums {
                *ways = ways.clone() * W::from(odds_up.eligible.len());
            }
            continue;
        }
        gains.clear();
        gains.extend((!lost.is_empty()).then_some((Payout::ZERO, lost.len())));
        let gain = |column| (additive.gain(odds_up.value, column), 1);
        gains.extend(won.columns().map(gain));
        merge(&mut gains);
        check_budget(sums.len() * gains.len())?;
        let mut next = Vec::with_capacity(sums.len() * gains.len());
        for &(gain, picks) in &gains {
            next.extend(
                sums.iter()
                    .map(|(sum, ways)| (*sum + gain, ways.clone() * W::from(picks))),
            );
        }
        merge(&mut next);
        sums = next;
    }
    Ok(sums)
}

/// Sorts by state, and adds up the ways of equal ones.
fn merge<State: Ord, W: Ways>(states: &mut Vec<(State, W)>) {
    states.sort_by(|a, b| a.0.cmp(&b.0));
    states.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += later.1.clone();
        }
        same
    });
}

/// The limit on the states of one game's picks, for [`over_picks`].
pub fn within_reason(states: usize) -> Result<()> {
    const MOST: u64 = 3_200_000;
    if states as u64 > MOST {
        return Err(error!(
            TooLarge,
            "one game's odds-ups can land on the chests in more than {most} ways, too many to \
             work out",
            "1ゲームのオッズアップの付き方が{most}通りを超え、計算できません",
            most = grouped(MOST)
        ));
    }
    Ok(())
}

/// A game's payout over the odds-up picks that are not known, as multiples of the bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PayoutRange {
    /// With the worst picks.
    pub min: f64,
    /// Over all picks.
    pub mean: f64,
    /// With the best picks.
    pub max: f64,
}

impl PayoutRange {
    pub(crate) fn of(prizes: &Prizes, ending: Ending<'_>) -> Result<PayoutRange> {
        if let Some(additive) = prizes.additive_for(ending) {
            let mut min = additive.sure(ending);
            let mut max = min;
            for &odds_up in ending.odds_ups {
                let gains = || additive.gains(odds_up, ending.won);
                min = min + gains().min().unwrap_or_default();
                max = max + gains().max().unwrap_or_default();
            }
            return Ok(PayoutRange {
                min: min.to_f64(),
                mean: additive.mean(ending) as f64 / Additive::PARTS_OF_BET,
                max: max.to_f64(),
            });
        }
        let payouts = chest_by_chest(prizes, ending, 1.0, within_reason)?;
        let paid: f64 = payouts
            .iter()
            .map(|(payout, ways)| payout.0 as f64 * ways)
            .sum();
        Ok(PayoutRange {
            min: payouts[0].0.to_f64(),
            mean: paid / (ending.ways() * Payout::BET.0 as f64),
            max: payouts[payouts.len() - 1].0.to_f64(),
        })
    }
}
