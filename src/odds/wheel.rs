//! Random balls, drawn for a batch of games at once.
//!
//! The loops here have fixed lengths and no branches, so the compiler turns them into vector instructions.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The games in a batch.
pub const BATCH: usize = 512;

/// The generator for one numbered piece of a seeded job.
///
/// The whole state is hashed, because PCG generators that differ only by a stream or a jump can correlate.
pub fn generator(seed: u64, piece: u64) -> Pcg64Mcg {
    // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
    fn mix(value: u64) -> u64 {
        let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        value ^ value >> 31
    }
    let high = mix(mix(seed) ^ piece);
    Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high ^ seed)))
}

/// A uniform number below `bound`, by Lemire's method. rand's own sampling may change between its versions.
pub fn below(rng: &mut Pcg64Mcg, bound: u32) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

#[inline(always)]
pub fn fill(rng: &mut Pcg64Mcg, words: &mut [u16; BATCH]) {
    for four in words.as_chunks_mut::<4>().0 {
        let bits = rng.next_u64();
        *four = [bits as u16, (bits >> 16) as u16, (bits >> 32) as u16, (bits >> 48) as u16];
    }
}

/// Draws a batch: `balls[i][game]` becomes the pocket, from 0, of that game's ball `i`. `words` is scratch space.
#[inline(always)]
pub fn draw(rng: &mut Pcg64Mcg, pockets: usize, balls: &mut [[u8; BATCH]], words: &mut [u16; BATCH]) {
    // First each ball's rank among the pockets still free. One 16-bit word serves two balls.
    let mut free = pockets as u16;
    for pair in balls.chunks_mut(2) {
        fill(rng, words);
        make_fair(rng, words, if pair.len() == 2 { free * (free - 1) } else { free });
        let scale = |word: u16, range: u16| ((u32::from(word) * u32::from(range)) >> 16) as u16;
        for word in words.iter_mut() {
            *word = scale(*word, free) | scale(word.wrapping_mul(free), free - 1) << 8;
        }
        for (ranks, shift) in pair.iter_mut().zip([0, 8]) {
            ranks.iter_mut().zip(&*words).for_each(|(rank, word)| *rank = (word >> shift) as u8);
            free -= 1;
        }
    }
    // Then from ranks to pockets: a ball steps past each earlier ball at or below it, the latest first.
    const LANES: usize = 128;
    for ball in (1..balls.len()).rev() {
        let (earlier, later) = balls.split_at_mut(ball);
        for (block, ranks) in later[0].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut pockets = *ranks;
            for earlier in earlier.iter().rev() {
                for (pocket, rank) in pockets.iter_mut().zip(&earlier.as_chunks::<LANES>().0[block]) {
                    *pocket += u8::from(*pocket >= *rank);
                }
            }
            *ranks = pockets;
        }
    }
}

/// Redraws the few words that would make some of `outcomes` likelier than others.
#[inline(always)]
fn make_fair(rng: &mut Pcg64Mcg, words: &mut [u16; BATCH], outcomes: u16) {
    let surplus = outcomes.wrapping_neg() % outcomes;
    let unfair = |word: u16| word.wrapping_mul(outcomes) < surplus;
    for block in words.as_chunks_mut::<32>().0 {
        if block.iter().fold(false, |any, &word| any | unfair(word)) {
            for word in block {
                while unfair(*word) {
                    *word = rng.next_u32() as u16;
                }
            }
        }
    }
}
