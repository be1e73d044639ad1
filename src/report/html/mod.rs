//! A report as one page that needs nothing from the network. maud escapes every string that goes
//! in.

pub mod board;
mod charts;
mod page;
mod player;
mod plot;

pub use page::{is_own, render, sections};
