//! Works on a stream of items on all threads, and hands the results over in order.
//!
//! The crates for this read ahead before they give a result, so a program that waits for one card's
//! answer before it sends the next would wait for ever.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, SyncSender, channel, sync_channel};
use std::thread;

use rayon::ThreadPool;

/// How many items each thread may be ahead, so that one slow item does not leave the others idle.
const AHEAD_PER_THREAD: usize = 32;

/// A panic on another thread is passed on, or the wait for that thread would never end.
enum Event<I, T> {
    Read(I),
    Ended(thread::Result<()>),
    Finished(usize, thread::Result<T>),
}

/// Gives `take` each result as soon as it and those before it are ready, even while `items` waits
/// for input. Only a few items are held at a time. The calling thread must not be one of `pool`'s.
pub fn map_in_order<I: Send + 'static, T: Send + 'static>(
    pool: &ThreadPool,
    items: impl Iterator<Item = I> + Send + 'static,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) {
    let (report, events) = channel();
    let (reserve, reserved) = sync_channel(AHEAD_PER_THREAD * pool.current_num_threads());
    // This thread is never joined, since it may be waiting for input that is no longer wanted.
    thread::spawn({
        let report = report.clone();
        move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| read(items, &reserve, &report)));
            let _ = report.send(Event::Ended(outcome));
        }
    });

    let is_stopped = AtomicBool::new(false);
    let finish = |index: usize, item: I| {
        if !is_stopped.load(Relaxed) {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(item)));
            let _ = report.send(Event::Finished(index, outcome));
        }
    };
    pool.in_place_scope_fifo(|scope| {
        let mut ready = HashMap::new();
        let mut begun = 0;
        let mut taken = 0;
        let mut has_ended = false;
        while !has_ended || taken < begun {
            match events.recv().expect("a sender is kept here") {
                Event::Read(item) => {
                    let finish = &finish;
                    scope.spawn_fifo(move |_| finish(begun, item));
                    begun += 1;
                }
                Event::Finished(index, Ok(result)) => drop(ready.insert(index, result)),
                Event::Ended(Ok(())) => has_ended = true,
                Event::Finished(_, Err(panic)) | Event::Ended(Err(panic)) => resume_unwind(panic),
            }
            while let Some(result) = ready.remove(&taken) {
                if take(result).is_break() {
                    is_stopped.store(true, Relaxed);
                    return;
                }
                taken += 1;
                let _ = reserved.recv();
            }
        }
    });
}

/// Each item waits for a free place, which it holds until its result is taken.
fn read<I, T>(
    items: impl Iterator<Item = I>,
    reserve: &SyncSender<()>,
    report: &Sender<Event<I, T>>,
) {
    for item in items {
        if reserve.send(()).is_err() || report.send(Event::Read(item)).is_err() {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicUsize;

    use rayon::ThreadPoolBuilder;

    use super::*;

    #[test]
    fn an_endless_stream_is_taken_in_order_and_read_only_a_little_ahead() {
        for threads in [1, 3] {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let read = Arc::new(AtomicUsize::new(0));
            let counter = Arc::clone(&read);
            let items = std::iter::repeat_with(move || counter.fetch_add(1, Relaxed));
            let mut taken = 0;
            let take = |double: usize| {
                assert_eq!(double, 2 * taken);
                taken += 1;
                assert!(read.load(Relaxed) <= taken + AHEAD_PER_THREAD * threads);
                match taken {
                    1000 => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            };
            map_in_order(&pool.unwrap(), items, |item| 2 * item, take);
            assert_eq!(taken, 1000);
        }
    }
}
