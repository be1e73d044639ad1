//! Exact odds over many cards, dealt or given.

mod figures;
mod likeness;
mod mix;
pub mod summary;
mod surveyor;
#[cfg(test)]
mod tests;
mod totals;

pub use figures::{Extreme, Rank, SurveyFigures};
pub use likeness::{DealerComparison, Likeness};
pub use mix::Mix;
pub use surveyor::Surveyor;
pub use totals::Findings;

/// The figures of every card are kept, at about 24 bytes each.
pub const MAX_CARDS: u64 = 10_000_000;
