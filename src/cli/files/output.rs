//! Files that a command writes, without harm to what is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::own::{OutputKind, kind_of};
use super::{STANDARD_INPUT, failed};
use super::{extension, seal};
use crate::cli::terminal::interrupt;
use crate::error::{Error, Result, error};

pub struct OutputFile {
    /// As the user gave it.
    pub name: PathBuf,
    way: WriteMode,
    /// Whether it may replace a file of the user's.
    is_forced: bool,
}

/// How a file is written.
enum WriteMode {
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

impl WriteMode {
    fn to(path: &Path) -> io::Result<WriteMode> {
        if let Some(stream) = standard_stream(path) {
            return Ok(WriteMode::Standard(stream));
        }
        let is_special =
            fs::metadata(path).is_ok_and(|existing| !existing.is_file() && !existing.is_dir());
        let is_descriptor =
            path.exists() && (path.starts_with("/dev/fd") || path.starts_with("/proc"));
        if is_special || is_descriptor {
            return Ok(WriteMode::Append);
        }
        let target = resolved(path)?;
        check_writable(&target)?;
        Ok(WriteMode::Replace(target))
    }
}

/// The one rule for every output: a file may go if it is missing, empty, or just as we sealed it.
fn is_disposable(target: &Path) -> bool {
    let has_contents = fs::metadata(target).is_ok_and(|existing| existing.len() > 0);
    !has_contents || seal::is_unbroken(target).unwrap_or(false)
}

/// Whether a file could hold the very bytes that are to be written, which only the work can tell.
fn may_be_the_same(target: &Path, kind: OutputKind) -> bool {
    match kind {
        OutputKind::Card => true,
        OutputKind::Csv | OutputKind::Rules | OutputKind::Json => kind_of(target) == Some(kind),
        OutputKind::Html | OutputKind::Xlsx | OutputKind::Svg => false,
    }
}

fn not_overwritten(name: &Path) -> Error {
    let error = error!(
        File,
        "this file exists and may hold your own work, so it is not overwritten; name a new one, \
         or add --force",
        "同じ名前のファイルがあり、ご自身で書いた内容が消えるかもしれないので上書きしません。別の名前にするか、--force を付けてください"
    );
    error.within(&name.to_string_lossy())
}

impl OutputFile {
    /// Makes sure that the path can be written, and that nothing of the user's would be lost.
    /// `force` allows the loss.
    pub fn check(
        path: &Path,
        kind: OutputKind,
        force: bool,
        in_use: &[PathBuf],
    ) -> Result<OutputFile> {
        let name = path.to_string_lossy();
        if path == STANDARD_INPUT || name.ends_with(std::path::is_separator) {
            let error = error!(
                Usage,
                "a file name is needed here", "ここにはファイル名が必要です"
            );
            return Err(error.within(&name));
        }
        check_unused(path, in_use)?;
        extension::check(path, kind).map_err(|error| error.within(&name))?;
        let way = WriteMode::to(path).map_err(|cause| failed(path, &cause))?;
        if let WriteMode::Replace(target) = &way
            && !(force || is_disposable(target) || may_be_the_same(target, kind))
        {
            return Err(not_overwritten(path));
        }
        Ok(OutputFile {
            name: path.into(),
            way,
            is_forced: force,
        })
    }

    /// Writes all that the file is to hold. A stream gets it at once.
    pub fn draft(
        self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PendingOutput> {
        let write = |to: &mut dyn Write| {
            let mut out = BufWriter::new(to);
            match fill(&mut out).and_then(|()| out.flush()) {
                // A closed pipe is the reader's choice.
                Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
                outcome => outcome,
            }
        };
        let outcome = match self.way {
            WriteMode::Standard(Stream::Output) => write(&mut io::stdout()).map(|()| None),
            WriteMode::Standard(Stream::Error) => write(&mut io::stderr()).map(|()| None),
            WriteMode::Append => File::options()
                .append(true)
                .open(&self.name)
                .and_then(|mut file| write(&mut file))
                .map(|()| None),
            WriteMode::Replace(target) => {
                Replacement::write(target, write).map(Replacement::if_needed)
            }
        };
        Ok(PendingOutput {
            replacement: outcome.map_err(|cause| failed(&self.name, &cause))?,
            name: self.name,
            is_forced: self.is_forced,
        })
    }
}

/// An output that is written in full, and has replaced nothing yet. Dropping it leaves no trace.
pub struct PendingOutput {
    /// As the user gave it.
    pub name: PathBuf,
    replacement: Option<Replacement>,
    is_forced: bool,
}

impl PendingOutput {
    /// The file may have been edited, or opened in Excel, since the work began.
    pub fn check_again(&self) -> Result<()> {
        let Some(Replacement { target, .. }) = &self.replacement else {
            return Ok(());
        };
        if !self.is_forced && !is_disposable(target) {
            return Err(not_overwritten(&self.name));
        }
        check_writable(target).map_err(|cause| failed(&self.name, &cause))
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

    /// None if the old file holds the same bytes.
    fn if_needed(self) -> Option<Replacement> {
        let length = |path: &Path| fs::metadata(path).map(|file| file.len()).ok();
        let is_the_same = length(&self.target) == length(self.written.path())
            && fs::read(&self.target)
                .is_ok_and(|old| fs::read(self.written.path()).is_ok_and(|new| new == old));
        (!is_the_same).then_some(self)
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
    let mut listed = interrupt::temporary_files();
    let file = tempfile::Builder::new()
        .prefix(".magical-mine")
        .make_in(folder, |path| File::create_new(path))?;
    listed.push(file.path().into());
    Ok(file)
}
