//! Cards as they are opened, one at a time.

use std::path::PathBuf;

use crate::error::{Note, Noted, Result};
use crate::study::LabelledCard;

/// What all the cards of one file count for in a progress bar.
pub const WHOLE_SHARE: u64 = 1 << 32;

/// A card or a fault, with the notes that opening it gave.
pub struct Opened {
    pub notes: Vec<Note>,
    /// The card files that a log named, which no argument did.
    pub files: Vec<PathBuf>,
    /// None if there are only notes, as for a file that is passed over.
    pub card: Result<Option<LabelledCard>>,
    /// Its part of [`WHOLE_SHARE`], or 0 if the number of cards is not known.
    pub share: u64,
}

pub type OpenedCards = Box<dyn Iterator<Item = Opened> + Send>;

/// Cards that have all been read already. The notes and files go with the first.
pub fn all_at_once(read: Result<Noted<Vec<LabelledCard>>>, mut files: Vec<PathBuf>) -> OpenedCards {
    let (cards, mut notes) = match read {
        Ok((cards, notes)) if cards.is_empty() => (vec![Ok(None)], notes),
        Ok((cards, notes)) => (cards.into_iter().map(Some).map(Ok).collect(), notes),
        Err(error) => (vec![Err(error)], Vec::new()),
    };
    let share = WHOLE_SHARE / cards.len() as u64;
    Box::new(cards.into_iter().map(move |card| Opened {
        notes: std::mem::take(&mut notes),
        files: std::mem::take(&mut files),
        card,
        share,
    }))
}

pub fn just_one(read: Result<Noted<LabelledCard>>) -> OpenedCards {
    all_at_once(read.map(|(card, notes)| (vec![card], notes)), Vec::new())
}
