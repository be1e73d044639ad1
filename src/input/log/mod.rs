//! Recorded games, from CSV or a sheet.
//!
//! `roles` is the table of columns. `header`, `names` and `columns` find them in a log, `walk` goes
//! down its rows, and `games` or `draws` reads each row. `once` leaves out the repeats.

mod asides;
mod cards;
mod cells;
mod columns;
mod ditto;
mod draws;
mod games;
mod gathered;
mod header;
mod marks;
mod names;
mod once;
mod roles;
mod rows;
mod tracker;
mod usable;
mod walk;

pub use cards::{CardFiles, NoFiles};
pub use draws::{Draws, read_draws};
pub use games::{read_log, read_log_with_repeats, read_logged_cards};
pub use header::has_log_header;
pub use names::role_of;
pub use roles::Role;
pub use tracker::is_export;
