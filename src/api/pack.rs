//! Dealing cards.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::game::{Card, REAL_COLOURS, REAL_CRYSTALS, Rules};
use crate::input::in_range;
use crate::study::{Dealer, Layouts, POSSIBLE_CRYSTALS};

/// An endless, seeded pack of random cards, the same ones as `generate` deals.
///
/// How the machine deals is unknown, so these come from our own model.
///
/// ```
/// use magical_mine::{Pack, Rules};
///
/// let pack = Pack::new(1, &Rules::default())?;
/// let card = pack.card(1)?;
/// assert_eq!((card.colours().width(), card.colours().height()), (6, 9));
/// assert_eq!(card, pack.card(1)?);
/// assert_ne!(card, pack.card(2)?);
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack {
    pub(super) dealer: Dealer,
    pub(super) rules: Rules,
}

impl Pack {
    /// Cards of 9 to 13 crystals in four colours.
    ///
    /// # Errors
    ///
    /// If the rules do not fit such cards.
    pub fn new(seed: u64, rules: &Rules) -> Result<Pack, Error> {
        Pack::with_counts(seed, REAL_CRYSTALS, REAL_COLOURS, rules)
    }

    /// Cards with these counts of crystals and colours, as with `--crystals` and `--colours`.
    ///
    /// ```
    /// # use magical_mine::{Pack, Rules};
    /// let chance_cards = Pack::with_counts(1, 9..=10, 3, &Rules::default())?;
    /// assert!(!chance_cards.card(1)?.line().unwrap().contains('P'));
    /// assert!(Pack::with_counts(1, 9..=10, 5, &Rules::default()).is_err());
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the crystals are not within 9 to 18, the colours are not 3 or 4, or the rules do not fit
    /// such cards.
    pub fn with_counts(
        seed: u64,
        crystals: RangeInclusive<usize>,
        colours: usize,
        rules: &Rules,
    ) -> Result<Pack, Error> {
        let most = *POSSIBLE_CRYSTALS.end();
        check_count("crystals", *crystals.start(), POSSIBLE_CRYSTALS)?;
        check_count("crystals", *crystals.end(), *crystals.start()..=most)?;
        check_count("colours", colours, 3..=REAL_COLOURS)?;
        Pack::of(seed, Layouts::Dealt { crystals, colours }, rules)
    }

    /// One card's colours with random numbers, as with `--layout`.
    ///
    /// ```
    /// # use magical_mine::{Card, Pack, Rules};
    /// let sample = Card::sample();
    /// let dealt = Pack::with_layout(1, &sample, &Rules::default())?.card(1)?;
    /// assert_eq!(dealt.colours(), sample.colours());
    /// assert_ne!(dealt.numbers(), sample.numbers());
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the wheel's numbers or the rules do not fit the layout.
    pub fn with_layout(seed: u64, layout: &Card, rules: &Rules) -> Result<Pack, Error> {
        Pack::of(seed, Layouts::Kept(layout.clone()), rules)
    }

    fn of(seed: u64, layouts: Layouts, rules: &Rules) -> Result<Pack, Error> {
        Ok(Pack {
            dealer: Dealer::new(seed, layouts, rules)?,
            rules: rules.clone(),
        })
    }

    /// The card at this place in the pack. `generate` counts from 1.
    ///
    /// # Errors
    ///
    /// If no card with the pack's counts could be laid out.
    pub fn card(&self, index: u64) -> Result<Card, Error> {
        self.dealer.deal(index)
    }
}

fn check_count(name: &str, count: usize, range: RangeInclusive<usize>) -> Result<u64, Error> {
    let range = *range.start() as u64..=*range.end() as u64;
    in_range(count as u64, range).map_err(|error| error.about(name))
}
