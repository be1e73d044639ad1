//! A list of cards, one on each line: card lines, or JSON as `generate --json` prints it.

use super::is_card_line;
use super::labelled::{is_marked_made_up, read_labelled};
use crate::error::{Address, At, Error, Note, Noted, Place, Result, error, gather};
use crate::game::Rules;
use crate::input::log::{Role, role_of};
use crate::input::table::source::Source;
use crate::study::LabelledCard;

/// A list may have a fault on every line.
const MOST_FAULTS: usize = 20;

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

/// A list that cannot be read as it arrives: a sheet, or text in UTF-16.
pub fn read_list(source: &Source, shown: &str, rules: &Rules) -> Result<Noted<Vec<LabelledCard>>> {
    let mut list = ListReader::new(source.name.as_deref().unwrap_or_default(), shown);
    list.is_in_sheet = source.table.is_sheet();
    source.read(|table| {
        let mut faults = 0;
        let cards = table
            .lines()
            .filter_map(|(at, line)| list.read(at, line, rules));
        let cards = gather(cards.take_while(|card| {
            faults += usize::from(card.is_err());
            faults <= MOST_FAULTS
        }))?;
        Ok((cards, list.notes))
    })
}

/// Reads a list a line at a time, so that it may be of any length.
#[derive(Default)]
pub struct ListReader {
    /// On the cards read so far.
    pub notes: Vec<Note>,
    /// The list's name as the user gave it.
    given: String,
    /// Its name in reports.
    shown: String,
    is_in_sheet: bool,
    has_begun: bool,
    /// Whether a comment above the first card marks them all as made up.
    is_made_up: bool,
}

impl ListReader {
    pub fn new(given: &str, shown: &str) -> ListReader {
        ListReader {
            given: given.to_owned(),
            shown: shown.to_owned(),
            ..ListReader::default()
        }
    }

    /// The card on a line. None for a blank line, a comment or the heading `card`.
    pub fn read(&mut self, at: At, line: &str, rules: &Rules) -> Option<Result<LabelledCard>> {
        let Some(entry) = entry_on(line) else {
            self.is_made_up |= !self.has_begun && is_marked_made_up(line);
            return None;
        };
        if role_of(entry) == Some(Role::Card) {
            return None;
        }
        self.has_begun = true;

        let (card, notes) = match read_entry(entry, rules) {
            Ok(read) => read,
            Err(error) => return Some(Err(self.blame(at, error))),
        };
        for mut note in notes {
            self.tie(at, &mut note.place);
            self.notes.push(note);
        }
        Some(Ok(self.labelled(card, at, line)))
    }

    /// Ties an error to a line of the list.
    pub fn blame(&self, at: At, error: Error) -> Error {
        error.placed(|place| self.tie(at, place))
    }

    /// A card is called by its list and its line, as in `cards.txt:3`.
    fn labelled(&self, mut card: LabelledCard, at: At, line: &str) -> LabelledCard {
        card.label.given = Some(format!("{}:{}", self.given, at.line));
        card.label.file = Some(format!("{}:{}", self.shown, at.line));
        let is_marked = self.is_made_up || is_marked_made_up(line);
        card.is_made_up |= is_marked && card.game.card.is_numbered();
        for caveat in &mut card.caveats {
            self.tie(at, &mut caveat.place);
        }
        card
    }

    fn tie(&self, At { line, column }: At, place: &mut Place) {
        place.origin = Some(self.given.clone());
        if self.is_in_sheet {
            place.at = None;
            place.cell = Some(Address { row: line, column });
        } else {
            let column = place.at.map_or(column, |within| within.column);
            place.at = Some(At { line, column });
        }
    }
}

fn read_entry(entry: &str, rules: &Rules) -> Result<Noted<LabelledCard>> {
    // Otherwise a line that was cut short could be read as a card of one row.
    if !entry.trim_start().starts_with('{') && !is_card_line(entry) {
        return Err(error!(
            Syntax,
            "this line is not a card; each line of a list is a card line, with / between its \
             rows, or a card in JSON",
            "この行はカードとして読めません。一覧には1行に1枚、段を / で区切った1行形式か JSON で書いてください"
        ));
    }
    read_labelled(&Source::typed(entry), None, rules)
}
