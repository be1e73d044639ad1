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
fn check_unused(path: &Path, in_use: &[PathBuf]) -> Result<()> {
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

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let write = |to: &mut dyn Write| {
            let mut out = BufWriter::new(to);
            fill(&mut out).and_then(|()| out.flush())
        };
        let outcome = match &self.way {
            Way::Standard(Stream::Output) => write(&mut io::stdout()),
            Way::Standard(Stream::Error) => write(&mut io::stderr()),
            Way::Append => File::options()
                .append(true)
                .open(&self.name)
                .and_then(|mut file| write(&mut file)),
            Way::Replace(target) => replace(target, write),
        };
        outcome.map_err(|cause| failed(&self.name, &cause))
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
    draft(target).map(drop)
}

fn draft(target: &Path) -> io::Result<NamedTempFile> {
    // tempfile would make it private to its owner, so it is made as any new file is.
    let folder = target.parent().ok_or(ErrorKind::NotFound)?;
    tempfile::Builder::new()
        .prefix(".magical-mine")
        .make_in(folder, |path| File::create_new(path))
}

/// Writes a draft beside the file and then puts it in its place, so that a failure leaves the old
/// file whole.
fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut draft = draft(target)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    if let Ok(existing) = fs::metadata(target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target).map(drop).map_err(|error| error.error)
}
