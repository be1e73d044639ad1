//! Recorded games, from CSV or a sheet.
//!
//! `roles` is the table of columns. `header`, `names` and `columns` find them in a log, `walk` goes
//! down its rows, and `games` or `draws` reads each row. `uses` takes the rows that a command
//! can use, and `once` leaves out the repeats.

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
mod seen;
mod tracker;
mod usable;
mod uses;
mod walk;

pub use cards::{CardFiles, NoFiles};
pub use draws::{Draws, read_draws};
pub use header::has_log_header;
pub use names::role_of;
pub use roles::Role;
pub use seen::SeenGame;
pub use tracker::is_export;
pub use uses::{read_every_sheet, read_log, read_log_named, read_logged_cards, read_seen};
