//! Many cards: our dealer, its model of the machine, and the loop that works on them.

pub mod deal;
pub mod deck;
#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod model;
pub mod wins;
