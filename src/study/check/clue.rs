//! What one recorded game says about the prizes.
//!
//! The prizes do not change how a game goes, so it is played once, and then priced again and again.
//! No win and no chest's odds fall as a prize rises. So for one way of picking, the values of a
//! prize that fit the record form one range.

use std::cmp::Ordering;

use super::amounts::{Amounts, Prize};
use super::likelihood::picks_as_recorded;
use super::log::Testable;
use super::values::{ALL_VALUES, ValueSet, first_value};
use crate::error::Result;
use crate::game::{
    Chests, Ending, Game, Multiple, OddsUp, OddsUpMode, Payout, Sure, Won, chest_odds,
};

/// An odds-up and the chest that it picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Raise {
    column: usize,
    /// The entry of the table that it looks up.
    entry: usize,
    /// The cells by which its group is past the table's end.
    cells_beyond: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clue {
    width: usize,
    won: Chests,
    /// The chests whose odds the record bears on.
    seen: Chests,
    /// The prizes besides the chests that are part of a recorded win.
    others: Won,
    /// Each way to pick that the record allows, with its raises of the chests that are seen.
    ways: Vec<Vec<Raise>>,
    stake: Option<(u64, u64)>,
    shown: Option<Vec<Multiple>>,
}

impl Clue {
    /// None if no prizes could explain the game.
    pub fn of(game: &Game, ending: Ending<'_>, logged: &Testable) -> Result<Option<Clue>> {
        let stake = logged.stake();
        let won = game.prizes.won(ending);
        let is_paid_for_nothing = won == Won::default() && stake.is_some_and(|(_, win)| win > 0);
        if logged.contradicts(ending.won) || is_paid_for_nothing {
            return Ok(None);
        }
        let seen = if logged.chest_odds.is_some() {
            game.prizes.chests()
        } else if stake.is_some() {
            ending.won
        } else {
            Chests::default()
        };
        let raise = |raises: &Vec<Raise>, odds_up: OddsUp, column: usize| {
            let mut raises = raises.clone();
            let size = usize::from(odds_up.size);
            if seen.has(column)
                && let Some(entry) = game.rules.odds_up_entry(size)
            {
                raises.push(Raise {
                    column,
                    entry,
                    cells_beyond: (size - entry) as u32,
                });
                raises.sort_unstable();
            }
            raises
        };
        let picks = picks_as_recorded(ending, logged, raise)?;
        let ways: Vec<Vec<Raise>> = picks.into_iter().map(|(raises, _)| raises).collect();
        Ok((!ways.is_empty()).then(|| Clue {
            width: game.width(),
            won: ending.won,
            seen,
            others: stake.map_or(Won::default(), |_| won.without(Won::chests(ending.won))),
            ways,
            stake,
            shown: logged.chest_odds.clone(),
        }))
    }

    /// Whether some value of the prize might decide if the game fits.
    pub fn involves(&self, prize: Prize) -> bool {
        let mut raises = self.ways.iter().flatten();
        match prize {
            Prize::BaseOdds { width, column } => width == self.width && self.seen.has(column),
            Prize::SharedOdds { chests, .. } => chests.0 & self.seen.0 != 0,
            Prize::OddsUp(size) => raises.any(|raise| raise.entry == size),
            Prize::OddsUpStep => raises.any(|raise| raise.cells_beyond > 0),
            Prize::FullClear => self.others.has(Sure::FullClear),
            Prize::Cap => raises.next().is_some(),
        }
    }

    /// The odds that were recorded for the chest whose base odds the prize is.
    pub fn shown(&self, prize: Prize) -> Option<Multiple> {
        match prize {
            Prize::BaseOdds { column, .. } => self.shown.as_ref()?.get(column).copied(),
            _ => None,
        }
    }

    /// The chests won and the payout, if their base odds are all that it can be made of.
    pub fn sum_of_base_odds(&self) -> Option<(Chests, f64)> {
        let (bet, win) = self.stake?;
        let is_plain = self.others == Won::default() && self.ways.iter().all(Vec::is_empty);
        is_plain.then_some((self.won, win as f64 / bet as f64))
    }

    pub fn fits(&self, mode: OddsUpMode, amounts: &Amounts) -> bool {
        let fits = |way: &Vec<Raise>| {
            let way = Way {
                clue: self,
                raises: way,
                mode,
            };
            let priced = way.price(Priced::default(), self.seen, |prize| amounts[prize]);
            way.compare(priced, |prize| amounts[prize]) == Comparison::default()
        };
        self.ways.iter().any(fits)
    }

    /// The values of a prize with which the game fits, if the others have these amounts.
    pub fn values(&self, prize: Prize, mode: OddsUpMode, amounts: &Amounts) -> ValueSet {
        self.values_within(prize, mode, amounts, amounts)
    }

    /// The values of a prize that the game does not rule out, if the others lie between two ends.
    pub fn values_within(
        &self,
        prize: Prize,
        mode: OddsUpMode,
        lowest: &Amounts,
        highest: &Amounts,
    ) -> ValueSet {
        let range = |raises: &Vec<Raise>| {
            let way = Way {
                clue: self,
                raises,
                mode,
            };
            let (low, high) = (way.varying(prize, lowest), way.varying(prize, highest));
            let enough = first_value(ALL_VALUES.start, lowest[prize], |value| {
                !high(value).falls_short
            });
            enough..first_value(enough, highest[prize], |value| low(value).goes_over)
        };
        self.ways.iter().map(range).collect()
    }
}

/// One way of picking.
#[derive(Clone, Copy)]
struct Way<'a> {
    clue: &'a Clue,
    raises: &'a [Raise],
    mode: OddsUpMode,
}

/// What some of the chests pay, and how their odds differ from those shown.
#[derive(Clone, Copy, Default)]
struct Priced {
    payout: Payout,
    comparison: Comparison,
}

impl Way<'_> {
    /// The comparison for each value of one prize. The chests that it cannot move are priced once.
    fn varying(self, prize: Prize, amounts: &Amounts) -> impl Fn(Multiple) -> Comparison {
        let moved: Chests = match prize {
            Prize::BaseOdds { column, .. } => Chests(Chests::only(column).0 & self.clue.seen.0),
            Prize::SharedOdds { chests, .. } => Chests(chests.0 & self.clue.seen.0),
            Prize::FullClear => Chests::default(),
            Prize::OddsUp(_) | Prize::OddsUpStep | Prize::Cap => {
                self.raises.iter().map(|raise| raise.column).collect()
            }
        };
        let others = self.clue.seen.without(moved);
        let fixed = self.price(Priced::default(), others, |prize| amounts[prize]);
        move |value| {
            let amount = |each| {
                if prize.covers(each) {
                    value
                } else {
                    amounts[each]
                }
            };
            self.compare(self.price(fixed, moved, amount), amount)
        }
    }

    #[inline(always)]
    fn price(
        self,
        mut priced: Priced,
        chests: Chests,
        amount: impl Fn(Prize) -> Multiple,
    ) -> Priced {
        for column in chests.columns() {
            let odds = self.odds(column, &amount);
            if let Some(shown) = &self.clue.shown {
                priced
                    .comparison
                    .add(odds.compare_with_shown(shown[column]));
            }
            if self.clue.won.has(column) {
                priced.payout = priced.payout + odds;
            }
        }
        priced
    }

    /// Adds the prizes that are no chest's to all the chests, and compares the win with the record.
    #[inline(always)]
    fn compare(self, mut chests: Priced, amount: impl Fn(Prize) -> Multiple) -> Comparison {
        let pays = |prize| match prize {
            Sure::Chest(column) => self.odds(column, &amount),
            Sure::FullClear => amount(Prize::FullClear).into(),
        };
        if let Some((bet, win)) = self.clue.stake {
            let payout = chests.payout + self.clue.others.prizes().map(pays).sum();
            chests.comparison.add(payout.medals(bet).cmp(&win));
        }
        chests.comparison
    }

    #[inline(always)]
    fn odds(self, column: usize, amount: impl Fn(Prize) -> Multiple) -> Payout {
        let width = self.clue.width;
        let base_odds = amount(Prize::BaseOdds { width, column });
        let mut raised = Multiple(0);
        for raise in self.raises.iter().filter(|raise| raise.column == column) {
            raised.0 += amount(Prize::OddsUp(raise.entry)).0;
            raised.0 += amount(Prize::OddsUpStep).0 * raise.cells_beyond;
        }
        // No rules have a cap below a chest's base odds, so such a cap must explain nothing more.
        let cap = amount(Prize::Cap).max(base_odds);
        let cap = Prize::Cap.value(cap).map(Payout::from);
        chest_odds(self.mode, base_odds, raised, cap)
    }
}

/// How the figures of a way of picking differ from the recorded ones.
#[derive(Clone, Copy, Default, PartialEq)]
struct Comparison {
    falls_short: bool,
    goes_over: bool,
}

impl Comparison {
    fn add(&mut self, figure: Ordering) {
        self.falls_short |= figure.is_lt();
        self.goes_over |= figure.is_gt();
    }
}
