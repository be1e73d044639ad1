//! Files that a command writes, without harm to what is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result, error};
use crate::input::{Source, io_reason, is_users_input};

pub struct OutputFile {
    /// As the user gave it.
    pub name: String,
    /// With links followed, so that the file is replaced and not the link.
    target: PathBuf,
}

pub fn failed(path: &Path, error: &io::Error) -> Error {
    Error::new(io_reason(error)).within(&path.to_string_lossy())
}

/// One name for a file that may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

impl OutputFile {
    /// Makes sure that the path can be written and is none of the files `in_use`.
    pub fn check(path: &Path, in_use: &[PathBuf]) -> Result<OutputFile> {
        let name = path.to_string_lossy().into_owned();
        if name == "-" || name.ends_with(std::path::is_separator) {
            return Err(error!("a file name is needed here", "ここにはファイル名が必要です").within(&name));
        }
        let file = OutputFile { target: resolved(path).map_err(|error| failed(path, &error))?, name };
        if in_use.iter().any(|other| resolved(other).is_ok_and(|other| other == file.target)) {
            return Err(error!(
                "this command already reads or writes this file; choose another name",
                "このコマンドが読み書きするほかのファイルと同じです。別の名前にしてください"
            )
            .within(&file.name));
        }
        file.probe().map_err(|error| failed(path, &error))?;
        // `solve --html card.txt`, with the flag taken for a switch, must not cost the card.
        if file.target.is_file() && Source::open(&file.target).is_ok_and(|source| is_users_input(&source.text)) {
            return Err(error!("this file holds a card, rules or a log, and is not overwritten; name a new file after the flag", "このファイルはカード、ルール、記録のどれかなので上書きしません。オプションの直後には保存先のファイル名を書いてください").within(&file.name));
        }
        Ok(file)
    }

    /// A device or a pipe cannot be replaced, only written to.
    fn is_special(&self) -> bool {
        fs::metadata(&self.target).is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
    }

    fn probe(&self) -> io::Result<()> {
        match fs::metadata(&self.target) {
            Ok(_) if self.is_special() => return Ok(()),
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(existing) if existing.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
            Ok(_) => drop(File::options().write(true).open(&self.target)?),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        self.draft().map(drop)
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // Made as any new file is, since tempfile's own are private to their owner.
        let folder = self.target.parent().ok_or(ErrorKind::NotFound)?;
        tempfile::Builder::new().prefix(".magical-mine").make_in(folder, |path| File::create_new(path))
    }

    /// Writes a draft beside the file and then puts it in its place, so that a failure leaves the old file whole.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let write = |file: &File| {
            let mut out = BufWriter::new(file);
            fill(&mut out).and_then(|()| out.flush())
        };
        let replace = || {
            if self.is_special() {
                return write(&File::options().write(true).open(&self.target)?);
            }
            let draft = self.draft()?;
            write(draft.as_file())?;
            draft.as_file().sync_all()?;
            if let Ok(existing) = fs::metadata(&self.target) {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            draft.persist(&self.target).map(drop).map_err(|error| error.error)
        };
        replace().map_err(|error| failed(Path::new(&self.name), &error))
    }
}
