//! The medals that a bet returns, and quick random draws of them.

use std::collections::BTreeMap;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::error::{Result, error};
use crate::odds::Odds;

/// Far above any win of a real game, and low enough that a long session's total fits in 64 bits.
const MAX_WIN: u64 = 1 << 43;

/// Each win in medals, ascending, with its chance, for a bet on one of these cards at random.
pub fn wins(cards: &[Odds], bet: u64) -> Result<Vec<(u64, f64)>> {
    let mut wins = BTreeMap::new();
    for outcome in cards.iter().flat_map(|odds| &odds.distribution) {
        let win = u64::try_from(outcome.exact.medals(bet)).ok().filter(|&win| win <= MAX_WIN).ok_or_else(|| {
            error!(
                "a bet of {bet} could win more than 2^43 medals; lower the bet or the odds",
                "BET {bet} では WIN が 2^43 枚を超えることがあります。BET かオッズを下げてください"
            )
        })?;
        *wins.entry(win).or_default() += outcome.probability / cards.len() as f64;
    }
    Ok(wins.into_iter().collect())
}

/// The mean of counts of medals, each with its chance.
pub fn mean(medals: &[(u64, f64)]) -> f64 {
    medals.iter().map(|&(medals, chance)| medals as f64 * chance).sum()
}

/// Walker's alias method, built as Vose (1991) does. A draw takes one random word and no branch; rand_distr's takes two
/// and a branch, and a long session needs a billion.
pub struct Lottery {
    /// The share of each column that is its own, and its own and its other win.
    columns: Vec<(u64, [u64; 2])>,
}

impl Lottery {
    pub fn new(wins: &[(u64, f64)]) -> Lottery {
        let mut columns: Vec<_> = wins.iter().map(|&(win, _)| (u64::MAX, [win; 2])).collect();
        let mut heights: Vec<f64> = wins.iter().map(|(_, chance)| chance * wins.len() as f64).collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..wins.len()).partition(|&column| heights[column] < 1.0);
        while let (Some(filled), Some(&giver)) = (short.pop(), tall.last()) {
            columns[filled] = ((heights[filled] * u64::MAX as f64) as u64, [wins[filled].0, wins[giver].0]);
            heights[giver] -= 1.0 - heights[filled];
            short.extend(tall.pop_if(|_| heights[giver] < 1.0));
        }
        Lottery { columns }
    }

    #[inline]
    pub fn draw(&self, rng: &mut Pcg64Mcg) -> u64 {
        let product = u128::from(rng.next_u64()) * self.columns.len() as u128;
        let (own, wins) = &self.columns[(product >> 64) as usize];
        wins[usize::from(product as u64 >= *own)]
    }
}
