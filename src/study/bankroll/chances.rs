//! The chances of a run of whole amounts, and of the sum of two such amounts.

use realfft::RealFftPlanner;

/// Chances at the far ends below this are dropped. All of them together stay far below rounding.
const NEGLIGIBLE: f64 = 1e-22;
/// What a Fourier transform's rounding can make of nothing, as a share of the product of its inputs' norms.
const NOISE: f64 = 2e-15;

#[derive(Clone, Debug, Default)]
pub struct Chances {
    pub lowest: u64,
    /// From `lowest` up.
    pub each: Vec<f64>,
}

impl Chances {
    pub fn sure(amount: u64) -> Chances {
        Chances {
            lowest: amount,
            each: vec![1.0],
        }
    }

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

    /// The chances of either.
    pub fn or(self, other: Chances) -> Chances {
        if self.each.is_empty() || other.each.is_empty() {
            return if self.each.is_empty() { other } else { self };
        }
        let (mut lower, upper) = if self.lowest <= other.lowest {
            (self, other)
        } else {
            (other, self)
        };
        let offset = (upper.lowest - lower.lowest) as usize;
        lower
            .each
            .resize(lower.each.len().max(offset + upper.each.len()), 0.0);
        lower.each[offset..]
            .iter_mut()
            .zip(upper.each)
            .for_each(|(own, other)| *own += other);
        lower
    }

    /// With one of a few amounts added, term by term.
    pub fn plus_one_of(&self, amounts: &[(usize, f64)]) -> Chances {
        /// Fits the fastest cache, beside the chances that are added to it.
        const BLOCK: usize = 1024;
        let mut each = vec![0.0; self.each.len() + amounts.last().map_or(0, |&(top, _)| top)];
        for (block, each) in each.chunks_mut(BLOCK).enumerate() {
            for &(amount, chance) in amounts {
                let from = self
                    .each
                    .get((block * BLOCK).saturating_sub(amount)..)
                    .unwrap_or_default();
                let into = each
                    .get_mut(amount.saturating_sub(block * BLOCK)..)
                    .unwrap_or_default();
                into.iter_mut()
                    .zip(from)
                    .for_each(|(into, from)| *into += from * chance);
            }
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
        let (forward, inverse) = (
            planner.plan_fft_forward(size),
            planner.plan_fft_inverse(size),
        );
        let [mut product, spectrum] = [self, other].map(|chances| {
            let (mut padded, mut spectrum) = (chances.each.clone(), forward.make_output_vec());
            padded.resize(size, 0.0);
            forward
                .process(&mut padded, &mut spectrum)
                .expect("the buffers have the plan's sizes");
            spectrum
        });
        product
            .iter_mut()
            .zip(spectrum)
            .for_each(|(own, other)| *own *= other / size as f64);
        let mut each = inverse.make_output_vec();
        inverse
            .process(&mut product, &mut each)
            .expect("the first and last terms of real spectra are real");

        let norm = |chances: &Chances| {
            chances
                .each
                .iter()
                .map(|chance| chance * chance)
                .sum::<f64>()
                .sqrt()
        };
        let noise = NOISE * norm(self) * norm(other);
        each.truncate(length);
        each.iter_mut()
            .filter(|chance| **chance < noise)
            .for_each(|chance| *chance = 0.0);
        let mut sum = Chances {
            lowest: self.lowest + other.lowest,
            each,
        };
        sum.trim();
        sum
    }
}
