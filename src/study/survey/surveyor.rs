//! Solves the cards of a survey.

use rayon::prelude::*;

use super::Survey;
use super::totals::{Findings, Source, Totals};
use crate::error::Result;
use crate::game::{Card, Draw, Game, Rules};
use crate::odds::{Means, Position, means, solve, stats};
use crate::study::deal::Dealer;
use crate::study::progress::Progress;
use crate::study::what_if::Variant;

/// What a survey asks of each card.
#[derive(Clone, Copy)]
pub struct Surveyor<'a> {
    pub rules: &'a Rules,
    pub variants: &'a [Variant],
    pub stats: bool,
}

impl<'a> Surveyor<'a> {
    /// With no other rules to try, and no stats.
    pub fn new(rules: &'a Rules) -> Surveyor<'a> {
        Surveyor {
            rules,
            variants: &[],
            stats: false,
        }
    }

    /// Surveys the dealer's first `count` cards.
    pub fn dealt(&self, dealer: &Dealer, count: u64, progress: Progress<'_>) -> Result<Survey> {
        let totals = Totals::new(*self, Source::of(dealer));
        let study = |index| self.study_dealt(dealer, index);
        add_up(totals, count, study, progress)
    }

    /// Surveys these cards. An error names a card by its place, from 1.
    pub fn given(&self, cards: &[Card], progress: Progress<'_>) -> Result<Survey> {
        let study = |index: u64| {
            Game::new(&cards[index as usize - 1], self.rules)
                .and_then(|game| self.study_given(&game))
                .map_err(|error| error.within(&format!("#{index}")))
        };
        add_up(self.totals_of_given(), cards.len() as u64, study, progress)
    }

    /// For cards that come one at a time: it takes what [`Surveyor::study_given`] finds.
    pub fn totals_of_given(&self) -> Totals<'a> {
        Totals::new(*self, Source::Given)
    }

    pub fn study_given(&self, game: &Game) -> Result<Findings> {
        self.study(game, true)
    }

    /// A distribution takes longer than the means, so a dealt card has one only with the stats.
    pub fn study_dealt(&self, dealer: &Dealer, index: u64) -> Result<Findings> {
        let game = Game::new(&dealer.deal(index)?, self.rules)?;
        self.study(&game, self.stats)
    }

    fn study(&self, game: &Game, with_odds: bool) -> Result<Findings> {
        let start = Position::start(game);
        let solution = with_odds.then(|| solve(&start)).transpose()?;
        let odds = solution.map(|solution| solution.odds);
        let means = match &odds {
            Some(odds) => Means::from(odds),
            None => means(&start)?,
        };
        let under = |variant: &Variant| variant.means(&game.card, &Draw::default());
        Ok(Findings {
            card: game.card.clone(),
            means,
            odds,
            under_variants: self.variants.iter().map(under).collect::<Result<_>>()?,
            stats: self.stats.then(|| stats(game)).transpose()?,
        })
    }
}

/// Studies cards 1 to `count` on all threads, and adds them in order, so that threads cannot change
/// a sum.
fn add_up(
    mut totals: Totals<'_>,
    count: u64,
    study: impl Fn(u64) -> Result<Findings> + Sync,
    progress: Progress<'_>,
) -> Result<Survey> {
    /// The cards whose findings are held at one time, for each thread.
    const PER_THREAD: usize = 128;
    let round = PER_THREAD * rayon::current_num_threads();
    for first in (1..=count).step_by(round) {
        let last = count.min(first + round as u64 - 1);
        let found: Vec<Findings> = (first..=last)
            .into_par_iter()
            .map(|index| study(index).inspect(|_| progress(1, count)))
            .collect::<Result<_>>()?;
        for findings in found {
            totals.add(findings);
        }
    }
    totals.finish()
}
