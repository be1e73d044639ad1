//! Exact odds: docs/exact.md explains the method.

mod count;
mod distribution;
mod means;
mod position;
mod solution;
mod stats;
#[cfg(test)]
mod tests;
mod weighted;
mod worth;

pub use means::{Means, means, means_of_each};
pub use position::Position;
pub use solution::{Solution, solve};
pub use stats::{LottaStats, OddsUpStats, Stats, stats};
