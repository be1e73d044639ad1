//! A progress bar on a terminal, for runs long enough to need one.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::lang::Lang;
use crate::study::Progress;

/// A quicker run would only flicker.
const BEFORE_SHOWING: Duration = Duration::from_millis(250);

pub fn with_progress<T>(lang: Lang, work: impl FnOnce(Progress<'_>) -> T) -> T {
    if ProgressDrawTarget::stderr().is_hidden() {
        return work(&|_, _| ());
    }
    let template = lang.pick(
        "[{bar:30}] {percent:>3}%  {eta_precise} left",
        "[{bar:30}] {percent:>3}%  残り {eta_precise}",
    );
    let style = ProgressStyle::with_template(template)
        .expect("the template is well formed")
        .progress_chars("#-");
    let bar = ProgressBar::hidden().with_style(style);
    let showing = Once::new();
    let result = work(&|finished, total| {
        // When work has several stages, the bar starts again for each.
        if bar.position() >= total {
            bar.reset_eta();
            bar.set_position(0);
        }
        if bar.length() != Some(total) {
            bar.set_length(total);
        }
        bar.inc(finished);
        if bar.elapsed() > BEFORE_SHOWING {
            showing.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    });
    bar.finish_and_clear();
    result
}
