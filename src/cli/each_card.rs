//! Works on many cards at once, without holding them all in memory.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::cards::Named;
use super::context::Context;
use super::progress::with_progress;
use super::search::no_cards;
use crate::error::{Note, Result, gather};
use crate::game::Rules;
use crate::study::LabelledCard;

/// Opens every card and works on it, on all threads, keeping only what `work` gives. The results
/// and the notes are in the order of the cards, and an error names every card that fails.
pub fn each_card<T: Send>(
    context: &mut Context,
    named: Vec<Named>,
    rules: &Rules,
    work: impl Fn(LabelledCard, &mut Vec<Note>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    context.start_threads()?;
    let is_refused = AtomicBool::new(false);
    let open_and_work = |named: Named, notes: &mut Vec<Note>| -> Result<Vec<T>> {
        let cards = named
            .open_all(rules, notes)
            .inspect_err(|_| is_refused.store(true, Relaxed))?;
        let mut outcomes = Vec::new();
        for card in cards {
            // After a bad file no result is reported, so the other files are only read for faults.
            if is_refused.load(Relaxed) {
                break;
            }
            let origin = card.label.origin().to_owned();
            outcomes.push(work(card, notes).map_err(|error| error.within(&origin)));
        }
        let mut results = gather(outcomes)?;
        // Most files hold one card, and spare room for each would add up.
        results.shrink_to_fit();
        Ok(results)
    };

    let count = named.len() as u64;
    let finished: Vec<_> = with_progress(context.lang, |progress| {
        let finish = |named: Named| {
            let mut notes = Vec::new();
            let outcome = open_and_work(named, &mut notes);
            progress(1, count);
            (notes, outcome)
        };
        named.into_par_iter().map(finish).collect()
    });

    let mut outcomes = Vec::new();
    for (notes, outcome) in finished {
        context.notes.extend(notes);
        outcomes.push(outcome);
    }
    let results: Vec<T> = gather(outcomes)?.into_iter().flatten().collect();
    if results.is_empty() {
        return Err(no_cards());
    }
    Ok(results)
}
