//! Solves the cards of a survey.

use super::figures::SurveyFigures;
use super::totals::{Findings, SurveyTotals};
use crate::error::Result;
use crate::game::{Card, Game, Rules};
use crate::odds::{Means, Position, Stats, means, solve, stats};
use crate::study::card::what_if::Variant;
use crate::study::cards::deal::Dealer;
use crate::study::cards::deck::{Deck, each_index, mean_of_numberings, means_among, numberings};
use crate::study::progress::Progress;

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
    pub fn dealt(
        &self,
        dealer: &Dealer,
        count: u64,
        progress: Progress<'_>,
    ) -> Result<SurveyFigures> {
        let mut totals = SurveyTotals::new(self.variants, Some(dealer));
        let study = |index| {
            self.study_dealt(dealer, index)
                .inspect(|_| progress(1, count))
        };
        each_index(count, study, |found| totals.add(found))?;
        totals.finish()
    }

    /// Surveys these cards. An error names a card by its place, from 1.
    pub fn given(&self, cards: &[Card]) -> Result<SurveyFigures> {
        let mut totals = self.totals_of_given();
        let deck = Deck::Given { cards, labels: &[] };
        let study = |game| self.study(&game, deck.count(), true);
        deck.each_game(self.rules, study, |found| totals.add(found))?;
        totals.finish()
    }

    /// For cards that come one at a time: it takes what [`Surveyor::study`] finds.
    pub fn totals_of_given(&self) -> SurveyTotals<'a> {
        SurveyTotals::new(self.variants, None)
    }

    /// A distribution takes longer than the means, so a dealt card has one only with the stats.
    fn study_dealt(&self, dealer: &Dealer, index: u64) -> Result<Findings> {
        let game = Game::new(&dealer.deal(index)?, self.rules)?;
        self.study(&game, 1, self.stats)
    }

    /// For one of so many `cards`.
    pub fn study(&self, game: &Game, cards: u64, with_odds: bool) -> Result<Findings> {
        let games = numberings(game, cards)?;
        let mut each = Vec::new();
        let mut all_odds = Vec::new();
        let mut mean_stats = Stats::default();
        for game in &games {
            let start = Position::start(game);
            if with_odds {
                let odds = solve(&start)?.odds;
                each.push(Means::from(&odds));
                all_odds.push(odds);
            } else {
                each.push(means(&start)?);
            }
            if self.stats {
                mean_stats.add_share(&stats(game)?, 1.0 / games.len() as f64);
            }
        }
        let under = |variant: &Variant| {
            Game::new(&game.card, &variant.rules)
                .and_then(|game| means_among(&game, cards))
                .map_err(|error| error.about(&variant.name()))
        };
        Ok(Findings {
            card: game.card.clone(),
            means: mean_of_numberings(&each),
            odds: all_odds,
            under_variants: self.variants.iter().map(under).collect::<Result<_>>()?,
            stats: self.stats.then_some(mean_stats),
        })
    }
}
