//! A progress bar on a terminal, for runs long enough to need one.
//!
//! indicatif would link the system's maths library, and loading that slows every start by a twentieth of a `solve`.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::lang::{Lang, tr};
use crate::study::Progress;

/// Milliseconds between drawings, and before the first: a quicker run would only flicker.
const PAUSE: u64 = 250;
const BAR: usize = 30;

pub fn with_progress<T>(lang: Lang, work: impl FnOnce(Progress<'_>) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(&|_, _| ());
    }
    // A bar that cannot be drawn is no reason to stop.
    let draw = |line: &str| drop(write!(std::io::stderr(), "\r{line:60}\r"));
    let (started, done, drawn) = (Instant::now(), AtomicU64::new(0), AtomicU64::new(0));
    let result = work(&|finished, total| {
        let share = (done.fetch_add(finished, Relaxed) + finished) as f64 / total as f64;
        let elapsed = started.elapsed().as_millis() as u64;
        if drawn.fetch_max(elapsed / PAUSE, Relaxed) < elapsed / PAUSE {
            let (bar, percent) = ("#".repeat((share * BAR as f64) as usize), (share * 100.0) as u8);
            let left = (elapsed as f64 / 1e3 * (1.0 - share) / share) as u64 + 1;
            let left = format!("{}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60);
            draw(&tr!(lang, "[{bar:-<BAR$}] {percent:3}%  {left} left", "[{bar:-<BAR$}] {percent:3}%  残り {left}"));
        }
    });
    if drawn.into_inner() > 0 {
        draw("");
    }
    result
}
