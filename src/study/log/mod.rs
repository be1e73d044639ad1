//! Recorded games, and the questions about them that need no fit of the rules.

#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod account;
#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod evening;
pub mod record;
pub mod repeats;
pub mod replayed;
pub mod wheel;
pub mod when;
