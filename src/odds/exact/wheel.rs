//! A wheel with weights, on which pockets of one weight are alike.

/// The count of drawn pockets of each weight, in a field of bits for each.
pub type Drawn = u128;

/// The pockets of one weight.
pub struct Class {
    pub weight: f64,
    pockets: u32,
    /// Where its field of [`Drawn`] begins.
    shift: u32,
}

impl Class {
    /// What drawing one of its pockets adds to [`Drawn`].
    pub fn one_drawn(&self) -> Drawn {
        1 << self.shift
    }

    pub fn undrawn(&self, drawn: Drawn) -> u32 {
        let mask = (self.pockets + 1).next_power_of_two() - 1;
        let own_drawn = (drawn >> self.shift) as u32 & mask;
        self.pockets - own_drawn
    }
}

pub struct Wheel {
    /// The lightest first.
    pub classes: Vec<Class>,
    /// The index of each pocket's class.
    pub class_of: Vec<usize>,
}

impl Wheel {
    pub fn new(weights: &[f64]) -> Wheel {
        let mut sorted = weights.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let mut classes = Vec::new();
        let mut shift = 0;
        for same in sorted.chunk_by(f64::eq) {
            classes.push(Class {
                weight: same[0],
                pockets: same.len() as u32,
                shift,
            });
            let field_bits = same.len().ilog2() + 1;
            shift += field_bits;
        }
        let class_of = weights
            .iter()
            .map(|&weight| classes.partition_point(|class| class.weight < weight))
            .collect();
        Wheel { classes, class_of }
    }

    pub fn drawn(&self, balls: &[u8]) -> Drawn {
        let mut drawn = 0;
        for &ball in balls {
            let class = self.class_of[usize::from(ball) - 1];
            drawn += self.classes[class].one_drawn();
        }
        drawn
    }

    /// The weight of all the pockets that are not yet drawn.
    pub fn free_weight(&self, drawn: Drawn) -> f64 {
        self.classes
            .iter()
            .map(|class| class.weight * f64::from(class.undrawn(drawn)))
            .sum()
    }
}
