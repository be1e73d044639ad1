//! A report for a terminal of 80 columns.
//!
//! Styles are always written, and stripped on the way out where colour is off, so nothing may rest
//! on them alone. Lines and bars are ASCII, since box and block characters are one or two columns
//! wide by terminal.

mod board;
mod canvas;
mod lines;
mod page;
mod table;

pub use lines::wrap;
pub use page::render;
