//! Finished results as text, JSON, CSV, workbooks, pictures and pages, in English and Japanese.
//!
//! Each of the `topics` words its result once, as the `blocks` of a [`Report`], with the `parts`
//! that several share. The other modules only lay that out.

mod blocks;
pub mod csv;
mod drawing;
pub mod format;
pub mod html;
pub mod json;
pub mod parts;
mod rough;
#[cfg(feature = "cli")]
pub mod svg;
#[cfg(feature = "cli")]
pub mod text;
pub mod topics;
#[cfg(feature = "cli")]
pub mod xlsx;

pub use blocks::{Length, Report};
pub use drawing::{BoardState, Drawing};

/// What marks a file as this product's own output.
pub const PRODUCT: &str = "magical-mine";
