//! The pieces that several reports share.

pub mod basis;
pub mod card;
mod evidence;
pub mod frames;
pub mod next;
pub(super) mod odds;
pub mod other_fall;
pub mod settings;
pub(super) mod stats;
pub mod story;
pub(super) mod what_if;
pub mod why;
