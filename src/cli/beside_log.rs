//! Finds the card files that a log names.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::cards::{EXTENSIONS, Named, has_extension};
use super::files::{own_name, sheet_of};
use super::own;
use crate::error::{Note, Result, error};
use crate::game::Rules;
use crate::input::{CardFiles, fold, name_key};
use crate::lang::{join, quote};
use crate::study::LabelledCard;

/// A folder's entries, by [`name_key`] of their names, and of those without a card's extension.
#[derive(Default)]
struct Listing {
    by_name: HashMap<String, Vec<PathBuf>>,
    by_stem: HashMap<String, Vec<PathBuf>>,
}

pub struct BesideLog {
    folder: PathBuf,
    /// Each folder is listed once, so that many cards cost no more each than a few.
    listings: HashMap<PathBuf, Listing>,
    /// The files that have been read.
    pub opened: Vec<PathBuf>,
}

impl BesideLog {
    pub fn new(log: &Path) -> BesideLog {
        BesideLog {
            folder: log.parent().unwrap_or(log).into(),
            listings: HashMap::new(),
            opened: Vec::new(),
        }
    }

    fn listing(&mut self, folder: &Path) -> &Listing {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let mut listing = Listing::default();
            // A folder that cannot be listed holds no card, and the log says which was not found.
            for entry in folder.join(".").read_dir().into_iter().flatten().flatten() {
                let path = folder.join(entry.file_name());
                if let Some(stem) = path
                    .file_stem()
                    .filter(|_| EXTENSIONS.iter().any(|known| has_extension(&path, known)))
                {
                    listing
                        .by_stem
                        .entry(name_key(&stem.to_string_lossy()))
                        .or_default()
                        .push(path.clone());
                }
                listing
                    .by_name
                    .entry(name_key(&own_name(&path)))
                    .or_default()
                    .push(path);
            }
            listing
        })
    }

    /// Follows a path whose names may be in another form or case, and whose last may lack its extension.
    fn search(&mut self, typed: &Path) -> Vec<PathBuf> {
        let mut folder = self.folder.clone();
        for part in typed.parent().unwrap_or(typed).components() {
            let like = match part {
                Component::Normal(name) if !folder.join(name).is_dir() => self
                    .listing(&folder)
                    .by_name
                    .get(&name_key(&name.to_string_lossy())),
                _ => None,
            };
            folder = like.map_or_else(|| folder.join(part), |like| like[0].clone());
        }
        if !folder.join(".").is_dir() {
            return Vec::new();
        }
        let (name, listing) = (name_key(&own_name(typed)), self.listing(&folder));
        let files = |paths: Option<&Vec<PathBuf>>| -> Vec<PathBuf> {
            paths
                .into_iter()
                .flatten()
                .filter(|path| path.is_file() && own::kind_of(path).is_none())
                .cloned()
                .collect()
        };
        Some(files(listing.by_name.get(&name)))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| files(listing.by_stem.get(&name)))
    }
}

impl CardFiles for BesideLog {
    /// A path is tried as typed, then with plain characters and Windows' backslashes turned, then more loosely.
    fn find(&mut self, typed: &str) -> Result<Option<PathBuf>> {
        let plain = fold(typed).replace(['\\', '¥', '￥'], "/");
        let exact = [typed, &plain]
            .map(|path| self.folder.join(path))
            .into_iter()
            .find(|path| sheet_of(path).0.is_file());
        let mut found = exact.map_or_else(|| self.search(Path::new(&plain)), |path| vec![path]);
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

    fn open(&mut self, path: &Path, rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
        let card = Named::by(path);
        self.opened.extend(card.path().map(Path::to_path_buf));
        card.open_one(rules, notes)
    }
}
