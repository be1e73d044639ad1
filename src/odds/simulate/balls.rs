//! Random balls, drawn for a batch of games at once.
//!
//! The loops here have fixed lengths and no branches, so the compiler turns them into vector
//! instructions.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::streams::{Streams, WORDS};

/// The games in a batch.
pub const BATCH: usize = WORDS;

/// Draws a batch: `balls[i][game]` becomes the pocket, from 0, of that game's ball `i`. `words` is
/// scratch space.
#[inline(always)]
pub fn draw(
    streams: &mut Streams,
    rng: &mut Pcg64Mcg,
    pockets: usize,
    balls: &mut [[u8; BATCH]],
    words: &mut [u16; BATCH],
) {
    draw_ranks(streams, rng, pockets, balls, words);
    ranks_to_pockets(balls);
}

/// Draws each ball's rank among the pockets that are still free. One word serves two balls.
#[inline(always)]
fn draw_ranks(
    streams: &mut Streams,
    rng: &mut Pcg64Mcg,
    pockets: usize,
    balls: &mut [[u8; BATCH]],
    words: &mut [u16; BATCH],
) {
    let mut free = pockets as u16;
    for pair in balls.chunks_mut(2) {
        streams.fill(words);
        let outcomes = if pair.len() == 2 {
            free * (free - 1)
        } else {
            free
        };
        make_fair(rng, words, outcomes);
        for word in words.iter_mut() {
            let first = scale(*word, free);
            // The fraction that scaling leaves over is a random word of its own.
            let second = scale(word.wrapping_mul(free), free - 1);
            *word = first | (second << 8);
        }
        for (ranks, shift) in pair.iter_mut().zip([0, 8]) {
            for (rank, word) in ranks.iter_mut().zip(&*words) {
                *rank = (word >> shift) as u8;
            }
            free -= 1;
        }
    }
}

/// A ball steps past each earlier ball whose rank is at or below its own, the latest first.
#[inline(always)]
fn ranks_to_pockets(balls: &mut [[u8; BATCH]]) {
    const LANES: usize = 128;
    for ball in (1..balls.len()).rev() {
        let (earlier, later) = balls.split_at_mut(ball);
        let (blocks, _) = later[0].as_chunks_mut::<LANES>();
        for (block, ranks) in blocks.iter_mut().enumerate() {
            let mut pockets = *ranks;
            for earlier in earlier.iter().rev() {
                let earlier_ranks = &earlier.as_chunks::<LANES>().0[block];
                for (pocket, rank) in pockets.iter_mut().zip(earlier_ranks) {
                    *pocket += u8::from(*pocket >= *rank);
                }
            }
            *ranks = pockets;
        }
    }
}

/// `word * range / 2^16` for a range up to 128, a byte at a time, so that the vector lanes stay 16
/// bits wide.
#[inline(always)]
fn scale(word: u16, range: u16) -> u16 {
    let high = (word >> 8) * range;
    let low = (word & 0xff) * range;
    (high + (low >> 8)) >> 8
}

/// Redraws the few words that would make some of `outcomes` likelier than others.
#[inline(always)]
fn make_fair(rng: &mut Pcg64Mcg, words: &mut [u16; BATCH], outcomes: u16) {
    let surplus = outcomes.wrapping_neg() % outcomes;
    let unfair = |word: u16| word.wrapping_mul(outcomes) < surplus;
    for block in words.as_chunks_mut::<32>().0 {
        // Unlike `any`, this does not stop early, so it becomes vector code.
        let any_unfair = block.iter().fold(false, |any, &word| any | unfair(word));
        if any_unfair {
            for word in block {
                while unfair(*word) {
                    *word = rng.next_u32() as u16;
                }
            }
        }
    }
}
