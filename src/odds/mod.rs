//! Counts what `game` does: exactly, or by playing.

mod alias;
mod bins;
mod boards;
mod budget;
pub(crate) mod cpu;
mod exact;
mod interval;
mod mixture;
mod random;
mod simulate;
mod skewed;
mod summary;
mod tally;

pub use alias::Alias;
pub use exact::{
    Causes, CrystalWorth, LottaStats, Means, MergeWorth, OddsUpStats, Position, Solution, Stats,
    Terms, causes, means, means_of_each, solve, solve_with_terms, stats,
};
pub use interval::Interval;
pub use mixture::{Mixer, Mixture};
pub use random::{below, generator};
pub use simulate::{Estimate, Intervals, MAX_GAMES, Plan, Simulation, estimate_means};
pub use skewed::{Sample, cards_needed, gamma_range};
pub use summary::{Odds, Outcome, Sources};
