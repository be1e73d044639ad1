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
            let mut waiting = std::array::from_fn(|game| game as u16);
            let mut count = BATCH;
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
        // The `min` and the remainders change nothing, and spare bounds checks.
        for place in 0..count.min(BATCH) {
            let game = usize::from(waiting[place]) % BATCH;
            let pocket = self.whole_wheel.draw(rng);
            pockets[game] = pocket;
            // To avoid a branch, every game is written to the front. Only an unlucky one stays.
            waiting[unlucky % BATCH] = game as u16;
            let was_taken = std::mem::replace(&mut taken[usize::from(pocket)][game], true);
            unlucky += usize::from(was_taken);
        }
        unlucky
    }

    /// The plain way: draws one of the free pockets by its share of their weight, and marks it
    /// taken.
    #[inline(never)]
    pub fn take_a_free_one(&self, rng: &mut Pcg64Mcg, is_free: &mut [bool]) -> u8 {
        let free = || {
            self.weights
                .iter()
                .enumerate()
                .filter(|&(pocket, _)| is_free[pocket])
        };
        let bits = rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS);
        let share = bits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64;
        let free_weight: f64 = free().map(|(_, weight)| weight).sum();
        let mut ahead = share * free_weight;
        let mut taken = 0;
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
