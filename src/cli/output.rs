//! Files that a command writes, without harm to what is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::files::{STANDARD_INPUT, failed, has_extension};
use super::own::{Kind, is_unedited};
use crate::error::{Result, error};

pub struct OutputFile {
    /// As the user gave it.
    pub name: PathBuf,
    way: Way,
}

/// How a file is written.
enum Way {
    /// The path has its links followed, so that the file is replaced and not the link.
    Replace(PathBuf),
    /// A device, a pipe or an open file can only be written to.
    Append,
    Standard(Stream),
}

#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    Error,
}

/// Which of this process's streams goes to a regular file, if any does.
pub fn standard_stream(path: &Path) -> Option<Stream> {
    let file = regular_file(path)?;
    let is_the_file = |stream: io::Result<Handle>| stream.is_ok_and(|stream| stream == file);
    if is_the_file(Handle::stdout()) {
        Some(Stream::Output)
    } else if is_the_file(Handle::stderr()) {
        Some(Stream::Error)
    } else {
        None
    }
}

/// The identity of a regular file or of standard input. Opening a pipe or a device to identify it
/// could wait for ever.
fn regular_file(path: &Path) -> Option<Handle> {
    if path == STANDARD_INPUT {
        Handle::stdin().ok()
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

/// The canonical path of a file that may not exist yet, or that a link is waiting for.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Ok(existing) => return Ok(existing),
        // Links that go round in a circle end here.
        Err(cause) if path.is_symlink() && cause.kind() != ErrorKind::NotFound => {
            return Err(cause);
        }
        Err(_) => {}
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    if let Ok(linked) = fs::read_link(&path) {
        return resolved(&folder.join(linked));
    }
    let name = path.file_name().ok_or(ErrorKind::NotFound)?;
    Ok(fs::canonicalize(folder)?.join(name))
}

/// Refuses a path that is one of the files `in_use`, by any name.
pub fn check_unused(path: &Path, in_use: &[PathBuf]) -> Result<()> {
    let existing = regular_file(path);
    let target = resolved(path).ok();
    let is_same = |other: &PathBuf| match &existing {
        Some(_) => regular_file(other) == existing,
        // A new file can only be compared by its path. A device or a pipe may be named twice.
        None => !path.exists() && target.is_some() && resolved(other).ok() == target,
    };
    if in_use.iter().any(is_same) {
        let error = error!(
            File,
            "this command already reads or writes this file; choose another name",
            "このコマンドが読み書きするほかのファイルと同じです。別の名前にしてください"
        );
        return Err(error.within(&path.to_string_lossy()));
    }
    Ok(())
}

impl Way {
    fn to(path: &Path) -> io::Result<Way> {
        if let Some(stream) = standard_stream(path) {
            return Ok(Way::Standard(stream));
        }
        let is_special =
            fs::metadata(path).is_ok_and(|existing| !existing.is_file() && !existing.is_dir());
        let is_descriptor =
            path.exists() && (path.starts_with("/dev/fd") || path.starts_with("/proc"));
        if is_special || is_descriptor {
            return Ok(Way::Append);
        }
        let target = resolved(path)?;
        check_writable(&target)?;
        Ok(Way::Replace(target))
    }
}

/// Whether a file is missing, empty, or an earlier output of the same kind.
fn is_disposable(target: &Path, kind: Kind) -> bool {
    let has_contents = fs::metadata(target).is_ok_and(|existing| existing.len() > 0);
    !has_contents || is_unedited(target, kind)
}

impl OutputFile {
    /// Makes sure that the path can be written, and that nothing of the user's would be lost.
    /// `force` allows the loss.
    pub fn check(path: &Path, kind: Kind, force: bool, in_use: &[PathBuf]) -> Result<OutputFile> {
        let name = path.to_string_lossy();
        if path == STANDARD_INPUT || name.ends_with(std::path::is_separator) {
            let error = error!(
                Usage,
                "a file name is needed here", "ここにはファイル名が必要です"
            );
            return Err(error.within(&name));
        }
        check_unused(path, in_use)?;
        let way = Way::to(path).map_err(|cause| failed(path, &cause))?;
        let is_page = kind == Kind::Html && has_extension(path, "html");
        if let Way::Replace(target) = &way
            && !(force || is_page || is_disposable(target, kind))
        {
            let error = error!(
                File,
                "this file exists and may be your own, so it is not overwritten; name a new one, \
                 or add --force",
                "同じ名前のファイルがあり、ご自身のファイルかもしれないので上書きしません。別の名前にするか、--force を付けてください"
            );
            return Err(error.within(&name));
        }
        Ok(OutputFile {
            name: path.into(),
            way,
        })
    }

    /// The file that would be replaced. A stream has none.
    pub fn target(&self) -> Option<&Path> {
        match &self.way {
            Way::Replace(target) => Some(target),
            Way::Append | Way::Standard(_) => None,
        }
    }

    /// Writes all that the file is to hold. A stream gets it at once.
    pub fn draft(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Draft> {
        let write = |to: &mut dyn Write| {
            let mut out = BufWriter::new(to);
            fill(&mut out).and_then(|()| out.flush())
        };
        let outcome = match self.way {
            Way::Standard(Stream::Output) => write(&mut io::stdout()).map(|()| None),
            Way::Standard(Stream::Error) => write(&mut io::stderr()).map(|()| None),
            Way::Append => File::options()
                .append(true)
                .open(&self.name)
                .and_then(|mut file| write(&mut file))
                .map(|()| None),
            Way::Replace(target) => Replacement::write(target, write).map(Some),
        };
        Ok(Draft {
            replacement: outcome.map_err(|cause| failed(&self.name, &cause))?,
            name: self.name,
        })
    }
}

/// An output that is written in full, and has replaced nothing yet. Dropping it leaves no trace.
pub struct Draft {
    /// As the user gave it.
    pub name: PathBuf,
    replacement: Option<Replacement>,
}

impl Draft {
    /// The file may have been opened in Excel since the work began.
    pub fn check_again(&self) -> Result<()> {
        let Some(replacement) = &self.replacement else {
            return Ok(());
        };
        check_writable(&replacement.target).map_err(|cause| failed(&self.name, &cause))
    }

    pub fn put_in_place(self) -> Result<()> {
        let Some(Replacement { written, target }) = self.replacement else {
            return Ok(());
        };
        let outcome = written.persist(target).map(drop);
        outcome.map_err(|cause| failed(&self.name, &cause.error))
    }
}

/// A new file beside the old one, so that a failure leaves the old one whole.
struct Replacement {
    written: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    fn write(
        target: PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Replacement> {
        let mut written = file_beside(&target)?;
        fill(written.as_file_mut())?;
        written.as_file().sync_all()?;
        if let Ok(existing) = fs::metadata(&target) {
            written.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Replacement { written, target })
    }
}

/// Tries what replacing the file will need, and changes nothing.
fn check_writable(target: &Path) -> io::Result<()> {
    match fs::metadata(target) {
        Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        Ok(_) => drop(File::options().write(true).open(target)?),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) => {}
    }
    file_beside(target).map(drop)
}

fn file_beside(target: &Path) -> io::Result<NamedTempFile> {
    // tempfile would make it private to its owner, so it is made as any new file is.
    let folder = target.parent().ok_or(ErrorKind::NotFound)?;
    tempfile::Builder::new()
        .prefix(".magical-mine")
        .make_in(folder, |path| File::create_new(path))
}
