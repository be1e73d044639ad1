//! Recorded games, from any table.
//!
//! `roles` is the table of columns. `header`, `names` and `columns` find them in a log, `pass`
//! makes a record of each row that `sorting` takes for a game, `once` leaves out the repeats, and `purpose` takes the records that
//! a command can use.

mod cards;
mod cells;
mod columns;
mod ditto;
mod faults;
mod file;
mod header;
mod left_out;
mod marks;
mod money;
mod names;
mod once;
mod pass;
mod purpose;
mod reader;
mod roles;
mod rows;
mod shape;
mod sorting;
mod sums;
#[cfg(test)]
mod tests;
mod tracker;

pub use cards::{CardFiles, NoFiles};
pub use file::LogFile;
pub use header::has_log_header;
pub use names::role_of;
pub use purpose::Purpose;
pub use roles::Role;
pub use tracker::is_export;
