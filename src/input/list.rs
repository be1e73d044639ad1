//! A list of cards, one on each line: card lines, or JSON as `generate --json` prints it.

use super::card::is_card_line;
use super::labelled::{is_marked_made_up, read_labelled};
use super::log::{Role, has_log_header, role_of};
use super::source::Source;
use crate::error::{Address, At, Error, Note, Place, Result, error};
use crate::game::Rules;
use crate::study::LabelledCard;

/// A list is known by this many of its lines, so that a slip in one of them does not hide it.
pub const TELLING_LINES: usize = 4;

/// A line without its comment, unless nothing else is on it.
pub fn entry_on(line: &str) -> Option<&str> {
    let start = line.trim_start();
    if start.starts_with('{') {
        return Some(line);
    }
    let entry = line.split(['#', '＃']).next()?.trim_end();
    (!entry.is_empty() && !start.starts_with("```")).then_some(entry)
}

/// Whether an entry is meant as a whole card, even if it has a slip.
pub fn is_whole_card(entry: &str) -> bool {
    let entry = entry.trim();
    if entry.starts_with('{') {
        entry.ends_with('}') && entry.contains("\"colo")
    } else {
        is_card_line(entry)
    }
}

/// Whether a text begins as a list of several cards.
pub fn is_list(text: &str) -> bool {
    let entries = text.lines().filter_map(entry_on).take(TELLING_LINES);
    let cards = entries.filter(|entry| is_whole_card(entry));
    // A log's rows may begin with card lines too, but then it has more than the one column.
    let first = text.lines().find_map(entry_on);
    let has_one_column = first.and_then(role_of) == Some(Role::Card);
    cards.count() > 1 && (has_one_column || !has_log_header(&Source::typed(text).table))
}

/// Reads a list a line at a time, so that it may be of any length.
pub struct ListReader {
    /// The list's name as the user gave it.
    given: String,
    /// Its name in reports.
    shown: String,
    /// If the list is a sheet's, the cell at which it begins.
    corner: Option<Address>,
    lines_read: usize,
    has_begun: bool,
    /// Whether a comment above the first card marks them all as made up.
    is_made_up: bool,
}

impl ListReader {
    pub fn new(given: &str, shown: &str, corner: Option<Address>) -> ListReader {
        ListReader {
            given: given.to_owned(),
            shown: shown.to_owned(),
            corner,
            lines_read: 0,
            has_begun: false,
            is_made_up: false,
        }
    }

    /// The card on the next line. None for a blank line, a comment or the heading `card`.
    pub fn read(
        &mut self,
        line: &str,
        rules: &Rules,
        notes: &mut Vec<Note>,
    ) -> Option<Result<LabelledCard>> {
        self.lines_read += 1;
        let Some(entry) = entry_on(line) else {
            self.is_made_up |= !self.has_begun && is_marked_made_up(line, None);
            return None;
        };
        if role_of(entry) == Some(Role::Card) {
            return None;
        }
        self.has_begun = true;

        let mut own_notes = Vec::new();
        let card = read_entry(entry, rules, &mut own_notes);
        for mut note in own_notes {
            self.tie(&mut note.place);
            notes.push(note);
        }
        Some(match card {
            Ok(card) => Ok(self.labelled(card, line)),
            Err(error) => Err(error.placed(|place| self.tie(place))),
        })
    }

    /// Counts a line that could not be had as text, and names it in its error.
    pub fn refuse_line(&mut self, error: Error) -> Error {
        self.lines_read += 1;
        error.placed(|place| self.tie(place))
    }

    /// A card is called by its list and its line, as in `cards.txt:3`.
    fn labelled(&self, mut card: LabelledCard, line: &str) -> LabelledCard {
        let number = self.line_number();
        card.label.given = Some(format!("{}:{number}", self.given));
        card.label.file = Some(format!("{}:{number}", self.shown));
        let is_marked = self.is_made_up || is_marked_made_up(line, None);
        card.is_made_up |= is_marked && card.game.card.is_numbered();
        for caveat in &mut card.caveats {
            self.tie(&mut caveat.place);
        }
        card
    }

    /// The line of a file, or the row of a sheet.
    fn line_number(&self) -> usize {
        let rows_above = self.corner.map_or(0, |corner| corner.row - 1);
        rows_above + self.lines_read
    }

    fn tie(&self, place: &mut Place) {
        let line = self.line_number();
        place.origin = Some(self.given.clone());
        if let Some(corner) = self.corner {
            place.at = None;
            place.cell = Some(Address {
                row: line,
                ..corner
            });
        } else {
            place.at = Some(place.at.map_or(At::line(line), |at| At { line, ..at }));
        }
    }
}

fn read_entry(entry: &str, rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
    // Otherwise a line that was cut short could be read as a card of one row.
    if !entry.trim_start().starts_with('{') && !is_card_line(entry) {
        return Err(error!(
            Syntax,
            "this line is not a card; each line of a list is a card line, with / between its \
             rows, or a card in JSON",
            "この行はカードとして読めません。一覧には1行に1枚、段を / で区切った1行形式か JSON で書いてください"
        ));
    }
    read_labelled(&Source::typed(entry), None, rules, notes)
}
