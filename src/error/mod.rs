//! Refusals and notes, each with the place that it is about.

mod note;
mod place;
mod refusal;

pub use self::note::Note;
pub(crate) use self::note::{NoteKind, Noted, note};
pub(crate) use self::place::Place;
pub use self::place::{Address, At};
pub(crate) use self::refusal::error;
pub use self::refusal::{Error, ErrorKind, Result, gather};
