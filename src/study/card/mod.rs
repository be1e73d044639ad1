//! Questions about one card.

pub mod labelled;
pub mod live;
pub mod outlook;
pub mod solve;
pub mod what_if;
pub mod why;
