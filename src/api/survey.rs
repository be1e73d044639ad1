//! What the game pays, from many cards.

use super::pack::Pack;
use crate::error::Error;
use crate::game::{Card, Rules};
use crate::input::in_range;
use crate::odds::{Interval, Means, Odds};
use crate::study::{self, MAX_CARDS, QUIET, Surveyor};

/// What some cards pay, and how far that may be from the mean of all cards like them.
///
/// ```
/// use magical_mine::{Card, Pack, Rules, Survey};
///
/// let rules = Rules::default();
/// let pack = Pack::new(1, &rules)?;
/// let cards: Vec<Card> = (1..=5).map(|index| pack.card(index)).collect::<Result<_, _>>()?;
///
/// let survey = Survey::of(&cards, &rules)?;
/// let interval = survey.payout_rate_interval.unwrap();
/// assert!(interval.low < survey.means.payout_rate && survey.means.payout_rate < interval.high);
/// // Five cards are far too few for ±5 points.
/// assert!(survey.cards_needed > 100);
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Over the cards.
    pub means: Means,
    /// The 95% interval of the mean payout rate, or none if the cards are too few to give one.
    pub payout_rate_interval: Option<Interval>,
    /// The same for the mean chance of a full clear.
    pub full_clear_interval: Option<Interval>,
    /// In all, for an interval of ±5 points on the payout rate.
    pub cards_needed: u64,
    /// Each card's own figures, in the order given or dealt.
    pub each: Vec<Means>,
    /// The odds of one game on one of the cards, picked at random. Only [`Survey::of`] gives them.
    pub game: Option<Odds>,
}

impl Survey {
    /// Solves these cards on rayon's threads, as `survey CARD…` does.
    ///
    /// # Errors
    ///
    /// If there are no cards or over ten million, or one does not fit the rules or is too large to
    /// solve.
    pub fn of(cards: &[Card], rules: &Rules) -> Result<Survey, Error> {
        check_count(cards.len() as u64)?;
        Surveyor::new(rules).given(cards).map(Survey::from_study)
    }

    fn from_study(survey: study::SurveyFigures) -> Survey {
        let intervals = survey.average.intervals;
        Survey {
            means: survey.average.means,
            payout_rate_interval: intervals.map(|intervals| intervals.payout_rate),
            full_clear_interval: intervals.map(|intervals| intervals.full_clear),
            cards_needed: survey.cards_needed,
            each: survey.each.iter().map(|card| card.means).collect(),
            game: survey.game.map(|game| game.odds),
        }
    }
}

impl Pack {
    /// Solves the first cards of the pack, as `survey --cards` does.
    ///
    /// ```
    /// # use magical_mine::{Game, Pack, Rules};
    /// let rules = Rules::default();
    /// let pack = Pack::new(1, &rules)?;
    /// let survey = pack.survey(3)?;
    /// let second = Game::new(&pack.card(2)?, &rules)?.solve()?;
    /// assert!((survey.each[1].payout_rate - second.odds.payout_rate).abs() < 1e-12);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `cards` is 0 or above ten million, or a card is too large to solve.
    pub fn survey(&self, cards: u64) -> Result<Survey, Error> {
        check_count(cards)?;
        let surveyor = Surveyor::new(&self.rules);
        surveyor
            .dealt(&self.dealer, cards, QUIET)
            .map(Survey::from_study)
    }
}

fn check_count(cards: u64) -> Result<u64, Error> {
    in_range(cards, 1..=MAX_CARDS).map_err(|error| error.about("cards"))
}
