//! Random words in bulk.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The words that [`Streams`] gives at a time.
pub const WORDS: usize = 512;
/// A generator gives 64 bits, which are four words.
const STREAMS: usize = WORDS / 4;
/// So many rounds are made at once, since loading the generators costs as much as a round.
const AHEAD: usize = 5;

/// Each is 16 bits, the low byte first.
pub type Words = [[u8; 2]; WORDS];

/// Many xoshiro256++ generators (Blackman and Vigna, 2021) side by side, seeded from a PCG.
///
/// PCG's 128-bit multiplication has no vector form, and took a fifth of a simulation. The tests
/// hold each stream to rand_xoshiro's.
#[repr(align(64))]
pub struct Streams {
    state: [[u64; STREAMS]; 4],
    rounds: [Words; AHEAD],
    used: usize,
}

impl Streams {
    pub fn new(rng: &mut Pcg64Mcg) -> Streams {
        Streams {
            state: std::array::from_fn(|_| std::array::from_fn(|_| rng.next_u64())),
            rounds: [[[0; 2]; WORDS]; AHEAD],
            used: AHEAD,
        }
    }

    /// The next output of every generator.
    #[inline(always)]
    pub fn words(&mut self) -> &mut Words {
        if self.used == AHEAD {
            self.make_rounds();
            self.used = 0;
        }
        self.used += 1;
        &mut self.rounds[self.used - 1]
    }

    #[inline(always)]
    fn make_rounds(&mut self) {
        let [all_a, all_b, all_c, all_d] = &mut self.state;
        for stream in 0..STREAMS {
            let [mut a, mut b, mut c, mut d] =
                [all_a[stream], all_b[stream], all_c[stream], all_d[stream]];
            for round in &mut self.rounds {
                let output = a.wrapping_add(d).rotate_left(23).wrapping_add(a);
                round.as_flattened_mut().as_chunks_mut().0[stream] = output.to_le_bytes();
                let shifted = b << 17;
                c ^= a;
                d ^= b;
                b ^= c;
                a ^= d;
                c ^= shifted;
                d = d.rotate_left(45);
            }
            [all_a[stream], all_b[stream], all_c[stream], all_d[stream]] = [a, b, c, d];
        }
    }
}
