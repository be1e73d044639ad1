//! Quick random draws from a list of chances.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// Walker's alias method, built as Vose (1991) does. A draw takes one random word and no branch;
/// rand_distr's takes two and a branch, and a long run needs a billion.
pub struct Alias<T> {
    columns: Vec<AliasColumn<T>>,
}

/// A draw picks a column evenly, and then one of its two values.
struct AliasColumn<T> {
    /// The first value's share of the column, out of 2^64.
    share: u64,
    values: [T; 2],
}

impl<T: Copy> Alias<T> {
    /// The chances add up to 1.
    pub fn new(chances: &[(T, f64)]) -> Alias<T> {
        let mut columns: Vec<_> = chances
            .iter()
            .map(|&(value, _)| AliasColumn {
                share: u64::MAX,
                values: [value; 2],
            })
            .collect();
        let mut heights: Vec<f64> = chances
            .iter()
            .map(|(_, chance)| chance * chances.len() as f64)
            .collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..chances.len()).partition(|&column| heights[column] < 1.0);
        // Each short column is filled up to 1 from a tall one, which may then be short itself.
        while let (Some(filled), Some(&giver)) = (short.pop(), tall.last()) {
            columns[filled] = AliasColumn {
                share: (heights[filled] * u64::MAX as f64) as u64,
                values: [chances[filled].0, chances[giver].0],
            };
            heights[giver] -= 1.0 - heights[filled];
            if heights[giver] < 1.0 {
                tall.pop();
                short.push(giver);
            }
        }
        Alias { columns }
    }

    #[inline(always)]
    pub fn draw(&self, rng: &mut Pcg64Mcg) -> T {
        // The high half of the product picks the column, and the low half a place in it.
        let product = u128::from(rng.next_u64()) * self.columns.len() as u128;
        let column = &self.columns[(product >> 64) as usize];
        let is_second = product as u64 >= column.share;
        column.values[usize::from(is_second)]
    }
}
