//! What users type and save: bytes, then text or sheets, then a checked card, draw, rules or log.
//! It opens no file.

mod card;
mod date;
mod file;
mod log;
pub mod picture;
mod rules;
mod table;
mod typed;
mod workbook;

#[cfg(feature = "cli")]
pub use card::is_other_json;
pub use card::labelled::{read_card_line, read_labelled, read_sample};
pub use card::list::{ListReader, entry_on, is_whole_card, read_list};
pub use card::{SAMPLE, is_card_line, is_cell, read_card, read_field, read_pair};
pub use date::{Dates, Dating, Today, read_dates};
pub use file::contents::{Contents, TELLING_LINES, is_list};
pub use file::document::{CardSources, Document};
pub use file::foreign::is_readable_picture;
pub use log::{CardFiles, LogFile, NoFiles, Purpose, Role};
pub use rules::assignment::{set_rule, set_typed, vary_typed};
pub use rules::read_rules;
pub use table::source::{MAX_BYTES, MAX_LOG_BYTES, Source};
pub use typed::draw::{read_draw, read_picks, read_raised};
pub use typed::odds::read_chest_odds;
pub use typed::{fold, fraction, in_range, is_invisible, name_key, one_of, whole, whole_range};
