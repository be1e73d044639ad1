//! Random balls on a wheel with weights.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::balls::BATCH;
use crate::odds::alias::Alias;

/// After so many draws for one ball, the taken pockets hold most of the weight and drawing again is
/// the slow way.
const MOST_TRIES: usize = 8;

pub struct Uneven {
    weights: Vec<f64>,
    whole_wheel: Alias<u8>,
}

impl Uneven {
    pub fn new(weights: Vec<f64>) -> Uneven {
        let total: f64 = weights.iter().sum();
        let chances: Vec<(u8, f64)> = (0..)
            .zip(&weights)
            .map(|(pocket, weight)| (pocket, weight / total))
            .collect();
        Uneven {
            whole_wheel: Alias::new(&chances),
            weights,
        }
    }

    /// Draws a batch, as [`super::balls::draw`] does. Drawing again when a pocket is taken gives
    /// each free one its share of the free weight. It goes ball by ball over all the games, so that
    /// no draw waits for another or branches.
    #[inline(never)]
    pub fn draw(&self, rng: &mut Pcg64Mcg, balls: &mut [[u8; BATCH]]) {
        // By pocket, and then by game.
        let mut taken = vec![[false; BATCH]; self.weights.len()];
        for pockets in balls {
            let (mut waiting, mut count) = (std::array::from_fn(|game| game as u16), BATCH);
            for _ in 0..MOST_TRIES {
                count = self.try_each(rng, &mut waiting, count, &mut taken, pockets);
            }
            for game in waiting[..count].iter().map(|&game| usize::from(game)) {
                let mut is_free: Vec<bool> = taken.iter().map(|taken| !taken[game]).collect();
                pockets[game] = self.take_a_free_one(rng, &mut is_free);
                taken[usize::from(pockets[game])][game] = true;
            }
        }
    }

    /// Draws a pocket for the first `count` games of `waiting`. Those that find it taken move to
    /// the front, and are counted.
    #[inline(always)]
    fn try_each(
        &self,
        rng: &mut Pcg64Mcg,
        waiting: &mut [u16; BATCH],
        count: usize,
        taken: &mut [[bool; BATCH]],
        pockets: &mut [u8; BATCH],
    ) -> usize {
        let mut unlucky = 0;
        for place in 0..count.min(BATCH) {
            let (game, pocket) = (
                usize::from(waiting[place]) % BATCH,
                self.whole_wheel.draw(rng),
            );
            (pockets[game], waiting[unlucky % BATCH]) = (pocket, game as u16);
            unlucky += usize::from(std::mem::replace(
                &mut taken[usize::from(pocket)][game],
                true,
            ));
        }
        unlucky
    }

    /// The rule as it is worded.
    #[inline(never)]
    pub fn take_a_free_one(&self, rng: &mut Pcg64Mcg, is_free: &mut [bool]) -> u8 {
        let free = || {
            self.weights
                .iter()
                .enumerate()
                .filter(|&(pocket, _)| is_free[pocket])
        };
        let share = (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
        let (mut ahead, mut taken) = (share * free().map(|(_, weight)| weight).sum::<f64>(), 0);
        for (pocket, weight) in free() {
            taken = pocket;
            ahead -= weight;
            if ahead < 0.0 {
                break;
            }
        }
        is_free[taken] = false;
        taken as u8
    }
}
