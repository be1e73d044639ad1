//! A card and rules that fit each other.

use super::batch::Crystals;
use super::board::Board;
use super::card::{Card, REAL_COLOURS};
use super::draw::{Draw, off_the_wheel};
use super::money::Payout;
use super::prizes::Prizes;
use super::readings::Reading;
use super::rules::{Falling, Rules};
use crate::error::{Note, Result, error, note};
use crate::lang::join;

/// A card under a set of rules, ready to be played, solved or simulated.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) card: Card,
    pub(crate) rules: Rules,
    pub(crate) prizes: Prizes,
    /// The card at rest, before any ball.
    pub(crate) start: Board,
    pub(crate) crystals: Crystals,
}

impl Game {
    /// Joins a card and rules.
    ///
    /// ```
    /// use magical_mine::{Card, ErrorKind, Game, Rules};
    ///
    /// let card: Card = "R30 G".parse()?;
    /// assert_eq!(Game::new(&card, &Rules::default()).unwrap_err().kind(), ErrorKind::OutOfRange);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a number on the card is not on the wheel, the wheel has fewer pockets than the game has
    /// balls, or a setting does not fit the card or the other settings.
    pub fn new(card: &Card, rules: &Rules) -> Result<Game> {
        let highest = usize::from(card.numbers().cells().iter().copied().max().unwrap_or(0));
        if card.is_numbered() && highest > rules.pockets {
            return Err(off_the_wheel(highest, rules.pockets));
        }
        let mut in_play = card.numbers_on(card.unknown());
        if in_play.any(|number| usize::from(number) > rules.pockets) {
            return Err(error!(
                Mismatch,
                "the card has more cells with ? ({count}) than the wheel has numbers left; take \
                 the ? off each cell that has no number",
                "? のマス（{count}個）が、残っている番号より多くなっています。番号のないマスの ? を消してください",
                count = card.unknown().count_ones()
            ));
        }
        if !card.is_numbered() && rules.pocket_weights.is_some() {
            return Err(error!(
                Mismatch,
                "pocket_weights needs a card with numbers, and this one has none; add its \
                 numbers, or leave the weights out",
                "pocket_weights には番号のあるカードが必要ですが、このカードには番号がありません。\
                 番号を書くか、重みの設定を外してください"
            ));
        }
        if rules.pocket_weights.is_some() {
            card.check_numbers()
                .map_err(|error| error.within("pocket_weights"))?;
        }
        let pockets = rules.pockets.max(highest);
        rules.check_wheel(pockets)?;
        let mut start = Board::of(card);
        start.fall(Falling::Crystals);
        Ok(Game {
            prizes: Prizes::new(rules, card.colours().width())?,
            crystals: Crystals::new(card, pockets),
            card: card.clone(),
            rules: rules.clone(),
            start,
        })
    }

    /// The same card, with a reading over the same rules.
    pub(crate) fn under(&self, reading: Reading) -> Game {
        let rules = reading.over(&self.rules);
        Game {
            prizes: self.prizes.under(reading),
            rules,
            card: self.card.clone(),
            start: self.start.clone(),
            crystals: self.crystals.clone(),
        }
    }

    /// The card.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The size of the wheel, which grows to fit a card with no numbers.
    pub fn pockets(&self) -> usize {
        self.crystals.holders.len()
    }

    /// Whether these balls can be played on it.
    pub(crate) fn check_draw(&self, draw: &Draw) -> Result<()> {
        if !draw.is_empty() {
            self.card.check_numbers()?;
        }
        draw.check_fits(self.pockets())
    }

    pub(crate) fn width(&self) -> usize {
        self.card.colours().width()
    }

    /// A payout that no game exceeds.
    pub(crate) fn payout_ceiling(&self) -> Payout {
        self.prizes.ceiling(&self.card.cells_by_colour())
    }

    /// The wheel's numbers that are not on the card.
    pub(crate) fn absent_numbers(&self) -> Vec<usize> {
        (1..)
            .zip(&self.crystals.holders)
            .filter(|(_, holders)| **holders == 0)
            .map(|(number, _)| number)
            .collect()
    }

    /// How the card differs from a real one in ways that a slip would explain, and that change the
    /// odds.
    ///
    /// ```
    /// use magical_mine::{Card, Game, Rules};
    ///
    /// let forgetful: Card = Card::sample().line().unwrap().replace("R23", "R").parse()?;
    /// let notes = Game::new(&forgetful, &Rules::default())?.notes();
    /// assert!(notes[0].to_string().contains("23"));
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    pub fn notes(&self) -> Vec<Note> {
        let card = &self.card;
        let mut notes = self.notes_on_numbers();
        if card.colour_count() > REAL_COLOURS {
            notes.push(note!(
                CardCaveat,
                "the card has {count} colours, and real cards at most {REAL_COLOURS}; if these \
                 number its groups, type the colours instead",
                "このカードは{count}色です（実機のカードは{REAL_COLOURS}色まで）。グループの番号を書いたのなら、色で書き直してください",
                count = card.colour_count()
            ));
        }
        notes
    }

    fn notes_on_numbers(&self) -> Vec<Note> {
        let card = &self.card;
        let mut notes = Vec::new();
        let absent = join(self.absent_numbers(), ", ");
        if card.unknown() != 0 && !absent.is_empty() {
            notes.push(note!(
                MissingNumbers,
                "the wheel's numbers that are not on the card always miss: {count} of them",
                "カードにない番号が{count}個あります。常にハズレとして計算します",
                count = self.absent_numbers().len()
            ));
        } else if card.is_numbered() && !absent.is_empty() {
            notes.push(note!(
                MissingNumbers,
                "these numbers are on the wheel but not on the card, so they always miss: {absent}",
                "番号 {absent} がカードにありません。常にハズレとして計算します"
            ));
        }
        let first_cells: Vec<_> = card
            .bare_crystals()
            .map(|cells| cells.trailing_zeros() as usize)
            .collect();
        if let Some(first) = first_cells.first() {
            notes.push(note!(
                MissingNumbers,
                "crystals with no number, which go only by joining another: {count}, the first at \
                 row {row}, column {column}",
                "番号のないクリスタルが{count}個あります（最初は上から{row}段目、左から{column}列目）。同じ色とつながらないと消えません",
                count = first_cells.len(),
                row = first / self.width() + 1,
                column = first % self.width() + 1
            ));
        }
        notes
    }
}
