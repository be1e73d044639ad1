//! A card's text as a game under some rules, with the notes that it earns.

use super::card::{SAMPLE, read_card};
use super::source::Source;
use crate::error::{Note, Result};
use crate::game::{Game, Rules};
use crate::study::{Label, LabelledCard};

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
        is_made_up: game.card.is_numbered() && says_made_up(&source.text),
        label: Label {
            given: source.name.clone(),
            file,
            name,
        },
        game,
    })
}

/// Every card that is shipped or dealt says so, in a comment or its name.
fn says_made_up(text: &str) -> bool {
    ["Made up", "Made-up", "made up", "made-up", "架空"]
        .iter()
        .any(|words| text.contains(words))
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
