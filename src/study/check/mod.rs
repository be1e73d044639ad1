//! Recorded games against every reading of the assumed rules.

mod hints;
mod likelihood;
mod log;
mod returns;
mod weigh;

pub use hints::Hint;
pub use log::{Log, LoggedGame};
pub use returns::Returns;
pub use weigh::{Best, Candidate, Check, Miss};
