//! A progress bar on a terminal, for runs long enough to need one.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::lang::Lang;
use crate::study::{Progress, QUIET};

/// A quicker run would only flicker.
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(250);

/// Until the work reports, or if it cannot know how much there is, the time so far is shown.
pub fn with_progress<T>(lang: Lang, work: impl FnOnce(Progress<'_>) -> T) -> T {
    if ProgressDrawTarget::stderr().is_hidden() {
        return work(QUIET);
    }
    let style = |english, japanese| {
        ProgressStyle::with_template(lang.pick(english, japanese))
            .expect("the template is well formed")
            .progress_chars("#-")
    };
    let bar = &ProgressBar::hidden().with_style(style(
        "Working... {elapsed_precise}",
        "処理中… {elapsed_precise}",
    ));
    let report = |finished, total| {
        if bar.length().is_none() {
            bar.set_style(style(
                "[{bar:30}] {percent:>3}%  {eta_precise} left",
                "[{bar:30}] {percent:>3}%  残り {eta_precise}",
            ));
        }
        // When work has several stages, the bar starts again for each.
        if bar.position() >= total {
            bar.reset_eta();
            bar.set_position(0);
        }
        if bar.length() != Some(total) {
            bar.set_length(total);
        }
        bar.inc(finished);
    };
    let result = thread::scope(|scope| {
        let (_working, done) = channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(BETWEEN_DRAWINGS) == Err(RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
        });
        work(&report)
    });
    bar.finish_and_clear();
    result
}
