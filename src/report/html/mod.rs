//! A report as one page that needs nothing from the network. maud escapes every string that goes
//! in.

pub mod board;
pub mod charts;
mod page;
mod player;
pub mod plot;

pub use page::{is_own, render, sections};
