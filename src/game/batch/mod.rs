//! The rules of a lotta for many boards at once, in vector lanes: the tuned twin of `lotta.rs`.

mod boards;
mod crystals;
mod groups;
mod lanes;
mod play;
#[cfg(test)]
mod tests;

pub use boards::{Batch, GONE};
pub use crystals::{CrystalSet, Crystals};
pub use groups::Groups;
pub use lanes::Lanes;
pub use play::{by_crystal, play_lotta};
