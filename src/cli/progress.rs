//! A progress bar on a terminal, for runs long enough to need one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::lang::Lang;
use crate::study::Progress;

/// A quicker run would only flicker.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn with_progress<T>(lang: Lang, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let template = lang.pick("[{bar:30}] {percent:>3}%  {eta} left", "[{bar:30}] {percent:>3}%  残り {eta}");
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style.progress_chars("#>-"));
    if bar.is_hidden() {
        return work(&|_, _| ());
    }
    let (started, done) = (Instant::now(), AtomicU64::new(0));
    let result = work(&|finished, total| {
        let done = done.fetch_add(finished, Relaxed) + finished;
        if started.elapsed() > PATIENCE {
            if bar.length() != Some(total) {
                bar.set_length(total);
            }
            bar.set_position(done);
        }
    });
    bar.finish_and_clear();
    result
}
