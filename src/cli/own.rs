//! Tells the product's own output from a user's files.

use std::path::Path;

use super::files::read;
use crate::input::{MAX_LOG_BYTES, read_rules};
use crate::report::{PRODUCT, csv, html, json, xlsx};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Html,
    Csv,
    Xlsx,
    Svg,
    Rules,
    /// Never recognised, since a dealt card may have been edited into the user's own.
    Card,
    /// What `solve --json` prints, sent to a file.
    Json,
}

/// What kind of output a file is, if it is one.
pub fn kind_of(path: &Path) -> Option<Kind> {
    /// Holds a whole rules file, and any other's mark.
    const OPENING: usize = 8 << 10;
    let bytes = read(path, OPENING).ok()?;
    let opening = String::from_utf8_lossy(&bytes);
    if opening.starts_with("PK") {
        xlsx::is_own(&read(path, 16 * MAX_LOG_BYTES).ok()?).then_some(Kind::Xlsx)
    } else if html::is_own(&opening) {
        Some(Kind::Html)
    } else if opening.starts_with("<svg")
        && opening.contains(&format!("data-generator=\"{PRODUCT}\""))
    {
        Some(Kind::Svg)
    } else if opening.starts_with("{\"card\":") && opening.contains("\"full_clear_draws\":") {
        Some(Kind::Json)
    } else if opening.starts_with('{') {
        // Any edit but to a value makes it the user's.
        read_rules(&opening)
            .is_ok_and(|rules| json::rules_file(&rules) == opening)
            .then_some(Kind::Rules)
    } else {
        csv::is_own(opening.lines().next()?).then_some(Kind::Csv)
    }
}
