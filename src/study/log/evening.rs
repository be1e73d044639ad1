//! A player's evening: the medals won and lost, beside an ordinary machine and its own cards.

use std::cmp::Reverse;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde::Serialize;

use crate::error::Result;
use crate::odds::{Interval, Sample, generator};
use crate::study::bankroll::{Gambles, Session};
use crate::study::cards::wins::{MixedWins, Payouts, Wins};
use crate::study::progress::QUIET;

/// The games that are drawn to find the band of luck. A short log is drawn more often, since a few
/// large wins make its band harder to find.
const DRAWN_GAMES: usize = 10_000_000;
const FEWEST_EVENINGS: usize = 4000;
const MOST_EVENINGS: usize = 400_000;
/// A chart has no room for more.
const MOST_POINTS: usize = 300;
/// The games that are drawn one by one between two points. The rest are drawn as one normal sum.
const DRAWN_TO_A_POINT: usize = 32;
/// Medals are followed for so many games, which take about four hours.
const LONG_EVENING: u64 = 100;

/// The sums of some games that each have a bet and a win.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Totals {
    pub games: u64,
    pub bet: u64,
    pub win: u64,
    pub net: i64,
}

impl Totals {
    pub fn of(stakes: impl Iterator<Item = (u64, u64)>) -> Totals {
        let mut totals = Totals::default();
        for (bet, win) in stakes {
            totals.games += 1;
            totals.bet += bet;
            totals.win += win;
            totals.net += win as i64 - bet as i64;
        }
        totals
    }

    pub fn payout_rate(self) -> Option<f64> {
        (self.bet > 0).then(|| self.win as f64 / self.bet as f64)
    }
}

/// What is known of a card's payout rate.
#[derive(Clone, Copy)]
pub struct KnownRate {
    pub mean: f64,
    /// Between the cards that it could be. It is 0 for a card that was written down.
    pub variance: f64,
}

/// A game with a recorded bet and win.
#[derive(Clone, Copy)]
pub struct Stake<'a> {
    pub bet: u64,
    pub win: u64,
    /// None if it cannot be valued.
    pub card: Option<&'a Payouts>,
}

impl<'a> Stake<'a> {
    /// A free game's win is no multiple of a bet, so no card says what it was worth.
    fn valued_by(&self) -> Option<&'a Payouts> {
        self.card.filter(|_| self.bet > 0)
    }
}

/// Some games, beside what chance would give them.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Luck {
    #[serde(flatten)]
    pub totals: Totals,
    /// The medals that they would win in all, on average.
    pub worth: f64,
    /// The 5th and 95th percentiles of that total.
    pub low: f64,
    pub high: f64,
    pub result: Side,
}

/// Where the medals won lie, against the band of luck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Below,
    Within,
    Above,
}

impl Luck {
    /// Of those of the games that are valued, with the course of them all.
    fn of<'a>(stakes: impl Iterator<Item = Stake<'a>> + Clone) -> (Option<Luck>, Vec<Point>) {
        let valued = stakes.clone().filter(|stake| stake.valued_by().is_some());
        let totals = Totals::of(valued.map(|stake| (stake.bet, stake.win)));
        let course = course(stakes);
        let end = course[course.len() - 1];
        let as_win = |net: f64| net + (totals.win as f64 - end.net);
        let result = match end.net {
            net if net < end.low => Side::Below,
            net if net > end.high => Side::Above,
            _ => Side::Within,
        };
        let luck = Luck {
            totals,
            worth: as_win(end.worth),
            low: as_win(end.low),
            high: as_win(end.high),
            result,
        };
        ((totals.games > 0).then_some(luck), course)
    }
}

/// How some games went, for `account` and the page alike.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reckoning {
    pub totals: Totals,
    /// As if each game were on a random card of an ordinary machine.
    pub ordinary: Option<Luck>,
    /// Of every game, beside that machine.
    pub course: Vec<Point>,
    /// The games whose own cards are valued.
    pub valued: Option<Luck>,
    pub valued_course: Vec<Point>,
}

impl Reckoning {
    /// The games are in the order played.
    pub fn of<'a>(
        stakes: impl Iterator<Item = Stake<'a>> + Clone,
        ordinary: Option<&'a Payouts>,
    ) -> Reckoning {
        let on_ordinary = |stake| Stake {
            card: ordinary,
            ..stake
        };
        let (ordinary, course) = Luck::of(stakes.clone().map(on_ordinary));
        let valued = stakes.clone().filter(|stake| stake.valued_by().is_some());
        let (valued, valued_course) = Luck::of(valued);
        Reckoning {
            totals: Totals::of(stakes.map(|stake| (stake.bet, stake.win))),
            ordinary,
            course,
            valued,
            valued_course,
        }
    }
}

/// The medals won less those bet, after some games.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub games: usize,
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
/// seeded evenings, since a few games' total is far from normal. A game that is not valued moves
/// the worth and the band by its own result.
fn course<'a>(mut stakes: impl Iterator<Item = Stake<'a>> + Clone) -> Vec<Point> {
    let games = stakes.clone().count();
    let every = games.div_ceil(MOST_POINTS);
    let evenings = (DRAWN_GAMES / games.max(1)).clamp(FEWEST_EVENINGS, MOST_EVENINGS);
    let mut rng = generator(0, 0);
    let mut won = vec![0.0; evenings];
    // The part of the net that is the same on every evening.
    let mut sure = 0.0;
    let mut point = Point::default();
    let mut points = vec![point];
    while point.games < games {
        let mut valued = Vec::new();
        for stake in stakes.by_ref().take(every) {
            let Stake { bet, win, .. } = stake;
            let net = win as f64 - bet as f64;
            point.games += 1;
            point.net += net;
            match stake.valued_by() {
                Some(card) => {
                    sure -= bet as f64;
                    point.worth -= bet as f64;
                    valued.push((bet, card));
                }
                None => {
                    sure += net;
                    point.worth += net;
                }
            }
        }
        point.worth += play(valued, &mut won, &mut rng);
        // Only the end is given in figures. The points before it are for a chart.
        let counted = if point.games == games {
            evenings
        } else {
            FEWEST_EVENINGS
        };
        let [low, high] = band(won[..counted].to_vec()).map(|won| won.max(0.0).round() + sure);
        points.push(Point { low, high, ..point });
    }
    points
}

/// Adds what these bets win to each evening, and returns its mean.
fn play(mut bets: Vec<(u64, &Payouts)>, won: &mut [f64], rng: &mut Pcg64Mcg) -> f64 {
    // The largest bets are the ones that keep a total from being normal.
    bets.sort_by_key(|&(bet, _)| Reverse(bet));
    let (largest, rest) = bets.split_at(bets.len().min(DRAWN_TO_A_POINT));
    for &(bet, card) in largest {
        for won in won.iter_mut() {
            *won += card.draw_win(bet, rng) as f64;
        }
    }
    let mean_win = |&(bet, card): &(u64, &Payouts)| card.mean_win(bet);
    let variance = |&(bet, card): &(u64, &Payouts)| (bet as f64).powi(2) * card.variance;
    let rest_mean: f64 = rest.iter().map(mean_win).sum();
    let spread = rest.iter().map(variance).sum::<f64>().sqrt();
    if !rest.is_empty() {
        for won in won {
            *won += rest_mean + spread * normal(rng);
        }
    }
    largest.iter().map(mean_win).sum::<f64>() + rest_mean
}

/// Twelve even draws have a sum that is nearly normal, with a variance of 1.
fn normal(rng: &mut Pcg64Mcg) -> f64 {
    let even = |_| rng.next_u32() as f64 / u32::MAX as f64 - 0.5;
    (0..12).map(even).sum()
}

/// The 5th and 95th percentiles.
fn band(mut drawn: Vec<f64>) -> [f64; 2] {
    let beyond = drawn.len() / 20;
    let places = [beyond, drawn.len() - 1 - beyond];
    places.map(|place| *drawn.select_nth_unstable_by(place, f64::total_cmp).1)
}

/// The mean rate of at least one card. The interval is for the machine's cards, and needs two.
pub fn mean_rate(rates: &[KnownRate]) -> (f64, Option<Interval>) {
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

    /// Tosses of a coin that doubles the bet or loses it, as the ordinary machine.
    fn tossed(money: impl Iterator<Item = (u64, u64)> + Clone) -> Reckoning {
        let coin = Payouts::new(vec![(Payout::ZERO, 0.5), (Payout::BET + Payout::BET, 0.5)]);
        let stakes = money.map(|(bet, win)| Stake {
            bet,
            win,
            card: None,
        });
        Reckoning::of(stakes, Some(&coin))
    }

    #[test]
    fn the_band_of_coin_tosses_is_the_binomial_one_and_a_free_game_only_shifts_it() {
        let reckoning = tossed([(1, 2); 9].into_iter().chain([(0, 100)]));
        // Of nine tosses, 2% give one head or none, and 9% give two or fewer.
        let luck = reckoning.ordinary.unwrap();
        assert_eq!([luck.worth, luck.low, luck.high], [9.0, 4.0, 14.0]);
        assert_eq!((luck.totals.games, luck.result), (9, Side::Above));
        let end = reckoning.course[10];
        assert_eq!(
            [end.net, end.worth, end.low, end.high],
            [109.0, 100.0, 95.0, 105.0]
        );
    }

    #[test]
    fn a_long_log_has_the_normal_band_unless_one_bet_outweighs_it() {
        let small = std::iter::repeat_n((1, 1), 90_000);
        let even = tossed(small.clone());
        let end = even.course[MOST_POINTS];
        // The standard deviation is 300.
        assert_eq!((end.games, end.worth), (90_000, 0.0));
        assert!((end.high - 493.0).abs() < 30.0 && (end.low + 493.0).abs() < 30.0);

        let luck = tossed(small.chain([(100_000, 0)])).ordinary.unwrap();
        // The top 5% of evenings are the best tenth of those that win the large bet.
        assert!((luck.high - 290_384.0).abs() < 40.0, "{luck:?}");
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
                &[KnownRate {
                    mean: 1.0,
                    variance,
                }; 20],
            );
            interval.map(|interval| interval.high - interval.low)
        };
        assert!(width(0.5) > width(0.0));
    }
}
