//! Turns counts of winning draws into payouts, in integers narrow enough for vector lanes.

use num_integer::Integer;

use super::totals::{CHESTS, DrawTotals, WinLanes};
use crate::game::{Additive, Game, Multiple, OddsUp, Payout, Sure, members};

/// A pick is cut into so many shares, which every count of eligible chests divides.
const SHARES: u64 = 60;
const SETS_OF_CHESTS: usize = 1 << CHESTS;

/// What a thousandth of an odds-up adds to each chest.
pub struct Prices {
    /// The largest amount, in millionths, that divides every price.
    unit: u64,
    /// For each set of eligible chests: each chest's price in units, times its shares of the pick.
    by_eligible: Box<[WinLanes<u32>; SETS_OF_CHESTS]>,
}

impl Prices {
    /// It declines a game whose gains do not add up, or whose totals over `draws` might overflow.
    pub fn new(game: &Game, draws: u64) -> Option<Prices> {
        let additive = game.prizes.additive()?;
        let is_weighted = game.rules.pocket_weights.is_some();
        if is_weighted || game.width() > CHESTS || draws > u32::MAX.into() {
            return None;
        }
        let prices: Vec<u64> = (0..game.width())
            .map(|column| additive.gain(Multiple(1), column).0)
            .collect();
        let unit = prices.iter().fold(0, |unit, price| price.gcd(&unit)).max(1);

        // The total gain must fit 64 bits even if every draw pays the most that a game can.
        let most_units = game.payout_ceiling().0 / unit;
        most_units.checked_mul(SHARES)?.checked_mul(draws)?;

        let mut by_eligible = Box::new([WinLanes::default(); SETS_OF_CHESTS]);
        for eligible in 1..1usize << game.width() {
            let shares = SHARES / u64::from(eligible.count_ones());
            for column in members(eligible) {
                let lane = Sure::Chest(column).place();
                by_eligible[eligible][lane] = (prices[column] / unit * shares) as u32;
            }
        }
        Some(Prices { unit, by_eligible })
    }

    /// What an odds-up adds over all the draws after it, in shares of a unit.
    ///
    /// True totals cannot overflow, as `new` has checked. It wraps because the sweep also prices
    /// totals that are never used: see `Swept`.
    #[inline(always)]
    pub fn gain(&self, odds_up: OddsUp, later: &DrawTotals) -> u64 {
        // The remainder changes nothing, and spares a bounds check.
        let units = &self.by_eligible[usize::from(odds_up.eligible.0) % SETS_OF_CHESTS];
        let mut wins = 0u64;
        for (&draws, &units) in later.draws.iter().zip(units) {
            wins = wins.wrapping_add(u64::from(draws) * u64::from(units));
        }
        wins.wrapping_mul(odds_up.value.0.into())
    }

    /// What the draws pay in all, in [`Additive::PARTS`] of a millionth.
    pub fn parts(&self, game: &Game, totals: &DrawTotals) -> u128 {
        let draws = |prize: Sure| u128::from(totals.draws[prize.place()]);
        let paid = |prize, pays: Payout| u128::from(pays.0) * draws(prize);
        let parts_per_share = Additive::PARTS / u128::from(SHARES);
        let gains = u128::from(totals.gain) * u128::from(self.unit) * parts_per_share;
        game.prizes.sure_pay(paid).total() * Additive::PARTS + gains
    }
}
