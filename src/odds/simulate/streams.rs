//! Random words in bulk.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The words that [`Streams`] gives at a time.
pub const WORDS: usize = 512;
/// A generator gives 64 bits, which are four words.
const STREAMS: usize = WORDS / 4;

/// Many xoshiro256++ generators (Blackman and Vigna, 2021) side by side, seeded from a PCG.
///
/// PCG's 128-bit multiplication has no vector form, and took a fifth of a simulation. The tests
/// hold each stream to rand_xoshiro's.
pub struct Streams([[u64; STREAMS]; 4]);

impl Streams {
    pub fn new(rng: &mut Pcg64Mcg) -> Streams {
        Streams(std::array::from_fn(|_| {
            std::array::from_fn(|_| rng.next_u64())
        }))
    }

    #[inline(always)]
    pub fn fill(&mut self, words: &mut [u16; WORDS]) {
        let [a, b, c, d] = &mut self.0;
        let mut round = [0; STREAMS];
        for stream in 0..STREAMS {
            round[stream] = a[stream]
                .wrapping_add(d[stream])
                .rotate_left(23)
                .wrapping_add(a[stream]);
            let shifted = b[stream] << 17;
            c[stream] ^= a[stream];
            d[stream] ^= b[stream];
            b[stream] ^= c[stream];
            a[stream] ^= d[stream];
            c[stream] ^= shifted;
            d[stream] = d[stream].rotate_left(45);
        }
        for (four, bits) in words.as_chunks_mut::<4>().0.iter_mut().zip(round) {
            *four = [
                bits as u16,
                (bits >> 16) as u16,
                (bits >> 32) as u16,
                (bits >> 48) as u16,
            ];
        }
    }
}
