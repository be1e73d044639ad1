//! What the user sees and presses while a command runs.

pub mod console;
pub mod interrupt;
pub mod progress;
