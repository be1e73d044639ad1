//! Reading a card, rules and a draw, and what can be asked of one game.

use std::str::FromStr;

use crate::error::{Error, Note};
use crate::game::{Card, Draw, Game, MAX_POCKETS, Pick, Replay, Rules, replay};
use crate::input::{
    Document, MAX_BYTES, SAMPLE, Source, in_range, read_card, read_draw, read_rules, set_rule,
};
use crate::odds::{MAX_GAMES, Plan, Position, Simulation, Solution, Stats, means, solve, stats};
use crate::study::{Live, Variant, WhatIf, compare, next_balls};

impl Card {
    /// The built-in card: the one printed layout, with made-up numbers.
    ///
    /// ```
    /// assert_eq!(magical_mine::Card::sample().colours().height(), 9);
    /// ```
    pub fn sample() -> Card {
        SAMPLE.parse().expect("the sample is read by the tests")
    }

    /// Reads a card file's contents, in any form and encoding that the command reads, with notes on
    /// likely slips. [`str::parse`] does the same without the notes.
    ///
    /// ```
    /// use magical_mine::Card;
    ///
    /// let (card, notes) = Card::parse("赤7,緑\n赤,緑12\n青,青1")?;
    /// assert_eq!(card, "R7G/RG12/BB1".parse()?);
    /// assert!(notes[0].to_string().contains("real cards are 6x9"));
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is no card, or passes a limit.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<(Card, Vec<Note>), Error> {
        let document = Document::decode(contents.as_ref(), None, MAX_BYTES)?;
        let (source, of_sheets) = document.only_card(None)?;
        let (card, of_card) = read_card(source, MAX_POCKETS)?;
        Ok((card, [of_sheets, of_card].concat()))
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Card, Error> {
        Ok(Card::parse(text)?.0)
    }
}

impl Rules {
    /// Reads a rules file's contents. Missing keys keep their defaults.
    ///
    /// ```
    /// assert_eq!(magical_mine::Rules::parse(br#"{"chest_line": 0}"#)?.chest_line(), 0);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a key is unknown or a value is out of range.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Rules, Error> {
        let source = Source::decode(contents.as_ref(), MAX_BYTES)?;
        read_rules(source.text()).map_err(|error| source.blame(error))
    }

    /// Changes one setting, or one entry of it, as `--set KEY=VALUE` does.
    ///
    /// ```
    /// let mut rules = magical_mine::Rules::default();
    /// rules.set("lottas", "3,2,1")?;
    /// assert_eq!(rules.lottas(), [3, 2, 1]);
    /// rules.set("odds_up.12", "3")?;
    /// assert_eq!((rules.odds_up(12), rules.odds_up(13)), (Some(3.0), Some(14.0)));
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the key is unknown or the value is out of range. The rules are then unchanged.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        set_rule(self, key, value)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        Rules::parse(text)
    }
}

impl Draw {
    /// A draw from each lotta's balls.
    ///
    /// # Errors
    ///
    /// If a ball is 0, is on no wheel or comes twice, or a lotta is empty or too long.
    pub fn from_lottas<Lotta: AsRef<[u8]>>(
        lottas: impl IntoIterator<Item = Lotta>,
    ) -> Result<Draw, Error> {
        let balls = |lotta: Lotta| lotta.as_ref().iter().copied().map(usize::from).collect();
        let lottas: Vec<Vec<usize>> = lottas.into_iter().map(balls).collect();
        Draw::new(&lottas, MAX_POCKETS)
    }
}

/// A plain list of balls is cut into the default lottas. [`Game::draw`] uses a game's own.
impl FromStr for Draw {
    type Err = Error;

    fn from_str(text: &str) -> Result<Draw, Error> {
        read_draw(text, Rules::default().lottas(), MAX_POCKETS)
    }
}

/// The picks of odds-ups whose chests are all known.
fn known_picks(raised: &[usize]) -> Vec<Pick> {
    raised.iter().copied().map(Some).collect()
}

impl Game {
    /// The exact odds of a whole game.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// assert_eq!(game.solve()?.payout_rate_exact, "791508835489/545113800000");
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is too large to solve. [`Game::simulate`] takes any game.
    pub fn solve(&self) -> Result<Solution, Error> {
        solve(&Position::start(self))
    }

    /// The exact odds after some balls, and after each ball that may come next. The last lotta may
    /// be short. `raised` are the chests, from 1, that the first odds-ups raised.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// let live = game.live(&"13,14".parse()?, &[])?;
    /// let rate = |next: &magical_mine::Next| next.means.payout_rate;
    /// let best = live.next.iter().max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap();
    /// assert_eq!(live.next.len(), 23);
    /// assert!(best.hits && rate(best) > 2.0 * live.solution.odds.payout_rate);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draw does not fit the game, a chest cannot have been raised, or the game is too large
    /// to solve.
    pub fn live(&self, drawn: &Draw, raised: &[usize]) -> Result<Live, Error> {
        let position = Position::after(self, drawn, &known_picks(raised))?;
        Ok(Live {
            solution: solve(&position)?,
            next: next_balls(&position)?,
        })
    }

    /// The exact odds after some balls, or none, under each other reading of each assumed rule.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// let others = game.what_if(&Default::default())?;
    /// assert_eq!((others[0].rule, others[0].value.as_str()), ("falling", Some("groups")));
    /// assert_eq!(format!("{:+.3}", others[0].difference.payout_rate), "+0.143");
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draw does not fit the game, or the game is too large to solve.
    pub fn what_if(&self, drawn: &Draw) -> Result<Vec<WhatIf>, Error> {
        let position = Position::after(self, drawn, &[])?;
        let rivals = Variant::rivals(&self.rules);
        compare(&self.card, drawn, means(&position)?, &rivals)
    }

    /// How a whole game goes, exactly.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// assert_eq!(format!("{:.3}", game.stats()?.any_odds_up), "0.332");
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is too large to solve.
    pub fn stats(&self) -> Result<Stats, Error> {
        stats(self)
    }

    /// Plays random games on rayon's threads. One seed gives one result on any number of threads.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// assert_eq!(game.simulate(100_000, 1)?.odds.payout_rate, 1.439446);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `games` is 0 or above 10^15.
    pub fn simulate(&self, games: u64, seed: u64) -> Result<Simulation, Error> {
        in_range(games, 1..=MAX_GAMES).map_err(|error| error.about("games"))?;
        Plan::quiet(games, seed).run(self)
    }

    /// Reads a draw for this game: a plain list of balls is cut into its lottas. [`Game::play`] has
    /// an example.
    ///
    /// # Errors
    ///
    /// If it is no draw, or cannot happen on this wheel.
    pub fn draw(&self, typed: &str) -> Result<Draw, Error> {
        let draw = read_draw(typed, &self.rules.lottas, self.pockets())?;
        self.check_draw(&draw)?;
        Ok(draw)
    }

    /// Plays a draw. `raised` are the chests, from 1, that its first odds-ups raised.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// let played = game.play(&game.draw("13 14 1 5 9 2 7 20")?, &[4])?;
    /// assert_eq!((played.chests_won, played.payout.mean), (vec![1, 4], 7.5));
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the draw cannot happen on this wheel, or a chest cannot have been raised.
    pub fn play(&self, draw: &Draw, raised: &[usize]) -> Result<Replay, Error> {
        replay(self, draw, &known_picks(raised))
    }

    /// [`Game::play`], for a draw as it is typed.
    ///
    /// ```
    /// # let game = magical_mine::Game::new(&magical_mine::Card::sample(), &Default::default())?;
    /// assert_eq!(game.replay("13,14,1/5,9/2/7/20", &[])?.payout.max, 17.7);
    /// # Ok::<(), magical_mine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Game::draw`] and [`Game::play`].
    pub fn replay(&self, draw: &str, raised: &[usize]) -> Result<Replay, Error> {
        self.play(&self.draw(draw)?, raised)
    }
}
