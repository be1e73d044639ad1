//! How a purse of medals fares over a session of games.

mod chances;
mod counted;
mod played;
mod purse;
mod sampled;
mod session;

pub use played::{CardWins, SessionCards};
pub use purse::Session;
pub use session::{Band, Bankroll, Gambles, MARGIN, MAX_SESSION};
