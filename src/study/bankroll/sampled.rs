//! Follows a million sessions at random.

use std::ops::Range;

use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::purse::{Purse, Session};
use crate::odds::{Alias, generator};

const CHUNKS: u64 = 250;
const SESSIONS_IN_A_CHUNK: usize = 4000;
const CHUNKS_FOR_A_CHART: usize = 16;

/// With a million sessions, the chance that any chance read from them is off by 0.002 is below
/// 0.07% (the Dvoretzky–Kiefer–Wolfowitz inequality).
pub struct Sampled {
    bet: u64,
    wins: Alias<u64>,
    chunks: Vec<Chunk>,
}

/// Each chunk has a generator of its own, so threads cannot change the result.
struct Chunk {
    rng: Pcg64Mcg,
    gamblers: Vec<Gambler>,
}

#[derive(Clone, Copy)]
struct Gambler {
    medals: u64,
    played: u64,
}

impl Sampled {
    pub fn new(session: Session, wins: &[(u64, f64)], seed: u64) -> Sampled {
        let newcomer = Gambler {
            medals: session.medals,
            played: 0,
        };
        let chunk = |index| Chunk {
            rng: generator(seed, index),
            gamblers: vec![newcomer; SESSIONS_IN_A_CHUNK],
        };
        let chunks = (0..CHUNKS).map(chunk).collect();
        Sampled {
            bet: session.bet,
            wins: Alias::new(wins),
            chunks,
        }
    }

    /// The shares of the first `chunks`' gamblers that give each value, ascending.
    fn shares(&self, chunks: usize, value: impl Fn(&Gambler) -> Option<u64>) -> Vec<(u64, f64)> {
        let gamblers = self.chunks[..chunks]
            .iter()
            .flat_map(|chunk| &chunk.gamblers);
        let all = gamblers.clone().count() as f64;
        let mut values: Vec<u64> = gamblers.filter_map(value).collect();
        values.sort_unstable();
        values
            .chunk_by(PartialEq::eq)
            .map(|same| (same[0], same.len() as f64 / all))
            .collect()
    }
}

impl Purse for Sampled {
    fn is_exact(&self) -> bool {
        false
    }

    fn play(&mut self, games: Range<u64>) {
        let bet = self.bet;
        let wins = &self.wins;
        self.chunks.par_iter_mut().for_each(|chunk| {
            // The inner loop works on local copies, which can stay in registers.
            let mut rng = chunk.rng.clone();
            for gambler in &mut chunk.gamblers {
                let Gambler {
                    mut medals,
                    mut played,
                } = *gambler;
                while played < games.end && medals >= bet {
                    medals = medals - bet + wins.draw(&mut rng);
                    played += 1;
                }
                *gambler = Gambler { medals, played };
            }
            chunk.rng = rng;
        });
    }

    fn medals(&self, thorough: bool) -> Vec<(u64, f64)> {
        let chunks = if thorough {
            self.chunks.len()
        } else {
            CHUNKS_FOR_A_CHART
        };
        self.shares(chunks, |gambler| Some(gambler.medals))
    }

    fn ruin(&self) -> Vec<(u64, f64)> {
        self.shares(self.chunks.len(), |gambler| {
            (gambler.medals < self.bet).then_some(gambler.played)
        })
    }
}
