//! Recorded games, from any table.
//!
//! `file` is the way in. `header` finds the columns, and `pass` makes a record of each `row` that is
//! a game. `sums` then holds the sheet's own arithmetic against ours, `purpose` keeps the records
//! that a command can use, and `once` leaves out the repeats.

mod cards;
mod examples;
mod faults;
mod file;
mod found;
#[cfg(all(test, feature = "cli"))]
mod habit_tests;
mod header;
mod left_out;
mod once;
mod pass;
mod purpose;
mod reader;
mod row;
mod sums;
#[cfg(test)]
mod tests;
mod tracker;

pub use cards::{CardFiles, NoFiles};
pub use file::LogFile;
pub use header::has_log_header;
pub use header::names::{is_money_heading, role_of};
pub use header::roles::Role;
pub use purpose::Purpose;
pub use tracker::is_export;
