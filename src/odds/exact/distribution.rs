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
/// The steps that one state costs when its count is a machine number.
const SMALL_COST: usize = 2;
/// The steps that one state costs when its count is a big integer.
const BIG_COST: usize = 11;

/// The distribution and its exact mean, for endings with their counts of draws.
pub fn counted_payouts(
    prizes: &Prizes,
    endings: &[(Ending<'_>, u64)],
    draws: u64,
    budget: &Budget,
) -> Result<(Vec<Outcome>, Rate), TooLarge> {
    let shares = shares_per_draw(endings);
    let total = &shares * draws;
    let mut outcomes = Vec::new();
    let mut paid = BigUint::ZERO;
    if let Some(shares) = shares.to_u128()
        && let Some(total) = total.to_u128()
    {
        let each_way = endings.iter().map(|&ending| shared_out(ending, &shares));
        for (payout, count) in spread(prizes, each_way, SMALL_COST, budget)? {
            outcomes.push(Outcome::new(payout, count as f64 / total as f64));
            paid += BigUint::from(count) * payout.0;
        }
    } else {
        let each_way = endings.iter().map(|&ending| shared_out(ending, &shares));
        for (payout, count) in spread(prizes, each_way, BIG_COST, budget)? {
            let chance = nearest(&Rate::new_raw(count.clone(), total.clone()));
            outcomes.push(Outcome::new(payout, chance));
            paid += count * payout.0;
        }
    }
    Ok((outcomes, Rate::new_raw(paid, total * Payout::BET.0)))
}

/// A draw is cut into equal shares, so many that every ending's ways to pick divide them evenly.
fn shares_per_draw(endings: &[(Ending<'_>, u64)]) -> BigUint {
    // Endings of one history lie together and borrow the same list, so one of them speaks for all.
    let histories = endings.chunk_by(|a, b| std::ptr::eq(a.0.odds_ups, b.0.odds_ups));
    let kinds: FxHashSet<PickSizes> = histories.map(|alike| pick_sizes(alike[0].0)).collect();
    let mut shares = BigUint::from(1u8);
    for sizes in kinds {
        let ways = (0u32..)
            .zip(sizes)
            .filter(|&(_, times)| times > 0)
            .map(|(size, times)| BigUint::from(size).pow(times.into()))
            .product();
        shares = shares.lcm(&ways);
    }
    shares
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
    for odds_up in ending.odds_ups {
        sizes[odds_up.eligible.len() as usize] += 1;
    }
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
        let check_budget = |states| {
            Budget::hold(states)?;
            budget.spend(states * cost)
        };
        for (payout, weight) in payouts(prizes, ending, each, check_budget)? {
            *weights.entry(payout).or_insert_with(|| W::from(0)) += weight;
        }
        Budget::hold(weights.len() * STATES_PER_PAYOUT)?;
    }
    let mut weights: Vec<(Payout, W)> = weights.into_iter().collect();
    weights.sort_unstable_by_key(|(payout, _)| *payout);
    Ok(weights)
}
