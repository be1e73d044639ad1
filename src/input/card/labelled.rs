//! A card's text as a game under some rules, with the notes that it earns.

use super::{NamedCard, SAMPLE, card_in};
use crate::error::{Noted, Result};
use crate::game::{Game, Rules};
use crate::input::table::source::Source;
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
) -> Result<Noted<LabelledCard>> {
    let ((game, name), notes) = source.read(|table| {
        let (NamedCard { card, name }, mut notes) = card_in(table, rules.pockets)?;
        let game = Game::new(&card, rules)?;
        notes.extend(game.notes());
        Ok(((game, name), notes))
    })?;
    // Every card that is shipped or dealt is marked so, in a comment or in its name.
    let has_dealt_name = name
        .as_ref()
        .is_some_and(|name| name.starts_with(DEALT_NAME));
    let has_mark = source
        .table
        .lines()
        .any(|(_, line)| is_marked_made_up(line));
    let caveats = notes.iter().filter(|note| note.is_caveat());
    let card = LabelledCard {
        caveats: caveats.cloned().collect(),
        is_made_up: game.card.is_numbered() && (has_dealt_name || has_mark),
        pictured: None,
        label: Label {
            given: source.name.clone(),
            file,
            name,
        },
        game,
    };
    Ok((card, notes))
}

/// Whether a line's comment marks its card as made up.
pub fn is_marked_made_up(line: &str) -> bool {
    let (_, comment) = line.split_once('#').unwrap_or_default();
    let mut markers = MADE_UP_COMMENTS.iter();
    markers.any(|marker| comment.trim_start().starts_with(marker))
}

pub fn read_sample(rules: &Rules) -> Result<Noted<LabelledCard>> {
    let label = Label::default();
    let source = Source::typed(SAMPLE).named(label.origin());
    let (sample, notes) = read_labelled(&source, None, rules)?;
    Ok((LabelledCard { label, ..sample }, notes))
}

pub fn read_card_line(line: &str, rules: &Rules) -> Result<Noted<LabelledCard>> {
    read_labelled(&Source::typed(line).named(line), None, rules)
}
