//! An output's name must not promise another format than the file holds.

use std::path::Path;

use super::has_extension;
use super::own::OutputKind;
use crate::error::{Result, error};

/// Each format that a flag writes, with its usual extension first.
const WRITTEN: [(OutputKind, &str, &[&str]); 5] = [
    (OutputKind::Html, "--html", &["html", "htm"]),
    (OutputKind::Xlsx, "--xlsx", &["xlsx"]),
    (OutputKind::Csv, "--csv", &["csv"]),
    (OutputKind::Svg, "--svg", &["svg"]),
    (OutputKind::Rules, "--json", &["json"]),
];

/// Formats that no flag writes, under the flag that comes nearest.
const UNWRITTEN: [(&str, &[&str]); 4] = [
    ("--html", &["pdf", "doc", "docx"]),
    ("--xlsx", &["xls", "xlsm", "xlsb", "ods"]),
    ("--csv", &["tsv"]),
    ("--svg", &["png", "jpg", "jpeg", "gif", "webp", "bmp"]),
];

pub fn check(path: &Path, kind: OutputKind) -> Result<()> {
    let named = |extensions: &[&'static str]| {
        let mut extensions = extensions.iter().copied();
        extensions.find(|extension| has_extension(path, extension))
    };
    let own = WRITTEN.iter().find(|(own, ..)| *own == kind);
    let own = own.map_or("txt", |(_, _, extensions)| extensions[0]);
    for (other_kind, flag, extensions) in WRITTEN {
        if other_kind != kind
            && let Some(other) = named(extensions)
        {
            return Err(error!(
                Usage,
                "this would be a .{own} file under another name; end it in .{own}, or use {flag} \
                 for .{other}",
                "このオプションで保存されるのは .{own} 形式です。名前の最後を .{own} にするか、.{other} 形式なら {flag} を使ってください"
            ));
        }
    }
    for (flag, extensions) in UNWRITTEN {
        if let Some(other) = named(extensions) {
            let nearest = flag.trim_start_matches('-');
            return Err(error!(
                Usage,
                "no flag writes .{other}; the nearest is {flag}, with a name that ends in .{nearest}",
                ".{other} 形式では保存できません。{flag} を使い、名前の最後を .{nearest} にしてください"
            ));
        }
    }
    Ok(())
}
