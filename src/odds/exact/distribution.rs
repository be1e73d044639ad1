//! From endings to the chance of each payout.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Ending, MAX_SIDE, Payout, Prizes, Ways, payouts};
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::summary::Outcome;
use crate::odds::tally::{Rate, nearest};

/// A payout and its count take the memory of so many states.
const STATES_PER_PAYOUT: usize = 4;
/// The steps that a state stands for, with a count of machine size and with a big one.
const SMALL_COST: usize = 2;
const BIG_COST: usize = 11;

/// The distribution and its exact mean, for endings with their counts of draws.
pub fn counted_payouts(
    prizes: &Prizes,
    endings: &[(Ending<'_>, u64)],
    draws: u64,
    budget: &Budget,
) -> Result<(Vec<Outcome>, Rate), TooLarge> {
    // A draw is cut into equal shares, so many that every ending's ways to pick divide them evenly.
    let histories = endings.chunk_by(|a, b| std::ptr::eq(a.0.odds_ups, b.0.odds_ups));
    let kinds: FxHashSet<PickSizes> = histories.map(|alike| pick_sizes(alike[0].0)).collect();
    let ways = |sizes: PickSizes| {
        (0u32..)
            .zip(sizes)
            .map(|(size, times)| BigUint::from(size).pow(times.into()))
            .product()
    };
    let shares = kinds
        .into_iter()
        .fold(BigUint::from(1u8), |shares, sizes| shares.lcm(&ways(sizes)));
    let total = &shares * draws;

    let (outcomes, paid): (Vec<Outcome>, Vec<BigUint>) = match shares.to_u128().zip(total.to_u128())
    {
        Some((shares, total)) => {
            let counts = spread(
                prizes,
                endings.iter().map(|&ending| shared_out(ending, &shares)),
                SMALL_COST,
                budget,
            )?;
            let outcome = |(payout, count)| {
                (
                    Outcome::new(payout, count as f64 / total as f64),
                    BigUint::from(count) * payout.0,
                )
            };
            counts.into_iter().map(outcome).unzip()
        }
        None => {
            let counts = spread(
                prizes,
                endings.iter().map(|&ending| shared_out(ending, &shares)),
                BIG_COST,
                budget,
            )?;
            let chance = |count: &BigUint| nearest(&Rate::new_raw(count.clone(), total.clone()));
            counts
                .into_iter()
                .map(|(payout, count)| (Outcome::new(payout, chance(&count)), count * payout.0))
                .unzip()
        }
    };
    Ok((
        outcomes,
        Rate::new_raw(paid.into_iter().sum(), total * Payout::BET.0),
    ))
}

/// The distribution, for endings with chances that add up to `all`.
pub fn weighted_payouts(
    prizes: &Prizes,
    endings: &[(Ending<'_>, f64)],
    all: f64,
    budget: &Budget,
) -> Result<Vec<Outcome>, TooLarge> {
    let each_way = endings
        .iter()
        .map(|&(ending, chance)| (ending, chance / all / ending.ways()));
    let chances = spread(prizes, each_way, SMALL_COST, budget)?;
    Ok(chances
        .into_iter()
        .map(|(payout, chance)| Outcome::new(payout, chance.min(1.0)))
        .collect())
}

/// For each count of eligible chests, how many odds-ups pick from that many.
type PickSizes = [u8; MAX_SIDE + 1];

fn pick_sizes(ending: Ending<'_>) -> PickSizes {
    let mut sizes = PickSizes::default();
    ending
        .odds_ups
        .iter()
        .for_each(|odds_up| sizes[odds_up.eligible.len() as usize] += 1);
    sizes
}

/// An ending with the shares of each of its ways to pick.
fn shared_out<'a, Count: Ways + Integer + From<u64>>(
    (ending, draws): (Ending<'a>, u64),
    shares: &Count,
) -> (Ending<'a>, Count) {
    let ways = ending.odds_ups.iter().fold(Count::one(), |ways, odds_up| {
        ways * Count::from(odds_up.eligible.len())
    });
    (ending, shares.clone() / ways * Count::from(draws))
}

/// Each payout, ascending, with its weight.
fn spread<'a, W: Ways>(
    prizes: &Prizes,
    endings: impl Iterator<Item = (Ending<'a>, W)>,
    cost: usize,
    budget: &Budget,
) -> Result<Vec<(Payout, W)>, TooLarge> {
    let mut weights: FxHashMap<Payout, W> = FxHashMap::default();
    for (ending, each) in endings {
        let check_budget = |states| Budget::hold(states).and_then(|()| budget.spend(states * cost));
        for (payout, weight) in payouts(prizes, ending, each, check_budget)? {
            *weights.entry(payout).or_insert_with(|| W::from(0)) += weight;
        }
        Budget::hold(weights.len() * STATES_PER_PAYOUT)?;
    }
    let mut weights: Vec<(Payout, W)> = weights.into_iter().collect();
    weights.sort_unstable_by_key(|(payout, _)| *payout);
    Ok(weights)
}
