//! A card from a picture of it. No look is assumed, only what is true of every card.
//!
//! `file` decodes a picture for the command, and `search` runs the steps.
//!
//! `lines` says where a card may be, and `fit` brings such a frame onto the cells. A `sighting` is
//! what the frame then holds: `colours` compares its `cells` with each other, and `numbers` pairs
//! their `ink` with the wheel's numbers by the drawings in `digits`.

mod cells;
mod colours;
mod digits;
#[cfg(test)]
mod drawn;
mod figures;
#[cfg(feature = "cli")]
mod file;
mod fit;
mod frame;
mod hue;
mod ink;
mod lines;
mod numbers;
mod raster;
#[cfg(feature = "cli")]
mod refusal;
mod search;
mod sighting;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use self::file::{MAX_PICTURE_BYTES, read_frame, read_picture};
pub use self::frame::Frame;
pub use self::hue::{colours_of, hue_of, turn};
pub use self::raster::Pixels;
pub use self::search::sightings;
pub use self::sighting::Sighting;
