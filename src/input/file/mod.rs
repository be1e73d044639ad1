//! What a file is, and the cards and the log in it.
//!
//! `foreign` refuses other formats by their first bytes, `document` decodes text or a workbook, and
//! `contents` tells a card from a list or a log.

pub mod contents;
pub mod document;
pub mod foreign;
