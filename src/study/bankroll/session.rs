//! A session's outcome, by whichever way of following it is the quicker.

use serde::Serialize;

use super::counted::Counted;
use super::played::{PlayedSummary, SessionCards};
use super::purse::{Purse, Session};
use super::sampled::Sampled;
use crate::error::{Result, error};
use crate::study::cards::wins::{Wins, mean};
use crate::study::progress::Progress;
use crate::study::survey::summary::PERCENTILES;

pub const MAX_SESSION: u64 = 1_000_000;
/// Far above any win of a real game, and low enough that a long session's total fits in 64 bits.
const MAX_WIN: u64 = 1 << 43;
/// How far a sampled chance may be off. See [`Sampled`].
pub const MARGIN: f64 = 0.002;
/// How many times the medals are noted, after the start.
const BANDS: u64 = 40;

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
    #[serde(flatten)]
    pub played: PlayedSummary,
    /// Of one game that is bet on, with its win rounded down.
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
    /// Whether going broke, and ending ahead, must happen or cannot. A chance that is merely tiny
    /// may be worked out as 0.
    #[serde(skip)]
    pub certain: [Option<bool>; 2],
}

/// A session, and what each of its games may win.
pub struct Gambles {
    session: Session,
    played: PlayedSummary,
    wins: Wins,
    /// The mean win of a game that is bet on.
    mean_win: f64,
    /// Used only if the exact way would be the slower.
    seed: u64,
}

impl Gambles {
    /// Each game is on one of the played cards, at random.
    pub fn new(session: Session, played: &SessionCards, seed: u64) -> Result<Gambles> {
        let wins = played.mixed.wins();
        Ok(Gambles {
            played: played.summary(),
            mean_win: if wins.is_empty() {
                f64::NAN
            } else {
                mean(&wins)
            },
            ..Gambles::of_wins(session, played.wins_of_a_round(session.bet), seed)?
        })
    }

    pub fn of_wins(session: Session, wins: Wins, seed: u64) -> Result<Gambles> {
        let bet = session.bet;
        if wins.last().is_none_or(|&(top, _)| top > MAX_WIN) {
            return Err(error!(
                OverLimit,
                "a bet of {bet} could win more than 2^43 medals; lower the bet or the odds",
                "BET {bet} では WIN が 2^43 枚を超えることがあります。BET かオッズを下げてください"
            ));
        }
        Ok(Gambles {
            session,
            played: PlayedSummary::default(),
            mean_win: mean(&wins),
            wins,
            seed,
        })
    }

    fn purse(&self) -> Box<dyn Purse> {
        match Counted::if_quick(self.session, &self.wins) {
            Some(counted) => Box::new(counted),
            None => Box::new(Sampled::new(self.session, &self.wins, self.seed)),
        }
    }

    pub fn play(&self, progress: Progress<'_>) -> Bankroll {
        self.play_with(&mut *self.purse(), progress)
    }

    fn play_with(&self, purse: &mut dyn Purse, progress: Progress<'_>) -> Bankroll {
        let Session {
            medals: start,
            bet,
            games,
        } = self.session;
        let bands = self.follow(purse, &even_stops(games), progress);
        let medals = purse.medals(true);
        Bankroll {
            session: self.session,
            played: self.played,
            payout_rate: self.mean_win / bet as f64,
            broke: chance_that(&medals, |medals| medals < bet),
            ahead: chance_that(&medals, |medals| medals > start),
            mean_medals: mean(&medals),
            exact: purse.is_exact(),
            broke_by: percentiles(&purse.ruin()),
            bands,
            certain: [
                self.certain(|win| start < bet + games * bet.saturating_sub(win)),
                self.certain(|win| start >= bet && win > bet),
            ],
        }
    }

    /// Whether something must happen or cannot, or none if that is open. `happens` says whether it
    /// would if every game gave the same win.
    fn certain(&self, happens: impl Fn(u64) -> bool) -> Option<bool> {
        let (worst, _) = self.wins[0];
        let (best, _) = self.wins[self.wins.len() - 1];
        (happens(worst) == happens(best)).then(|| happens(best))
    }

    /// Bands for a chart. They end soon after nearly all are broke, and have a point where each
    /// line meets the ground.
    pub fn course(&self, bankroll: &Bankroll, progress: Progress<'_>) -> Vec<Band> {
        let ruins: Vec<u64> = bankroll.broke_by.into_iter().flatten().collect();
        let Some(&last_ruin) = ruins.iter().max() else {
            return bankroll.bands.clone();
        };
        let end = match bankroll.broke_by[PERCENTILES.len() - 1] {
            Some(games) => (games + games / 10 + 1).min(self.session.games),
            None => self.session.games,
        };
        let mut stops = [even_stops(end), even_stops(last_ruin), ruins].concat();
        stops.retain(|&games| games > 0);
        stops.sort_unstable();
        stops.dedup();
        let mut bands = self.follow(&mut *self.purse(), &stops, progress);
        // A sampled band is rougher than the figures beside it, which must not be contradicted.
        for band in &mut bands {
            for (medals, broke_by) in band.medals.iter_mut().zip(bankroll.broke_by) {
                if broke_by.is_some_and(|games| games <= band.games) {
                    *medals = (*medals).min(self.session.bet - 1);
                }
            }
        }
        bands
    }

    /// The band at the start, and after each of these ascending counts of games.
    fn follow(&self, purse: &mut dyn Purse, stops: &[u64], progress: Progress<'_>) -> Vec<Band> {
        let end = stops[stops.len() - 1];
        let mut bands = vec![Band {
            games: 0,
            medals: [self.session.medals; 5],
        }];
        for &games in stops {
            let played = bands[bands.len() - 1].games;
            purse.play(played..games);
            progress(games - played, end);
            bands.push(Band {
                games,
                medals: percentiles(&purse.medals(games == end)).map(Option::unwrap_or_default),
            });
        }
        bands
    }
}

/// The chance that the medals meet a condition. It is held to 1, which rounding could pass.
fn chance_that(medals: &[(u64, f64)], holds: impl Fn(u64) -> bool) -> f64 {
    let mut sum = 0.0;
    for &(count, chance) in medals {
        if holds(count) {
            sum += chance;
        }
    }
    sum.min(1.0)
}

/// Evenly spaced counts of games, of which the last is `games`.
fn even_stops(games: u64) -> Vec<u64> {
    let count = BANDS.min(games);
    (1..=count).map(|band| band * games / count).collect()
}

/// The first of the ascending values at which the chances add up to each percentile.
fn percentiles(chances: &[(u64, f64)]) -> [Option<u64>; 5] {
    // A sum that should be exactly a half may fall a rounding short of it.
    const SLACK: f64 = 1e-9;
    PERCENTILES.map(|percentile| {
        let mut sum = 0.0;
        for &(value, chance) in chances {
            sum += chance;
            if sum + SLACK >= f64::from(percentile) / 100.0 {
                return Some(value);
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::study::bankroll::counted::STRIDE;
    use crate::study::progress::QUIET;

    #[test]
    fn leaps_agree_with_single_games() {
        // Losing, near fair and winning.
        for top in [150, 330, 600] {
            let wins = vec![(0, 0.55), (4, 0.2), (14, 0.2), (90, 0.04), (top, 0.01)];
            let session = Session {
                medals: 403,
                bet: 10,
                games: 1500,
            };
            let gambles = Gambles::of_wins(session, wins, 0).unwrap();
            let [single, leaping] = [u64::MAX, STRIDE].map(|stride| {
                let mut purse = Counted::if_quick(gambles.session, &gambles.wins).unwrap();
                purse.stride = stride;
                gambles.play_with(&mut purse, QUIET)
            });
            assert!((single.broke - leaping.broke).abs() < 1e-11);
            assert!((single.ahead - leaping.ahead).abs() < 1e-11);
            assert!((single.mean_medals / leaping.mean_medals - 1.0).abs() < 1e-9);
            assert_eq!(single.broke_by, leaping.broke_by);
            assert_eq!(single.bands, leaping.bands);
        }
    }

    #[test]
    fn sampling_agrees_with_counting() {
        let wins = [(0, 0.55), (4, 0.2), (14, 0.2), (90, 0.04), (250, 0.01)];
        let session = Session {
            medals: 53,
            bet: 10,
            games: 25,
        };
        let gambles = Gambles::of_wins(session, wins.to_vec(), 1).unwrap();
        let counted = gambles.play(QUIET);
        let sampled = gambles.play_with(&mut Sampled::new(session, &wins, 1), QUIET);
        assert!(counted.exact && !sampled.exact);
        assert!(
            (0.2..0.8).contains(&counted.broke),
            "the case must be an open one"
        );
        assert!((counted.broke - sampled.broke).abs() < MARGIN);
        assert!((counted.ahead - sampled.ahead).abs() < MARGIN);
        assert!((counted.mean_medals / sampled.mean_medals - 1.0).abs() < 0.01);
        assert_eq!(
            counted.broke_by,
            [Some(5), Some(6), Some(8), Some(23), None]
        );
        // 74.91% are broke after 22 games, which is within the margin of 75%.
        assert!(matches!(
            sampled.broke_by,
            [Some(5), Some(6), Some(8), Some(22 | 23), None]
        ));

        let mut counted = Counted::if_quick(session, &wins).unwrap();
        let mut sampled = Sampled::new(session, &wins, 1);
        counted.play(0..25);
        sampled.play(0..25);
        let counted = counted.ruin();
        let sampled = sampled.ruin();
        for games in 0..=25 {
            let by_then = |ruin: &[(u64, f64)]| {
                ruin.iter()
                    .filter(|(after, _)| *after <= games)
                    .map(|(_, chance)| chance)
                    .sum::<f64>()
            };
            assert!(
                (by_then(&counted) - by_then(&sampled)).abs() < MARGIN,
                "{games}"
            );
        }
    }
}
