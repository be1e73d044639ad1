//! The command that makes a page again, for anyone who has its files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::files::{STANDARD_INPUT, own_name};
use crate::report::PRODUCT;

pub struct Repeat {
    typed: Vec<OsString>,
    /// The flags that pin down what was left to chance or to the system.
    added: Vec<String>,
    /// The arguments that are paths.
    paths: Vec<PathBuf>,
}

impl Repeat {
    pub fn new(typed: Vec<OsString>) -> Repeat {
        Repeat {
            typed,
            added: Vec::new(),
            paths: Vec::new(),
        }
    }

    pub fn add(&mut self, flag: &str, value: impl ToString) {
        self.added.extend([flag.to_owned(), value.to_string()]);
    }

    /// Says that an argument is a path, which the command will give without its folders.
    pub fn mark_path(&mut self, argument: &Path) {
        self.paths.push(argument.into());
    }

    /// With files by their own names. None if it would not work so, or in both a POSIX shell and PowerShell.
    pub fn command(&self) -> Option<String> {
        let mut names: Vec<(String, &PathBuf)> = self
            .paths
            .iter()
            .map(|path| (own_name(path), path))
            .collect();
        names.sort();
        names.dedup();
        let clash = names.windows(2).any(|pair| pair[0].0 == pair[1].0);
        if clash || self.paths.iter().any(|path| path == STANDARD_INPUT) {
            return None;
        }
        let by_name = |word: &str| {
            let name = names
                .binary_search(&(own_name(Path::new(word)), &PathBuf::from(word)))
                .ok()
                .map(|place| &names[place].0)?;
            Some(if name.starts_with('-') {
                format!("./{name}")
            } else {
                name.clone()
            })
        };
        let mut words = Vec::new();
        for word in &self.typed {
            let word = word.to_str()?;
            let after_sign = || {
                word.split_once('=')
                    .filter(|(flag, _)| flag.starts_with("--"))
                    .and_then(|(flag, path)| Some(format!("{flag}={}", by_name(path)?)))
            };
            // No name begins with a dash now, so `--` is not needed. Nobody should be handed `--force`.
            if word != "--" && word != "--force" {
                words.push(
                    by_name(word)
                        .or_else(after_sign)
                        .unwrap_or_else(|| word.to_owned()),
                );
            }
        }
        words
            .iter()
            .chain(&self.added)
            .try_fold(PRODUCT.to_owned(), |command, word| {
                Some(format!("{command} {}", quoted(word)?))
            })
    }
}

fn quoted(word: &str) -> Option<String> {
    // PowerShell takes the curly quotes for straight ones, and its older releases drop a double quote on the way.
    let (single, double) = (['\'', '‘', '’', '‚', '‛'], ['"', '“', '”', '„']);
    if word.is_empty() || word.contains(double) || word.contains(char::is_control) {
        None
    } else if word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./=:%+".contains(c))
    {
        Some(word.into())
    } else if !word.contains(single) {
        Some(format!("'{word}'"))
    } else {
        (!word.contains(['$', '`', '\\', '!'])).then(|| format!("\"{word}\""))
    }
}
