//! A player's evening: the medals won and lost, beside what the cards were worth.

use serde::Serialize;

use super::bankroll::{Gambles, Session};
use super::progress::QUIET;
use super::wins::{MixedWins, Payouts, Wins};
use crate::error::Result;
use crate::odds::{Interval, Sample, generator};

/// The games that are drawn to find the band of luck. A short log is drawn more often, since a few
/// large wins make its band harder to find.
const DRAWN_GAMES: usize = 10_000_000;
const FEWEST_EVENINGS: usize = 4000;
const MOST_EVENINGS: usize = 400_000;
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
pub struct Stake<'a> {
    pub bet: u64,
    pub win: u64,
    pub card: &'a Payouts,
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

/// A point for the start, one after every so many games, and one for the end. The band is from
/// seeded evenings, since a few games' total is far from normal.
pub fn course(stakes: &[Stake<'_>], every: usize) -> Vec<Point> {
    let evenings = (DRAWN_GAMES / stakes.len().max(1)).clamp(FEWEST_EVENINGS, MOST_EVENINGS);
    let mut rng = generator(0, 0);
    let mut won = vec![0.0; evenings];
    let mut bet = 0.0;
    let mut point = Point::default();
    let mut points = vec![point];
    for (played, stake) in (1..).zip(stakes) {
        for won in &mut won {
            *won += stake.card.draw_win(stake.bet, &mut rng) as f64;
        }
        bet += stake.bet as f64;
        point.net += stake.win as f64 - stake.bet as f64;
        point.worth += stake.card.mean_win(stake.bet) - stake.bet as f64;
        let is_last = played == stakes.len();
        if is_last || played % every == 0 {
            // Only the end is given in figures. The points before it are for a chart.
            let counted = if is_last { evenings } else { FEWEST_EVENINGS };
            let [low, high] = band(won[..counted].to_vec()).map(|won| won - bet);
            points.push(Point { low, high, ..point });
        }
    }
    points
}

/// The 5th and 95th percentiles.
fn band(mut drawn: Vec<f64>) -> [f64; 2] {
    let beyond = drawn.len() / 20;
    let places = [beyond, drawn.len() - 1 - beyond];
    places.map(|place| *drawn.select_nth_unstable_by(place, f64::total_cmp).1)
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
    use crate::game::Payout;

    #[test]
    fn the_band_of_coin_tosses_is_the_binomial_one() {
        let card = &Payouts::new(vec![(Payout::ZERO, 0.5), (Payout::BET + Payout::BET, 0.5)]);
        let toss = |_| Stake {
            bet: 1,
            win: 2,
            card,
        };
        let tosses: Vec<_> = (0..9).map(toss).collect();
        let points = course(&tosses, 1);
        // Of nine tosses, 2% give one head or none, and 9% give two or fewer.
        let Point {
            net,
            worth,
            low,
            high,
        } = points[9];
        assert_eq!([net, worth, low, high], [9.0, 0.0, -5.0, 5.0]);
        let nets: Vec<f64> = course(&tosses, 4).iter().map(|point| point.net).collect();
        assert_eq!(nets, [0.0, 4.0, 8.0, 9.0]);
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
