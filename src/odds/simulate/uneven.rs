//! Random balls on a wheel with weights.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::game::{MAX_BALLS, MAX_POCKETS};
use crate::odds::alias::Alias;

/// After so many draws for one game, the taken pockets hold most of the weight and drawing again is the slow way.
const MOST_TRIES: usize = 48;

pub struct Uneven {
    weights: Vec<f64>,
    whole_wheel: Alias<u8>,
}

impl Uneven {
    pub fn new(weights: Vec<f64>) -> Uneven {
        let total: f64 = weights.iter().sum();
        let chances: Vec<(u8, f64)> = (0..).zip(&weights).map(|(pocket, weight)| (pocket, weight / total)).collect();
        Uneven { whole_wheel: Alias::new(&chances), weights }
    }

    /// One game's pockets, from 0, in the first `count` places. Drawing again when a pocket is taken gives each free one
    /// its share of the free weight.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Pcg64Mcg, count: usize) -> [u8; MAX_BALLS] {
        let (mut pockets, mut is_free, mut landed) = ([0; MAX_BALLS], [true; MAX_POCKETS], 0);
        for _ in 0..MOST_TRIES {
            let pocket = self.whole_wheel.draw(rng);
            pockets[landed] = pocket;
            landed += usize::from(std::mem::take(&mut is_free[usize::from(pocket) % MAX_POCKETS]));
            if landed == count {
                return pockets;
            }
        }
        pockets[landed..count].fill_with(|| self.take_a_free_one(rng, &mut is_free));
        pockets
    }

    /// The rule as it is worded.
    #[inline(never)]
    pub fn take_a_free_one(&self, rng: &mut Pcg64Mcg, is_free: &mut [bool]) -> u8 {
        let free = || self.weights.iter().enumerate().filter(|&(pocket, _)| is_free[pocket]);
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
