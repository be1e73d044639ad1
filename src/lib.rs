//! Exact odds, simulation and replays for cards of Magical Mine, a game in the medal machine Anima Lotta 8.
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

mod api;
mod cli;
mod error;
mod game;
mod input;
mod lang;
mod odds;
mod report;
mod study;

pub use cli::run;
pub use error::{Error, Note};
pub use game::{Card, Fall, Game, Grid, Lotta, PayoutRange, Picture, Replay, Rules};
pub use odds::{Interval, Intervals, Odds, Outcome, Simulation, Solution, Sources};
