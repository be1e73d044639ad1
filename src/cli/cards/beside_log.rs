//! Finds the card files that a log names.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::file::CardFile;
use super::search::has_card_extension;
use crate::cli::files::own;
use crate::cli::files::{own_name, sheet_of};
use crate::error::{Noted, Result, error};
use crate::game::Rules;
use crate::input::picture::Frame;
use crate::input::{CardFiles, fold, name_key};
use crate::lang::{join, quote};
use crate::study::LabelledCard;

/// A folder's entries, under the [`name_key`] of what a user may call them.
#[derive(Default)]
struct Listing {
    by_name: HashMap<String, Vec<PathBuf>>,
    /// The card files, by their names without the extension.
    by_stem: HashMap<String, Vec<PathBuf>>,
}

impl Listing {
    fn of(folder: &Path) -> Listing {
        let mut listing = Listing::default();
        // A folder that cannot be listed holds no card, and the log says which was not found.
        // The dot makes the empty path mean the current folder.
        let Ok(entries) = folder.join(".").read_dir() else {
            return listing;
        };
        for entry in entries.flatten() {
            let path = folder.join(entry.file_name());
            if has_card_extension(&path)
                && let Some(stem) = path.file_stem()
            {
                let key = name_key(&stem.to_string_lossy());
                listing.by_stem.entry(key).or_default().push(path.clone());
            }
            let key = name_key(&own_name(&path));
            listing.by_name.entry(key).or_default().push(path);
        }
        listing
    }

    /// The user's files of this whole name, or else the card files of this name and an extension.
    fn files_called(&self, name: &str) -> Vec<PathBuf> {
        let key = name_key(name);
        for index in [&self.by_name, &self.by_stem] {
            let mut files = index.get(&key).cloned().unwrap_or_default();
            files.retain(|path| path.is_file() && own::kind_of(path).is_none());
            if !files.is_empty() {
                return files;
            }
        }
        Vec::new()
    }
}

pub struct BesideLog {
    folder: PathBuf,
    frame: Option<Frame>,
    /// Each folder is listed once, so that many cards cost no more each than a few.
    listings: HashMap<PathBuf, Listing>,
    /// The files that have been read.
    pub opened: Vec<PathBuf>,
}

impl BesideLog {
    pub fn new(log: &Path, frame: Option<Frame>) -> BesideLog {
        BesideLog {
            frame,
            folder: log.parent().unwrap_or(log).into(),
            listings: HashMap::new(),
            opened: Vec::new(),
        }
    }

    /// The subfolders tell cards of one name apart. Any other folder may reveal who the user is.
    fn name_from_log(&self, path: &Path) -> Option<String> {
        let from_log = path.strip_prefix(&self.folder).ok()?;
        let name = |part| match part {
            Component::Normal(name) => Some(name.to_string_lossy()),
            _ => None,
        };
        let names: Option<Vec<_>> = from_log.components().map(name).collect();
        Some(names?.join("/"))
    }

    fn listing(&mut self, folder: &Path) -> &Listing {
        self.listings
            .entry(folder.into())
            .or_insert_with(|| Listing::of(folder))
    }

    /// Follows a path whose names may differ in width or case, and whose file may lack its
    /// extension.
    fn search(&mut self, typed: &Path) -> Vec<PathBuf> {
        let mut folder = self.folder.clone();
        for part in typed.parent().unwrap_or(typed).components() {
            folder = self.enter(&folder, part);
        }
        if !folder.join(".").is_dir() {
            return Vec::new();
        }
        self.listing(&folder).files_called(&own_name(typed))
    }

    /// The subfolder as typed, or if there is none, an entry of a like name.
    fn enter(&mut self, folder: &Path, part: Component<'_>) -> PathBuf {
        let as_typed = folder.join(part);
        if let Component::Normal(name) = part
            && !as_typed.is_dir()
        {
            let key = name_key(&name.to_string_lossy());
            if let Some(alike) = self.listing(folder).by_name.get(&key) {
                return alike[0].clone();
            }
        }
        as_typed
    }
}

impl CardFiles for BesideLog {
    /// A path is tried as typed, then with plain characters and forward slashes, then loosely.
    fn find(&mut self, typed: &str) -> Result<Option<PathBuf>> {
        // Japanese Windows shows a backslash as a yen sign, so users type either.
        let plain = fold(typed).replace(['\\', '¥', '￥'], "/");
        for spelling in [typed, &plain] {
            let path = self.folder.join(spelling);
            let (file, _) = sheet_of(&path);
            if file.is_file() {
                return Ok(Some(path));
            }
        }
        let mut found = self.search(Path::new(&plain));
        if found.len() > 1 {
            found.sort();
            return Err(error!(
                Ambiguous,
                "{typed} could be any of {files}; write its whole name",
                "{typed} に当てはまるファイルが複数あります（{files}）。拡張子まで書いてください",
                typed = quote(typed),
                files = join(found.iter().map(|path| quote(&own_name(path))), ", ")
            ));
        }
        Ok(found.pop())
    }

    fn open(&mut self, path: &Path, rules: &Rules) -> Result<Noted<LabelledCard>> {
        let mut file = CardFile::new(path.into());
        file.frame = self.frame;
        if let Some(name) = self.name_from_log(path) {
            file.shown = name;
        }
        self.opened.push(file.file().into());
        file.open_one(rules)
    }
}
