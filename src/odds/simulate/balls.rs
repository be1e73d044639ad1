//! Random balls on an even wheel, drawn for a batch of games at once.
//!
//! The loops here have fixed lengths and no branches, so the compiler turns them into vector
//! instructions.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::streams::{Streams, WORDS, Words};

/// The games in a batch.
pub const BATCH: usize = WORDS;

pub struct Even {
    /// The pockets that are free for each ball, and 1 for a ball to make up the last pair. Each
    /// count fills a row, since the compiler scales a row by another row in one instruction, and by
    /// a number in many.
    free: Vec<[u16; BATCH]>,
}

impl Even {
    pub fn new(pockets: usize, balls: usize) -> Even {
        let free = (0..balls).map(|ball| (pockets - ball) as u16).chain([1]);
        Even {
            free: free.map(|free| [free; BATCH]).collect(),
        }
    }

    /// Draws a batch: `balls[i][game]` becomes the pocket, from 0, of that game's ball `i`.
    #[inline(always)]
    pub fn draw(&self, streams: &mut Streams, rng: &mut Pcg64Mcg, balls: &mut [[u8; BATCH]]) {
        for (pair, free) in balls.chunks_mut(2).zip(self.free.as_chunks().0) {
            let words = streams.words();
            match pair {
                [first, second] => draw_ranks(words, rng, free, first, second),
                _ => draw_ranks(words, rng, free, &mut pair[0], &mut [0; BATCH]),
            }
        }
        ranks_to_pockets(balls);
    }
}

/// Draws two balls' ranks among the pockets that are free for each. One word serves both.
#[inline(always)]
fn draw_ranks(
    words: &mut Words,
    rng: &mut Pcg64Mcg,
    [for_first, for_second]: &[[u16; BATCH]; 2],
    first: &mut [u8; BATCH],
    second: &mut [u8; BATCH],
) {
    let scale = |word: u16, free: u16| ((u32::from(word) * u32::from(free)) >> u16::BITS) as u8;
    make_fair(rng, words, for_first[0] * for_second[0]);
    for game in 0..BATCH {
        let word = u16::from_le_bytes(words[game]);
        first[game] = scale(word, for_first[game]);
        // The fraction that scaling leaves over is a random word of its own.
        second[game] = scale(word.wrapping_mul(for_first[game]), for_second[game]);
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

/// Redraws the few words that would make some of `outcomes` likelier than others.
#[inline(always)]
fn make_fair(rng: &mut Pcg64Mcg, words: &mut Words, outcomes: u16) {
    let surplus = outcomes.wrapping_neg() % outcomes;
    let left_over = |word: [u8; 2]| u16::from_le_bytes(word).wrapping_mul(outcomes);
    for block in words.as_chunks_mut::<32>().0 {
        // Unlike `any`, this does not stop early, so it becomes vector code.
        let least = block
            .iter()
            .map(|&word| left_over(word))
            .fold(u16::MAX, u16::min);
        if least < surplus {
            for word in block {
                while left_over(*word) < surplus {
                    *word = (rng.next_u32() as u16).to_le_bytes();
                }
            }
        }
    }
}
