//! Tells the product's own output from a user's files.

use std::path::Path;

use super::{ZIP_SIGNATURE, read};
use crate::input::{MAX_LOG_BYTES, read_rules};
use crate::report::{PRODUCT, csv, html, json, xlsx};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputKind {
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

/// What kind of output a file looks like, if any. The user may have edited it, so this only keeps
/// it from being taken for a card.
pub fn kind_of(path: &Path) -> Option<OutputKind> {
    /// Enough to hold a whole rules file, and the mark of any other kind.
    const OPENING_BYTES: usize = 8 * 1024;
    /// The workbooks that we write can be larger than any that we read.
    const WORKBOOK_BYTES: usize = 16 * MAX_LOG_BYTES;

    let bytes = read(path, OPENING_BYTES).ok()?;
    let opening = String::from_utf8_lossy(&bytes);
    if opening.starts_with(ZIP_SIGNATURE) {
        let workbook = read(path, WORKBOOK_BYTES).ok()?;
        xlsx::is_own(&workbook).then_some(OutputKind::Xlsx)
    } else if html::is_own(&opening) {
        Some(OutputKind::Html)
    } else if is_own_svg(&opening) {
        Some(OutputKind::Svg)
    } else if is_own_solution(&opening) {
        Some(OutputKind::Json)
    } else if opening.starts_with('{') {
        is_own_rules(&opening).then_some(OutputKind::Rules)
    } else {
        let header = opening.lines().next()?;
        csv::is_own(header).then_some(OutputKind::Csv)
    }
}

fn is_own_svg(opening: &str) -> bool {
    opening.starts_with("<svg") && opening.contains(&format!("data-generator=\"{PRODUCT}\""))
}

fn is_own_solution(opening: &str) -> bool {
    opening.starts_with("{\"card\":") && opening.contains("\"full_clear_draws\":")
}

/// Whether a rules file is laid out just as we write one. Any edit, except to a value, makes it the
/// user's.
fn is_own_rules(text: &str) -> bool {
    read_rules(text).is_ok_and(|rules| json::rules_file(&rules) == text)
}
