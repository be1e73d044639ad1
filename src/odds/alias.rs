//! Quick random draws from a list of chances.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// Walker's alias method, built as Vose (1991) does. A draw takes one random word and no branch;
/// rand_distr's takes two and a branch, and a long run needs a billion.
pub struct Alias<T> {
    /// The share of each column that is its own, and its own and its other value.
    columns: Vec<(u64, [T; 2])>,
}

impl<T: Copy> Alias<T> {
    /// The chances add up to 1.
    pub fn new(chances: &[(T, f64)]) -> Alias<T> {
        let mut columns: Vec<_> = chances
            .iter()
            .map(|&(value, _)| (u64::MAX, [value; 2]))
            .collect();
        let mut heights: Vec<f64> = chances
            .iter()
            .map(|(_, chance)| chance * chances.len() as f64)
            .collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..chances.len()).partition(|&column| heights[column] < 1.0);
        while let (Some(filled), Some(&giver)) = (short.pop(), tall.last()) {
            columns[filled] = (
                (heights[filled] * u64::MAX as f64) as u64,
                [chances[filled].0, chances[giver].0],
            );
            heights[giver] -= 1.0 - heights[filled];
            short.extend(tall.pop_if(|_| heights[giver] < 1.0));
        }
        Alias { columns }
    }

    #[inline(always)]
    pub fn draw(&self, rng: &mut Pcg64Mcg) -> T {
        let product = u128::from(rng.next_u64()) * self.columns.len() as u128;
        let (own, values) = &self.columns[(product >> 64) as usize];
        values[usize::from(product as u64 >= *own)]
    }
}
