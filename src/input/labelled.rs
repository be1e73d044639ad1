//! A card's text as a game under some rules, with the notes that it earns.

use super::card::{SAMPLE, read_card};
use super::source::Source;
use crate::error::{Note, Result};
use crate::game::{Game, Rules};
use crate::study::{Label, LabelledCard};

/// How the name of a dealt card begins.
const DEALT_NAME: &str = "Made-up card ";
/// How a comment begins if it marks its card as made up. Released files carry each of these.
const MADE_UP_COMMENTS: [&str; 4] = [
    "Made up:",
    "Printed: nothing. Made up:",
    DEALT_NAME,
    "架空の例です。",
];

/// `file` is the name to show in reports.
pub fn read_labelled(
    source: &Source,
    file: Option<String>,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<LabelledCard> {
    let earlier_notes = notes.len();
    let (game, name) = source.read(notes, |text, notes| {
        let (card, name) = read_card(text, rules.pockets, notes)?;
        let game = Game::new(&card, rules)?;
        notes.extend(game.notes());
        Ok((game, name))
    })?;
    let own_notes = notes[earlier_notes..].iter();
    Ok(LabelledCard {
        caveats: own_notes.filter(|note| note.is_caveat()).cloned().collect(),
        is_made_up: game.card.is_numbered() && is_marked_made_up(&source.text, name.as_deref()),
        label: Label {
            given: source.name.clone(),
            file,
            name,
        },
        game,
    })
}

/// Every card that is shipped or dealt is marked so, in a comment or in its name.
pub fn is_marked_made_up(text: &str, name: Option<&str>) -> bool {
    let is_marker = |comment: &str| {
        let comment = comment.trim_start();
        MADE_UP_COMMENTS
            .iter()
            .any(|marker| comment.starts_with(marker))
    };
    let mut comments = text.lines().filter_map(|line| line.split_once('#'));
    let has_dealt_name = name.is_some_and(|name| name.starts_with(DEALT_NAME));
    has_dealt_name || comments.any(|(_, comment)| is_marker(comment))
}

pub fn read_sample(rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
    let label = Label::default();
    let source = Source::typed(SAMPLE).named(label.origin());
    let sample = read_labelled(&source, None, rules, notes)?;
    Ok(LabelledCard { label, ..sample })
}

pub fn read_card_line(line: &str, rules: &Rules, notes: &mut Vec<Note>) -> Result<LabelledCard> {
    read_labelled(&Source::typed(line).named(line), None, rules, notes)
}
