//! Reading files, and saying why that failed.

pub mod extension;
pub mod output;
pub mod own;
pub mod seal;

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Component, Path};

use crate::error::{Error, Result, error};
use crate::input::{Document, MAX_BYTES, MAX_LOG_BYTES, Source};

pub const STANDARD_INPUT: &str = "-";
/// How a workbook starts.
pub const ZIP_SIGNATURE: &str = "PK";

pub fn failed(path: &Path, cause: &io::Error) -> Error {
    reason(cause, cfg!(windows)).within(&path.to_string_lossy())
}

fn reason(cause: &io::Error, on_windows: bool) -> Error {
    /// Windows' sharing and lock violations.
    const HELD_OPEN: [i32; 2] = [32, 33];
    let is_held_open = cause
        .raw_os_error()
        .is_some_and(|code| HELD_OPEN.contains(&code));
    if on_windows && is_held_open {
        return error!(
            File,
            "the file is open in another program, such as Excel; close it and try again",
            "Excel などのソフトで開かれています。閉じてからもう一度実行してください"
        );
    }
    match cause.kind() {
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

pub type Input = Box<dyn BufRead + Send>;

/// A file, or standard input for `-`.
pub fn input(path: &Path) -> io::Result<Input> {
    Ok(if path == STANDARD_INPUT {
        Box::new(BufReader::new(io::stdin()))
    } else {
        Box::new(BufReader::new(File::open(path)?))
    })
}

/// At most `most` bytes of a file, or of standard input for `-`.
pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    read_at_most(input(path)?, most)
}

pub fn read_at_most(input: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens text of at most `limit` bytes, or a workbook.
pub fn open(path: &Path, limit: usize) -> Result<Document> {
    let input = input(path).map_err(|cause| failed(path, &cause))?;
    let bytes = read_document(path, input)?;
    Document::decode(&bytes, Some(&path.to_string_lossy()), limit)
}

/// Reading stops just past the largest limit, so endless input is refused too.
pub fn read_document(path: &Path, input: Input) -> Result<Vec<u8>> {
    let bytes = read_at_most(input, MAX_LOG_BYTES + 1).map_err(|cause| failed(path, &cause))?;
    if is_lock_file(path) && !bytes.starts_with(ZIP_SIGNATURE.as_bytes()) {
        let error = error!(
            File,
            "this is the lock file that Excel keeps beside an open workbook; name the workbook, \
             without ~$",
            "ブックを開いている間に Excel が作る一時ファイルです。~$ の付かないほうのファイルを指定してください"
        );
        return Err(error.within(&path.to_string_lossy()));
    }
    Ok(bytes)
}

pub fn open_text(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    let bytes = read(path, MAX_BYTES + 1).map_err(|cause| failed(path, &cause))?;
    let source = Source::decode(&bytes, MAX_BYTES).map_err(|error| error.within(&name))?;
    Ok(source.named(&name))
}

/// Parts `book.xlsx#NAME` into a file and a sheet, unless a file has that whole name.
pub fn sheet_of(path: &Path) -> (&Path, Option<&str>) {
    const MARKS: [char; 2] = ['#', '＃'];
    if let Some(text) = path.to_str()
        && text.contains(MARKS)
        && !path.exists()
    {
        for (start, mark) in text.match_indices(MARKS) {
            let file = Path::new(&text[..start]);
            if file.is_file() {
                return (file, Some(&text[start + mark.len()..]));
            }
        }
    }
    (path, None)
}

/// A file's name without its folders, which may reveal who the user is.
pub fn own_name(path: &Path) -> String {
    match path.components().next_back() {
        Some(Component::Normal(name)) => name.to_string_lossy().into_owned(),
        _ => ".".into(),
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn has_workbook_extension(path: &Path) -> bool {
    has_extension(path, "xlsx") || has_extension(path, "xlsm")
}

/// Excel keeps `~$book.xlsx` beside `book.xlsx` while that is open.
pub fn is_lock_file(path: &Path) -> bool {
    own_name(path).starts_with("~$") && has_workbook_extension(path)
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
