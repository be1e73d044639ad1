//! Expands wildcards, which Windows' shells leave to the program.
//!
//! The folders are walked here because `glob`'s own walk skips, or panics on, a name that is not
//! UTF-8. Unpacking a Japanese zip file often leaves such names.

use std::io;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::cli::files::{failed, own_name};
use crate::error::{Result, error};
use crate::input::is_card_line;

const WILD: [char; 2] = ['*', '?'];
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: !cfg!(windows),
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// In a card line, `?` is an unknown number.
pub fn is_wildcard(path: &Path) -> bool {
    let typed = path.to_string_lossy();
    typed.contains(WILD) && !is_card_line(&typed) && !path.exists()
}

/// What stands between two slashes.
enum Segment<'a> {
    Literal(Component<'a>),
    Wild(Pattern),
    /// `**`
    Subfolders,
}

impl Segment<'_> {
    fn of(component: Component<'_>) -> Result<Segment<'_>> {
        let typed = component.as_os_str().to_string_lossy();
        let is_name = matches!(component, Component::Normal(_));
        if !is_name || !typed.contains(WILD) {
            return Ok(Segment::Literal(component));
        }
        if typed == "**" {
            return Ok(Segment::Subfolders);
        }
        // Brackets may be part of a file's name, so they are not wild.
        let escaped = typed.replace('[', "[[]");
        Pattern::new(&escaped).map(Segment::Wild).map_err(|_| {
            error!(
                Usage,
                "bad pattern: use one * for any letters, as in cards/*.txt; ** must stand alone \
                 between slashes",
                "ワイルドカードの書き方が正しくありません。cards/*.txt のように * は1つにしてください（** は cards/**/*.txt の形でだけ使えます）"
            )
        })
    }

    /// The paths that this part leads to from a folder.
    fn paths_from(&self, folder: &Path, is_last: bool) -> Result<Vec<PathBuf>> {
        match self {
            Segment::Literal(name) => Ok(vec![folder.join(name)]),
            Segment::Wild(pattern) => {
                let mut paths = entries(folder)?;
                paths.retain(|path| pattern.matches_with(&own_name(path), OPTIONS));
                Ok(paths)
            }
            Segment::Subfolders => {
                let mut paths = subfolders(folder)?;
                if !is_last {
                    paths.push(folder.into());
                }
                Ok(paths)
            }
        }
    }
}

/// Every file and folder that a wildcard matches, by name.
pub fn expand(wildcard: &Path) -> Result<Vec<PathBuf>> {
    let typed = wildcard.to_string_lossy();
    let parts: Result<Vec<Segment<'_>>> = wildcard.components().map(Segment::of).collect();
    let parts = parts.map_err(|error| error.within(&typed))?;
    let mut paths = vec![PathBuf::new()];
    for (place, part) in (1..).zip(&parts) {
        let is_last = place == parts.len();
        for folder in std::mem::take(&mut paths) {
            paths.extend(part.paths_from(&folder, is_last)?);
        }
        paths.sort();
        paths.dedup();
    }
    if typed.ends_with(std::path::is_separator) {
        paths.retain(|path| path.is_dir());
    } else {
        paths.retain(|path| path.symlink_metadata().is_ok());
    }
    Ok(paths)
}

/// What a folder holds. What is no folder holds nothing.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    // The dot makes the empty path mean the current folder.
    let listed = folder.join(".");
    if !listed.is_dir() {
        return Ok(Vec::new());
    }
    let list = || -> io::Result<Vec<PathBuf>> {
        listed
            .read_dir()?
            .map(|entry| Ok(folder.join(entry?.file_name())))
            .collect()
    };
    list().map_err(|cause| failed(folder, &cause))
}

/// The folders at any depth below one, except the hidden. A link may lead round in a circle, so
/// the search goes no deeper there.
fn subfolders(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in entries(folder)? {
        if !path.is_dir() || own_name(&path).starts_with('.') {
            continue;
        }
        if !path.is_symlink() {
            found.extend(subfolders(&path)?);
        }
        found.push(path);
    }
    Ok(found)
}
