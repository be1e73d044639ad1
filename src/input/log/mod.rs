//! Recorded games, from CSV or a sheet.

mod cards;
mod columns;
mod games;
mod header;
mod rows;
mod tracker;

pub use cards::{CardFiles, NoFiles};
pub use games::{read_draws, read_log};
pub use header::has_log_header;
