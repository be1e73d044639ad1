//! Reading files, and saying why that failed.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path};

use crate::error::{Error, Result, error};
use crate::input::{Document, MAX_BYTES, MAX_LOG_BYTES, Source};

pub const STANDARD_INPUT: &str = "-";

pub fn failed(path: &Path, cause: &io::Error) -> Error {
    reason(cause, cfg!(windows)).within(&path.to_string_lossy())
}

fn reason(cause: &io::Error, on_windows: bool) -> Error {
    /// Windows' sharing and lock violations.
    const HELD_OPEN: [i32; 2] = [32, 33];
    match cause.kind() {
        _ if on_windows
            && cause
                .raw_os_error()
                .is_some_and(|code| HELD_OPEN.contains(&code)) =>
        {
            error!(
                File,
                "the file is open in another program, such as Excel; close it and try again",
                "Excel などのソフトで開かれています。閉じてからもう一度実行してください"
            )
        }
        ErrorKind::NotFound => error!(
            File,
            "no such file or folder", "ファイルまたはフォルダーが見つかりません"
        ),
        ErrorKind::PermissionDenied => {
            error!(
                File,
                "permission denied, or in use by another program",
                "アクセスできません（権限がないか、他のソフトで開かれています）"
            )
        }
        ErrorKind::IsADirectory => error!(
            File,
            "this is a folder, not a file", "ファイルではなくフォルダーです"
        ),
        ErrorKind::NotADirectory => {
            error!(
                File,
                "part of the path is a file, not a folder",
                "パスの途中がフォルダーではなくファイルです"
            )
        }
        ErrorKind::StorageFull => {
            error!(File, "the disk is full", "ディスクの空き容量がありません")
        }
        _ => error!(
            File,
            "cannot be read or written: {cause}", "読み書きできません: {cause}"
        ),
    }
}

/// At most `most` bytes of a file, or of standard input for `-`.
pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most.min(1024));
    let mut take = |from: &mut dyn Read| from.take(most as u64).read_to_end(&mut bytes);
    if path == STANDARD_INPUT {
        take(&mut io::stdin())?
    } else {
        take(&mut File::open(path)?)?
    };
    Ok(bytes)
}

/// It never reads far past the largest limit, so endless input ends too. `limit` is for text.
pub fn open(path: &Path, limit: usize) -> Result<Document> {
    let bytes = read(path, MAX_LOG_BYTES + 1).map_err(|cause| failed(path, &cause))?;
    Document::decode(&bytes, Some(&path.to_string_lossy()), limit)
}

pub fn open_text(path: &Path) -> Result<Source> {
    let (bytes, name) = (
        read(path, MAX_BYTES + 1).map_err(|cause| failed(path, &cause))?,
        path.to_string_lossy(),
    );
    Ok(Source::decode(&bytes, MAX_BYTES)
        .map_err(|error| error.within(&name))?
        .named(&name))
}

/// `book.xlsx#NAME` as a file and a sheet. A file with `#` in its own name wins.
pub fn sheet_of(path: &Path) -> (&Path, Option<&str>) {
    let parted = path
        .to_str()
        .filter(|text| text.contains(['#', '＃']) && !path.exists())
        .and_then(|text| {
            let mut marks = text.match_indices(['#', '＃']);
            let (end, mark) = marks.find(|&(end, _)| Path::new(&text[..end]).is_file())?;
            Some((Path::new(&text[..end]), Some(&text[end + mark.len()..])))
        });
    parted.unwrap_or((path, None))
}

/// Without its folders, which may name the user.
pub fn own_name(path: &Path) -> String {
    match path.components().next_back() {
        Some(Component::Normal(name)) => name.to_string_lossy().into_owned(),
        _ => ".".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_excel_holds_is_to_be_closed() {
        for code in [32, 33] {
            let held = io::Error::from_raw_os_error(code);
            assert!(reason(&held, true).to_string().contains("close it"));
            assert!(!reason(&held, false).to_string().contains("close it"));
        }
    }
}
