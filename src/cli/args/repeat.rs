//! The command that makes a page again, for anyone who has its files.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::files::{STANDARD_INPUT, own_name};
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

    /// The command, with files named without their folders. There is none if it would not work so,
    /// or if it cannot be written for both a POSIX shell and PowerShell.
    pub fn command(&self) -> Option<String> {
        let names = FileNames::of(&self.paths)?;
        let mut words = vec![PRODUCT.to_owned()];
        for word in &self.typed {
            let word = word.to_str()?;
            // No name begins with a dash now, so `--` is not needed. `--force` could destroy a file
            // of whoever runs the command.
            if word != "--" && word != "--force" {
                words.push(quoted(&names.shorten(word))?);
            }
        }
        for word in &self.added {
            words.push(quoted(word)?);
        }
        Some(words.join(" "))
    }
}

/// The paths among the arguments, by their names without folders.
struct FileNames<'a>(HashMap<String, &'a Path>);

impl<'a> FileNames<'a> {
    /// `None` if names alone will not do: two files share one, or standard input is read.
    fn of(paths: &'a [PathBuf]) -> Option<FileNames<'a>> {
        let mut names = HashMap::new();
        for path in paths {
            let first_of_its_name = *names.entry(own_name(path)).or_insert(path.as_path());
            if first_of_its_name != path || path == STANDARD_INPUT {
                return None;
            }
        }
        Some(FileNames(names))
    }

    /// An argument with the folders taken from its path, whether that stands alone or after `=`.
    fn shorten(&self, word: &str) -> String {
        if let Some(name) = self.name_of(word) {
            return name;
        }
        if let Some((flag, value)) = word.split_once('=')
            && flag.starts_with("--")
            && let Some(name) = self.name_of(value)
        {
            return format!("{flag}={name}");
        }
        word.to_owned()
    }

    fn name_of(&self, word: &str) -> Option<String> {
        let path = Path::new(word);
        let name = own_name(path);
        if self.0.get(&name) != Some(&path) {
            None
        } else if name.starts_with('-') {
            // It would be taken for a flag.
            Some(format!("./{name}"))
        } else {
            Some(name)
        }
    }
}

/// A word as both shells read it, if there is such a spelling.
fn quoted(word: &str) -> Option<String> {
    // PowerShell takes curly quotes for straight ones.
    const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
    const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
    const EXPANDED_IN_DOUBLE_QUOTES: [char; 4] = ['$', '`', '\\', '!'];

    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:%+".contains(c);
    // Older releases of PowerShell drop a double quote on its way to a program.
    if word.is_empty() || word.contains(DOUBLE_QUOTES) || word.contains(char::is_control) {
        None
    } else if word.chars().all(is_plain) {
        Some(word.into())
    } else if !word.contains(SINGLE_QUOTES) {
        Some(format!("'{word}'"))
    } else if !word.contains(EXPANDED_IN_DOUBLE_QUOTES) {
        Some(format!("\"{word}\""))
    } else {
        None
    }
}
