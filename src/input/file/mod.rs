//! What a file is, and the cards and the log in it.

pub mod contents;
pub mod document;
pub mod foreign;
