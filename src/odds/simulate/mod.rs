//! Odds by playing random games: docs/estimates.md explains the method. It uses none of the
//! solver's chances.

mod balls;
mod direct;
mod lookup;
mod midgame;
mod picks;
mod plan;
mod pockets;
mod results;
mod simulation;
mod streams;
#[cfg(test)]
mod tests;
mod uneven;
mod worker;

pub use midgame::estimate_means;
pub use plan::{MAX_GAMES, Plan};
pub use simulation::{Estimate, Intervals, Simulation};
