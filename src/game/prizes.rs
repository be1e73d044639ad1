//! What earns an odds-up, and the one definition of what a finished game pays.

use std::ops::Add;

use super::chests::Chests;
use super::grid::{MAX_CELLS, MAX_SIDE};
use super::money::{Multiple, Payout};
use super::readings::Reading;
use super::rules::{OddsUpMode, OddsUpTarget, Rules};
use super::sure::{Sure, SurePay, Won};
use crate::error::Result;

/// An odds-up whose chest is yet to be picked, evenly, from the eligible ones. A known pick has one
/// eligible chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OddsUp {
    pub value: Multiple,
    pub eligible: Chests,
    /// Of the group that earned it.
    pub size: u8,
}

/// All that the payout depends on, but for the picks.
#[derive(Clone, Copy, Debug)]
pub struct Ending<'a> {
    pub won: Chests,
    pub full_clear: bool,
    pub odds_ups: &'a [OddsUp],
}

impl Ending<'_> {
    /// The count of equally likely ways to pick.
    pub fn ways(self) -> f64 {
        self.odds_ups
            .iter()
            .map(|odds_up| f64::from(odds_up.eligible.len()))
            .product()
    }

    /// The chests after one more pick. One that is not won pays nothing, so its odds-ups are not
    /// kept.
    pub fn raise(self, raised: Raised, odds_up: OddsUp, column: usize) -> Raised {
        if self.won.has(column) {
            raised.and(odds_up.value, column)
        } else {
            raised
        }
    }
}

/// The sum of the odds-ups that picked each chest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Raised(pub [Multiple; MAX_SIDE]);

impl Raised {
    pub fn and(mut self, value: Multiple, column: usize) -> Raised {
        self.0[column].0 += value.0;
        self
    }
}

/// A chest's odds, with odds-ups that add up to `raised`.
#[inline]
pub fn chest_odds(
    mode: OddsUpMode,
    base_odds: Multiple,
    raised: Multiple,
    cap: Option<Payout>,
) -> Payout {
    let uncapped = Payout::from(base_odds) + gain(mode, base_odds, raised);
    cap.map_or(uncapped, |cap| uncapped.min(cap))
}

/// What odds-ups of this value add to a chest's odds.
#[inline]
fn gain(mode: OddsUpMode, base_odds: Multiple, value: Multiple) -> Payout {
    match mode {
        OddsUpMode::TimesBase => value * base_odds,
        OddsUpMode::Flat => value.into(),
    }
}

/// The rules' prizes, for a card of some width.
#[derive(Clone, Debug)]
pub struct Prizes {
    base_odds: Vec<Multiple>,
    full_clear: Multiple,
    /// By the size of a group.
    odds_ups: [Option<Multiple>; MAX_CELLS + 1],
    /// No smaller group earns an odds-up.
    pub smallest_odds_up: u8,
    mode: OddsUpMode,
    target: OddsUpTarget,
    cap: Option<Payout>,
}

impl Prizes {
    pub fn new(rules: &Rules, width: usize) -> Result<Prizes> {
        Ok(Prizes {
            base_odds: rules.base_odds(width)?,
            full_clear: rules.full_clear,
            odds_ups: std::array::from_fn(|size| rules.odds_up_for(size)),
            smallest_odds_up: rules
                .odds_up
                .keys()
                .next()
                .map_or(u8::MAX, |&size| size as u8),
            mode: rules.odds_up_mode,
            target: rules.odds_up_target,
            cap: rules.odds_cap.map(Payout::from),
        })
    }

    pub fn under(&self, reading: Reading) -> Prizes {
        Prizes {
            mode: reading.odds_up_mode,
            target: reading.odds_up_target,
            ..self.clone()
        }
    }

    pub fn base_odds(&self) -> &[Multiple] {
        &self.base_odds
    }

    pub fn chests(&self) -> Chests {
        Chests::all(self.base_odds.len())
    }

    /// The odds-up for a group that goes, given the chests won before its lotta.
    #[inline]
    pub fn odds_up(&self, size: u8, won: Chests) -> Option<OddsUp> {
        let value = self.odds_ups[usize::from(size)]?;
        let eligible = match self.target {
            OddsUpTarget::Unwon => self.chests().without(won),
            OddsUpTarget::Any => self.chests(),
        };
        (!eligible.is_empty()).then_some(OddsUp {
            value,
            eligible,
            size,
        })
    }

    /// Every prize that a game can win.
    pub fn all(&self) -> impl Iterator<Item = Sure> + use<> {
        self.chests().columns().map(Sure::Chest).chain(Sure::OTHERS)
    }

    /// The prizes that a game wins. They depend only on its last board.
    #[inline(always)]
    pub fn won(&self, ending: Ending<'_>) -> Won {
        Won::chests(ending.won).and(Sure::FullClear, ending.full_clear)
    }

    fn pays(&self, prize: Sure, raised: &Raised) -> Payout {
        match prize {
            Sure::Chest(column) => self.chest_pays(column, raised.0[column]),
            Sure::FullClear => self.full_clear.into(),
        }
    }

    /// What a game pays, once its odds-ups have picked their chests.
    pub fn payout(&self, ending: Ending<'_>, raised: &Raised) -> Payout {
        let won = self.won(ending).prizes();
        won.map(|prize| self.pays(prize, raised)).sum()
    }

    /// What a won chest pays, with odds-ups that add up to `raised`.
    pub fn chest_pays(&self, column: usize, raised: Multiple) -> Payout {
        chest_odds(self.mode, self.base_odds[column], raised, self.cap)
    }

    /// `weigh` multiplies what a prize pays by how often it is won.
    pub fn sure_pay<T: Default + Add<Output = T>>(
        &self,
        weigh: impl Fn(Sure, Payout) -> T,
    ) -> SurePay<T> {
        let paid = |prize| weigh(prize, self.pays(prize, &Raised::default()));
        self.all()
            .fold(SurePay::default(), |sum, prize| sum.and(prize, paid(prize)))
    }

    /// The prizes as they would be with no cap.
    pub fn uncapped(&self) -> Additive<'_> {
        Additive(self)
    }

    /// The shortcut for games in which odds-ups simply add up: all games, unless there is a cap.
    pub fn additive(&self) -> Option<Additive<'_>> {
        self.cap.is_none().then(|| self.uncapped())
    }

    /// The same shortcut for one ending, which has it if no picks take a won chest past the cap.
    pub fn additive_for(&self, ending: Ending<'_>) -> Option<Additive<'_>> {
        let stays_under = |cap: Payout| {
            let all = Multiple(ending.odds_ups.iter().map(|odds_up| odds_up.value.0).sum());
            let most = |column: usize| {
                Payout::from(self.base_odds[column]) + self.uncapped().gain(all, column)
            };
            ending.won.columns().all(|column| most(column) <= cap)
        };
        self.cap.is_none_or(stays_under).then(|| self.uncapped())
    }

    /// A payout that no game exceeds: every chest, the full clear, and each colour's cells parted
    /// into their best groups.
    pub fn ceiling(&self, cells_by_colour: &[usize]) -> Payout {
        let best_gain = |size: usize| {
            let value = self.odds_ups[size].unwrap_or_default();
            self.chests()
                .columns()
                .map(|column| self.uncapped().gain(value, column))
                .max()
                .unwrap_or_default()
        };
        let most_cells = cells_by_colour.iter().copied().max().unwrap_or(0);
        let by_size: Vec<Payout> = (0..=most_cells).map(best_gain).collect();
        // The most that so many cells of one colour can gain, however they are grouped.
        let mut best = vec![Payout::ZERO];
        for cells in 1..=most_cells {
            best.push(
                (1..=cells)
                    .map(|size| best[cells - size] + by_size[size])
                    .max()
                    .unwrap_or_default(),
            );
        }
        let SurePay {
            chests: base,
            full_clear,
        } = self.sure_pay(|_, pays| pays);
        let chests = base + cells_by_colour.iter().map(|&cells| best[cells]).sum();
        let capped = self.cap.map_or(chests, |cap| {
            chests.min(Payout(cap.0 * self.base_odds.len() as u64))
        });
        capped + full_clear
    }
}

/// Prizes under which each odds-up adds its own gain, whatever the others pick.
#[derive(Clone, Copy)]
pub struct Additive<'a>(&'a Prizes);

impl Additive<'_> {
    /// A multiple of every possible count of eligible chests, so that a mean over picks is a whole
    /// number of parts.
    pub const PARTS: u128 = 720_720;
    pub const PARTS_OF_BET: f64 = Self::PARTS as f64 * Payout::BET.0 as f64;

    /// What odds-ups of this value add to the chest in a column.
    #[inline]
    pub fn gain(self, value: Multiple, column: usize) -> Payout {
        gain(self.0.mode, self.0.base_odds[column], value)
    }

    /// What an odds-up adds to the payout, for each chest that it may pick.
    pub fn gains(self, odds_up: OddsUp, won: Chests) -> impl Iterator<Item = Payout> {
        let gain = move |column| {
            if won.has(column) {
                self.gain(odds_up.value, column)
            } else {
                Payout::ZERO
            }
        };
        odds_up.eligible.columns().map(gain)
    }

    /// The part of the payout that no pick changes.
    pub fn sure(self, ending: Ending<'_>) -> Payout {
        self.0.payout(ending, &Raised::default())
    }

    /// An odds-up's mean gain, in [`Self::PARTS`] of a millionth.
    pub fn mean_gain(self, odds_up: OddsUp, won: Chests) -> u128 {
        let parts_each = Self::PARTS as u32 / odds_up.eligible.len();
        u128::from(self.gains(odds_up, won).sum::<Payout>().0) * u128::from(parts_each)
    }

    /// The mean payout over the picks, in [`Self::PARTS`] of a millionth.
    pub fn mean(self, ending: Ending<'_>) -> u128 {
        let gains: u128 = ending
            .odds_ups
            .iter()
            .map(|&odds_up| self.mean_gain(odds_up, ending.won))
            .sum();
        u128::from(self.sure(ending).0) * Self::PARTS + gains
    }
}
