//! A wheel with weights, on which pockets of one weight are alike.

use std::ops::Range;

/// A bit for each drawn slot. The slots are the pockets in the order of their weights, and those of
/// one weight are taken from the lowest.
pub type Drawn = u128;

/// The slots that fill a vector register.
const LANES: usize = 4;

/// A figure for each of some slots in a row.
pub type SlotBlock = [f64; LANES];

pub struct Wheel {
    /// Zeros fill the last block.
    pub weights: Vec<SlotBlock>,
    /// For each slot, those of its weight.
    alike: Vec<Range<usize>>,
    /// For each pocket, the first slot of its weight.
    first_slots: Vec<usize>,
    /// The same slots, as a set.
    firsts: Drawn,
    undrawn_by_bits: [SlotBlock; 1 << LANES],
}

impl Wheel {
    pub fn new(pocket_weights: &[f64]) -> Wheel {
        let mut sorted = pocket_weights.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let alike = |&weight: &f64| {
            let lighter = sorted.partition_point(|&other| other < weight);
            lighter..sorted.partition_point(|&other| other <= weight)
        };
        let first_slots: Vec<usize> = pocket_weights.iter().map(|w| alike(w).start).collect();
        let mut weights = vec![[0.0; LANES]; sorted.len().div_ceil(LANES)];
        weights.as_flattened_mut()[..sorted.len()].copy_from_slice(&sorted);
        Wheel {
            weights,
            undrawn_by_bits: std::array::from_fn(|bits| lanes(|at| f64::from(bits >> at & 1 == 0))),
            alike: sorted.iter().map(alike).collect(),
            firsts: first_slots.iter().fold(0, |set, slot| set | 1 << slot),
            first_slots,
        }
    }

    pub fn slots(&self) -> usize {
        self.alike.len()
    }

    /// The slots of a pocket's weight. Pockets count from 0.
    pub fn slots_for(&self, pocket: usize) -> Range<usize> {
        self.alike[self.first_slots[pocket]].clone()
    }

    /// A slot and the later ones of its weight.
    #[inline(always)]
    pub fn alike_from(&self, slot: usize) -> Range<usize> {
        slot..self.alike[slot].end
    }

    pub fn drawn(&self, balls: &[u8]) -> Drawn {
        // The carry runs through the drawn slots of a weight to the first free one.
        let draw = |drawn: Drawn, &ball: &u8| {
            drawn | (drawn + (1 << self.first_slots[usize::from(ball) - 1]))
        };
        balls.iter().fold(0, draw)
    }

    /// The slots that can be added to a set, of no greater weight than any drawn since the `start`.
    /// Sets that grow in this way are each made once, and in ascending order.
    #[inline(always)]
    pub fn next_slots(&self, start: Drawn, drawn: Drawn) -> Drawn {
        let lightest = self.alike.get((drawn ^ start).trailing_zeros() as usize);
        let end = lightest.map_or(self.slots(), |alike| alike.end);
        (drawn << 1 | self.firsts) & !drawn & Drawn::MAX >> (Drawn::BITS as usize - end)
    }

    /// The slots that can have been the last of a set: the highest of each weight.
    #[inline(always)]
    pub fn last_slots(&self, start: Drawn, drawn: Drawn) -> Drawn {
        (drawn ^ start) & !((drawn & !self.firsts) >> 1)
    }

    /// Each block of weights, with 1 for each of its slots that is undrawn and 0 for the others.
    #[inline(always)]
    fn blocks(&self, mut drawn: Drawn) -> impl Iterator<Item = (&SlotBlock, &SlotBlock)> {
        self.weights.iter().map(move |weights| {
            let is_undrawn = &self.undrawn_by_bits[drawn as usize % (1 << LANES)];
            drawn >>= LANES;
            (weights, is_undrawn)
        })
    }

    #[inline(always)]
    pub fn free_weight(&self, drawn: Drawn) -> f64 {
        let mut sums = [0.0; LANES];
        for (weights, is_undrawn) in self.blocks(drawn) {
            sums = lanes(|at| sums[at] + weights[at] * is_undrawn[at]);
        }
        sums.iter().sum()
    }

    /// Writes, for each undrawn slot, 1 divided by the weight that is free once it is drawn too.
    #[inline(always)]
    pub fn shares_after(&self, drawn: Drawn, free: f64, shares: &mut [SlotBlock]) {
        for (shares, (weights, is_undrawn)) in shares.iter_mut().zip(self.blocks(drawn)) {
            *shares = lanes(|at| is_undrawn[at] / (free - weights[at] * is_undrawn[at]));
        }
    }
}

/// A block of figures, worked out side by side.
#[inline(always)]
pub fn lanes(figure: impl Fn(usize) -> f64) -> SlotBlock {
    std::array::from_fn(figure)
}
