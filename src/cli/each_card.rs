//! Works on many cards at once, without holding them all in memory.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cards::Named;
use super::console::MOST_NOTES;
use super::context::Context;
use super::in_order::map_in_order;
use super::opened::{Opened, WHOLE_SHARE};
use super::progress::with_progress;
use super::search::no_cards;
use crate::error::{Error, Note, Result};
use crate::game::Rules;
use crate::study::{LabelledCard, Progress};

/// A stream of bad cards may have no end.
const MOST_FAULTS: usize = 100;

/// What `work` gives for each card, in the order of the cards.
pub fn each_card<T: Send + 'static>(
    context: &mut Context,
    named: Vec<Named>,
    rules: &Rules,
    work: impl Fn(LabelledCard, &mut Vec<Note>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for_each_card(context, named, rules, work, |result| {
        results.push(result);
        Ok(())
    })?;
    Ok(results)
}

/// Opens every card and works on it, on all threads, in bounded memory. `take` gets the results in
/// the order of the cards, each as soon as it is ready, and none after a card that fails. The error
/// names the cards that fail. It is an error too if there is no card.
pub fn for_each_card<T: Send + 'static>(
    context: &mut Context,
    named: Vec<Named>,
    rules: &Rules,
    work: impl Fn(LabelledCard, &mut Vec<Note>) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut notes = FirstNotes::default();
    let mut faults = Vec::new();
    let outcome = with_progress(context.lang, |progress| {
        work_through(context, named, rules, progress, work, |done| {
            notes.add(done.notes);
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
            if faults.len() == MOST_FAULTS {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    });
    notes.finish(context);
    Error::all(faults).map_or(outcome, Err)
}

/// What came of an [`Opened`].
struct Done<T> {
    notes: Vec<Note>,
    outcome: Result<Option<T>>,
}

fn work_through<T: Send + 'static>(
    context: &mut Context,
    named: Vec<Named>,
    rules: &Rules,
    progress: Progress<'_>,
    work: impl Fn(LabelledCard, &mut Vec<Note>) -> Result<T> + Sync,
    take: impl FnMut(Done<T>) -> ControlFlow<()>,
) -> Result<()> {
    let pool = context.other_threads()?;
    let total = named.len() as u64 * WHOLE_SHARE;
    let rules = rules.clone();
    let mut is_refused = false;
    let opened = named
        .into_iter()
        .flat_map(move |named| named.open_each(&rules))
        .map(move |mut opened| {
            // After a bad card no result is reported, so the others are only read for faults.
            is_refused |= opened.card.is_err();
            if is_refused {
                opened.card = opened.card.map(|_| None);
            }
            opened
        });

    let is_empty = AtomicBool::new(true);
    let work_on = |opened: Opened| {
        let mut notes = opened.notes;
        if !matches!(opened.card, Ok(None)) {
            is_empty.store(false, Relaxed);
        }
        let outcome = opened.card.and_then(|card| {
            let Some(card) = card else { return Ok(None) };
            let origin = card.label.origin().to_owned();
            let result = work(card, &mut notes).map_err(|error| error.within(&origin))?;
            Ok(Some(result))
        });
        if opened.share > 0 {
            progress(opened.share, total);
        }
        Done { notes, outcome }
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

    fn finish(self, context: &Context) {
        context.console.notes(&self.unshown);
        context.console.count_unshown_notes(self.count);
    }
}
