//! Finds card files in folders and by wildcards.

use std::io;
use std::path::{Path, PathBuf};

use super::wildcard;
use crate::cli::files::output::standard_stream;
use crate::cli::files::own;
use crate::cli::files::{failed, has_extension, own_name};
use crate::error::{Error, Noted, Result, error, note};
use crate::lang::Safe;

const EXTENSIONS: [&str; 9] = [
    "txt", "csv", "tsv", "json", "m", "wl", "card", "xlsx", "xlsm",
];

/// HEIC is among them, so that it is refused by name.
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "jfif", "webp", "heic"];

pub fn has_card_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_extension(path, known))
}

/// The files and folders that a wildcard matches. There is at least one.
pub fn matching(pattern: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = wildcard::expand(pattern)?;
    paths.retain(|path| !is_never_a_card(path));
    if paths.is_empty() {
        let error = error!(File, "no file matches", "当てはまるファイルがありません");
        return Err(error.within(&pattern.to_string_lossy()));
    }
    Ok(paths)
}

/// The card files directly in a folder, by name. Subfolders are not searched. Pictures count only
/// where no card is written, since a snapshot beside its card is not one more.
pub fn cards_in(folder: &Path) -> Result<Noted<Vec<PathBuf>>> {
    let mut notes = Vec::new();
    let mut cards = Vec::new();
    let mut pictures = Vec::new();
    for path in sorted_entries(folder).map_err(|cause| failed(folder, &cause))? {
        // An entry that cannot be examined is kept, so that opening it says what is wrong.
        let is_no_file = path.metadata().is_ok_and(|entry| !entry.is_file());
        if is_no_file || is_never_a_card(&path) {
            continue;
        }
        if path.extension().is_none() || has_card_extension(&path) {
            cards.push(path);
        } else if PICTURES.iter().any(|known| has_extension(&path, known)) {
            pictures.push(path);
        } else {
            let note = note!(
                PassedOver,
                "passed over: not a card file ({extensions})",
                "カードのファイル（{extensions}）ではないので読み飛ばしました",
                extensions = EXTENSIONS.join(", ")
            );
            notes.push(note.within(&path.to_string_lossy()));
        }
    }
    if cards.is_empty() {
        cards = pictures;
    } else if let Some(first) = pictures.first() {
        let note = note!(
            PassedOver,
            "pictures beside written cards are passed over ({count}); to read them, name them, \
             as in \"{pattern}\"",
            "カードのファイルと同じフォルダーにある画像（{count}枚）は読み飛ばしました。読むには \"{pattern}\" のように指定してください",
            count = pictures.len(),
            pattern = Safe(
                &folder
                    .join("*")
                    .with_extension(first.extension().unwrap_or_default())
                    .to_string_lossy()
            )
            .to_string()
        );
        notes.push(note.within(&folder.to_string_lossy()));
    }
    Ok((cards, notes))
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        paths.push(entry?.path());
    }
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

/// Hidden files, Excel's lock files, and what this product wrote or is about to print into.
fn is_never_a_card(path: &Path) -> bool {
    let is_hidden_or_lock = own_name(path).starts_with(['.', '~']);
    is_hidden_or_lock || own::kind_of(path).is_some() || awaits_our_output(path)
}

/// As after `solve . > ranking.txt`, for which the shell has made an empty file.
fn awaits_our_output(path: &Path) -> bool {
    let is_empty = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() == 0);
    is_empty && standard_stream(path).is_some()
}

pub fn no_cards() -> Error {
    error!(
        NoGrid,
        "no card files are here ({known}), and no pictures",
        "カードのファイル（{known}）も画像もありません",
        known = EXTENSIONS.join(", ")
    )
}
