//! Exact odds: docs/exact.md explains the method.

mod backwards;
mod count;
mod distribution;
mod examples;
mod last_balls;
mod means;
mod position;
mod reached;
mod solution;
mod stats;
mod sums;
mod terms;
#[cfg(test)]
mod tests;
mod weighted;
mod why;
#[cfg(test)]
mod why_tests;

pub use means::{Means, means, means_of_each};
pub use position::Position;
pub use solution::{Solution, solve, solve_with_terms};
pub use stats::{LottaStats, OddsUpStats, Stats, stats};
pub use terms::Terms;
pub use why::{Causes, CrystalWorth, MergeWorth, causes};
