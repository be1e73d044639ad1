//! Follows every count of medals with its chance.

use std::ops::Range;

use num_integer::Integer;
use realfft::RealFftPlanner;
use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::purse::{Purse, Session};
use crate::study::cards::wins::mean;

/// The games that are played one by one, in a long session.
pub const STRIDE: u64 = 16;

/// Medals move in steps of `unit`, the greatest common divisor of the bet and the wins, so they are
/// counted in those.
pub struct Counted {
    unit: u64,
    /// The medals at the start that make no whole unit. They are never bet.
    odd_medals: u64,
    bet: u64,
    wins: Vec<(usize, f64)>,
    /// Runs of more games than this are taken in one leap by those who cannot go broke in them.
    pub stride: u64,
    /// The total win of so many games.
    totals: FxHashMap<u64, Chances>,
    planner: RealFftPlanner<f64>,
    playing: Chances,
    broke: Chances,
    ruin: Vec<(u64, f64)>,
}

impl Counted {
    /// None if sampling would be quicker.
    pub fn if_quick(session: Session, wins: &[(u64, f64)]) -> Option<Counted> {
        /// About the additions that cost as much as one game of every sampled session.
        const MOST_FOR_A_GAME: f64 = 6e6;
        /// A session with fewer additions than this is over at once, and keeps every digit by
        /// taking no leaps.
        const FEW_IN_ALL: f64 = 3e8;
        /// The most counts of medals that are held at one time.
        const WIDEST: f64 = 6e6;
        let unit = wins
            .iter()
            .fold(session.bet, |unit, (win, _)| unit.gcd(win));
        let mean = mean(wins);
        let top = wins.last()?.0 as f64;
        let variance: f64 = wins
            .iter()
            .map(|&(win, chance)| (win as f64 - mean).powi(2) * chance)
            .sum();
        // About how many counts of medals have a chance that is worth keeping, after so many games.
        let span = |games: u64| {
            let possible = top * games as f64;
            let likely = 4.0 * top + 14.0 * (variance * games as f64).sqrt();
            possible.min(likely) / unit as f64
        };
        let additions = |games: u64| span(games) * wins.len() as f64;
        if additions(session.games.min(STRIDE)) > MOST_FOR_A_GAME || span(session.games) > WIDEST {
            return None;
        }
        let is_short = additions(session.games) * session.games as f64 <= FEW_IN_ALL;
        let mut counted = Counted {
            unit,
            odd_medals: session.medals % unit,
            bet: session.bet / unit,
            wins: wins
                .iter()
                .map(|&(win, chance)| ((win / unit) as usize, chance))
                .collect(),
            stride: if is_short { session.games } else { STRIDE },
            totals: FxHashMap::default(),
            planner: RealFftPlanner::new(),
            playing: Chances::default(),
            broke: Chances::default(),
            ruin: Vec::new(),
        };
        counted.playing = counted.settle(Chances::sure(session.medals / unit), 0);
        Some(counted)
    }

    /// Sets aside the purses that cannot pay the bet after so many games.
    fn settle(&mut self, mut purses: Chances, games: u64) -> Chances {
        let mut playing = purses.split_off(self.bet);
        if !purses.each.is_empty() {
            self.ruin.push((games, purses.each.iter().sum()));
            self.broke = std::mem::take(&mut self.broke).or(purses);
        }
        playing.trim();
        playing
    }

    /// A purse with more bets in it than there are games cannot go broke, and takes them all at
    /// once. The others take the first half and then the second, in the same way.
    fn advance(&mut self, mut purses: Chances, games: Range<u64>) -> Chances {
        let count = games.end - games.start;
        if purses.each.is_empty() {
            return purses;
        }
        if count <= self.stride {
            return games.fold(purses, |purses, game| self.play_one(purses, game));
        }
        let mut safe = purses.split_off((count + 1) * self.bet);
        let middle = games.start + count / 2;
        let at_risk = self.advance(purses, games.start..middle);
        let at_risk = self.advance(at_risk, middle..games.end);
        if !safe.each.is_empty() {
            self.work_out_total(count);
            safe.lowest -= count * self.bet;
            safe = safe.plus(&self.totals[&count], &mut self.planner);
        }
        at_risk.or(safe)
    }

    fn play_one(&mut self, mut purses: Chances, game: u64) -> Chances {
        if purses.each.is_empty() {
            return purses;
        }
        purses.lowest -= self.bet;
        self.settle(purses.plus_one_of(&self.wins), game + 1)
    }

    fn work_out_total(&mut self, games: u64) {
        if self.totals.contains_key(&games) {
            return;
        }
        let mut total = if games <= STRIDE {
            (0..games).fold(Chances::sure(0), |total, _| total.plus_one_of(&self.wins))
        } else {
            let first_half = games / 2;
            let second_half = games - first_half;
            self.work_out_total(first_half);
            self.work_out_total(second_half);
            self.totals[&first_half].plus(&self.totals[&second_half], &mut self.planner)
        };
        total.trim();
        // Any loss to rounding would double with each doubling of the games.
        let all: f64 = total.each.iter().sum();
        for chance in &mut total.each {
            *chance /= all;
        }
        self.totals.insert(games, total);
    }
}

impl Purse for Counted {
    fn is_exact(&self) -> bool {
        true
    }

    fn play(&mut self, games: Range<u64>) {
        let playing = std::mem::take(&mut self.playing);
        self.playing = self.advance(playing, games);
    }

    fn medals(&self, _: bool) -> Vec<(u64, f64)> {
        let mut medals = Vec::new();
        for purses in [&self.broke, &self.playing] {
            for (units, &chance) in (purses.lowest..).zip(&purses.each) {
                if chance > 0.0 {
                    medals.push((units * self.unit + self.odd_medals, chance));
                }
            }
        }
        medals
    }

    fn ruin(&self) -> Vec<(u64, f64)> {
        self.ruin.clone()
    }
}
