//! Questions that take many games, cards or rules to answer.

mod bankroll;
mod check;
mod generate;
mod live;
mod lottery;
mod purse;
mod survey;
mod what_if;

pub use bankroll::{Band, Bankroll, MARGIN, MAX_BET, MAX_MEDALS, MAX_SESSION, PERCENTILES, Session};
pub use check::{Check, Miss, Reading, Record, Returns};
pub use generate::{Dealer, POSSIBLE_CRYSTALS, REAL_CRYSTALS};
pub use live::{Live, Next};
pub use survey::{MAX_CARDS, Survey};
pub use what_if::{WhatIf, what_if};

/// Told of work as it is finished, and of the total.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);
