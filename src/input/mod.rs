//! What users type and save: bytes, then text, then words in rows, then a validated card, draw, rules or log.

mod card;
mod cell;
mod draw;
mod fields;
mod folder;
mod listed;
mod log;
mod rules;
mod sheet;
mod source;
mod table;
mod tree;
mod typed;
mod words;

pub use card::{Subject, read_card, read_field};
pub use cell::read_pair;
pub use draw::{read_chests, read_draw};
pub use folder::card_files;
pub use log::{Log, read_log};
pub use rules::{read_rules, set_rule};
pub use source::{Source, io_reason};
pub use typed::{fold, fraction, one_of, whole, whole_range};

/// Whether a text is a card, a rules file or a log.
pub fn is_users_input(text: &str) -> bool {
    read_field(text, &mut Vec::new()).is_ok() || read_rules(text).is_ok() || log::find_header(text).is_ok()
}
