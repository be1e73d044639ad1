//! Many cards, dealt or given, and the one loop that works on them all.

use rayon::prelude::*;

use super::deal::{Dealer, Layouts};
use crate::error::Result;
use crate::game::{Card, Game, Rules};
use crate::odds::{Means, Position, means};
use crate::study::card::labelled::Label;

/// The cards whose results are held at one time, for each thread.
const PER_THREAD: usize = 128;
/// The numberings that the cards of a deck share out among them.
const NUMBERINGS_IN_ALL: u64 = 2048;
/// Their noise falls with the count of cards as the interval does, so a few keep it the smaller.
const FEWEST_NUMBERINGS: u64 = 8;
const MOST_NUMBERINGS: u64 = 512;
/// From so many cards on, their count does not change their numberings.
pub const MANY_CARDS: u64 = NUMBERINGS_IN_ALL / FEWEST_NUMBERINGS;

/// Its cards are counted from 1.
#[derive(Clone, Copy)]
pub enum Deck<'a> {
    /// A dealer's first cards.
    Dealt { dealer: &'a Dealer, count: u64 },
    /// A card with no label is called by its place.
    Given {
        cards: &'a [Card],
        labels: &'a [Label],
    },
}

impl Deck<'_> {
    pub fn count(self) -> u64 {
        match self {
            Deck::Dealt { count, .. } => count,
            Deck::Given { cards, .. } => cards.len() as u64,
        }
    }

    pub fn card(self, index: u64) -> Result<Card> {
        match self {
            Deck::Dealt { dealer, .. } => dealer.deal(index),
            Deck::Given { cards, .. } => Ok(cards[index as usize - 1].clone()),
        }
    }

    fn name(self, index: u64) -> String {
        match self {
            Deck::Dealt { dealer, .. } => dealer.name(index),
            Deck::Given { labels, .. } => match labels.get(index as usize - 1) {
                Some(label) => label.origin().to_owned(),
                None => format!("#{index}"),
            },
        }
    }

    /// [`each_index`], for each card's game. An error names the card.
    pub fn each_game<T: Send>(
        self,
        rules: &Rules,
        work: impl Fn(Game) -> Result<T> + Sync,
        take: impl FnMut(T),
    ) -> Result<()> {
        let on_game = |index| work(Game::new(&self.card(index)?, rules)?);
        let named = |index| on_game(index).map_err(|error| error.within(&self.name(index)));
        each_index(self.count(), named, take)
    }
}

/// The equally likely games that a card stands for, as one of so many `cards`.
///
/// A card with no numbers gets our dealer's: its own average allows crystals with no number, and
/// so reads low beside dealt cards. Any other card stands for itself, as does one that the dealer
/// cannot number.
pub fn numberings(game: &Game, cards: u64) -> Result<Vec<Game>> {
    let Game { card, rules, .. } = game;
    if card.is_numbered() {
        return Ok(vec![game.clone()]);
    }
    // The colours are the seed, so that a card's place changes nothing and cards share no noise.
    let stir = |seed: u64, &colour: &u8| seed.wrapping_mul(31).wrapping_add(colour.into());
    let seed = card.colours().cells().iter().fold(0, stir);
    let Ok(dealer) = Dealer::new(seed, Layouts::Kept(card.clone()), rules) else {
        return Ok(vec![game.clone()]);
    };
    let count = (NUMBERINGS_IN_ALL / cards.max(1)).clamp(FEWEST_NUMBERINGS, MOST_NUMBERINGS);
    (1..=count)
        .map(|index| Game::new(&dealer.deal(index)?, rules))
        .collect()
}

/// What a card is worth over its [`numberings`].
pub fn means_among(game: &Game, cards: u64) -> Result<Means> {
    let solve = |game: &Game| means(&Position::start(game));
    let each: Result<Vec<Means>> = numberings(game, cards)?.iter().map(solve).collect();
    Ok(mean_of_numberings(&each?))
}

pub fn mean_of_numberings(each: &[Means]) -> Means {
    let mean = |of: fn(&Means) -> f64| each.iter().map(of).sum::<f64>() / each.len() as f64;
    Means {
        payout_rate: mean(|means| means.payout_rate),
        full_clear: mean(|means| means.full_clear),
    }
}

/// Works on so many cards, counted from 1, on all threads and in bounded memory. `take` gets the
/// results in the order of the cards, so that threads cannot change a sum.
pub fn each_index<T: Send>(
    count: u64,
    work: impl Fn(u64) -> Result<T> + Sync,
    mut take: impl FnMut(T),
) -> Result<()> {
    let round = PER_THREAD * rayon::current_num_threads();
    for first in (1..=count).step_by(round) {
        let last = count.min(first + round as u64 - 1);
        let results: Result<Vec<T>> = (first..=last).into_par_iter().map(&work).collect();
        results?.into_iter().for_each(&mut take);
    }
    Ok(())
}
