//! Holds the sheet's own arithmetic against ours.

pub mod copies;
pub mod nets;
pub mod totals;
