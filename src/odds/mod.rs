//! Remembers and counts what `game` does: exactly, or by playing.

mod boards;
mod budget;
mod distribution;
mod explored;
mod histories;
mod interval;
mod landings;
mod means;
mod picks;
mod player;
mod random;
mod simulate;
mod solve;
mod subsets;
mod summary;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod vector;
mod wheel;

pub use interval::{Interval, student_95};
pub use means::Means;
pub use random::{below, generator};
pub use simulate::{Intervals, MAX_GAMES, Plan, Simulation};
pub use solve::{Position, Solution};
pub use summary::{Odds, Outcome, Sources};
