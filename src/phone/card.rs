//! The card that is being entered.

use serde::{Deserialize, Serialize};

use super::Asker;
use crate::error::{Result, gather};
use crate::game::{CRYSTAL_CELLS, Card, Cells, Grid, MAX_POCKETS, Rules, members};
use crate::input::{Document, MAX_BYTES, Source, read_card, read_labelled};
use crate::report::json;
use crate::study::LabelledCard;

/// In `Grids`, a cell that has a number, though which is not known.
pub const UNKNOWN: i16 = -1;

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grids {
    colours: Vec<Vec<u8>>,
    numbers: Vec<Vec<i16>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardSoFar {
    /// Its text with its numbers, and without them.
    card: String,
    layout: String,
    /// The wheel's numbers that are not on it yet.
    missing: Vec<u8>,
    doubled: Vec<u8>,
    /// The cells, in reading order, of crystals with no number.
    bare: Vec<usize>,
    /// The cells of crystals that are larger or smaller than any real one.
    odd: Vec<usize>,
    crystals: usize,
    colours: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadCard {
    /// Of its sheet.
    name: Option<String>,
    grids: Grids,
    notes: Vec<String>,
}

impl Grids {
    pub fn in_rows(width: usize, colours: &[u8], numbers: &[i16]) -> Grids {
        Grids {
            colours: colours.chunks(width).map(<[u8]>::to_vec).collect(),
            numbers: numbers.chunks(width).map(<[i16]>::to_vec).collect(),
        }
    }

    pub fn of(card: &Card) -> Grids {
        let number = |&number: &u8| if card.is_numbered() { number.into() } else { 0 };
        let mut numbers: Vec<i16> = card.numbers().cells().iter().map(number).collect();
        for cell in members(card.unknown()) {
            numbers[cell] = UNKNOWN;
        }
        Grids::in_rows(card.colours().width(), card.colours().cells(), &numbers)
    }
}

/// Its card line or, if it has none, its rows.
fn text(card: &Card) -> String {
    card.line().unwrap_or_else(|| json::line(&Grids::of(card)))
}

/// A card by itself, whatever the rules.
pub fn read_card_line(line: &str) -> Result<Card> {
    let (card, _) = read_card(&Source::typed(line), MAX_POCKETS)?;
    Ok(card)
}

pub fn labelled(card: &str, rules: &Rules) -> Result<LabelledCard> {
    let (labelled, _) = read_labelled(&Source::typed(card), None, rules)?;
    Ok(LabelledCard {
        pictured: None,
        is_made_up: labelled.game.card == Card::sample(),
        ..labelled
    })
}

/// What a card still lacks, and its text with and without its numbers.
pub fn draft(asker: &Asker<'_>, grids: Grids) -> Result<CardSoFar> {
    let colours = Grid::from_rows(&grids.colours)?;
    let known = |row: &Vec<i16>| -> Vec<u8> {
        let byte = |&number: &i16| number.clamp(0, u8::MAX.into()) as u8;
        row.iter().map(byte).collect()
    };
    let mut numbers = Grid::from_rows(grids.numbers.iter().map(known))?;
    // An erased cell keeps its number on the page, for when it is painted again.
    for (number, &colour) in numbers.cells_mut().iter_mut().zip(colours.cells()) {
        if colour == 0 {
            *number = 0;
        }
    }
    let count = |number: &u8| numbers.cells().iter().filter(|&own| own == number).count();
    let missing: Vec<u8> = (1..=asker.rules.pockets as u8)
        .filter(|number| count(number) == 0)
        .collect();
    let doubled: Vec<u8> = (1..=MAX_POCKETS as u8)
        .filter(|number| count(number) > 1)
        .collect();
    let layout = Card::from_grids(colours.clone(), None)?;
    let checked = Card::from_grids(colours.clone(), Some(numbers.clone()))?;
    let entered = grids.numbers.concat();
    let unknown: Cells = members(checked.colours().holding(|colour| colour != 0))
        .filter(|&cell| entered[cell] == UNKNOWN)
        .fold(0, |cells, cell| cells | 1 << cell);
    let card = Card::new(colours, numbers, unknown)?;
    let is_odd = |cells: &Cells| !CRYSTAL_CELLS.contains(&(cells.count_ones() as usize));
    let odd = card.crystals().iter().copied().filter(is_odd);
    Ok(CardSoFar {
        card: text(&card),
        layout: text(&layout),
        missing,
        doubled,
        bare: card.bare_crystals().flat_map(members).collect(),
        odd: odd.flat_map(members).collect(),
        crystals: card.crystals().len(),
        colours: card.colour_count(),
    })
}

/// The cards in a file or in pasted text, or the sample if there is neither.
pub fn read(asker: &Asker<'_>, (): ()) -> Result<Vec<ReadCard>> {
    if asker.file.is_empty() {
        return Ok(vec![ReadCard {
            name: None,
            grids: Grids::of(&Card::sample()),
            notes: Vec::new(),
        }]);
    }
    let document = Document::decode(asker.file, None, MAX_BYTES)?;
    let (sources, mut caveats) = document.cards()?;
    caveats.retain(|note| note.is_caveat());
    let read_one = |(source, sheet): (&Source, Option<&str>)| {
        let (card, of_card) = read_card(source, asker.rules.pockets)?;
        let notes = [caveats.clone(), of_card].concat();
        Ok(ReadCard {
            name: sheet.map(str::to_owned),
            grids: Grids::of(&card),
            notes: notes.iter().map(|note| note.message(asker.lang)).collect(),
        })
    };
    gather(sources.into_iter().map(read_one))
}

/// A card with no numbers is played on an even wheel, since weights belong to numbers.
pub fn even_if_unnumbered(card: &str, rules: &Rules) -> Result<LabelledCard> {
    let even = labelled(card, &rules.on_an_even_wheel())?;
    if even.game.card.is_numbered() && even.game.rules != *rules {
        labelled(card, rules)
    } else {
        Ok(even)
    }
}
