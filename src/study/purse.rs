//! Two ways to follow the medals: every count with its chance, or a million sessions at random.

use std::ops::Range;

use num_integer::Integer;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::Session;
use super::lottery::{Lottery, mean};
use crate::odds::generator;

pub trait Purse {
    const EXACT: bool;

    /// Plays these games, counted from 0.
    fn play(&mut self, games: Range<u64>);

    /// Each count of medals, ascending, with its chance. Unless `thorough`, good enough for a chart.
    fn medals(&self, thorough: bool) -> Vec<(u64, f64)>;

    /// Each count of games, ascending, with the chance of going broke after just that many.
    fn ruin(&self) -> Vec<(u64, f64)>;
}

/// Medals move in steps of `unit`, the greatest common divisor of the bet and the wins, so only those are kept.
pub struct Counted {
    unit: u64,
    odd_medals: u64,
    bet: usize,
    wins: Vec<(usize, f64)>,
    /// The chances of sessions still in play, from `lowest` units up.
    playing: Vec<f64>,
    lowest: u64,
    broke: Vec<f64>,
    ruin: Vec<(u64, f64)>,
}

impl Counted {
    /// Chances at the far ends below this are dropped. All of them together stay far below rounding.
    const NEGLIGIBLE: f64 = 1e-22;

    /// None if sampling would be quicker.
    pub fn if_quick(session: Session, wins: &[(u64, f64)]) -> Option<Counted> {
        /// About the additions that cost as much as one game of every sampled session.
        const MOST_WORK: f64 = 6e6;
        let unit = wins.iter().fold(session.bet, |unit, (win, _)| unit.gcd(win));
        let mean = mean(wins);
        let variance: f64 = wins.iter().map(|&(win, chance)| (win as f64 - mean).powi(2) * chance).sum();
        let (top, games) = (wins.last()?.0 as f64, session.games as f64);
        let typical_span = (top * games).min(4.0 * top + 14.0 * (variance * games).sqrt()) / unit as f64;
        let mut counted = Counted {
            unit,
            odd_medals: session.medals % unit,
            bet: (session.bet / unit) as usize,
            wins: wins.iter().map(|&(win, chance)| ((win / unit) as usize, chance)).collect(),
            playing: vec![1.0],
            lowest: session.medals / unit,
            broke: vec![0.0; (session.bet / unit) as usize],
            ruin: Vec::new(),
        };
        counted.settle(0);
        (typical_span * wins.len() as f64 <= MOST_WORK).then_some(counted)
    }

    /// Sets aside the sessions that cannot pay the bet, and trims the ends.
    fn settle(&mut self, games: u64) {
        let short = (self.bet as u64).saturating_sub(self.lowest).min(self.playing.len() as u64) as usize;
        if short > 0 {
            self.broke[self.lowest as usize..]
                .iter_mut()
                .zip(&self.playing[..short])
                .for_each(|(broke, chance)| *broke += chance);
            self.ruin.push((games, self.playing[..short].iter().sum()));
        }
        let first = short + self.playing[short..].iter().take_while(|&&chance| chance < Counted::NEGLIGIBLE).count();
        self.playing.drain(..first);
        self.lowest += first as u64;
        while self.playing.pop_if(|chance| *chance < Counted::NEGLIGIBLE).is_some() {}
    }
}

impl Purse for Counted {
    const EXACT: bool = true;

    fn play(&mut self, games: Range<u64>) {
        /// Fits the fastest cache, beside the chances that are added to it.
        const BLOCK: usize = 1024;
        let top = self.wins.last().map_or(0, |&(win, _)| win);
        for game in games {
            if self.playing.is_empty() {
                return;
            }
            let mut next = vec![0.0; self.playing.len() + top];
            next.par_chunks_mut(BLOCK).enumerate().for_each(|(block, next)| {
                for &(win, chance) in &self.wins {
                    let from = self.playing.iter().skip((block * BLOCK).saturating_sub(win));
                    let into = next.get_mut(win.saturating_sub(block * BLOCK)..).unwrap_or_default();
                    into.iter_mut().zip(from).for_each(|(into, from)| *into += from * chance);
                }
            });
            (self.playing, self.lowest) = (next, self.lowest - self.bet as u64);
            self.settle(game + 1);
        }
    }

    fn medals(&self, _: bool) -> Vec<(u64, f64)> {
        let units = (0..).zip(&self.broke).chain((self.lowest..).zip(&self.playing));
        units
            .filter(|(_, chance)| **chance > 0.0)
            .map(|(units, &chance)| (units * self.unit + self.odd_medals, chance))
            .collect()
    }

    fn ruin(&self) -> Vec<(u64, f64)> {
        self.ruin.clone()
    }
}

/// With a million sessions, the chance that any chance read from them is off by 0.002 is below 0.07%
/// (the Dvoretzky–Kiefer–Wolfowitz inequality).
pub struct Sampled {
    bet: u64,
    lottery: Lottery,
    /// Each chunk has a generator of its own, so threads cannot change the result.
    chunks: Vec<(Pcg64Mcg, Vec<Gambler>)>,
}

#[derive(Clone, Copy)]
struct Gambler {
    medals: u64,
    played: u64,
}

impl Sampled {
    pub fn new(session: Session, wins: &[(u64, f64)], seed: u64) -> Sampled {
        let chunks = (0..250)
            .map(|chunk| (generator(seed, chunk), vec![Gambler { medals: session.medals, played: 0 }; 4000]))
            .collect();
        Sampled { bet: session.bet, lottery: Lottery::new(wins), chunks }
    }

    /// The shares of the first `chunks`' gamblers that give each value, ascending.
    fn shares(&self, chunks: usize, value: impl Fn(&Gambler) -> Option<u64>) -> Vec<(u64, f64)> {
        let gamblers = || self.chunks[..chunks].iter().flat_map(|(_, gamblers)| gamblers);
        let (mut values, all): (Vec<u64>, _) = (gamblers().filter_map(value).collect(), gamblers().count() as f64);
        values.sort_unstable();
        values.chunk_by(PartialEq::eq).map(|same| (same[0], same.len() as f64 / all)).collect()
    }
}

impl Purse for Sampled {
    const EXACT: bool = false;

    fn play(&mut self, games: Range<u64>) {
        let (bet, lottery) = (self.bet, &self.lottery);
        self.chunks.par_iter_mut().for_each(|(kept, gamblers)| {
            let mut rng = kept.clone();
            for gambler in gamblers {
                let Gambler { mut medals, mut played } = *gambler;
                while played < games.end && medals >= bet {
                    medals = medals - bet + lottery.draw(&mut rng);
                    played += 1;
                }
                *gambler = Gambler { medals, played };
            }
            *kept = rng;
        });
    }

    fn medals(&self, thorough: bool) -> Vec<(u64, f64)> {
        self.shares(if thorough { self.chunks.len() } else { 16 }, |gambler| Some(gambler.medals))
    }

    fn ruin(&self) -> Vec<(u64, f64)> {
        self.shares(self.chunks.len(), |gambler| (gambler.medals < self.bet).then_some(gambler.played))
    }
}
