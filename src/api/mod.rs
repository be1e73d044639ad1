//! The library's entry points. They are few, because later releases must keep each one working.

mod check;
mod one_card;
mod pack;
mod survey;

pub use check::Check;
pub use pack::Pack;
pub use survey::Survey;
