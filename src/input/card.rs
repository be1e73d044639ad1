//! Cards and chain fields from files of any form.

use std::path::Path;

use super::Source;
use super::listed::read_listed;
use super::sheet::Sheet;
use super::table::read_table;
use super::tree::{Node, find_start};
use super::words::Line;
use crate::error::{Note, Result, note};
use crate::game::{Card, Game, Grid, MAX_POCKETS, Rules};

const SAMPLE: &str = include_str!("../../boards/sample.txt");

/// A game, and where its card came from.
pub struct Subject {
    /// As the user gave it, or none for the built-in sample.
    pub file: Option<String>,
    /// From the file's title or `name`.
    pub name: Option<String>,
    pub game: Game,
}

impl Subject {
    /// Reads a card file, or the built-in sample.
    pub fn open(path: Option<&Path>, rules: &Rules, notes: &mut Vec<Note>) -> Result<Subject> {
        let source = match path {
            Some(path) => Source::open(path)?,
            None => Source { name: Some(Subject::SAMPLE.into()), text: SAMPLE.into() },
        };
        source.read(notes, |text, notes| {
            let (card, name) = read_card(text, rules.pockets, notes)?;
            Ok(Subject { file: path.and(source.name.clone()), name, game: Game::new(&card, rules)? })
        })
    }

    /// What stands for the built-in card where a file name would.
    pub const SAMPLE: &str = "sample";

    pub fn origin(&self) -> &str {
        self.file.as_deref().unwrap_or(Subject::SAMPLE)
    }
}

impl Card {
    /// The built-in card: the one printed layout, with made-up numbers.
    pub fn sample() -> Card {
        read_card(SAMPLE, MAX_POCKETS, &mut Vec::new()).expect("the sample is read by the tests").0
    }
}

fn read_sheet(text: &str, notes: &mut Vec<Note>) -> Result<Sheet> {
    let is_title =
        |line: &str| Line::read(1, line).is_ok_and(|line| !matches!(line, Line::Row(row) if !row.is_title(false)));
    match find_start(text, is_title) {
        Some(start) => read_listed(&Node::read(text, start)?, notes),
        None => read_table(text, notes),
    }
}

/// A card whose numbers are at most `pockets`, and its name if it has one.
pub fn read_card(text: &str, pockets: usize, notes: &mut Vec<Note>) -> Result<(Card, Option<String>)> {
    let sheet = read_sheet(text, notes)?;
    let (colours, numbers) = sheet.grids(pockets, notes)?;
    let card = Card::new(colours, numbers)?;
    sheet.note_shape(card.colours(), notes);
    if !card.is_at_rest() {
        notes.push(note!(
            "the card is not at rest, so it falls before the first ball",
            "浮いているクリスタルがあるので、最初のボールの前に落下させます"
        ));
    }
    Ok((card, sheet.name))
}

/// A field for the chain rule, which may be empty and has no use for numbers.
pub fn read_field(text: &str, notes: &mut Vec<Note>) -> Result<Grid> {
    let sheet = read_sheet(text, notes)?;
    let (colours, numbers) = sheet.grids(MAX_POCKETS, &mut Vec::new())?;
    // A field has no usual size that would give away a lost row.
    sheet.note_title(notes);
    if numbers != numbers.blank() {
        notes.push(note!("the numbers play no part in a chain", "連鎖では番号を使いません"));
    }
    Ok(colours)
}
