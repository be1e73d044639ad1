//! A player's evening: the medals won and lost, beside what the cards were worth.

use serde::Serialize;

use super::bankroll::{Gambles, Session};
use super::progress::QUIET;
use super::wins::{MixedWins, Wins, mean};
use crate::error::Result;
use crate::odds::{Alias, Interval, Sample, generator};

/// The evenings that are drawn to find the band of luck.
const EVENINGS: usize = 4000;
/// How many of them lie beyond each edge of the band: 5%.
const BEYOND: usize = EVENINGS / 20;
/// Medals are followed for so many games, which take about four hours.
const LONG_EVENING: u64 = 100;

/// What is known of a card's payout rate.
#[derive(Clone, Copy)]
pub struct Rate {
    pub mean: f64,
    /// Between the cards that it could be. It is 0 for a card that was written down.
    pub variance: f64,
}

/// A game with a recorded bet and win.
pub struct Stake {
    pub bet: u64,
    pub win: u64,
    /// What the bet could have won on its card.
    pub wins: Wins,
}

/// The medals won less those bet, after some games.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub net: f64,
    /// The mean for the same cards and bets.
    pub worth: f64,
    /// Luck keeps nine evenings in ten between these two.
    pub low: f64,
    pub high: f64,
}

/// How long some medals last.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lasting {
    /// The games that were followed, and the chance of running out within them.
    pub games: u64,
    pub broke: f64,
    /// The games by which one evening in 20, one in four and one in two have run out, if so many do.
    pub one_in_twenty: Option<u64>,
    pub one_in_four: Option<u64>,
    pub one_in_two: Option<u64>,
}

/// A point for the start, and one after each game. The band is from seeded evenings, since a few
/// games' total is far from normal.
pub fn course(stakes: &[Stake]) -> Vec<Point> {
    let mut rng = generator(0, 0);
    let mut drawn = vec![0.0; EVENINGS];
    let mut last = Point::default();
    let mut points = vec![last];
    for stake in stakes {
        let bet = stake.bet as f64;
        let wins = Alias::new(&stake.wins);
        for net in &mut drawn {
            *net += wins.draw(&mut rng) as f64 - bet;
        }
        drawn.sort_unstable_by(f64::total_cmp);
        last = Point {
            net: last.net + stake.win as f64 - bet,
            worth: last.worth + mean(&stake.wins) - bet,
            low: drawn[BEYOND],
            high: drawn[EVENINGS - 1 - BEYOND],
        };
        points.push(last);
    }
    points
}

/// The mean rate of at least one card. The interval is for the machine's cards, and needs two.
pub fn mean_rate(rates: &[Rate]) -> (f64, Option<Interval>) {
    let mut sample = Sample::of(rates.iter().map(|rate| rate.mean));
    // Cards known only by their counts differ more than their means do.
    sample.variance += rates.iter().map(|rate| rate.variance).sum::<f64>() / sample.count;
    let interval = (rates.len() > 1).then(|| sample.payout_rate_interval());
    (sample.mean, interval)
}

/// Each game is on one of the cards, at random. `cards` has what the bet wins on each.
pub fn lasting(medals: u64, bet: u64, cards: &[Wins]) -> Result<Lasting> {
    let session = Session {
        medals,
        bet,
        games: LONG_EVENING,
    };
    let mut mixed = MixedWins::default();
    cards.iter().for_each(|card| mixed.add(card));
    let bankroll = Gambles::of_wins(session, mixed.wins(), 0)?.play(QUIET);
    let [one_in_twenty, one_in_four, one_in_two, ..] = bankroll.broke_by;
    Ok(Lasting {
        games: LONG_EVENING,
        broke: bankroll.broke,
        one_in_twenty,
        one_in_four,
        one_in_two,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_of_coin_tosses_is_the_binomial_one() {
        let toss = |_| Stake {
            bet: 1,
            win: 2,
            wins: vec![(0, 0.5), (2, 0.5)],
        };
        let points = course(&(0..9).map(toss).collect::<Vec<_>>());
        // Of nine tosses, 2% give one head or none, and 9% give two or fewer.
        let Point {
            net,
            worth,
            low,
            high,
        } = points[9];
        assert_eq!([net, worth, low, high], [9.0, 0.0, -5.0, 5.0]);
    }

    #[test]
    fn medals_that_win_back_half_last_twice_as_long() {
        let lasting = lasting(105, 10, &[vec![(5, 1.0)]]).unwrap();
        assert_eq!(lasting.one_in_two, Some(20));
        assert_eq!(lasting.broke, 1.0);
    }

    #[test]
    fn cards_known_only_by_their_counts_widen_the_interval() {
        let width = |variance: f64| {
            let (_, interval) = mean_rate(
                &[Rate {
                    mean: 1.0,
                    variance,
                }; 20],
            );
            interval.map(|interval| interval.high - interval.low)
        };
        assert!(width(0.5) > width(0.0));
    }
}
