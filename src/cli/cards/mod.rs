//! From the arguments that name cards to the work on each.
//!
//! `named` says what an argument stands for, with `search` and `wildcard`. `file` opens one card,
//! `whole_file` all that a file holds, and `stream` a list as it arrives. `batch` works through
//! them.

pub mod batch;
pub mod beside_log;
pub mod file;
pub mod in_order;
pub mod named;
pub mod opened;
pub mod search;
pub mod stream;
pub mod whole_file;
pub mod wildcard;
