//! Recorded games, from any table.
//!
//! `file` is the way in. `header`, `names` and `columns` find the columns of `roles`, and `pass` makes
//! a record of each row that `sorting` takes for a game. `totals`, `nets` and `copies` then hold the
//! sheet's own arithmetic against ours, `purpose` keeps the records that a command can use, and
//! `once` leaves out the repeats.

mod cards;
mod cells;
mod columns;
mod copies;
mod ditto;
mod examples;
mod faults;
mod file;
mod found;
#[cfg(all(test, feature = "cli"))]
mod habit_tests;
mod header;
mod left_out;
mod marks;
mod money;
mod names;
mod nets;
mod once;
mod pass;
mod purpose;
mod reader;
mod roles;
mod rows;
mod shape;
mod sorting;
#[cfg(test)]
mod tests;
mod totals;
mod tracker;

pub use cards::{CardFiles, NoFiles};
pub use file::LogFile;
pub use header::has_log_header;
pub use names::role_of;
pub use purpose::Purpose;
pub use roles::Role;
pub use tracker::is_export;
