//! From bytes to text.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, SHIFT_JIS};

use crate::error::{Error, Note, Result, error};
use crate::lang::{Text, text};

const MAX_BYTES: usize = 1 << 20;

/// A file's text, with `\n` for every line end.
pub struct Source {
    /// As the user gave it.
    pub name: Option<String>,
    pub text: String,
}

impl Source {
    /// Reads a file, or standard input for `-`. It never reads far past the limit, so endless input ends too.
    pub fn open(path: &Path) -> Result<Source> {
        let (name, mut bytes) = (path.to_string_lossy(), Vec::new());
        let mut read = |from: &mut dyn Read| from.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let outcome = if name == "-" {
            read(&mut io::stdin())
        } else {
            std::fs::File::open(path).and_then(|mut file| read(&mut file))
        };
        let source = outcome.map_err(|error| io_reason(&error).into()).and_then(|_| Source::decode(&bytes));
        Ok(Source { text: source.map_err(|error| error.within(&name))?.text, name: Some(name.into_owned()) })
    }

    pub fn decode(bytes: &[u8]) -> Result<Source> {
        if bytes.len() > MAX_BYTES {
            return Err(error!("the file is larger than the limit of 1 MiB", "ファイルが上限の 1 MiB を超えています"));
        }
        let strictly =
            |encoding: &'static Encoding, bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes);
        let decoded = match Encoding::for_bom(bytes) {
            Some((encoding, bom)) => strictly(encoding, &bytes[bom..]),
            None => str::from_utf8(bytes).ok().map(Into::into).or_else(|| strictly(SHIFT_JIS, bytes)),
        };
        let Some(decoded) = decoded.filter(|text| !text.contains('\0')) else {
            return Err(error!(
                "this is not text in UTF-8, UTF-16 with a BOM, or Shift_JIS; from Excel, save it as CSV",
                "UTF-8、BOM付きUTF-16、Shift_JIS のどのテキストでもありません。Excel からは CSV 形式で保存してください"
            ));
        };
        // Pasted text carries marks that nobody can see, and old editors end a file with Ctrl-Z.
        let invisible = |c: &char| {
            matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}')
        };
        let line_end = |c| if matches!(c, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}') { '\n' } else { c };
        let text = decoded
            .trim_end_matches('\u{1a}')
            .replace("\r\n", "\n")
            .chars()
            .filter(|c| !invisible(c))
            .map(line_end)
            .collect();
        Ok(Source { name: None, text })
    }

    /// Runs a reader, and ties its error and notes to this file.
    pub fn read<T>(&self, notes: &mut Vec<Note>, reader: impl FnOnce(&str, &mut Vec<Note>) -> Result<T>) -> Result<T> {
        let mut own = Vec::new();
        let outcome = reader(&self.text, &mut own).map_err(|error| error.quoting(&self.text));
        let Some(name) = &self.name else {
            notes.append(&mut own);
            return outcome;
        };
        notes.extend(own.into_iter().map(|note| note.within(name)));
        outcome.map_err(|error: Error| error.within(name))
    }
}

pub fn io_reason(error: &io::Error) -> Text {
    match error.kind() {
        ErrorKind::NotFound => text!("no such file or folder", "ファイルまたはフォルダーが見つかりません"),
        ErrorKind::PermissionDenied => text!(
            "permission denied, or in use by another program",
            "アクセスできません（権限がないか、他のソフトで開かれています）"
        ),
        ErrorKind::IsADirectory => text!("this is a folder, not a file", "ファイルではなくフォルダーです"),
        ErrorKind::NotADirectory => {
            text!("part of the path is a file, not a folder", "パスの途中がフォルダーではなくファイルです")
        }
        ErrorKind::StorageFull => text!("the disk is full", "ディスクの空き容量がありません"),
        kind => text!("cannot be read or written ({kind})", "読み書きできません（{kind}）"),
    }
}
