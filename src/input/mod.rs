//! What users type and save: bytes, then text or sheets, then a checked card, draw, rules or log.
//! It opens no file.

mod assignment;
mod card;
mod cell;
mod contents;
mod csv;
mod date;
mod document;
mod draw;
mod foreign;
mod labelled;
mod lenient_json;
mod list;
mod log;
mod odds;
pub mod picture;
mod rules;
mod sheet_error;
mod source;
mod table;
mod typed;
mod unit;
mod workbook;

pub use assignment::{set_rule, set_typed, vary_typed};
#[cfg(feature = "cli")]
pub use card::is_other_json;
pub use card::{SAMPLE, is_card_line, is_cell, read_card, read_field, read_pair};
pub use contents::{Contents, TELLING_LINES, is_list};
pub use date::{Dates, Dating, Today, read_dates};
pub use document::{CardSources, Document};
pub use draw::{read_draw, read_picks, read_raised};
pub use foreign::is_readable_picture;
pub use labelled::{read_card_line, read_labelled, read_sample};
pub use list::{ListReader, entry_on, is_whole_card, read_list};
pub use log::{CardFiles, LogFile, NoFiles, Purpose, Role};
pub use odds::read_chest_odds;
pub use rules::read_rules;
pub use source::{MAX_BYTES, MAX_LOG_BYTES, Source};
pub use typed::{fold, fraction, in_range, is_invisible, name_key, one_of, whole, whole_range};
