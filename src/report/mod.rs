//! Finished results as text, JSON, CSV and HTML, in English and Japanese.
//!
//! Each command words its result once, as a [`Report`]. `text` and `html` only lay that out.

pub mod bankroll;
mod blocks;
pub mod card;
pub mod chain;
pub mod check;
pub mod csv;
mod format;
mod frames;
pub mod html;
pub mod json;
mod odds;
pub mod replay;
pub mod rules;
pub mod simulation;
pub mod solution;
pub mod survey;
pub mod text;

pub use blocks::Report;
