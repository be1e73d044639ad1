//! How a purse of medals fares over a session of games.

use serde::Serialize;

use super::Progress;
use super::lottery::{mean, wins};
use super::purse::{Counted, Purse, Sampled};
use crate::error::Result;
use crate::odds::Odds;

pub const MAX_MEDALS: u64 = 1_000_000_000_000;
pub const MAX_BET: u64 = 1_000_000;
pub const MAX_SESSION: u64 = 1_000_000;
pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];
/// How far a sampled chance may be off. See [`Sampled`].
pub const MARGIN: f64 = 0.002;
/// The moments at which the medals are noted, after the start.
const BANDS: u64 = 40;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Session {
    pub medals: u64,
    pub bet: u64,
    pub games: u64,
}

/// The medals after some games, at each of [`PERCENTILES`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    pub games: u64,
    pub medals: [u64; 5],
}

#[derive(Clone, Debug, Serialize)]
pub struct Bankroll {
    #[serde(flatten)]
    pub session: Session,
    /// Of one game at this bet, with its win rounded down.
    pub payout_rate: f64,
    pub broke: f64,
    pub ahead: f64,
    pub mean_medals: f64,
    /// If not, the chances are within [`MARGIN`].
    pub exact: bool,
    /// The games by which each of [`PERCENTILES`] of sessions are broke, if that many ever are.
    pub broke_by: [Option<u64>; 5],
    /// From the start to the end.
    pub bands: Vec<Band>,
}

impl Session {
    /// Each game is on one of the cards, at random. `seed` is used only if the exact way would be the slower.
    pub fn play(self, cards: &[Odds], seed: u64, progress: Progress<'_>) -> Result<Bankroll> {
        let wins = wins(cards, self.bet)?;
        Ok(match Counted::if_quick(self, &wins) {
            Some(purse) => self.follow(purse, &wins, progress),
            None => self.follow(Sampled::new(self, &wins, seed), &wins, progress),
        })
    }

    fn follow<P: Purse>(self, mut purse: P, wins: &[(u64, f64)], progress: Progress<'_>) -> Bankroll {
        let mut bands = vec![Band { games: 0, medals: [self.medals; 5] }];
        let (mut played, mut medals) = (0, Vec::new());
        let count = BANDS.min(self.games);
        for games in (1..=count).map(|band| band * self.games / count) {
            purse.play(played..games);
            progress(games - played, self.games);
            played = games;
            medals = purse.medals(games == self.games);
            bands.push(Band { games, medals: percentiles(&medals).map(Option::unwrap_or_default) });
        }
        let chance = |of: &dyn Fn(u64) -> bool| {
            medals.iter().filter(|(medals, _)| of(*medals)).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
        };
        Bankroll {
            session: self,
            payout_rate: mean(wins) / self.bet as f64,
            broke: chance(&|medals| medals < self.bet),
            ahead: chance(&|medals| medals > self.medals),
            mean_medals: mean(&medals),
            exact: P::EXACT,
            broke_by: percentiles(&purse.ruin()),
            bands,
        }
    }
}

/// The first of the ascending values at which the chances add up to each percentile.
fn percentiles(chances: &[(u64, f64)]) -> [Option<u64>; 5] {
    // A sum that should be exactly a half may fall a rounding short of it.
    const SLACK: f64 = 1e-9;
    PERCENTILES.map(|percentile| {
        let mut sum = 0.0;
        let reached = chances.iter().find(|(_, chance)| {
            sum += chance;
            sum + SLACK >= f64::from(percentile) / 100.0
        });
        reached.map(|&(value, _)| value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUIET: Progress<'_> = &|_, _| ();

    #[test]
    fn sampling_agrees_with_counting() {
        let wins = [(0, 0.55), (4, 0.2), (14, 0.2), (90, 0.04), (250, 0.01)];
        let session = Session { medals: 53, bet: 10, games: 25 };
        let counted = session.follow(Counted::if_quick(session, &wins).unwrap(), &wins, QUIET);
        let sampled = session.follow(Sampled::new(session, &wins, 1), &wins, QUIET);
        assert!(counted.exact && !sampled.exact);
        assert!((0.2..0.8).contains(&counted.broke), "the case must be an open one");
        assert!((counted.broke - sampled.broke).abs() < MARGIN);
        assert!((counted.ahead - sampled.ahead).abs() < MARGIN);
        assert!((counted.mean_medals / sampled.mean_medals - 1.0).abs() < 0.01);
        assert_eq!(counted.broke_by, [Some(5), Some(6), Some(8), Some(23), None]);
        // 74.91% are broke after 22 games, which is within the margin of 75%.
        assert!(matches!(sampled.broke_by, [Some(5), Some(6), Some(8), Some(22 | 23), None]));

        let (mut counted, mut sampled) = (Counted::if_quick(session, &wins).unwrap(), Sampled::new(session, &wins, 1));
        counted.play(0..25);
        sampled.play(0..25);
        let (counted, sampled) = (counted.ruin(), sampled.ruin());
        for games in 0..=25 {
            let by_then = |ruin: &[(u64, f64)]| {
                ruin.iter().filter(|(after, _)| *after <= games).map(|(_, chance)| chance).sum::<f64>()
            };
            assert!((by_then(&counted) - by_then(&sampled)).abs() < MARGIN, "{games}");
        }
    }
}
