//! A wheel with weights, on which pockets of one weight are alike.

use crate::game::members;

/// A bit for each drawn pocket. Those of one weight lie side by side, and are taken from the lowest.
pub type Drawn = u128;

/// The classes that fill a vector register.
const LANES: usize = 4;

/// A figure for each class, and zeros to fill the last block.
pub type ByClass = Vec<[f64; LANES]>;

/// A block of figures, worked out side by side.
#[inline(always)]
pub fn lanes(figure: impl Fn(usize) -> f64) -> [f64; LANES] {
    std::array::from_fn(figure)
}

/// The pockets of one weight.
pub struct Class {
    pub weight: f64,
    /// The bit of its first pocket.
    first: Drawn,
}

impl Class {
    /// With one more of its pockets, of which one must be left.
    #[inline(always)]
    pub fn draw(&self, drawn: Drawn) -> Drawn {
        // The carry runs through its drawn pockets to the first free one.
        drawn | (drawn + self.first)
    }
}

pub struct Wheel {
    /// The lightest first.
    pub classes: Vec<Class>,
    /// The index of each pocket's class.
    pub class_of: Vec<usize>,
    pub weights: ByClass,
    pockets: ByClass,
    /// The class of each bit of [`Drawn`].
    class_at: Vec<usize>,
}

impl Wheel {
    pub fn new(pocket_weights: &[f64]) -> Wheel {
        let mut sorted = pocket_weights.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let blocks = sorted.chunk_by(f64::eq).count().div_ceil(LANES);
        let mut weights = vec![[0.0; LANES]; blocks];
        let mut pockets = weights.clone();
        let mut classes = Vec::new();
        let mut class_at = Vec::new();
        for (class, same) in sorted.chunk_by(f64::eq).enumerate() {
            classes.push(Class {
                weight: same[0],
                first: 1 << class_at.len(),
            });
            class_at.extend(same.iter().map(|_| class));
            weights.as_flattened_mut()[class] = same[0];
            pockets.as_flattened_mut()[class] = same.len() as f64;
        }
        let class_of = pocket_weights
            .iter()
            .map(|&weight| classes.partition_point(|class| class.weight < weight))
            .collect();
        Wheel {
            classes,
            class_of,
            weights,
            pockets,
            class_at,
        }
    }

    pub fn zeros(&self) -> ByClass {
        vec![[0.0; LANES]; self.weights.len()]
    }

    pub fn drawn(&self, balls: &[u8]) -> Drawn {
        let mut drawn = 0;
        for &ball in balls {
            let class = self.class_of[usize::from(ball) - 1];
            drawn = self.classes[class].draw(drawn);
        }
        drawn
    }

    /// Counts the pockets of each class that are not yet drawn, and gives the weight of them all.
    #[inline(always)]
    pub fn count_undrawn(&self, drawn: Drawn, undrawn: &mut ByClass) -> f64 {
        undrawn.copy_from_slice(&self.pockets);
        for bit in members(drawn) {
            undrawn.as_flattened_mut()[self.class_at[bit]] -= 1.0;
        }
        self.weigh(undrawn)
    }

    /// The sum of each class's figure times its weight.
    #[inline(always)]
    pub fn weigh(&self, figures: &ByClass) -> f64 {
        let mut sums = [0.0; LANES];
        for (figures, weights) in figures.iter().zip(&self.weights) {
            sums = lanes(|lane| sums[lane] + figures[lane] * weights[lane]);
        }
        sums.iter().sum()
    }
}
