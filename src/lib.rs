//! Exact odds, simulation and replays for cards of Magical Mine, a game in the medal machine Anima
//! Lotta 8.
//!
//! It is unofficial, and some of the default [`Rules`] are assumed.
//!
//! ```
//! use magical_mine::{Card, Game, Rules};
//!
//! let game = Game::new(&Card::sample(), &Rules::default())?;
//!
//! let exact = game.solve()?;
//! assert_eq!(exact.payout_rate_exact, "791508835489/545113800000");
//!
//! let estimate = game.simulate(100_000, 1)?;
//! assert!((estimate.odds.payout_rate - exact.odds.payout_rate).abs() < 0.05);
//!
//! let replay = game.replay("13,14,1/5,9/2/7/20", &[])?;
//! assert_eq!(replay.chests_won, [1, 4]);
//! # Ok::<(), magical_mine::Error>(())
//! ```
//!
//! [`Pack`] deals cards, [`Survey`] says what the game pays from many of them, and [`Check`] tests
//! the rules against recorded games.
//!
//! The command is behind the default feature `cli`. Without it the library opens no file, and
//! builds for the browser.

// Most studies and reports are reached only through the command or the phone page.
#![cfg_attr(
    not(all(feature = "cli", feature = "phone")),
    allow(dead_code, unused_imports)
)]

mod api;
#[cfg(test)]
mod arbitrary;
#[cfg(feature = "cli")]
mod cli;
mod error;
mod game;
mod input;
mod lang;
mod odds;
#[cfg(any(test, feature = "phone"))]
#[doc(hidden)]
pub mod phone;
#[cfg(any(test, feature = "cli", feature = "phone"))]
mod report;
mod study;

pub use api::{Check, Pack, Survey};
#[cfg(feature = "cli")]
pub use cli::run;
pub use error::{Address, At, Error, ErrorKind, Note};
pub use game::{
    Card, Draw, Fall, Falling, Game, Grid, Lotta, OddsUpMode, OddsUpTarget, PayoutRange, Picture,
    Replay, Rules,
};
pub use lang::Lang;
pub use odds::{
    Interval, Intervals, LottaStats, Means, Odds, OddsUpStats, Outcome, Simulation, Solution,
    Sources, Stats,
};
pub use study::{Live, Next, WhatIf};
