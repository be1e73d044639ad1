//! From counted endings to the chance of each payout, over every way that the odds-ups can be picked.

use std::ops::AddAssign;

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Outcome;
use super::budget::{Budget, TooLarge};
use crate::game::{Ending, Game, MAX_SIDE, Payout};

/// A payout and its count take the memory of so many states.
const STATES_PER_PAYOUT: usize = 4;

pub fn distribution(
    game: &Game,
    endings: &[(Ending<'_>, u64)],
    draws: u64,
    budget: &Budget,
) -> Result<Vec<Outcome>, TooLarge> {
    // A draw is cut into equal shares, so many that every ending's picks divide them evenly.
    let kinds: FxHashSet<[u8; MAX_SIDE + 1]> = endings.iter().map(|(ending, _)| pick_sizes(*ending)).collect();
    let ways = |sizes: [u8; MAX_SIDE + 1]| {
        (0u32..).zip(sizes).map(|(size, times)| BigUint::from(size).pow(times.into())).product::<BigUint>()
    };
    let shares = kinds.into_iter().fold(BigUint::from(1u8), |shares, sizes| shares.lcm(&ways(sizes)));
    let total = &shares * draws;
    match (shares.to_u128(), total.to_u128()) {
        (Some(shares), Some(total)) => spread(game, endings, &shares, |count| count as f64 / total as f64, 1, budget),
        _ => {
            let chance = |count| Ratio::new_raw(count, total.clone()).to_f64().expect("there is at least one draw");
            spread(game, endings, &shares, chance, 10, budget)
        }
    }
}

/// For each count of eligible chests, how many odds-ups pick from that many.
fn pick_sizes(ending: Ending<'_>) -> [u8; MAX_SIDE + 1] {
    let mut sizes = [0; MAX_SIDE + 1];
    ending.odds_ups.iter().for_each(|odds_up| sizes[odds_up.eligible.len() as usize] += 1);
    sizes
}

/// `cost` is the steps that one addition of a `Count` stands for.
fn spread<Count>(
    game: &Game,
    endings: &[(Ending<'_>, u64)],
    shares: &Count,
    chance: impl Fn(Count) -> f64,
    cost: usize,
    budget: &Budget,
) -> Result<Vec<Outcome>, TooLarge>
where
    Count: Integer + Clone + From<u64> + AddAssign,
{
    let mut counts: FxHashMap<Payout, Count> = FxHashMap::default();
    let (mut sums, mut next, mut gains) = (Vec::new(), Vec::new(), Vec::new());
    for &(ending, draws) in endings {
        let ways = ending
            .odds_ups
            .iter()
            .fold(Count::one(), |ways, odds_up| ways * Count::from(odds_up.eligible.len().into()));
        sums.push((game.sure_payout(ending), shares.clone() / ways * Count::from(draws)));
        for &odds_up in ending.odds_ups {
            gains.clear();
            gains.extend(game.gains(odds_up, ending.won).map(|gain| (gain, 1u64)));
            merge(&mut gains);
            Budget::hold(sums.len() * gains.len())?;
            budget.spend(sums.len() * gains.len() * (cost + 1))?;
            for &(gain, picks) in &gains {
                next.extend(sums.iter().map(|(sum, count)| (*sum + gain, count.clone() * Count::from(picks))));
            }
            merge(&mut next);
            std::mem::swap(&mut sums, &mut next);
            next.clear();
        }
        for (payout, count) in sums.drain(..) {
            *counts.entry(payout).or_insert_with(Count::zero) += count;
        }
        Budget::hold(counts.len() * STATES_PER_PAYOUT)?;
    }
    let mut outcomes: Vec<Outcome> =
        counts.into_iter().map(|(payout, count)| Outcome::new(payout, chance(count))).collect();
    outcomes.sort_unstable_by_key(|outcome| outcome.exact);
    Ok(outcomes)
}

/// Adds up the counts of equal payouts.
fn merge<Count: AddAssign + Clone>(counts: &mut Vec<(Payout, Count)>) {
    counts.sort_by_key(|(payout, _)| *payout);
    counts.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += later.1.clone();
        }
        same
    });
}
