//! Odds-ups, and what a finished game pays.

use serde::Serialize;

use super::{Batch, Board, Chests, Game, Lanes, Multiple, OddsUpMode, OddsUpTarget, Payout};

/// An odds-up whose chest is yet to be picked, uniformly, from the eligible ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OddsUp {
    pub value: Multiple,
    pub eligible: Chests,
}

/// All that the payout depends on, but for the picks.
#[derive(Clone, Copy, Debug)]
pub struct Ending<'a> {
    pub won: Chests,
    pub full_clear: bool,
    pub odds_ups: &'a [OddsUp],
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

impl Ending<'_> {
    /// A multiple of every possible count of eligible chests, so that a mean over picks is a whole number of parts.
    pub const PARTS: u128 = 720_720;
}

impl Game {
    /// The odds-up for a group that goes, given the chests won before its lotta.
    pub(crate) fn odds_up(&self, size: u8, won: Chests) -> Option<OddsUp> {
        let value = self.odds_ups[usize::from(size)]?;
        let eligible = self.eligible(won);
        (!eligible.is_empty()).then_some(OddsUp { value, eligible })
    }

    /// The chests that an odds-up may raise, given those won before its lotta.
    fn eligible(&self, won: Chests) -> Chests {
        match self.rules.odds_up_target {
            OddsUpTarget::Unwon => self.chests().without(won),
            OddsUpTarget::Any => self.chests(),
        }
    }

    /// The lanes whose groups are not too small for any odds-up.
    #[inline(always)]
    pub(crate) fn may_raise<const N: usize>(&self, sizes: Lanes<N>) -> Lanes<N> {
        Lanes::splat(self.smallest_odds_up).at_most(sizes)
    }

    /// How each board would end the game, but for its odds-ups.
    pub(crate) fn endings<const N: usize>(&self, boards: &Batch<N>) -> [Ending<'static>; N] {
        let won = self.chests_won(boards);
        let empty = (0..self.crystal_count()).fold(Lanes::ALL, |empty, crystal| empty & boards.gone(crystal));
        std::array::from_fn(|lane| Ending { won: Chests(won[lane]), full_clear: empty.0[lane] != 0, odds_ups: &[] })
    }

    pub(crate) fn won(&self, board: &Board) -> Chests {
        Chests(self.chests_won(board)[0])
    }

    /// What these chests pay before any odds-up.
    pub(crate) fn chests_pay(&self, won: Chests) -> Payout {
        won.columns().map(|column| self.base_odds[column] * Multiple::ONE).sum()
    }

    pub(crate) fn full_clear_pays(&self) -> Payout {
        self.rules.full_clear * Multiple::ONE
    }

    /// What an odds-up adds to the chest in this column.
    pub(crate) fn raise(&self, value: Multiple, column: usize) -> Payout {
        match self.rules.odds_up_mode {
            OddsUpMode::TimesBase => value * self.base_odds[column],
            OddsUpMode::Flat => value * Multiple::ONE,
        }
    }

    /// The part of the payout that no pick changes.
    pub(crate) fn sure_payout(&self, ending: Ending<'_>) -> Payout {
        self.chests_pay(ending.won) + if ending.full_clear { self.full_clear_pays() } else { Payout::ZERO }
    }

    /// What an odds-up adds to the payout, for each chest that it may pick.
    pub(crate) fn gains(&self, odds_up: OddsUp, won: Chests) -> impl Iterator<Item = Payout> {
        odds_up
            .eligible
            .columns()
            .map(move |column| if won.has(column) { self.raise(odds_up.value, column) } else { Payout::ZERO })
    }

    /// The mean payout over the picks, in [`Ending::PARTS`] of a millionth.
    pub(crate) fn mean_payout(&self, ending: Ending<'_>) -> u128 {
        let mean_gain = |&odds_up: &OddsUp| {
            let parts = Ending::PARTS as u32 / odds_up.eligible.len();
            u128::from(self.gains(odds_up, ending.won).sum::<Payout>().0) * u128::from(parts)
        };
        u128::from(self.sure_payout(ending).0) * Ending::PARTS + ending.odds_ups.iter().map(mean_gain).sum::<u128>()
    }

    pub(crate) fn payout_range(&self, ending: Ending<'_>) -> PayoutRange {
        let gains = || ending.odds_ups.iter().map(|&odds_up| self.gains(odds_up, ending.won));
        let sure = self.sure_payout(ending);
        PayoutRange {
            min: (sure + gains().filter_map(Iterator::min).sum()).to_f64(),
            mean: self.mean_payout(ending) as f64 / (Ending::PARTS as f64 * 1e6),
            max: (sure + gains().filter_map(Iterator::max).sum()).to_f64(),
        }
    }

    /// A payout that no game exceeds: every chest, the full clear, and each colour parted into its best groups.
    pub(crate) fn payout_ceiling(&self) -> Payout {
        let best_raise = |size: usize| {
            let raises = self.odds_ups[size]
                .into_iter()
                .flat_map(|value| (0..self.width()).map(move |column| self.raise(value, column)));
            raises.max().unwrap_or_default()
        };
        let mut cells_by_colour = [0; 10];
        for crystal in &self.crystals.list {
            cells_by_colour[usize::from(crystal.colour)] += usize::from(crystal.size);
        }
        let mut best = vec![Payout::ZERO];
        for cells in 1..=cells_by_colour.into_iter().max().unwrap_or(0) {
            best.push((1..=cells).map(|size| best[cells - size] + best_raise(size)).max().unwrap_or_default());
        }
        self.chests_pay(self.chests()) + self.full_clear_pays() + cells_by_colour.iter().map(|&cells| best[cells]).sum()
    }
}
