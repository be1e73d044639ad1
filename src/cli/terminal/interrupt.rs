//! What Ctrl-C does.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::console::INTERRUPTED;

static IS_AWAITED: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(false);
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The first Ctrl-C then only sets this flag, so that the work can end with a report.
pub fn stop_flag() -> &'static AtomicBool {
    IS_AWAITED.store(true, Relaxed);
    handle();
    &STOP
}

/// The files that Ctrl-C deletes. It waits while the list is held, so none is made unlisted.
pub fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    handle();
    TEMPORARY_FILES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

fn handle() {
    static HANDLED: Once = Once::new();
    // Without a handler Ctrl-C still ends the run.
    HANDLED.call_once(|| drop(ctrlc::set_handler(interrupt)));
}

fn interrupt() {
    if IS_AWAITED.load(Relaxed) && !STOP.swap(true, Relaxed) {
        return;
    }
    let files = temporary_files();
    for file in files.iter() {
        // Those that were put in their places are gone already.
        let _ = std::fs::remove_file(file);
    }
    std::process::exit(INTERRUPTED.into());
}
