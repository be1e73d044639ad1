//! A payout rate as a sum over the prizes, since how a game ends does not depend on what they pay.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::error::Result;
use crate::game::{
    Chests, Ending, MAX_SIDE, Multiple, OddsUp, Payout, Prizes, Sure, Times, over_picks,
    within_reason,
};

/// The odds-ups that may raise a chest, ascending: each one's size, and the count of chests that it
/// picks from. Even under a cap, what the chest pays on average depends on nothing else.
type Raisers = Vec<(u8, u8)>;

/// How often each prize is won in a game, summed over cards of one width.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    sure: Times<f64>,
    /// How often each chest is won with these to raise it.
    raised: HashMap<Raisers, [f64; MAX_SIDE], FxBuildHasher>,
}

impl Terms {
    pub(super) fn of<Weight: Copy>(
        prizes: &Prizes,
        endings: &[(Ending<'_>, Weight)],
        chance: impl Fn(Weight) -> f64,
    ) -> Terms {
        let mut terms = Terms::default();
        let mut raisers = Raisers::new();
        // Endings of one history lie together and borrow the same list.
        for alike in
            endings.chunk_by(|(one, _), (next, _)| std::ptr::eq(one.odds_ups, next.odds_ups))
        {
            let mut won = Times::default();
            for &(ending, weight) in alike {
                won.add(prizes.won(ending), chance(weight));
            }
            terms.sure.merge(&won);
            let is_won = |&column: &usize| won[Sure::Chest(column)] > 0.0;
            for column in prizes.chests().columns().filter(is_won) {
                let own = alike[0]
                    .0
                    .odds_ups
                    .iter()
                    .filter(|odds_up| odds_up.eligible.has(column));
                raisers.clear();
                raisers.extend(own.map(|odds_up| (odds_up.size, odds_up.eligible.len() as u8)));
                raisers.sort_unstable();
                terms.times(&raisers)[column] += won[Sure::Chest(column)];
            }
        }
        terms
    }

    fn times(&mut self, raisers: &Raisers) -> &mut [f64; MAX_SIDE] {
        self.raised.entry_ref(raisers).or_default()
    }

    /// Adds terms that count as that share of a card.
    pub fn add_share(&mut self, other: &Terms, share: f64) {
        self.sure.merge(&other.sure.map(|times| times * share));
        for (raisers, times) in &other.raised {
            let sums = self.times(raisers).iter_mut().zip(times);
            sums.for_each(|(sum, more)| *sum += more * share);
        }
    }

    /// The sum of the cards' payout rates. The same sizes must earn odds-ups.
    pub fn rate(&self, prizes: &Prizes) -> Result<f64> {
        let unless_raised = |prize, pays: Payout| match prize {
            Sure::Chest(_) => 0.0,
            _ => self.sure[prize] * pays.to_f64(),
        };
        let mut rate = prizes.sure_pay(unless_raised).total();
        for (raisers, times) in &self.raised {
            for (raised, chance) in sums_picked(prizes, raisers)? {
                for column in prizes.chests().columns() {
                    rate += times[column] * chance * prizes.chest_pays(column, raised).to_f64();
                }
            }
        }
        Ok(rate)
    }
}

/// What those that pick the chest may add up to, with the chances.
fn sums_picked(prizes: &Prizes, raisers: &Raisers) -> Result<Vec<(Multiple, f64)>> {
    // The first chest stands for the one in question.
    let odds_up = |&(size, chests): &(u8, u8)| {
        let earned = prizes.odds_up(size, Chests::default())?;
        let eligible = Chests::all(chests.into());
        Some(OddsUp { eligible, ..earned })
    };
    let odds_ups: Vec<OddsUp> = raisers.iter().filter_map(odds_up).collect();
    let ways: f64 = odds_ups
        .iter()
        .map(|odds_up| f64::from(odds_up.eligible.len()))
        .product();
    let pick = |sum: &Multiple, odds_up: OddsUp, column| {
        Some(Multiple(
            sum.0 + if column == 0 { odds_up.value.0 } else { 0 },
        ))
    };
    over_picks(&odds_ups, (Multiple(0), 1.0 / ways), pick, within_reason)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::arbitrary::{game, seeded, setups};
    use crate::game::{Game, Multiple, Weight};
    use crate::odds::{Position, means, solve_with_terms};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_terms_give_the_rate_under_other_prizes(setup in setups(5, 9, 4), factor in 0..4u32, has_weights: bool) {
            let Game { card, mut rules, .. } = game(&setup);
            let weights = (0..rules.pockets).map(|pocket| Weight(1.0 + (pocket % 3) as f64));
            rules.pocket_weights = (has_weights && card.is_numbered()).then(|| weights.collect());
            let first = Game::new(&card, &rules).unwrap();
            let scaled = |odds: &mut Multiple| odds.0 = odds.0 * factor / 3;
            rules.odds_up.values_mut().chain(rules.chest_odds.iter_mut().flatten()).for_each(scaled);
            scaled(&mut rules.full_clear);
            let other = Game::new(&first.card, &rules).unwrap();
            let (_, terms) = solve_with_terms(&Position::start(&first)).unwrap();
            let exact = means(&Position::start(&other)).unwrap().payout_rate;
            prop_assert!((terms.rate(&other.prizes).unwrap() - exact).abs() <= 1e-12 * exact);
        }
    }
}
