//! The card files that a list of paths stands for.

use std::path::{Path, PathBuf};

use super::io_reason;
use crate::error::{Error, Note, Result, error, note};

const EXTENSIONS: [&str; 7] = ["txt", "csv", "tsv", "json", "m", "wl", "card"];

/// Each file as given, and for each folder the cards directly in it, by name. Subfolders are not searched.
pub fn card_files(paths: &[PathBuf], notes: &mut Vec<Note>) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(cards_in(path, notes).map_err(|error| error.within(&path.to_string_lossy()))?);
        } else {
            files.push(path.clone());
        }
    }
    if files.iter().filter(|file| file.as_os_str() == "-").count() > 1 {
        return Err(error!(
            "standard input (-) is given twice; it holds one card",
            "標準入力（-）が2回指定されています。読めるカードは1枚です"
        ));
    }
    Ok(files)
}

fn cards_in(folder: &Path, notes: &mut Vec<Note>) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Error::new(io_reason(&error)))?;
    paths.sort();
    let extensions = EXTENSIONS.join(", ");
    // Hidden files and Excel's lock files are nobody's cards.
    paths.retain(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~'])));
    paths.retain(|path| {
        let is_card = !path.is_dir()
            && path.extension().is_none_or(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)));
        if !is_card && !path.is_dir() {
            let note = note!(
                "passed over: not a card file ({extensions})",
                "カードのファイル（{extensions}）ではないので読み飛ばしました"
            );
            notes.push(note.within(&path.to_string_lossy()));
        }
        is_card
    });
    if paths.is_empty() {
        return Err(error!(
            "the folder holds no card files ({extensions})",
            "フォルダーにカードのファイル（{extensions}）がありません"
        ));
    }
    Ok(paths)
}
