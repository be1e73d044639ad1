//! The chances of a run of whole amounts, and of the sum of two such amounts.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use crate::odds::cpu::Instructions;

/// Chances at the far ends below this are dropped. All of them together stay far below rounding.
const NEGLIGIBLE: f64 = 1e-22;
/// The most that a Fourier transform's rounding can add to a chance of 0, as a share of the product
/// of its inputs' norms.
const NOISE: f64 = 2e-15;

/// So many sums fit the fastest cache, beside the chances that are added to them.
const BLOCK: usize = 512;

/// Adds the chances from `origin` on, moved by each amount. Four amounts share each store of a sum.
#[inline(always)]
fn add_shifted(sums: &mut [f64], chances: &[f64], origin: usize, amounts: &[(usize, f64)]) {
    let length = sums.len();
    for four in amounts.chunks(4) {
        let term = |place: usize| {
            let (amount, chance) = four.get(place).copied().unwrap_or((origin, 0.0));
            (&chances[origin - amount..][..length], chance)
        };
        let (a, b, c, d) = (term(0), term(1), term(2), term(3));
        for (at, sum) in sums.iter_mut().enumerate() {
            *sum = *sum + a.0[at] * a.1 + b.0[at] * b.1 + c.0[at] * c.1 + d.0[at] * d.1;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Chances {
    pub lowest: u64,
    /// The chance of each amount, from `lowest` up.
    pub each: Vec<f64>,
}

impl Chances {
    pub fn sure(amount: u64) -> Chances {
        Chances {
            lowest: amount,
            each: vec![1.0],
        }
    }

    /// Drops the negligible chances at both ends.
    pub fn trim(&mut self) {
        let first = self
            .each
            .iter()
            .take_while(|&&chance| chance < NEGLIGIBLE)
            .count();
        self.each.drain(..first);
        self.lowest += first as u64;
        while self.each.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
    }

    /// Keeps the amounts below `amount`, and gives the rest.
    pub fn split_off(&mut self, amount: u64) -> Chances {
        let below = amount
            .saturating_sub(self.lowest)
            .min(self.each.len() as u64);
        Chances {
            lowest: self.lowest + below,
            each: self.each.split_off(below as usize),
        }
    }

    /// The chances of two cases that exclude each other, added up.
    pub fn or(self, other: Chances) -> Chances {
        if self.each.is_empty() {
            return other;
        }
        if other.each.is_empty() {
            return self;
        }
        let (mut lower, upper) = if self.lowest <= other.lowest {
            (self, other)
        } else {
            (other, self)
        };
        let offset = (upper.lowest - lower.lowest) as usize;
        let length = lower.each.len().max(offset + upper.each.len());
        lower.each.resize(length, 0.0);
        for (sum, chance) in lower.each[offset..].iter_mut().zip(upper.each) {
            *sum += chance;
        }
        lower
    }

    /// With one of a few amounts added, term by term. They are ascending.
    pub fn plus_one_of(&self, amounts: &[(usize, f64)]) -> Chances {
        let largest = amounts.last().map_or(0, |&(amount, _)| amount);
        let padded = [&[0.0; BLOCK], &self.each[..], &[0.0; BLOCK]].concat();
        let mut each = vec![0.0; self.each.len() + largest];
        for (block, end) in each.chunks_mut(BLOCK).zip((BLOCK..).step_by(BLOCK)) {
            // Only these amounts bring any chance into the block.
            let first = amounts.partition_point(|(amount, _)| amount + padded.len() < end + BLOCK);
            let last = amounts.partition_point(|&(amount, _)| amount < end);
            Instructions::Wide.run(
                #[inline(always)]
                || add_shifted(block, &padded, end, &amounts[first..last]),
            );
        }
        Chances {
            lowest: self.lowest,
            each,
        }
    }

    /// With an independent amount added, by Fourier transform.
    pub fn plus(&self, other: &Chances, planner: &mut RealFftPlanner<f64>) -> Chances {
        let length = self.each.len() + other.each.len();
        let size = length.next_power_of_two();
        let mut product = self.spectrum(size, planner);
        for (term, factor) in product.iter_mut().zip(other.spectrum(size, planner)) {
            *term *= factor / size as f64;
        }
        let inverse = planner.plan_fft_inverse(size);
        let mut each = inverse.make_output_vec();
        inverse
            .process(&mut product, &mut each)
            .expect("the first and last terms of real spectra are real");
        each.truncate(length);

        let noise = NOISE * self.norm() * other.norm();
        for chance in &mut each {
            if *chance < noise {
                *chance = 0.0;
            }
        }
        let mut sum = Chances {
            lowest: self.lowest + other.lowest,
            each,
        };
        sum.trim();
        sum
    }

    /// The Fourier transform of the chances, padded with zeros to `size`.
    fn spectrum(&self, size: usize, planner: &mut RealFftPlanner<f64>) -> Vec<Complex<f64>> {
        let forward = planner.plan_fft_forward(size);
        let mut padded = self.each.clone();
        padded.resize(size, 0.0);
        let mut spectrum = forward.make_output_vec();
        forward
            .process(&mut padded, &mut spectrum)
            .expect("the buffers have the plan's sizes");
        spectrum
    }

    fn norm(&self) -> f64 {
        let squares: f64 = self.each.iter().map(|chance| chance * chance).sum();
        squares.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;

    use super::Chances;
    use crate::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn blocks_add_up_as_a_plain_loop_does(
            each in vec(0.0..1.0, 1..1500),
            amounts in btree_map(0..3000usize, 0.0..1.0, 1..12),
        ) {
            let amounts: Vec<(usize, f64)> = amounts.into_iter().collect();
            let mut plain = vec![0.0; each.len() + amounts.last().unwrap().0];
            for &(amount, chance) in &amounts {
                for (place, before) in each.iter().enumerate() {
                    plain[place + amount] += before * chance;
                }
            }
            prop_assert_eq!(Chances { lowest: 0, each }.plus_one_of(&amounts).each, plain);
        }
    }
}
