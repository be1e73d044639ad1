//! Recorded games, from any table.
//!
//! `roles` is the table of columns. `header`, `names` and `columns` find them in a log, `reader`
//! makes a record of each row, `once` leaves out the repeats, and `purpose` takes the records that
//! a command can use.

mod asides;
mod cards;
mod cells;
mod columns;
mod ditto;
mod faults;
mod header;
mod left_out;
mod marks;
mod names;
mod once;
mod purpose;
mod reader;
mod roles;
mod rows;
mod tracker;

pub use cards::{CardFiles, NoFiles};
pub use header::has_log_header;
pub use names::role_of;
pub use purpose::{LogFile, Purpose};
pub use roles::Role;
pub use tracker::is_export;
