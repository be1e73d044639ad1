//! Works on many cards at once, without holding them all in memory.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::in_order::map_in_order;
use super::named::Named;
use super::opened::{Opened, OpenedCards, WHOLE_SHARE};
use super::search::no_cards;
use crate::cli::context::Context;
use crate::cli::terminal::console::{Console, MOST_NOTES};
use crate::cli::terminal::progress::with_progress;
use crate::error::{Error, Note, Noted, Result};
use crate::game::Rules;
use crate::lang::Lang;
use crate::study::{LabelledCard, Progress};

/// A stream of bad cards may have no end. Beyond this, each file that is named may have its fault,
/// so that one run lists every picture that was refused.
const MOST_FAULTS: u64 = 100;

/// The cards that some arguments name, to be opened as they are needed.
pub struct CardQueue {
    opening: OpenedCards,
    /// The sum of the cards' shares, if all are known.
    whole: u64,
}

impl CardQueue {
    pub fn of(named: Vec<Named>, rules: &Rules) -> CardQueue {
        let rules = rules.clone();
        let whole = named.len() as u64 * WHOLE_SHARE;
        let opening = named.into_iter().flat_map(move |one| one.open_each(&rules));
        CardQueue {
            opening: Box::new(opening.fuse()),
            whole,
        }
    }

    /// Takes out the card, if there is just one. One file may hold several, which only opening it
    /// tells.
    pub fn only_card(&mut self, context: &mut Context) -> Result<Option<LabelledCard>> {
        let mut first: Vec<Opened> = self.opening.by_ref().take(2).collect();
        if first.len() == 1 {
            let only = first.remove(0);
            context.notes.extend(only.notes);
            context.named_by_logs.extend(only.files);
            return only.card;
        }
        self.put_back(first);
        Ok(None)
    }

    /// Counts the cards, good or bad, by opening no more than `most` of them.
    pub fn count_up_to(&mut self, most: u64, lang: Lang) -> u64 {
        let mut first = Vec::new();
        let mut count = 0;
        with_progress(lang, |progress| {
            while count < most
                && let Some(opened) = self.opening.next()
            {
                count += u64::from(!matches!(opened.card, Ok(None)));
                progress(opened.share, self.whole.min(most * WHOLE_SHARE));
                first.push(opened);
            }
        });
        self.put_back(first);
        count
    }

    fn put_back(&mut self, first: Vec<Opened>) {
        let rest = std::mem::replace(&mut self.opening, Box::new(std::iter::empty()));
        self.opening = Box::new(first.into_iter().chain(rest));
    }

    /// What `work` gives for each card, in the order of the cards.
    pub fn each<T: Send + 'static>(
        self,
        context: &mut Context,
        work: impl Fn(LabelledCard) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        self.for_each(context, work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Prints what `work` gives for each card as soon as it is ready, in the order of the cards. It
    /// stops at the first card that fails, or when nobody is reading, as the cards may have no end.
    pub fn print_each(
        self,
        context: &mut Context,
        head: &str,
        work: impl Fn(LabelledCard) -> Result<Noted<String>> + Sync,
    ) -> Result<()> {
        let console = context.console;
        let mut notes = FirstNotes::default();
        let mut head = head;
        let mut fault = None;
        // The results show the progress, and a bar would be drawn over them.
        let outcome = work_through(context, self, &|_, _| (), work, |done| {
            notes.add(done.notes);
            notes.show(console);
            let is_still_read = done.outcome.and_then(|out| {
                let Some((out, of_work)) = out else {
                    return Ok(true);
                };
                notes.add(of_work);
                notes.show(console);
                console.print(&format!("{}{out}", std::mem::take(&mut head)))
            });
            match is_still_read {
                Ok(true) => return ControlFlow::Continue(()),
                Ok(false) => {}
                Err(error) => fault = Some(error),
            }
            ControlFlow::Break(())
        });
        notes.finish(console);
        fault.map_or(outcome, Err)
    }

    /// Opens every card and works on it, on all threads, in bounded memory. `take` gets the results
    /// in the order of the cards, and none after a card that fails. The error names the cards that
    /// fail. It is an error too if there is no card.
    pub fn for_each<T: Send + 'static>(
        self,
        context: &mut Context,
        work: impl Fn(LabelledCard) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut notes = FirstNotes::default();
        let mut files = Vec::new();
        let mut faults = Vec::new();
        let most_faults = MOST_FAULTS.max(self.whole / WHOLE_SHARE);
        let outcome = with_progress(context.lang, |progress| {
            work_through(context, self, progress, work, |done| {
                notes.add(done.notes);
                files.extend(done.files);
                match done.outcome {
                    Ok(Some(result)) if faults.is_empty() => {
                        if let Err(fault) = take(result) {
                            faults.push(fault);
                            return ControlFlow::Break(());
                        }
                    }
                    Ok(_) => {}
                    Err(fault) => faults.push(fault),
                }
                if faults.len() as u64 == most_faults {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })
        });
        notes.finish(context.console);
        context.named_by_logs.extend(files);
        Error::all(faults).map_or(outcome, Err)
    }
}

/// What came of an [`Opened`].
struct Done<T> {
    notes: Vec<Note>,
    files: Vec<PathBuf>,
    outcome: Result<Option<T>>,
}

fn work_through<T: Send + 'static>(
    context: &mut Context,
    batch: CardQueue,
    progress: Progress<'_>,
    work: impl Fn(LabelledCard) -> Result<T> + Sync,
    take: impl FnMut(Done<T>) -> ControlFlow<()>,
) -> Result<()> {
    let pool = context.other_threads()?;
    let total = batch.whole;
    let mut is_refused = false;
    let opened = batch.opening.map(move |mut opened| {
        // After a bad card no result is reported, so the others are only read for faults.
        is_refused |= opened.card.is_err();
        if is_refused {
            opened.card = opened.card.map(|_| None);
        }
        opened
    });

    let is_empty = AtomicBool::new(true);
    let work_on = |opened: Opened| {
        if !matches!(opened.card, Ok(None)) {
            is_empty.store(false, Relaxed);
        }
        let outcome = opened.card.and_then(|card| {
            let Some(card) = card else { return Ok(None) };
            let origin = card.label.origin().to_owned();
            let result = work(card).map_err(|error| error.within(&origin))?;
            Ok(Some(result))
        });
        if opened.share > 0 {
            progress(opened.share, total);
        }
        Done {
            notes: opened.notes,
            files: opened.files,
            outcome,
        }
    };
    map_in_order(&pool, opened, work_on, take);
    if is_empty.into_inner() {
        return Err(no_cards());
    }
    Ok(())
}

/// Keeps the notes that will be shown, and only counts the others.
#[derive(Default)]
struct FirstNotes {
    unshown: Vec<Note>,
    count: usize,
}

impl FirstNotes {
    fn add(&mut self, notes: Vec<Note>) {
        let room = MOST_NOTES.saturating_sub(self.count);
        self.count += notes.len();
        self.unshown.extend(notes.into_iter().take(room));
    }

    fn show(&mut self, console: Console) {
        console.notes(&std::mem::take(&mut self.unshown));
    }

    fn finish(mut self, console: Console) {
        self.show(console);
        console.count_unshown_notes(self.count);
    }
}
