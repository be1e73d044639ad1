//! A payout rate as a sum over the prizes, since how a game ends does not depend on what they pay.

use std::collections::BTreeMap;

use crate::game::{Chests, Ending, MAX_SIDE, Prizes, Sure, Times};

/// How often each prize is won in a game, summed over cards of one width.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    sure: Times<f64>,
    /// By the size of a group, how often its odds-up raises each chest that is then won.
    odds_ups: BTreeMap<u8, [f64; MAX_SIDE]>,
}

impl Terms {
    /// The endings have their counts of draws.
    pub(super) fn of(prizes: &Prizes, endings: &[(Ending<'_>, u64)], draws: u64) -> Terms {
        let mut terms = Terms::default();
        // Endings of one history lie together and borrow the same list.
        for alike in
            endings.chunk_by(|(one, _), (next, _)| std::ptr::eq(one.odds_ups, next.odds_ups))
        {
            let mut won = Times::default();
            for &(ending, count) in alike {
                won.add(prizes.won(ending), count as f64 / draws as f64);
            }
            terms.sure.merge(&won);
            for odds_up in alike[0].0.odds_ups {
                let raised = terms.odds_ups.entry(odds_up.size).or_default();
                for column in odds_up.eligible.columns() {
                    raised[column] += won[Sure::Chest(column)] / f64::from(odds_up.eligible.len());
                }
            }
        }
        terms
    }

    /// Adds terms that count as that share of a card.
    pub fn add_share(&mut self, other: &Terms, share: f64) {
        self.sure.merge(&other.sure.map(|times| times * share));
        for (&size, raised) in &other.odds_ups {
            let sums = self.odds_ups.entry(size).or_default();
            sums.iter_mut()
                .zip(raised)
                .for_each(|(sum, more)| *sum += more * share);
        }
    }

    /// The sum of the cards' payout rates, but for any cap. The same sizes must earn odds-ups.
    pub fn rate(&self, prizes: &Prizes) -> f64 {
        let sure = prizes.sure_pay(|prize, pays| self.sure[prize] * pays.to_f64());
        let mut rate = sure.total();
        for (&size, raised) in &self.odds_ups {
            let value = prizes
                .odds_up(size, Chests::default())
                .map(|odds_up| odds_up.value);
            for column in prizes.chests().columns() {
                rate += raised[column]
                    * prizes
                        .uncapped()
                        .gain(value.unwrap_or_default(), column)
                        .to_f64();
            }
        }
        rate
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::arbitrary::{game, seeded, setups};
    use crate::game::{Game, Multiple, Rules};
    use crate::odds::{Position, means, solve_with_terms};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_terms_give_the_rate_under_other_prizes(setup in setups(5, 9, 4), factor in 0..4u32) {
            let first = game(&setup);
            let mut rules = Rules { odds_cap: None, ..first.rules.clone() };
            let scaled = |odds: &mut Multiple| odds.0 = odds.0 * factor / 3;
            rules.odds_up.values_mut().chain(rules.chest_odds.iter_mut().flatten()).for_each(scaled);
            scaled(&mut rules.full_clear);
            let other = Game::new(&first.card, &rules).unwrap();
            let (_, terms) = solve_with_terms(&Position::start(&first)).unwrap();
            let exact = means(&Position::start(&other)).unwrap().payout_rate;
            prop_assert!((terms.rate(&other.prizes) - exact).abs() <= 1e-12 * exact);
        }
    }
}
